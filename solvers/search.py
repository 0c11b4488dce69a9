"""Solve, block the answer, solve again."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..model.answer import Answer, Marks
from ..model.constraints import FALSE
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.model import Model
from ..model.puzzle import Puzzle
from .session import Config, Session, open_session

if TYPE_CHECKING:
    from .race import Race

Status = Literal["unique", "multiple", "none", "unknown"]


class Seconds(NamedTuple):
    encode: float = 0.0
    solve: float = 0.0
    prove: float = 0.0
    total: float = 0.0


@dataclass(frozen=True)
class Result:
    genre: str
    status: Status
    solutions: tuple[Answer, ...]
    backend: str
    seconds: Seconds
    puzzle: Puzzle | None = field(default=None, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "genre": self.genre,
            "status": self.status,
            "solutions": [solution.to_json() for solution in self.solutions],
            "backend": self.backend,
            "seconds": {part: round(spent, 6) for part, spent in self.seconds._asdict().items()},
        }


class Tally(NamedTuple):
    """How many solutions were counted. Unless `exact`, there may be more."""

    solutions: int
    exact: bool
    timed_out: bool = False


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying whatever had been found."""

    def __init__(self, found: Any) -> None:
        super().__init__()
        self.found = found


class NotUnique(PuzzleError):
    """The work needs a puzzle with exactly one solution. `message` may say which work."""

    def __init__(self, status: Status, message: str = "") -> None:
        found = {"none": "has no solution", "multiple": "has more than one solution"}
        super().__init__(message or f"the puzzle {found.get(status, 'was not proven unique')}")
        self.status = status


class EncodingError(RuntimeError):
    """A genre's constraints allowed an answer that its own checker refuses."""


def checked_answer(puzzle: Puzzle, model: Model, true: set[int]) -> Answer:
    answer = puzzle.answer(model.marks(true))
    for violation in puzzle.violations(answer):
        raise EncodingError(
            f"the {puzzle.genre} constraints allow an answer that breaks a rule: {violation.text}"
        )
    return answer


def blocking_clause(model: Model, true: set[int]) -> list[int]:
    """The clause that says "any answer but this one"."""
    return [-literal for literal in model.answer_literals(true)] or [FALSE]


def _searcher(
    puzzle: Puzzle, model: Model, config: Config, near: Answer | None = None
) -> "Session | Race":
    """A session, with help on hard questions unless a particular solver was asked for."""
    if config.resolved() == Config("sat"):
        return _race(puzzle, model, near)
    session = open_session(model, config)
    if near is None:
        return session
    from .near import Guide
    from .race import Race

    return Race(model, session, Guide(model, fitting_marks(puzzle, near)), alone=True)


def _race(puzzle: Puzzle, model: Model, near: Answer | None, alone: bool = False) -> "Race":
    from .near import Guide
    from .race import Race

    marks = fitting_marks(puzzle, near)
    if not model.has_sketch:
        return Race(model, None, Guide(model, marks), alone)
    from .scout import Scout

    return Race(model, None, Scout(puzzle, model, marks), alone)


def fitting_marks(puzzle: Puzzle, answer: Answer | None) -> Marks | None:
    """None for an answer of another shape, such as that of a draft before it was resized."""
    with suppress(PuzzleError):
        return puzzle.marks(answer) if answer else None
    return None


def any_answer(
    puzzle: Puzzle, deadline: Deadline, near: Answer | None, turns: int
) -> Answer | None:
    """An answer, or None if there is none. Raises OverBudget after so many turns of search."""
    model = puzzle.model(deadline, plain=True)
    with closing(_race(puzzle, model, near, alone=True)) as race:
        true = race.solve(turns)
    return None if true is None else checked_answer(puzzle, model, true)


def answers(puzzle: Puzzle, model: Model, session: "Session | Race") -> Iterator[Answer]:
    """Every distinct answer. It ends only when the solver has refuted any further one."""
    if puzzle.impossibility():  # such counting arguments are exponentially hard for a SAT solver
        return
    while (true := session.solve()) is not None:
        yield checked_answer(puzzle, model, true)
        session.add_clause(blocking_clause(model, true))


def solve(
    puzzle: Puzzle,
    config: Config | None = None,
    deadline: Deadline | None = None,
    started: float | None = None,
    near: Answer | None = None,
    on_solution: Callable[[Answer], object] | None = None,
) -> Result:
    """Find up to two answers. `started` is the `perf_counter` time at which reading began.

    The search begins `near` an answer, right or wrong, such as that of the draft before an edit.
    `on_solution` hears of each answer as soon as it has been checked.
    """
    config = (config or Config()).resolved()
    laps = [time.perf_counter()]
    found: list[Answer] = []

    def result(status: Status) -> Result:
        now = time.perf_counter()
        ends = [*laps, now, now, now]
        encode, solve, prove = (ends[lap + 1] - ends[lap] for lap in range(3))
        seconds = Seconds(encode, solve, prove, now - (started or laps[0]))
        return Result(puzzle.genre, status, tuple(found), config.backend, seconds, puzzle)

    try:
        model = puzzle.model(deadline, plain=True)
        with closing(_searcher(puzzle, model, config, near)) as session:
            laps.append(time.perf_counter())
            for answer in answers(puzzle, model, session):
                found.append(answer)
                laps.append(time.perf_counter())
                if on_solution:
                    on_solution(answer)
                if len(found) == 2:
                    break
    except OutOfTime:
        return result("unknown")
    except KeyboardInterrupt:
        raise Interrupted(result("unknown")) from None
    verdicts: tuple[Status, ...] = ("none", "unique", "multiple")
    return result(verdicts[len(found)])


def count(
    puzzle: Puzzle,
    limit: int | None = None,
    config: Config | None = None,
    deadline: Deadline | None = None,
    on_count: Callable[[int], object] = lambda seen: None,
) -> Tally:
    """Count distinct answers, up to `limit`."""
    seen = 0
    try:
        model = puzzle.model(deadline, plain=True)
        with closing(_searcher(puzzle, model, config or Config())) as session:
            for _ in answers(puzzle, model, session):
                if seen == limit:
                    return Tally(seen, exact=False)
                on_count(seen := seen + 1)
    except OutOfTime:
        return Tally(seen, exact=False, timed_out=seen != limit)
    except KeyboardInterrupt:
        raise Interrupted(Tally(seen, exact=False)) from None
    return Tally(seen, exact=True)

"""The one clue to blame, where each question about the regions takes as long as the puzzle."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..model.answer import Answer
from ..model.deadline import Deadline
from ..model.model import Model
from ..model.puzzle import Clue, Puzzle
from ..solvers.cores import Shrinker
from ..solvers.glucose import GlucoseSession
from ..solvers.search import any_answer, checked_answer
from ..solvers.session import OverBudget
from .cores import clue_switches

STEP_CONFLICTS = 50  # between two looks at what has been settled
LAST_STEPS = 4  # in which the contradiction is so near that anything may be settled
MOST_SHRUNK = 30  # more clues than these conflict only with the whole grid nearly solved
GLANCE_CONFLICTS = 500
GLANCE_PATIENCE = 10
TURN_CONFLICTS = 200  # for each suspect, at its first turn
SEARCH_CONFLICTS = 100_000
FURTHER_CONFLICTS = 3000  # for each culprit after the first
NEARBY_CONFLICTS = 30  # a suspect's first turn after that
TURNS = 3  # of a scout's search for a solution without one clue
PATIENCE = 2

Culprit = tuple[Clue, Answer]  # a clue, and a solution of the puzzle without it


class Refutation(NamedTuple):
    clues: list[Clue]  # which cannot all hold
    minimal: bool
    layout: list[int]  # literals settled on the way: which cells lie outside the regions, as what


def refutation(puzzle: Puzzle, model: Model, conflicts: int) -> Refutation:
    """A slip that is this hard to notice has misled the solver about digits, but seldom about
    the filters that it settled before it met the contradiction."""
    switched, clue_of = clue_switches(model, puzzle.clues())
    settled: deque[list[int]] = deque([[]], maxlen=LAST_STEPS)
    with GlucoseSession(switched) as session:
        shrinker = Shrinker(session, list(clue_of))
        while shrinker.refute(STEP_CONFLICTS) is None and session.spent("conflicts") < conflicts:
            settled.append(session.implied(shrinker.core))
        if len(shrinker.core) <= MOST_SHRUNK:
            shrinker.run(GLANCE_CONFLICTS, GLANCE_PATIENCE)
    about_layout = {
        abs(literal)
        for tokens in model.cells.values()
        for token, literal in tokens.items()
        if not puzzle.in_region(token)
    }
    layout = [literal for literal in settled[0] if abs(literal) in about_layout]
    return Refutation([clue_of[switch] for switch in shrinker.core], shrinker.minimal, layout)


def broken_by(puzzle: Puzzle, answer: Answer, deadline: Deadline) -> Iterator[Culprit]:
    """The clue that alone stands between the puzzle and this answer, if one does."""
    for clue in puzzle.clues():
        deadline.check()
        if not puzzle.without([clue.key]).violations(answer):
            yield clue, answer
            return


def one_by_one(
    puzzle: Puzzle, suspects: Collection[Clue], deadline: Deadline, near: Answer | None
) -> Iterator[Culprit]:
    """For a sparse draft, whose solutions only a scout finds quickly."""
    overruns = 0
    for clue in suspects:
        try:
            if found := any_answer(puzzle.without([clue.key]), deadline, near, TURNS):
                yield clue, (near := found)
        except OverBudget:
            if (overruns := overruns + 1) == PATIENCE:
                return


def all_at_once(
    puzzle: Puzzle, model: Model, suspects: Collection[Clue], layout: Sequence[int]
) -> Iterator[Culprit]:
    """One solver drops each suspect in turn, for ever longer, and carries over what it learns.

    Raises OverBudget if it cannot tell whether any is a culprit, given the layout.
    """
    switched, clue_of = clue_switches(model, suspects)
    switched.definitions.clauses[:0] = [(literal,) for literal in layout]
    switched.definitions.clauses += combinations(clue_of, 2)
    waiting = deque((switch, TURN_CONFLICTS) for switch in clue_of)
    limit = SEARCH_CONFLICTS
    last: list[int] = []  # the solution without another culprit is likely to be much the same
    with GlucoseSession(switched) as session:
        while waiting and session.spent("conflicts") < limit:
            switch, conflicts = waiting.popleft()
            session.prefer(last)
            try:
                true = session.solve([-switch], conflicts=conflicts)
            except OverBudget:
                waiting.append((switch, conflicts * 2))
                continue
            session.add_clause([switch])
            if true:
                clue = clue_of[switch]
                yield clue, checked_answer(puzzle.without([clue.key]), model, true)
                limit, last = session.spent("conflicts") + FURTHER_CONFLICTS, list(true)
                waiting = deque((other, NEARBY_CONFLICTS) for other, _ in waiting)
    if waiting and not last:
        raise OverBudget

"""Making new puzzles: plant an answer, rule out its rivals, then take spare clues away."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from ..model.answer import Marks, differing_cells
from ..model.composer import UNSIGHTLY, Change, Composer
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.session import OverBudget
from .composing import Settings, Size, composer_of
from .probing import Probe, planted, probing

Stages = Callable[[str, int, int], None]  # called with a stage's name, its steps done and in all

ATTEMPTS = 300  # starting grids for one puzzle
CONFLICTS = 20_000  # for one question; a starting grid that needs more is given up
RIVALS_TRIED = 4  # before concluding that no single change helps
RECENT = 3  # so many of the latest changes are not undone
CHANCE = 2  # how much blemish luck can outweigh


class Generated(NamedTuple):
    """A unique puzzle. Unless `final`, time ran out while spare clues were being removed."""

    puzzle: Puzzle
    number: int
    final: bool = True


class NoPuzzle(PuzzleError):
    """The request is well formed, but no puzzle meets it or none was found."""


class _DeadEnd(Exception):
    """One attempt led nowhere. The message says why."""


def generate(
    genre: type[Puzzle],
    size: Size | None = None,
    seed: int = 0,
    count: int = 1,
    *,
    symmetry: str = "none",
    settings: Settings | None = None,
    timeout: float | None = None,
    progress: Stages | None = None,
) -> Iterator[Generated]:
    """Yield `count` different puzzles. A longer run begins with the puzzles of a shorter one.

    Raises OutOfTime if `timeout`, which holds for each puzzle, passes before it is unique.
    """
    composer = composer_of(genre, size, settings, symmetry)
    height, width = composer.grid.height, composer.grid.width
    if max(height, width) > composer.largest_side:
        raise PuzzleError(f"{genre.genre} is generated up to {composer.largest_side} cells a side")
    if reason := composer.impossibility():
        raise NoPuzzle(f"there is no such {height}x{width} {genre.genre} puzzle. {reason}")
    made: set[Puzzle] = set()
    for number in range(1, count + 1):
        rng = Random(f"{seed}/{number}")
        bench = _Bench(composer, symmetry, rng, Deadline(timeout), progress or _silent)
        puzzle, final = bench.new_puzzle(made)
        made.add(puzzle)
        yield Generated(puzzle, number, final)


def _silent(stage: str, done: int, total: int) -> None:
    pass


class _Bench:
    """The work on one puzzle."""

    def __init__(
        self,
        composer: Composer[Any],
        symmetry: str,
        rng: Random,
        deadline: Deadline,
        progress: Stages,
    ) -> None:
        self._composer = composer
        self._symmetry = symmetry
        self._rng = rng
        self._deadline = deadline
        self._progress = progress
        self._plant = partial(planted, deadline=deadline, conflicts=CONFLICTS)

    def new_puzzle(self, made: set[Puzzle]) -> tuple[Puzzle, bool]:
        reasons: Counter[str] = Counter()
        for _ in range(ATTEMPTS):
            self._deadline.check()
            try:
                puzzle, final = self._attempt()
                if puzzle not in made:
                    return puzzle, final
                reasons["the puzzle had been made already"] += 1
            except _DeadEnd as end:
                reasons[str(end)] += 1
            except OverBudget:
                reasons["the grid was too hard to decide"] += 1
        ((reason, _),) = reasons.most_common(1)
        raise NoPuzzle(f"gave up after {ATTEMPTS} starting grids; most often {reason}")

    def _attempt(self) -> tuple[Puzzle, bool]:
        composer = self._composer
        draft = composer.start(self._rng, self._plant)
        if draft is None:
            raise _DeadEnd("no answer fitted the size, symmetry and settings")
        puzzle, answer = self._tightened(*draft)
        if flaw := composer.flaw(puzzle, answer):
            raise _DeadEnd(flaw)
        return self._trimmed(composer.finished(puzzle))

    def _tightened(self, puzzle: Puzzle, answer: Marks) -> tuple[Puzzle, Marks]:
        """Rule out the answer's nearest rival, again and again, until it has none."""
        composer, rng = self._composer, self._rng
        taken: list[Change] = []
        for step in range(composer.patience()):
            self._progress("ruling out other answers", step, composer.patience())
            with probing(puzzle, self._deadline, CONFLICTS) as probe:
                probe.forbid(probe.model.literals(answer))
                rival = probe.nearest(answer, rng)
                if rival is None:
                    return puzzle, answer
                settled = {key for change in taken[-RECENT:] for key in change.clues}
                changes = [
                    change
                    for change in composer.changes(puzzle, answer)
                    if change.blemish != UNSIGHTLY and settled.isdisjoint(change.clues)
                ]
                helpful = self._refuting(changes, rival, answer, probe)
            if helpful:
                change = min(helpful, key=lambda change: change.blemish + CHANCE * rng.random())
                taken.append(change)
                puzzle, answer = composer.applied(puzzle, change), change.answer_after(answer)
            elif draft := composer.reworked(
                puzzle, answer, differing_cells(answer, rival), rng, self._plant
            ):
                puzzle, answer = draft
            else:
                break
        raise _DeadEnd("a second answer could not be ruled out")

    def _refuting(
        self, changes: list[Change], rival: Marks | None, answer: Marks, probe: Probe
    ) -> list[Change]:
        """The changes that rule out this rival or, if none does, one of the next few."""
        for _ in range(RIVALS_TRIED):
            if rival is None:
                break
            if helpful := [change for change in changes if change.refutes(rival)]:
                return helpful
            probe.forbid(probe.model.literals(rival))
            rival = probe.nearest(answer, self._rng)
        return []

    def _trimmed(self, puzzle: Puzzle) -> tuple[Puzzle, bool]:
        """Without its spare clues, proven unique afresh; and whether time allowed all of that."""
        verdict = search.solve(puzzle, deadline=self._deadline)
        if verdict.status == "unknown":
            raise OutOfTime
        if verdict.status != "unique":
            raise _DeadEnd("a second answer could not be ruled out")
        return puzzle, True

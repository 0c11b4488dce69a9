"""Making new puzzles: attempts are repeated until one is new and as hard as was asked."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ..companions.composer import Composer, Draft
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError, unknown
from ..model.puzzle import Puzzle
from ..solvers.search import Interrupted
from ..solvers.session import OverBudget
from .composing import Settings, Size, composer_of
from .generate_attempt import Attempts, DeadEnd, Stages
from .minimize import Minimized
from .symmetry import orbit

if TYPE_CHECKING:
    from ..hints.rating import Rating

__all__ = ["Generated", "NoPuzzle", "generate"]

FAILURES = 400  # dead ends in a row, after which a request is taken to be impossible
EASE = (1.0, 0.6, 0.2, -1.0)  # how starting grids lean for each label, the easiest first
HARD_FAILURE = 25  # how many of them a grid counts for that was too hard to decide


class Generated(NamedTuple):
    """A unique puzzle. Unless `final`, time ran out before it was as spare or hard as asked."""

    puzzle: Puzzle
    number: int
    final: bool = True
    rating: "Rating | None" = None  # only when a difficulty was asked for


class NoPuzzle(PuzzleError):
    """The request is well formed, but no puzzle meets it or none was found."""


def generate(
    genre: type[Puzzle],
    size: Size | None = None,
    seed: int = 0,
    count: int = 1,
    *,
    symmetry: str | None = None,
    settings: Settings | None = None,
    difficulty: str | None = None,
    timeout: float | None = None,
    progress: Stages | None = None,
) -> Iterator[Generated]:
    """Yield `count` different puzzles. A longer run begins with the puzzles of a shorter one.

    Where no attempt has the `difficulty`, the nearest is given. `timeout` holds for each puzzle,
    and raises OutOfTime if it passes before there is a unique one.
    """
    composer = composer_of(genre, size, settings, symmetry)
    height, width = composer.grid.height, composer.grid.width
    if max(height, width) > composer.largest_side:
        raise PuzzleError(f"{genre.genre} is generated up to {composer.largest_side} cells a side")
    if reason := composer.impossibility():
        raise NoPuzzle(f"cannot generate {genre.genre} at {height}x{width}. {reason}")
    made: set[Puzzle] = set()
    for number in range(1, count + 1):
        order = _Order(composer, symmetry or "none", made, Deadline(timeout), progress or _silent)
        puzzle = order.filled(Random(f"{seed}/{number}"), number, difficulty)
        made.add(puzzle.puzzle)
        yield puzzle


def _silent(stage: str, done: int, total: int) -> None:
    pass


class _Order:
    """The work on one puzzle."""

    def __init__(
        self,
        composer: Composer[Any],
        symmetry: str,
        made: set[Puzzle],
        deadline: Deadline,
        progress: Stages,
    ) -> None:
        self._composer = composer
        self._symmetry = symmetry
        self._made = made
        self._deadline = deadline
        self._progress = progress
        self._best: Generated | None = None

    def filled(self, rng: Random, number: int, difficulty: str | None) -> Generated:
        rating_many = difficulty and self._composer.auditions() > 1
        stages = _silent if rating_many else self._progress
        attempts = Attempts(self._composer, rng, self._deadline, stages)
        try:
            if difficulty is not None:
                return self._aimed(attempts, number, difficulty)
            _, trimmed = self._new(attempts)
            return Generated(trimmed.puzzle, number, trimmed.final)
        except OutOfTime:
            if self._best is None:
                raise
            return self._best._replace(final=False)
        except KeyboardInterrupt as stop:
            found = getattr(stop, "found", None)
            if self._best is None and isinstance(found, Minimized):
                self._best = Generated(found.puzzle, number)
            raise Interrupted(self._best and self._best._replace(final=False)) from None

    def _new(self, attempts: Attempts, parent: Draft | None = None) -> tuple[Draft, Minimized]:
        """A puzzle not made before: with all its clues, and trimmed."""
        reasons: Counter[str] = Counter()
        while reasons.total() < FAILURES:
            self._deadline.check()
            try:
                full = attempts.varied(parent) if parent and not reasons else attempts.fresh()
                trimmed = attempts.trimmed(full.puzzle, self._symmetry)
                if trimmed.puzzle not in self._made:
                    return full, trimmed
                reasons["the puzzle had been made already"] += 1
            except DeadEnd as end:
                reasons[str(end)] += 1
            except OverBudget:
                reasons["the starting grid was too hard to decide"] += HARD_FAILURE
        ((reason, _),) = reasons.most_common(1)
        further = "further " if self._made else ""
        raise NoPuzzle(f"found no {further}puzzle of this kind: in most attempts, {reason}")

    def _aimed(self, attempts: Attempts, number: int, difficulty: str) -> Generated:
        from ..hints.rating import LABELS, rate

        if difficulty not in LABELS:
            raise unknown("difficulty", difficulty, LABELS)
        wanted, auditions = LABELS.index(difficulty), self._composer.auditions()
        self._composer.ease = EASE[wanted]
        rated = cache(lambda puzzle: rate(puzzle, self._deadline))

        def excess(puzzle: Puzzle) -> int:
            return LABELS.index(rated(puzzle).label) - wanted

        def miss(puzzle: Puzzle) -> tuple[int, float]:
            return abs(excess(puzzle)), excess(puzzle) * rated(puzzle).rating

        parent = None  # of the nearest so far; most attempts vary it, and the rest start afresh
        for tried in range(auditions):
            self._progress(f"seeking one rated {difficulty}", tried, auditions)
            exploring = tried < auditions // 8 or tried % 4 == 0
            full, trimmed = self._new(attempts, None if exploring else parent)
            self._best = self._best or Generated(trimmed.puzzle, number)
            # Clues that are put back make it easier, so find the fewest that are easy enough.
            eased = self._restorations(full.puzzle, trimmed)
            last = 0 if difficulty == LABELS[-1] else len(eased) - 1
            puzzle = eased[bisect_left(eased, True, hi=last, key=lambda it: excess(it) <= 0)]
            if puzzle not in self._made and (
                self._best.rating is None or miss(puzzle) <= miss(self._best.puzzle)
            ):
                attempts.prove(puzzle)
                parent = full
                self._best = Generated(puzzle, number, trimmed.final, rated(puzzle))
                if excess(puzzle) == 0:
                    break
        assert self._best
        return self._best

    def _restorations(self, full: Puzzle, trimmed: Minimized) -> list[Puzzle]:
        """From the trimmed puzzle back to the full one, a symmetric group of clues at a time."""
        steps = [full]
        for _, clues in groupby(
            trimmed.removed, lambda clue: orbit(clue.cells[0], full.grid, self._symmetry)
        ):
            steps.append(steps[-1].without(clue.key for clue in clues))
        return steps[::-1]

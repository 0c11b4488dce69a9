"""Making new puzzles: attempts are repeated until one is new and as hard as was asked."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ..companions.composer import Composer, Draft
from ..hints.rating import LABELS, Rating, rate
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError, unknown
from ..model.puzzle import Puzzle
from ..solvers.search import Interrupted
from ..solvers.session import OverBudget
from .composing import Settings, Size, composer_of
from .design import Design
from .fairness import USUAL, Ceiling, Obstacle, eased, spared
from .generate_attempt import Attempts, DeadEnd, Stages
from .minimize import Minimized, symmetric_groups

__all__ = ["Generated", "NoPuzzle", "generate"]

ANY = "any"  # the difficulty of a puzzle that need only be unique
GENTLE = "medium"  # a puzzle that these techniques finish is not trimmed beyond them
LABOURED_AUDITIONS = 12  # for a label: those in which clues are put back, which takes many solves
FAIR_AUDITIONS = 12
EASING_TRIES = 3  # changes at the sticking point, before a fresh start is the better bet
GENTLE_TRIES = 2
FAILURES = 400  # dead ends in a row, after which a request is taken to be impossible
EXACTING_FAILURES = 60  # after so many, a puzzle that is merely plain will do
EASE = (1.0, 0.6, 0.2, -1.0)  # how starting grids lean for each label, the easiest first
HARD_FAILURE = 25  # how many of them a grid counts for that was too hard to decide


class Generated(NamedTuple):
    """A unique puzzle. Unless `final`, time ran out before it was as spare or hard as asked."""

    puzzle: Puzzle
    number: int
    final: bool = True
    rating: Rating | None = None  # when a label was asked for, or no fair puzzle was found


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

    They need no deep search, unless `difficulty` is "any". Where no attempt has the `difficulty`,
    the nearest is given. `timeout` holds for each puzzle, and raises OutOfTime if it passes before
    there is a unique one.
    """
    if difficulty not in (None, ANY, *LABELS):
        raise unknown("difficulty", difficulty, (*LABELS, ANY))
    composer = composer_of(genre, size, settings, symmetry)
    height, width = composer.grid.height, composer.grid.width
    if max(height, width) > composer.largest_side:
        raise PuzzleError(f"{genre.genre} is generated up to {composer.largest_side} cells a side")
    if reason := composer.impossibility():
        raise NoPuzzle(f"cannot generate {genre.genre} at {height}x{width}. {reason}")
    made: set[Puzzle] = set()
    for number in range(1, count + 1):
        rng, deadline = Random(f"{seed}/{number}"), Deadline(timeout)
        order = _Order(composer, symmetry, made, rng, deadline, progress or _silent)
        try:
            puzzle = order.filled(number, difficulty)
        except NoPuzzle:
            if symmetry or composer.usual_symmetry == "none":
                raise
            free = composer_of(genre, size, settings, "none")  # tradition yields to the request
            puzzle = _Order(free, "none", made, rng, deadline, _silent).filled(number, difficulty)
        made.add(puzzle.puzzle)
        yield puzzle


def _silent(stage: str, done: int, total: int) -> None:
    pass


class _Order:
    """The work on one puzzle."""

    def __init__(
        self,
        composer: Composer[Any],
        symmetry: str | None,
        made: set[Puzzle],
        rng: Random,
        deadline: Deadline,
        progress: Stages,
    ) -> None:
        self._composer = composer
        self._symmetry = symmetry
        self._made = made
        self._rng = rng
        self._deadline = deadline
        self._progress = progress
        self._design = Design(composer, composer.blank(), mirrored=symmetry is not None)
        self._attempts = Attempts(self._design, rng, deadline, progress)
        self._best: Generated | None = None

    def filled(self, number: int, difficulty: str | None) -> Generated:
        try:
            if difficulty == ANY or (difficulty is None and self._composer.may_be_hard()):
                _, trimmed = self._new(exacting=False)
                return Generated(trimmed.puzzle, number, trimmed.final)
            return self._aimed(number, difficulty) if difficulty else self._fair(number)
        except OutOfTime:
            if self._best is None:
                raise
            return self._best._replace(final=False)
        except KeyboardInterrupt as stop:
            found = getattr(stop, "found", None)
            if self._best is None and isinstance(found, Minimized):
                self._best = Generated(found.puzzle, number)
            raise Interrupted(self._best and self._best._replace(final=False)) from None

    def _new(self, parent: Draft | None = None, exacting: bool = True) -> tuple[Draft, Minimized]:
        """A puzzle not made before: with all its clues, and trimmed."""
        attempts = self._attempts
        reasons: Counter[str] = Counter()
        may_yield = self._symmetry is None and self._composer.usual_symmetry != "none"
        while reasons.total() < (2 * EXACTING_FAILURES if may_yield else FAILURES):
            self._deadline.check()
            self._composer.exacting = exacting and reasons.total() < EXACTING_FAILURES
            try:
                full = attempts.varied(parent) if parent and not reasons else attempts.fresh()
                trimmed = self._trimmed(full.puzzle)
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

    def _fair(self, number: int) -> Generated:
        """The first that a person can finish, or else the one in which they get furthest."""
        gentle, usual = (Ceiling(it, self._deadline, rated=False) for it in (GENTLE, USUAL))
        nearest = -1.0
        starts = min(FAIR_AUDITIONS, max(2, self._composer.auditions()))
        gentle_starts = min(self._composer.gentle_starts, starts - 1)
        for tried in range(1, starts + 1):
            full, trimmed = self._new()
            self._best = self._best or Generated(full.puzzle, number)
            self._progress("looking for a way through", 0, 1)
            tries = GENTLE_TRIES if tried <= gentle_starts else 0
            helped, puzzle, obstacle = self._under(gentle, full, trimmed, tries)
            if obstacle and tried < gentle_starts:
                continue
            if obstacle:
                trimmed = trimmed if helped == full else self._trimmed(helped.puzzle)
                _, puzzle, obstacle = self._under(usual, helped, trimmed, EASING_TRIES)
            if puzzle not in self._made and (obstacle is None or obstacle.progress > nearest):
                self._attempts.prove(puzzle)
                self._best = Generated(puzzle, number, trimmed.final)
                if obstacle is None:
                    return self._best
                nearest = obstacle.progress
        assert self._best
        return self._best._replace(rating=rate(self._best.puzzle, self._deadline))

    def _aimed(self, number: int, difficulty: str) -> Generated:
        wanted, auditions = LABELS.index(difficulty), self._composer.auditions()
        ceiling = Ceiling(difficulty, self._deadline)
        self._composer.ease = EASE[wanted]
        if auditions > 1:
            self._attempts = Attempts(self._design, self._rng, self._deadline, _silent)
        nearest, laboured = (math.inf, math.inf), 0
        parent = None  # of the nearest so far; most attempts vary it, and the rest start afresh
        for tried in range(auditions):
            self._progress(f"seeking one rated {difficulty}", tried, auditions)
            exploring = tried < auditions // 8 or tried % 4 == 0
            full, trimmed = self._new(None if exploring else parent)
            self._best = self._best or Generated(full.puzzle, number)
            full, puzzle, obstacle = self._under(ceiling, full, trimmed, EASING_TRIES)
            rating = None if obstacle else rate(puzzle, self._deadline)
            miss = (0, -rating.rating) if rating else (1, -obstacle.progress if obstacle else 0)
            if puzzle not in self._made and miss <= nearest:
                self._attempts.prove(puzzle)
                parent, nearest = full, miss
                self._best = Generated(puzzle, number, trimmed.final, rating)
                if rating and rating.label == difficulty:
                    break
            laboured += puzzle not in (full.puzzle, trimmed.puzzle)
            if laboured == LABOURED_AUDITIONS:
                break
        assert self._best
        return self._best._replace(
            rating=self._best.rating or rate(self._best.puzzle, self._deadline)
        )

    def _under(
        self, ceiling: Ceiling, full: Draft, trimmed: Minimized, tries: int
    ) -> tuple[Draft, Puzzle, Obstacle | None]:
        """A puzzle with all its clues, the same with few enough put back, and what is too hard."""
        helped, obstacle = eased(self._design, full, ceiling, self._rng, tries)
        if helped != full:
            with suppress(DeadEnd, OverBudget):
                if not self._composer.flaw(*helped):
                    helped = helped._replace(puzzle=self._composer.finished(helped.puzzle))
                    trimmed, full = self._trimmed(helped.puzzle), helped
            if full != helped:
                obstacle = ceiling.obstacle(full)
        if obstacle:
            return full, full.puzzle, obstacle
        symmetry = self._symmetry_of_clues(full.puzzle)
        groups = symmetric_groups(trimmed.removed, full.puzzle.grid, symmetry)
        return full, spared(full, groups, ceiling), None

    def _trimmed(self, puzzle: Puzzle) -> Minimized:
        return self._attempts.trimmed(puzzle, self._symmetry_of_clues(puzzle))

    def _symmetry_of_clues(self, puzzle: Puzzle) -> str:
        """The genre's usual one holds for clues only where they are themselves the layout."""
        printed = self._composer.printed
        if self._symmetry is None:
            bare = puzzle.without(clue.key for clue in puzzle.clues())
            return self._composer.usual_symmetry if printed(bare) != printed(puzzle) else "none"
        return self._symmetry

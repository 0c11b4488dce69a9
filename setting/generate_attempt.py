"""One attempt at a new puzzle: plant an answer, rule out its rivals, take spare clues away."""

from collections.abc import Callable, Container
from functools import partial
from random import Random

from ..companions.composer import UNSIGHTLY, Change, Draft
from ..model.answer import Marks, differing_cells
from ..model.constraints import ClueKey
from ..model.deadline import Deadline, OutOfTime
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.search import NotUnique
from .design import Design
from .minimize import Minimized, minimize
from .probing import Probe, planted, probing

Stages = Callable[[str, int, int], None]  # called with a stage's name, its steps done and in all

CONFLICTS = 20_000  # for one question; a starting grid that needs more is given up
TRIMMING_CONFLICTS = 2000  # a clue that takes more to prove spare is one that a person needs
RIVALS_TRIED = 4  # before concluding that no single change helps
RECENT = 3  # so many of the latest changes are not undone
CHANCE = 2  # how much blemish luck can outweigh


class DeadEnd(Exception):
    """An attempt led nowhere. The message says why."""


class Attempts:
    """Each method raises DeadEnd or OverBudget to be given a new start, and OutOfTime."""

    def __init__(self, design: Design, rng: Random, deadline: Deadline, progress: Stages) -> None:
        self._design = design
        self._composer = design.composer
        self._rng = rng
        self._deadline = deadline
        self._progress = progress
        self._plant = partial(planted, deadline=deadline, conflicts=CONFLICTS)

    def fresh(self) -> Draft:
        """A puzzle with every clue shown, in which no second answer was found."""
        draft = self._composer.start(self._rng, self._plant)
        if draft is None:
            raise DeadEnd("no starting grid fitted the size, symmetry and settings")
        return self._completed(*draft)

    def varied(self, draft: Draft) -> Draft:
        """The same, made from an earlier one by a random step."""
        puzzle, answer = draft
        steps = self._steps(puzzle, answer, set(puzzle.grid.cells))
        if not steps:
            return self.fresh()
        change = min(steps, key=lambda change: change.blemish + 20 * CHANCE * self._rng.random())
        return self._completed(self._composer.applied(puzzle, change), change.answer_after(answer))

    def _completed(self, puzzle: Puzzle, answer: Marks) -> Draft:
        puzzle, answer = self._tightened(puzzle, answer)
        return Draft(self._composer.finished(puzzle), answer)

    def _steps(self, puzzle: Puzzle, answer: Marks, doubtful: Container[Cell]) -> list[Change]:
        design = self._design
        rebuildings = design.rebuildings(puzzle, answer, doubtful)
        steps = (*design.changes(puzzle, answer), *rebuildings)
        return [step for step in steps if step.blemish != UNSIGHTLY]

    def _tightened(self, puzzle: Puzzle, answer: Marks) -> tuple[Puzzle, Marks]:
        """Rule out the answer's nearest rival, again and again, until it has none."""
        composer, rng = self._composer, self._rng
        taken: list[Change] = []
        for step in range(composer.patience()):
            self._progress("ruling out other answers", step, composer.patience())
            if flaw := composer.flaw(puzzle, answer):
                raise DeadEnd(flaw)
            with probing(puzzle, self._deadline, CONFLICTS) as probe:
                probe.beside(answer)
                rival = probe.nearest(answer, rng)
                if rival is None:
                    return puzzle, answer
                settled = {key for change in taken[-RECENT:] for key in change.clues}
                helpful = self._refuting(puzzle, answer, rival, settled, probe)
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
        raise DeadEnd("a second answer could not be ruled out")

    def _refuting(
        self,
        puzzle: Puzzle,
        answer: Marks,
        rival: Marks | None,
        settled: set[ClueKey],
        probe: Probe,
    ) -> list[Change]:
        """The changes that rule out this rival or, if none does, one of the next few."""
        for _ in range(RIVALS_TRIED):
            if rival is None:
                break
            steps = self._steps(puzzle, answer, set(differing_cells(answer, rival)))
            if helpful := [
                it for it in steps if settled.isdisjoint(it.clues) and it.refutes(rival)
            ]:
                return helpful
            probe.forbid(probe.model.literals(rival))
            rival = probe.nearest(answer, self._rng)
        return []

    def trimmed(self, puzzle: Puzzle, symmetry: str) -> Minimized:
        """Without its spare clues, and proven unique. Not `final` only if time ran out."""
        if not puzzle.clues():
            self.prove(puzzle)
            return Minimized(puzzle, (), final=True)
        try:
            trimmed = minimize(
                puzzle,
                self._composer.kept(puzzle, self._rng),
                symmetry,
                self._deadline,
                self._rng,
                partial(self._progress, "removing spare clues"),
                most_conflicts=TRIMMING_CONFLICTS,
            )
        except NotUnique:
            self._deadline.check()
            raise DeadEnd("a second answer could not be ruled out") from None
        return trimmed._replace(final=self._deadline.remaining > 0)

    def prove(self, puzzle: Puzzle) -> None:
        status = search.solve(puzzle, deadline=self._deadline).status
        if status == "unknown":
            raise OutOfTime
        if status != "unique":
            raise DeadEnd("a second answer could not be ruled out")

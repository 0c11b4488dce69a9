"""The shortest repair that has been proven so far."""

from collections.abc import Callable, Collection
from contextlib import suppress

from ..model.answer import Answer, Marks
from ..model.constraints import ClueKey
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.session import OverBudget
from .design import Design
from .probing import Probe, probing

CONFLICTS = 20_000  # for one question, until a draft turns out to need more


class Best:
    """`found` is a puzzle and its one solution. `charge` is told of the solving that is done."""

    def __init__(
        self,
        design: Design,
        keep: Marks | None,
        deadline: Deadline,
        charge: Callable[[Probe, int], None],
    ) -> None:
        self._design = design
        self._keep = keep
        self._deadline = deadline
        self._charge = charge
        self._tried: set[Puzzle] = set()
        self.conflicts = CONFLICTS
        self.found: tuple[Puzzle, Answer] | None = None

    def cost(self, puzzle: Puzzle) -> int:
        return len(self._changed(puzzle))

    def _changed(self, puzzle: Puzzle) -> set[ClueKey]:
        return set(self._design.composer.differences(self._design.draft, puzzle))

    def _intrusion(self, puzzle: Puzzle) -> tuple[int, int]:
        """Any number of clues at prepared places is better than one more change elsewhere."""
        changed = self._changed(puzzle)
        return len(changed - self._design.prepared), len(changed)

    def record(self, puzzle: Puzzle, staying: Collection[ClueKey] = ()) -> bool:
        """Take a puzzle that seems unique, then each shorter one that undoing a change gives."""
        design = self._design
        if puzzle in self._tried:
            return False
        self._tried.add(puzzle)
        before = self.found
        self.offer(puzzle)
        pruning = True
        while pruning:
            pruning = False
            for undoing in design.undoings(puzzle):
                if not undoing.clues.keys().isdisjoint(staying):
                    continue
                with suppress(PuzzleError, OverBudget):
                    shorter = design.composer.applied(puzzle, undoing)
                    if shorter != puzzle and design.allows(shorter) and self._is_repaired(shorter):
                        puzzle, pruning = shorter, True
                        self.offer(puzzle)
        return self.found is not before

    def _is_repaired(self, puzzle: Puzzle) -> bool:
        with probing(puzzle, self._deadline, self.conflicts) as probe:
            self._charge(probe, 2)
            answers = probe.answers(2)
        return len(answers) == 1 and self._is_kept(puzzle, answers[0])

    def _is_kept(self, puzzle: Puzzle, answer: Marks) -> bool:
        """Whether this is the answer to keep, in every cell that has not been built over."""
        keep = self._keep
        return keep is None or (
            (keep.lines, keep.borders) == (answer.lines, answer.borders)
            and all(
                token == answer.cells[cell] or token not in puzzle.answer_tokens(cell)
                for cell, token in keep.cells.items()
            )
        )

    def offer(self, puzzle: Puzzle) -> None:
        """Only an independent proof of uniqueness makes a puzzle the best."""
        if self.found and self._intrusion(self.found[0]) <= self._intrusion(puzzle):
            return
        if not self._design.allows(puzzle):
            return
        verdict = search.solve(puzzle, deadline=self._deadline)
        if verdict.status == "unknown":
            raise OutOfTime
        if verdict.status == "unique" and self._is_kept(puzzle, puzzle.marks(verdict.solutions[0])):
            self.found = puzzle, verdict.solutions[0]

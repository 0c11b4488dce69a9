"""Finishing an early draft, which leaves so many answers open that a rich one can be chosen.

Like a setter, it lays out a little more if it must, settles on an answer, and then bends that
answer wherever no clue can tell it from its nearest rival.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from ..companions.composer import UNSIGHTLY, Draft, Wish
from ..model.answer import Marks, differing_cells
from ..model.deadline import Deadline
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from ..solvers.session import OverBudget
from .design import Design
from .probing import planted, probing

CONFLICTS = 20_000
ATTEMPTS = 40
FAILURES = 3  # after so many, attempts begin with more of a layout
CHANCE = 2  # how much blemish luck can outweigh


class Growth:
    def __init__(self, design: Design, rng: Random, deadline: Deadline) -> None:
        self._design = design
        self._composer = design.composer
        self._rng = rng
        self._deadline = deadline

    def puzzles(self, draft: Puzzle) -> Iterator[Puzzle]:
        """Puzzles grown from the draft, in each of which no second answer was found."""
        failures = 0
        for _ in range(ATTEMPTS):
            grown = None
            with suppress(OverBudget):
                board = self._laid_out(draft, failures // FAILURES)
                answer = self._planted(board, self._composer.riches(board, self._rng))
                if answer and board != draft and self._composer.flaw(board, answer):
                    failures = max(FAILURES, failures - FAILURES)  # that was too much
                    continue
                grown = answer and self._tightened(self.filled(board, answer), answer)
            if grown:
                yield grown
            else:
                failures += 1

    def _laid_out(self, board: Puzzle, additions: int) -> Puzzle:
        for _ in range(additions):
            printed = self._composer.printed(board)
            nudges = [n for n in self._design.nudges(board) if printed.isdisjoint(n.clues)]
            if nudges:
                nudge = min(nudges, key=lambda nudge: nudge.blemish + self._rng.random())
                board = self._composer.applied(board, nudge)
        return board

    def _planted(self, board: Puzzle, wishes: Sequence[Wish]) -> Marks | None:
        return planted(
            board.model(plain=True), wishes, deadline=self._deadline, conflicts=CONFLICTS
        )

    def filled(self, board: Puzzle, answer: Marks) -> Puzzle:
        """With a true clue at every prepared place."""
        empty = set(self._composer.prepared(board))
        steps = list(self._design.changes(board, answer))
        for step in sorted(steps, key=lambda step: step.blemish + self._rng.random()):
            if empty.issuperset(step.clues):
                empty.difference_update(step.clues)
                board = self._composer.applied(board, step)
        return board

    def _tightened(self, puzzle: Puzzle, answer: Marks) -> Puzzle | None:
        design, composer, rng = self._design, self._composer, self._rng
        settled = {clue.key for clue in design.draft.clues()} - design.prepared
        rewritten = set(settled)
        for _ in range(composer.patience()):
            with probing(puzzle, self._deadline, CONFLICTS) as probe:
                probe.beside(answer)
                rival = probe.nearest(answer, rng)
            if rival is None:
                return puzzle
            doubtful = differing_cells(answer, rival)
            steps = *design.changes(puzzle, answer), *design.rebuildings(puzzle, answer, doubtful)
            helpful = [
                step
                for step in steps
                if step.blemish != UNSIGHTLY
                and rewritten.isdisjoint(step.clues)
                and step.refutes(rival)
            ]
            if helpful:
                step = min(helpful, key=lambda step: step.blemish + CHANCE * rng.random())
                rewritten.update(step.clues if step.overwrites else ())
                puzzle, answer = composer.applied(puzzle, step), step.answer_after(answer)
                continue
            added = [clue.key for clue in puzzle.clues() if clue.key not in settled]
            bent = self._bent(Draft(puzzle.without(added), answer), doubtful)
            if bent is None or bent == answer:
                return None
            puzzle, answer = composer.corrected(puzzle, bent), bent
            if any(puzzle.check(answer)):
                return None
        return None

    def _bent(self, draft: Draft, doubtful: Sequence[Cell]) -> Marks | None:
        """Grant one more wish where the answer is in doubt, and keep the others, farthest first."""
        board, answer = draft
        wishes = self._composer.riches(board, self._rng)

        def is_granted(wish: Wish) -> bool:
            return wish.items() <= answer.cells.items()

        new = next((w for w in wishes if not is_granted(w) and w.keys() & set(doubtful)), None)
        if new is None:
            return None
        others = sorted(wishes, key=lambda w: (not is_granted(w), -math.dist(min(w), min(new))))
        return self._planted(board, [new, *others])

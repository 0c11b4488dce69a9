"""What Yajilin's relatives share: a loop through every cell that is not shaded."""

from collections.abc import Iterator
from random import Random

from ..kit import ON_LINE, Marks, Violation, adjacent_faults, loop, no_adjacent
from ..kit.enclosure import OUTSIDE_LABEL, OUTSIDE_RULE, keep_outside, outside_faults
from ..parts import Board, Encoding, Genre, Law, Loop, Option
from ..parts.fillings import AnswerLayer


class ShadedLoop(Loop):
    says = {**Loop.says, "apart": "No two shaded cells share a side."}

    def __init__(self, task: str) -> None:
        super().__init__(off="#")
        self.task = task

    def encode(self, encoding: Encoding) -> None:
        AnswerLayer.encode(self, encoding)
        no_adjacent(encoding.model, "apart", encoding.grid, encoding.holding("#"))
        loop(encoding.model, encoding.grid, encoding.holding(ON_LINE), dense=True)

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from adjacent_faults("apart", board.grid, board.holding("#"), "shaded cells")
        yield from super().faults(board)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """The more cells are shaded, the fewer ways there are to thread the rest."""
        cells = puzzle.grid.cells
        return [Marks({cell: "#"}) for cell in rng.sample(cells, len(cells))]

    def flaw(self, board: Board) -> str | None:
        return None if board.holding("#") else "the answer had no shaded cell"


class ShadedOutside(Law):
    says = {"outside": OUTSIDE_RULE}

    def encode(self, encoding: Encoding) -> None:
        keep_outside(encoding.model, self.name, encoding.grid, encoding.holding("#"))

    def faults(self, board: Board) -> Iterator[Violation]:
        return outside_faults(self.name, board.marks, board.holding("#"))


OUTSIDE = Option("outside", OUTSIDE_LABEL)

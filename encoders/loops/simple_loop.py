"""Simple Loop: one loop through every white cell."""

from collections.abc import Iterator, Sequence
from random import Random

from .. import links
from ..kit import Cell, Link
from ..parts import Cells, Genre, Nowhere, Wall
from ..parts.layers import MOVE, Entries, Keys
from .covering import PlainLoop, colour_imbalance

BLACK = 0.14  # of the cells of a new puzzle


class BalancedWalls(Cells):
    """Black cells that leave as many white ones on each colour of a chessboard."""

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        grid, black = puzzle.grid, set[Cell]()
        pairs = int(BLACK * len(grid.cells) / 2) or 1 - len(grid.cells) % 2
        wanted = [pairs + len(grid.cells) % 2, pairs]
        for cell in rng.sample(grid.cells, len(grid.cells)):
            taken = black | {cell}
            ways = (set(grid.neighbours(it)) - taken for it in set(grid.neighbours(cell)) - black)
            if wanted[sum(cell) % 2] and all(len(it) > 1 for it in ways):
                black, wanted[sum(cell) % 2] = taken, wanted[sum(cell) % 2] - 1
        return self.spelled(grid, dict.fromkeys(sorted(black), "#"))

    def edits(self, puzzle: Genre, cell: Cell) -> Iterator[Entries]:
        """A black cell moves here from its own colour, or comes or goes with one of the other."""
        tokens, flipped = puzzle.tokens, {".": "#", "#": "."}
        for other in puzzle.grid.cells:
            steps = abs(other[0] - cell[0]) + abs(other[1] - cell[1])
            is_move = tokens[other] != tokens[cell]
            if 0 < steps <= (MOVE if is_move else 1) and steps % 2 != is_move:
                yield {cell: flipped[tokens[cell]], other: flipped[tokens[other]]}


class SimpleLoop(Genre):
    genre, display_name = "simple-loop", "Simple Loop"
    gives = (BalancedWalls(Wall()),)
    finds = PlainLoop(density=1)
    sheet = (Nowhere(".", full="The loop visits every white cell, and no black one."),)
    link = Link(
        ("simpleloop",),
        (links.Cells(links.BITS, {"1": "#"}, optional=True, in_file={"*": "#"}),),
        answer=(links.Lines(),),
    )

    def impossibility(self) -> str | None:
        return colour_imbalance(self)

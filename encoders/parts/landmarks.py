"""A layer with marks that every puzzle has exactly once, such as a start and a goal."""

from typing import TYPE_CHECKING

from ...model.errors import PuzzleError
from ...model.fields import Fields
from ...model.grid import Cell, Grid
from .layers import Cells, Keys, Writing
from .signs import BLANK

if TYPE_CHECKING:
    from .genre import Genre


class Landmarks(Cells):
    """Each of `single`, one token or two, stands in just one cell: writing it moves it."""

    single: tuple[str, ...]

    def blank(self, grid: Grid) -> Keys:
        corners = grid.cells[0], grid.cells[-1]
        return self.spelled(grid, dict(zip(corners, self.single, strict=False)))

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        super().read(puzzle, fields)
        for token in self.single:
            if (count := list(puzzle.tokens.values()).count(token)) != 1:
                name = f"{self.sign(token).noun(token)}, {token.upper()}"
                raise PuzzleError(f"grid: it needs one {name}, and has {count}")

    def rewritten(self, puzzle: "Genre", writing: Writing) -> Keys:
        moved = set(writing.values()).intersection(self.single)
        left = {cell: BLANK for cell, token in puzzle.given[self.key].items() if token in moved}
        return super().rewritten(puzzle, {**left, **writing})


def landmark(puzzle: "Genre", token: str) -> Cell:
    return next(cell for cell, it in puzzle.tokens.items() if it == token)

"""Aquapelago: shaded cells that touch only at corners, in groups of given sizes."""

from collections.abc import Iterable

from .. import links
from ..kit import DIAGONAL, Cell, Grid, Rule, Step
from ..parts import (
    Apart,
    Board,
    Cells,
    ClueLaw,
    CluesAre,
    Connected,
    Encoding,
    Genre,
    No2x2,
    Number,
    Shading,
)
from ..parts.areas import groups, sized_area
from .laws import GIVEN_SHADED


class _Diagonals(Grid):
    def neighbours(self, cell: Cell, steps: Iterable[Step] = DIAGONAL) -> list[Cell]:
        return super().neighbours(cell, steps)


class Archipelagos(ClueLaw):
    says = {"size": "A number counts the shaded cells joined to it by corners, itself included."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        found = board.once(self, lambda: groups(board.grid, board.holding("#"), DIAGONAL))
        return next((str(len(group)) for group in found if cell in group), None)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        grid = encoding.once(self, lambda: _Diagonals(encoding.grid.height, encoding.grid.width))
        sized_area(encoding, rule, encoding.holding("#"), cell, int(token), grid=grid)


class Aquapelago(Genre):
    genre, display_name, inventor = "aquapelago", "Aquapelago", "Walker Anderson"
    gives = (Cells(Number(zero=False, fill="wall")),)
    finds = Shading(density=0.6)
    sheet = CluesAre("#"), Archipelagos(), Apart("#"), No2x2("."), Connected(".")
    link = links.Link(("aquapelago",), (links.Cells(),), file=(GIVEN_SHADED,))

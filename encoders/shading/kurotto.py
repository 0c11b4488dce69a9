"""Kurotto: numbers that add up the shaded areas beside them."""

from .. import links
from ..kit import TRUE, Cell, Rule
from ..parts import Board, Cells, ClueLaw, CluesAre, Encoding, Genre, Number, Shading
from ..parts.areas import sized_area


class AreasBeside(ClueLaw):
    says = {"sum": "A number is the total size of the shaded areas that share a side with it."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        beside = board.holding("#").intersection(board.grid.neighbours(cell))
        return str(len({member for near in beside for member in board.area(near)}))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        """With the clue's own cell they make one area."""
        sized_area(encoding, rule, {**encoding.holding("#"), cell: TRUE}, cell, int(token) + 1)

    def flaw(self, board: Board) -> str | None:
        return "an area was huge" if any(len(it) > 10 for it in board.areas("#")) else None


class Kurotto(Genre):
    genre, display_name, inventor = "kurotto", "Kurotto", "Nikoli"
    gives = (Cells(Number(glyph="ring")),)
    finds = Shading(density=0.42)
    sheet = CluesAre("."), AreasBeside()
    usual_side, usual_symmetry = 7, "180"
    link = links.Link(("kurotto",), (links.Cells(),), answer=(links.Shaded(),))

"""Kurotto: numbers that add up the shaded areas beside them."""

from .. import links
from ..parts import Board, Cells, CluesAre, Genre, Number, Shading
from .laws import AreasBeside


class SmallAreasBeside(AreasBeside):
    def flaw(self, board: Board) -> str | None:
        return "an area was huge" if any(len(it) > 10 for it in board.areas("#")) else None


class Kurotto(Genre):
    genre, display_name, inventor = "kurotto", "Kurotto", "Nikoli"
    gives = (Cells(Number(glyph="ring")),)
    finds = Shading(density=0.42)
    sheet = CluesAre("."), SmallAreasBeside()
    usual_side, usual_symmetry = 7, "180"
    link = links.Link(("kurotto",), (links.Cells(),), answer=(links.Shaded(),))

"""What several shading genres share."""

from .. import links
from ..kit import TRUE, Cell, Rule
from ..parts import Board, ClueLaw, Encoding
from ..parts.areas import sized_area

GIVEN_SHADED = links.Together(links.Cells(), links.Shaded(given=lambda token: "#" * (token != ".")))


class AreasBeside(ClueLaw):
    says = {"sum": "A number is the total size of the shaded areas that share a side with it."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        beside = board.holding("#").intersection(board.grid.neighbours(cell))
        return str(len({member for near in beside for member in board.area(near)}))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        """With the clue's own cell they make one area."""
        sized_area(encoding, rule, {**encoding.holding("#"), cell: TRUE}, cell, int(token) + 1)

"""FiveCells: regions of five, with numbers that count the borders round a cell."""

from .. import links
from ..kit import Cell, Companion, Link, Rule, Step, counted, sides
from ..parts import Board, Encoding, Number
from .tiling import PENTOMINOES, Floor, Shape, ShapeClue, Tiled, Tiling


class Fenced(ShapeClue):
    says = {"count": "A number counts the sides of its cell that are borders, the frame included."}
    opening_share = 0.45

    def on_shape(self, shape: Shape, step: Step) -> str:
        return str(len(set(sides(step)).difference(shape.steps)))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.exactly(int(token), [encoding.border(cell, near) for near in sides(cell)])
        super().demand(encoding, rule, cell, token)

    def shows(self, board: Board, cell: Cell) -> str:
        return str(sum(near not in board.region(cell) for near in sides(cell)))

    def fault(self, board: Board, cell: Cell) -> str:
        return f"has {counted(int(self.shows(board, cell)), 'border')}"


class FiveCells(Tiled):
    genre, display_name, inventor = "five-cells", "FiveCells", "Nikoli"
    aliases = ("palisade",)
    gives = (Floor(Number(4), 5),)
    finds = Tiling(PENTOMINOES, size="Every region has five cells.")
    sheet = (Fenced(),)
    usual_side = 7
    link = Link(
        ("fivecells",),
        (links.Cells(links.NUMBER10, {"7": "#"}, in_file={"*": "#"}),),
        answer=(links.Borders(outer=True),),
    )
    tatham = Companion(".tatham", "PALISADE")

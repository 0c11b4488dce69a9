"""Cave: one unshaded area with no walls inside it, and numbers that count what they see."""

from collections.abc import Iterator

from .. import links
from ..kit import Violation, cell_name
from ..parts import Board, Cells, CluesAre, Connected, Encoding, Genre, Law, Number, Sees, Shading
from ..parts.areas import no_checkerboard, reaching_frame


class WallsReachOut(Law):
    says = {"outside": "Every area of shaded cells reaches the edge of the grid."}

    def encode(self, encoding: Encoding) -> None:
        reaching_frame(encoding.rule("outside"), encoding.grid, encoding.holding("#"))
        no_checkerboard(encoding, "outside", "#", implied=True)  # it would cut one colour off

    def faults(self, board: Board) -> Iterator[Violation]:
        last = board.grid.cells[-1]
        for area in board.areas("#"):
            if all(0 < row < last[0] and 0 < col < last[1] for row, col in area):
                yield Violation("outside", area, f"the wall at {cell_name(area[0])} is enclosed")


class Cave(Genre):
    genre, display_name, inventor = "cave", "Cave", "Nikoli"
    aliases = ("bag", "corral")
    gives = (Cells(Number(zero=False)),)
    finds = Shading()
    sheet = CluesAre("."), Sees("."), Connected("."), WallsReachOut()
    usual_side = 8
    link = links.Link(("cave",), (links.Cells(),), answer=(links.Shaded(),))

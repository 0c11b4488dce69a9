"""Choco Banana: shaded areas are rectangles, and unshaded ones are not."""

from collections.abc import Iterator
from itertools import product

from .. import links
from ..kit import DIAGONAL, Cell, Rule, Violation, cell_name, sides
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Law, Number, Shading
from ..parts.areas import (
    Rectangular,
    ShortRuns,
    is_rectangle,
    reaching,
    sized_area,
    sized_rectangle,
)


class Bananas(Law):
    says = {"banana": "No area of unshaded cells is a rectangle."}

    def encode(self, encoding: Encoding) -> None:
        """Any other shape has an inner corner. The smallest rectangles are forbidden outright."""
        model, grid, white = encoding.model, encoding.grid, encoding.holding(".")
        corners = {
            (row, col): model.any_of(
                model.all_of(
                    [
                        white[row + down, col],
                        white[row, col + right],
                        -white[row + down, col + right],
                    ]
                )
                for down, right in DIAGONAL
                if (row + down, col + right) in grid
            )
            for row, col in white
        }
        reaching(encoding.rule("banana"), grid, white, corners)
        for (top, left), height, width in product(white, (1, 2, 3), (1, 2, 3)):
            box = list(product(range(top, top + height), range(left, left + width)))
            if box[-1] in grid:
                rim = {near for cell in box for near in sides(cell) if near in grid} - {*box}
                rule = encoding.rule("banana", [*box, *sorted(rim)])
                rule.clause(*(-white[cell] for cell in box), *(white[cell] for cell in sorted(rim)))

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in filter(is_rectangle, board.areas(".")):
            yield Violation("banana", area, f"the area at {cell_name(area[0])} is a rectangle")

    def flaw(self, board: Board) -> str | None:
        return "a banana was huge" if any(len(it) > 12 for it in board.areas(".")) else None


class Sizes(ClueLaw):
    says = {"size": "A number is the size of its area, whether that is shaded or not."}

    def shows(self, board: Board, cell: Cell) -> str:
        return str(len(board.area(cell)))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        shaded = encoding.holds(cell, "#")
        sized_rectangle(encoding, rule, "#", cell, int(token), shaded)
        sized_area(encoding, rule, encoding.holding("."), cell, int(token), -shaded)


class ChocoBanana(Genre):
    genre, display_name, inventor = "choco-banana", "Choco Banana", "Nikoli"
    gives = (Cells(Number(zero=False)),)
    finds = Shading(density=0.8)
    sheet = Rectangular("#"), Bananas(), Sizes()
    taste, usual_side = (ShortRuns(".", 3),), 8
    link = links.Link(("cbanana",), (links.Cells(),), answer=(links.Shaded(),))

"""Square Jam: squares, of which four never meet at a point."""

from collections.abc import Iterator
from itertools import product, zip_longest
from random import Random

from .. import links
from ..kit import COMPASS, FALSE, Cell, Link, Marks, Rule, Violation, cell_name, moved
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Law, Number, Regions
from ..parts.lines import region_wishes
from .stretches import arm, stretch


def _square(corner: Cell, side: int) -> list[Cell]:
    return [moved(corner, step) for step in product(range(side), range(side))]


class Squares(Regions):
    says = {"square": "Every region is a square."}

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        border = encoding.border
        for a, b, c, d in encoding.grid.squares:
            rule = encoding.rule("square", (a, b, c, d))
            upright, level = (border(a, b), border(c, d)), (border(a, c), border(b, d))
            for one, other in product((0, 1), (0, 1)):  # a border does not turn a corner alone
                rule.clause(-upright[one], -level[other], upright[1 - one], level[1 - other])
        for cell in encoding.grid.cells:
            rule = encoding.rule("square", (cell,))
            inside = [-border(cell, moved(cell, COMPASS[way])) for way in "NW"]
            wide, tall = (stretch(encoding, cell, COMPASS[way]) for way in "ES")
            for across, down in zip_longest(wide, tall, fillvalue=FALSE):
                rule.clauses += (*inside, -across, down), (*inside, across, -down)

    def faults(self, board: Board) -> Iterator[Violation]:
        for region in board.regions:
            if region != _square(region[0], region[-1][0] - region[0][0] + 1):
                text = f"the region at {cell_name(region[0])} is no square"
                yield Violation("square", region, text)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        grid = puzzle.grid
        sides = rng.choices((2, 3, 4), (6, 3, 1), k=len(grid.cells))
        squares = map(_square, rng.sample(grid.cells, len(grid.cells)), sides)
        return region_wishes(puzzle, [cells for cells in squares if cells[-1] in grid])


class NoCrossroads(Law):
    says = {"crossroads": "Four regions never meet at a point."}

    def encode(self, encoding: Encoding) -> None:
        for a, b, c, d in encoding.grid.squares:
            meeting = [encoding.border(*pair) for pair in ((a, b), (c, d), (a, c), (b, d))]
            encoding.rule(self.name, (a, b, c, d)).clause(*[-border for border in meeting])

    def faults(self, board: Board) -> Iterator[Violation]:
        for block in board.grid.squares:
            if len({board.region(cell)[0] for cell in block}) == 4:
                text = f"four regions meet at the upper left of {cell_name(block[-1])}"
                yield Violation(self.name, block, text)


class Sides(ClueLaw):
    says = {"side": "A number is the side of its square, which may hold any number of them."}
    opening_share = 0.15

    def shows(self, board: Board, cell: Cell) -> str:
        return str(1 + sum(arm(board, cell, COMPASS[way]) for way in "EW"))

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        tall = 1 + sum(arm(board, cell, COMPASS[way]) for way in "NS")
        return token == self.shows(board, cell) == str(tall)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        for ways in "NS", "EW":
            seen = [it for way in ways for it in stretch(encoding, cell, COMPASS[way])]
            rule.exactly(int(token) - 1, seen)

    def fault(self, board: Board, cell: Cell) -> str:
        return "is not in a square of that side"


class SquareJam(Genre):
    genre, display_name, inventor = "square-jam", "Square Jam", "Eric Fox"
    gives = (Cells(Number(zero=False)),)
    finds = Squares()
    sheet = NoCrossroads(), Sides()
    max_side = 100
    link = Link(("squarejam",), (links.Cells(),), answer=(links.Borders(),))

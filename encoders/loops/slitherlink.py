"""Slitherlink: one loop along the grid lines, with numbers that count a cell's sides on it."""

from collections.abc import Iterator
from itertools import product

from .. import links
from ..kit import Answer, Cell, Companion, Link, Marks, Rule, Violation, cell_name, counted, sides
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Law, Number, Option
from .fence import INSIDE, Fence

FENCE = Fence()


class Sides(ClueLaw):
    says = {"number": "A number counts the sides of its cell that are on the loop."}

    def shows(self, board: Board, cell: Cell) -> str:
        inside = board.holding(INSIDE)
        return str(sum([(near in inside) != (cell in inside) for near in sides(cell)]))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        exactly = rule.exactly_of_few if encoding.model.plain else rule.exactly  # hints read counts
        exactly(int(token), FENCE.sides(encoding)[cell])

    def fault(self, board: Board, cell: Cell) -> str:
        return f"has {counted(int(self.shows(board, cell)), 'side')} on the loop"


class EveryDot(Law):
    says = {"full": "The loop visits every dot."}

    def encode(self, encoding: Encoding) -> None:
        for row, col in product(range(encoding.grid.height + 1), range(encoding.grid.width + 1)):
            around = list(product((row - 1, row), (col - 1, col)))
            inside = [encoding.holds(cell, INSIDE) for cell in around]
            rule = encoding.rule("full", [cell for cell in around if cell in encoding.grid])
            rule.clauses += inside, [-literal for literal in inside]

    def faults(self, board: Board) -> Iterator[Violation]:
        for cell, (down, right) in product(board.grid.cells, product((-1, 1), repeat=2)):
            around = product((cell[0], cell[0] + down), (cell[1], cell[1] + right))
            if len({near in board.holding(INSIDE) for near in around}) == 1:
                yield Violation("full", [cell], f"the loop misses a corner of {cell_name(cell)}")


class Slitherlink(Genre):
    genre, display_name, inventor = "slitherlink", "Slitherlink", "Nikoli"
    aliases = ("fences", "loop the loop")
    gives = Cells(Number(4)), Option("full", "the loop visits every dot")
    finds = FENCE
    sheet = Sides(), EveryDot().when("full")
    usual_symmetry = "180"
    link = Link(
        ("slither", "slitherlink"),
        (links.Cells(links.FOUR_CELL),),
        answer=(links.Notes(since=1), links.Fence()),
        flags={"f": "full"},
    )
    tatham = Companion("..tatham", "LOOPY")

    def marks(self, answer: Answer) -> Marks:
        return super().marks(answer).divided_by_tokens(self.grid)

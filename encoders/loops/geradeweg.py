"""Geradeweg: one loop, with numbers that give the lengths of the straight stretches at them."""

from itertools import product

from .. import links
from ..kit import ON_LINE, Cell, Link, Rule
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Loop, Nowhere, Number, Option
from .arms import absent, add_up, arms, same_length


class Length(Number):
    def __init__(self) -> None:
        super().__init__(zero=False, glyph="ring")
        self.help = "a number from 1, ? for an empty circle,"

    def noun(self, token: str) -> str:
        return "circle" if token == "?" else token


class Stretches(ClueLaw):
    says = {
        "circle": "The loop visits every circle. If it turns there, the two straight stretches "
        "are equally long. A number is the length of each stretch that touches it."
    }

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token != "."

    def shows(self, board: Board, cell: Cell) -> str | None:
        lengths = {sum(board.arm(cell, way) for way in axis) for axis in ("NS", "EW")} - {0}
        return str(*lengths) if len(lengths) == 1 else None

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        shown = self.shows(board, cell)
        return shown is not None and token in (shown, "?")

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(encoding.holds(cell, ON_LINE))
        north, east, south, west = arms(encoding, cell).values()
        if token == "?":
            for pair in product((north, south), (east, west)):
                same_length(rule, pair[0], pair[1], *absent(*pair))
            return
        for one, other in (north, south), (east, west):
            unused = encoding.model.all_of(absent(one, other))
            add_up(rule, one, other, int(token), unused)


class Geradeweg(Genre):
    genre, display_name = "geradeweg", "Geradeweg"
    gives = Cells(Length()), Option("full", "the loop visits every cell")
    finds = Loop()
    sheet = Stretches(), Nowhere(".").when("full")
    link = Link(("geradeweg",), (links.Cells(),), answer=(links.Lines(),), flags={"f": "full"})

"""Balance Loop: the two arms of the loop are equal at a white circle, and unequal at a black."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from ...model.picture import Shape
from ...model.places import Place
from .. import links
from ..kit import ON_LINE, Cell, ClueKey, Link, Rule, Symbol, Text
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Loop, Nowhere, Option
from ..parts.signs import Numbered
from .arms import absent, add_up, arms, different_lengths, same_length


class Circle(Numbered):
    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        yield Symbol(place, "ring" if self.letters == "w" else "disc", "", given=True)
        if number := self.number(token):
            yield Text(place, number)


class Balances(ClueLaw):
    says = {
        "circle": "The loop visits every circle. Its two straight arms from there are equally "
        "long at a white one, and unequal at a black one. A number is the sum of their lengths."
    }

    def shows(self, board: Board, cell: Cell) -> str | None:
        lengths = [board.arm(cell, way) for way in board.exits(cell)]
        if len(lengths) != 2:
            return None
        return f"{'w' if lengths[0] == lengths[1] else 'b'}{sum(lengths)}"

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        shown = self.shows(board, cell)
        return shown is not None and token in (shown, shown[0])

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(encoding.holds(cell, ON_LINE))
        for one, other in combinations(arms(encoding, cell).values(), 2):
            if token[0] == "w":
                same_length(rule, one, other, *absent(one, other))
            else:
                different_lengths(rule, one, other)
            if token[1:]:
                add_up(rule, one, other, int(token[1:]), *absent(one, other))

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        for key, token in super().true_clues(board):
            yield from ((key, token), (key, token[0]))


class BalanceLoop(Genre):
    genre, display_name, inventor = "balance-loop", "Balance Loop", "Prasanna Seshadri"
    gives = (
        Cells(Circle("w", "white circle"), Circle("b", "black circle")),
        Option("full", "the loop visits every cell"),
    )
    finds = Loop()
    sheet = Balances(), Nowhere(".").when("full")
    usual_side = 8
    link = Link(
        ("balance",),
        (links.Cells(links.COLOURED_NUMBER),),
        answer=(links.Lines(),),
        flags={"f": "full"},
    )

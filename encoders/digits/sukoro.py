"""Sukoro: connected numbers, each of which counts the numbers beside it."""

from collections.abc import Iterator

from .. import links
from ..kit import Violation, cell_name, counted
from ..parts import Board, Cells, Connected, Digits, Encoding, Genre, Law, Number
from ..parts.views import NUMBERED
from .laws import GivenNumbers, Unequal


class Neighbours(Law):
    says = {"count": "A number, from 1 to 4, counts the numbers that share a side with it."}

    def encode(self, encoding: Encoding) -> None:
        for cell, values in encoding.digits.items():
            around = encoding.grid.neighbours(cell)
            numbered = [encoding.holds(near, NUMBERED) for near in around]
            rule = encoding.rule("count", [cell, *around])
            for value, held in values.items():
                rule.exactly(value, numbered, when=[held])

    def faults(self, board: Board) -> Iterator[Violation]:
        for cell in sorted(numbered := board.holding(NUMBERED)):
            around = numbered.intersection(board.grid.neighbours(cell))
            if len(around) != int(board.cells[cell]):
                text = f"the {board.cells[cell]} at {cell_name(cell)} has "
                yield Violation("count", [cell], text + counted(len(around), "neighbour"))


class Sukoro(Genre):
    genre, display_name, inventor = "sukoro", "Sukoro", "Nikoli"
    gives = (Cells(Number(4, zero=False)),)
    finds = Digits(range(1, 5), ".")
    sheet = (
        Neighbours(),
        Unequal(lambda puzzle: puzzle.grid.edges, unequal="Equal numbers never share a side."),
        Connected(NUMBERED),
        GivenNumbers(),
    )
    usual_side = 7
    link = links.Link(("sukoro",), (links.Cells(links.NUMBER10),), answer=(links.Digits(),))

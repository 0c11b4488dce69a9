"""Ripple Effect: each room holds 1 to its size, and equal numbers keep their distance."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

from .. import links
from ..kit import Cell, Violation, cell_name
from ..parts import Board, Cells, Digits, Encoding, Genre, Givens, Law, Number, Rooms, Wall
from ..parts.rooms import chambers
from .laws import NoRepeats


class Ripples(Law):
    says = {"ripple": "Two equal numbers in a line have at least that many cells between them."}

    def encode(self, encoding: Encoding) -> None:
        digits = encoding.digits
        for line in encoding.grid.lines.values():
            for at, cell in enumerate(line):
                for value, held in digits[cell].items():
                    near = line[at : at + value + 1]
                    twins = [digits[other][value] for other in near[1:] if value in digits[other]]
                    encoding.rule("ripple", near).clauses += [(-held, -twin) for twin in twins]

    def faults(self, board: Board) -> Iterator[Violation]:
        for line in board.grid.lines.values():
            for (first, one), (last, other) in combinations(enumerate(line), 2):
                token = board.cells[one]
                if token == board.cells[other] != "." and last - first <= int(token):
                    text = f"the {token}s at {cell_name(one)} and {cell_name(other)} are too close"
                    yield Violation("ripple", (one, other), text)


def _values(puzzle: Any, cell: Cell) -> range:
    return range(1, len(puzzle.room_of[cell]) + 1)


class RippleEffect(Genre):
    genre, display_name, inventor = "ripple-effect", "Ripple Effect", "Nikoli"
    aliases = ("hakyuu",)
    gives = Rooms(sizes=(1, 6)), Cells(Number(zero=False), Wall())
    finds = Digits(_values)
    sheet = (
        NoRepeats(chambers, complete=True, room="Every room holds each number from 1 to its size."),
        Ripples(),
        Givens(),
    )
    max_side, usual_side = 50, 7
    link = links.Link(
        ("ripple", "hakyukoka"),
        (
            links.Rooms(since=0),
            links.Cells(skip="#"),
            links.Cells(links.BITS, {"1": "#"}, optional=True),
        ),
        file=(links.Rooms(since=0), links.Cells(in_file={"#": "#"})),
        answer=(links.Digits(),),
    )

    @cached_property
    def room_of(self) -> dict[Cell, list[Cell]]:
        return {cell: room for room in chambers(self).values() for cell in room}

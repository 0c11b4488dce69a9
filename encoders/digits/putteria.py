"""Putteria: one cell of each room holds the room's size."""

from .. import links
from ..parts import (
    Apart,
    Cells,
    CluesAre,
    Digits,
    Genre,
    Givens,
    InEach,
    Mark,
    Number,
    Rooms,
    each_room,
    its_room,
)
from ..parts.views import NUMBERED
from .laws import NoRepeats


class GivenSizes(Givens):
    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token.isdecimal()


class Putteria(Genre):
    genre, display_name, inventor = "putteria", "Putteria", "Nikoli"
    gives = Rooms(sizes=(2, 4)), Cells(Number(zero=False), Mark("x", "cross", "×", glyph="cross"))
    finds = Digits(lambda puzzle, cell: (len(its_room(puzzle, cell)),), ".")
    sheet = (
        InEach(NUMBERED, 1, each_room, room="One cell of each room holds the room's size."),
        Apart(NUMBERED),
        NoRepeats(line="No number is twice in a row or column."),
        GivenSizes(given="A given number stays where it is.").sparingly(),
        CluesAre(".", "x", cross="A cell with a cross stays empty.").sparingly(),
    )
    usual_side = 7
    link = links.Link(
        ("putteria",), (links.Rooms(since=0), links.Cells()), unknown="x", answer=(links.Digits(),)
    )

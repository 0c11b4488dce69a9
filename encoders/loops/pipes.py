"""Printed pieces of a loop, each known by the sides that it joins: ne, ns, or + for all four."""

from collections.abc import Iterable

from ...model.picture import Shape, Stroke
from ...model.places import Place
from ..kit import COMPASS, Cell, Rule
from ..parts import Encoding, Mark

EXITS = {"+": "NESW", "ns": "NS", "ew": "EW", "ne": "NE", "nw": "NW", "sw": "SW", "se": "ES"}
BENDS = {"ne": "north-east", "nw": "north-west", "sw": "south-west", "se": "south-east"}
_DRAWN = dict(zip(EXITS, "╋┃━┗┛┓┏", strict=True))


class Pipe(Mark):
    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        for at, (down, right) in enumerate(map(COMPASS.__getitem__, EXITS[token])):
            ends = place, (place[0] + down / 2, place[1] + right / 2)
            yield Stroke(ends, "" if at else _DRAWN[token], width=0.2)


def lay(encoding: Encoding, rule: Rule, cell: Cell, piece: str) -> None:
    """The loop has just this piece in the cell."""
    for way in COMPASS:
        rule.clause(encoding.line(cell, way) * (1 if way in EXITS[piece] else -1))

"""Slalom: one loop from the circle through every gate, the numbered ones in their turn."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...model.picture import Shape, Stroke
from ...model.places import Place
from .. import links
from ..kit import (
    ARROWS,
    Fields,
    Link,
    Marks,
    Picture,
    PuzzleError,
    Text,
    cell_name,
)
from ..parts import ArrowNumber, Genre, Mark, Wall
from ..parts.layers import Keys
from .covering import PlainLoop
from .gates import (
    BLACK,
    ENDS,
    LEVEL,
    START,
    UPRIGHT,
    Order,
    gates_of,
    meant,
    start_of,
)
from .slalom_courses import BuiltPassages, CourseCells
from .slalom_link import Course

if TYPE_CHECKING:
    from ...companions.exchange import Sketch


class GateCell(Mark):
    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        ends = [ARROWS[arrow] for arrow in ENDS[token]]
        points = [(place[0] + down / 2, place[1] + right / 2) for down, right in ends]
        yield Stroke(points, "¦" if token == UPRIGHT else "-", dashed=True)


class GateNumber(ArrowNumber):
    pattern, help = "[1-9][0-9]{0,2}[<>^v]?", "a gate's number such as 2 or 2>"
    label, keys = "Number", "0123456789^>v<"

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        return super().shapes(place, token) if token[-1] in ARROWS else [Text(place, token)]


class Slalom(Genre):
    """A gate is a run of i or of -, and its number stands for a black cell at its end."""

    genre, display_name, inventor = "slalom", "Slalom", "Nikoli"
    aliases = ("suraromu",)
    gives = (
        CourseCells(
            Wall(),
            GateNumber(blocks=True, fill="wall", leaves=BLACK),
            GateCell(UPRIGHT, "gate down", leaves=None),
            GateCell(LEVEL, "gate across", leaves=None),
            Mark(START, "circle to start from", glyph="ring", leaves=None),
            complete=True,
        ),
    )
    finds = PlainLoop(density=0)
    sheet = BuiltPassages(), Order()
    link = Link(("slalom", "suraromu"), (Course(),), answer=(links.Lines(),))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        if len(starts := start_of(self)) > 1:
            first, second = map(cell_name, starts[:2])
            raise PuzzleError(f"grid: {second}: a second circle; the first is at {first}")
        bare = {cell: token for cell, token in self.tokens.items() if token.isdecimal()}
        times, gates = Counter(bare.values()), gates_of(self.grid, self.tokens) if bare else []
        for cell, number in bare.items():
            if times[number] == 1 and len(meant(gates, cell, ARROWS)) > 1:
                fields.warnings.append(
                    f"the {number} at {cell_name(cell)} has no arrow, and is taken to mean any one "
                    "of its gates; puzz.link may ignore it"
                )

    def draw(self, picture: Picture, marks: Marks) -> None:
        """The circle tells how many gates there are."""
        super().draw(picture, marks)
        count = len(gates_of(self.grid, self.tokens))
        picture.add(*(Text(cell, str(count)) for cell in start_of(self)))

    @classmethod
    def traced(cls, sketch: "Sketch") -> Keys:
        for cell in sketch.grid.cells:
            if sketch.symbols.get(cell) == "ring":
                sketch.texts.pop(cell, None)
        return {}

"""Statue Park: place every shape of a bank, and leave the rest of the park in one piece."""

from collections.abc import Iterable

from ...model.places import Place
from .. import links
from ..kit import Symbol
from ..parts import Bank, Cells, CluesAre, Connected, Genre, Mark
from .banks import SETS, FromTheBank, NamedBank, Placing

CIRCLES = links.Cells(links.CIRCLES)


class BlackCircle(Mark):
    def shapes(self, place: Place, token: str) -> Iterable[Symbol]:
        """It stays black on a shaded cell."""
        yield Symbol(place, "disc", self.text, given=True, paint="black")


class StatuePark(Genre):
    genre, display_name, inventor = "statue-park", "Statue Park", "Palmer Mebane"
    aliases = ("statuepark",)
    gives = (
        Cells(BlackCircle("b", "black circle"), Mark("w", "white circle", glyph="ring")),
        Bank(SETS),
    )
    finds = Placing()
    sheet = (
        FromTheBank(),
        CluesAre("#", "b", black="A black circle is part of a shape."),
        CluesAre(".", "w", white="A white circle is part of no shape."),
        Connected("."),
    )
    usual_side = 7
    link = links.Link(
        ("statuepark",),
        (CIRCLES, NamedBank(SETS)),
        file=(NamedBank(SETS), CIRCLES, links.Shaded()),
    )

"""Signs that several loop genres print."""

from collections.abc import Iterable

from ...model.picture import Shape, Text
from ...model.places import Place
from ..parts import Number


class CornerNumber(Number):
    """A room's number, out of the loop's way."""

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        yield Text(place, token, spot="corner")

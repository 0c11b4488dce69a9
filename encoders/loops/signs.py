"""Signs that several loop genres print."""

from collections.abc import Iterable

from ...model.picture import Shape, Text
from ...model.places import Place
from ..parts import Number
from ..parts.signs import Sign


class CornerNumber(Number):
    """A room's number, out of the loop's way."""

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        yield Text(place, token, spot="corner")


class Numbered(Sign):
    """Some letters for a thing, and perhaps a number after them: w, w4. A ? types it bare."""

    keys = "0123456789?"

    def __init__(self, letters: str, name: str) -> None:
        super().__init__()
        self.letters, self.name, self.label = letters, name, name.capitalize()
        self.pattern = f"{letters}([1-9][0-9]{{0,5}})?"
        self.help = f"{letters} or {letters}4 for a {name}"

    def number(self, token: str) -> str:
        return token.removeprefix(self.letters)

    def noun(self, token: str) -> str:
        return f"{self.name} {self.number(token)}".rstrip()

    def typed(self, before: str, key: str, continues: bool) -> str:
        if key == "?":
            return self.letters
        return (before if continues and self.takes(before) else self.letters) + key

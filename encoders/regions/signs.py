"""Signs that several of these genres print."""

from collections.abc import Iterable

from ...model.places import Place
from ..kit import Symbol
from ..parts.signs import Sign

TEXTS = {"^": "↑", ">": "→", "v": "↓", "<": "←"}


class Pointer(Sign):
    """One of ^ > v <. Its glyph's name ends in that character."""

    pattern, keys = "[<>^v]", "^>v<"

    def __init__(self, name: str, glyph: str = "") -> None:
        super().__init__(glyph=glyph)
        self.name, self.label, self.help = name, name.capitalize(), f"^ > v < for its {name}s"

    def noun(self, token: str) -> str:
        return self.name

    def shapes(self, place: Place, token: str) -> Iterable[Symbol]:
        yield Symbol(place, self.glyph + token, TEXTS[token], given=True)

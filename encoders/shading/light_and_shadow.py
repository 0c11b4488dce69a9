"""Light and Shadow: every area, shaded or not, holds one number, which is its size."""

from collections.abc import Iterable

from ...model.picture import Shape
from ...model.places import Place
from .. import links
from ..kit import Text
from ..parts import Cells, Genre, Shading
from ..parts.signs import Sign
from .islands import Islands


class Coloured(Sign):
    keys = "0123456789?"

    def __init__(self, letter: str, colour: str, token: str) -> None:
        fill = "wall" if token == "#" else "white"
        super().__init__(leaves=letter, fixes=token, fill=fill, density=0.1, apart=True)  # type: ignore[arg-type]
        self.letter, self.colour, self.label = letter, colour, colour.capitalize()
        self.pattern, self.help = (
            f"{letter}[0-9]{{0,6}}",
            f"{letter}3 or {letter} for a {colour} clue",
        )

    def noun(self, token: str) -> str:
        return f"{self.colour} {token[1:] or '?'}"

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        return [Text(place, token[1:] or "?")]

    def typed(self, before: str, key: str, continues: bool) -> str:
        return (before if continues and before != "." else self.letter) + key.strip("?")


class LightAndShadow(Genre):
    genre, display_name = "light-and-shadow", "Light and Shadow"
    gives = (Cells(Coloured("w", "white", "."), Coloured("b", "black", "#"), complete=True),)
    finds = Shading()
    sheet = [
        Islands(
            token,
            island="Every area of either colour holds exactly one clue, which keeps its colour.",
            size="A number is the size of its area.",
        )
        for token in ".#"
    ]
    usual_side = 7
    link = links.Link(
        ("lightshadow",),
        (links.Cells(links.COLOURED_NUMBER),),
        answer=(
            links.Entries({"1": "#", "2": "."}, lambda it: {"b": "#", "w": "."}.get(it[0]), "0"),
        ),
    )

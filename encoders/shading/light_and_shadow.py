"""Light and Shadow: every area, shaded or not, holds one number, which is its size."""

from collections.abc import Iterable

from ...model.picture import Shape
from ...model.places import Place
from .. import links
from ..kit import Text
from ..parts import Cells, Genre, Shading
from ..parts.signs import Numbered
from .islands import Islands


class Coloured(Numbered):
    def __init__(self, letter: str, colour: str, token: str) -> None:
        fill = "wall" if token == "#" else "white"
        super().__init__(
            letter, f"{colour} clue", leaves=letter, fixes=token, fill=fill, density=0.1, apart=True
        )
        self.colour, self.label = colour, colour.capitalize()

    def noun(self, token: str) -> str:
        return f"{self.colour} {self.number(token) or '?'}"

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        return [Text(place, self.number(token) or "?")]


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

"""Nurikabe: numbered islands in one connected sea."""

from collections.abc import Mapping

from .. import links
from ..kit import Cell, Link
from ..parts import Cells, Connected, Encoding, Genre, No2x2, Number, Shading
from .islands import Islands, Reaches
from .nurikabe_survey import survey


class SurveyedIslands(Islands):
    def surveyed(self, encoding: Encoding, sizes: Mapping[Cell, int]) -> Reaches | None:
        return survey(encoding.model, encoding.grid, sizes, encoding.holding("."))


class Nurikabe(Genre):
    genre, display_name, inventor = "nurikabe", "Nurikabe", "Renin, for Nikoli"
    gives = (Cells(Number(fixes=".", density=0.13, apart=True)),)
    finds = Shading(density=0.7)
    sheet = SurveyedIslands("."), No2x2("#"), Connected("#")
    link = Link(
        ("nurikabe",), (links.Cells(),), file=(links.Together(links.Cells(), links.Shaded()),)
    )
    spellings = {"0": "."}

    @property
    def seeds(self) -> dict[Cell, str]:
        return self.given["grid"]

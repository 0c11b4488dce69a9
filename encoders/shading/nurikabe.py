"""Nurikabe: numbered islands in one connected sea."""

from collections.abc import Mapping
from functools import partial

from .. import links
from ..kit import Cell, Link, numbers
from ..parts import Cells, Connected, Encoding, Genre, No2x2, Number, Shading
from .islands import Islands, Reaches
from .nurikabe_survey import MOST_CELLS, survey

SPARSE = 14  # cells in the average island, from which guessing comes before search


class SurveyedIslands(Islands):
    def surveyed(self, encoding: Encoding, sizes: Mapping[Cell, int]) -> Reaches | None:
        if (
            sum(sizes.values()) >= SPARSE * len(sizes) > 0
            and len(encoding.grid.cells) <= MOST_CELLS
        ):
            from .nurikabe_guess import guesses

            encoding.model.guesses = partial(guesses, encoding.grid, sizes, encoding.model.deadline)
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

    def impossibility(self) -> str | None:
        sizes = numbers(self.seeds)
        if len(sizes) < len(self.seeds):
            return None
        # Each further cell of an island lies in at most two blocks that it was not yet in.
        height, width = self.grid.height, self.grid.width
        blocks = (height - 1) * (width - 1)
        most = 0
        for (row, col), size in sizes.items():
            own = ((row > 0) + (row < height - 1)) * ((col > 0) + (col < width - 1))
            leaves_corner = own == 1 and size > 1  # by the edge, and so into just one more
            most += own + 2 * max(size - 1, 0) - leaves_corner
        if most < blocks:
            return (
                f"Every 2x2 block needs an unshaded cell, but the islands can reach into only "
                f"{most} of the {blocks} blocks."
            )
        return None

    @property
    def seeds(self) -> dict[Cell, str]:
        return self.given["grid"]

"""The colours of light, and the clues that add up the digits lit in one of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...model.picture import Paint
from ..kit import Cell, Grid

FILTERS = ("R", "G", "B")
SIDES = ("left", "right", "top", "bottom")
COLOURS: dict[str, Paint] = {
    "W": "white",
    "C": "cyan",
    "M": "magenta",
    "Y": "yellow",
    "R": "red",
    "G": "green",
    "B": "blue",
    "K": "black",
}
# The filters that white light has passed when it has each colour, in the order of FILTERS.
PASSED = {"W": "", "C": "R", "M": "G", "Y": "B", "R": "GB", "G": "RB", "B": "RG", "K": "RGB"}


class SumClue(NamedTuple):
    side: str
    line: int  # the row or column, from 0
    colour: str
    total: int

    def __str__(self) -> str:
        return f"{self.colour}{self.total}"

    @property
    def key(self) -> str:
        return f"{self.side}{self.line + 1}:{self}"

    @property
    def line_name(self) -> str:
        return f"{'row' if self.side in ('left', 'right') else 'column'} {self.line + 1}"

    @property
    def text(self) -> str:
        place = {"top": "above", "bottom": "below"}.get(self.side, f"{self.side} of")
        return f"the {COLOURS[self.colour]} {self.total} {place} {self.line_name}"


def beam(grid: Grid, side: str, line: int) -> list[Cell]:
    """The cells of a line, in the order in which light from this side meets them."""
    cells = grid.rows[line] if side in ("left", "right") else grid.columns[line]
    return cells if side in ("left", "top") else cells[::-1]


def margin(grid: Grid, side: str, line: int, depth: int = 0) -> Cell:
    """Where a line's clue is drawn, with `depth` other clues between it and the grid."""
    along = -1 - depth if side in ("left", "top") else grid.height + depth
    return (line, along) if side in ("left", "right") else (along, line)


def shine(tokens: Iterable[str]) -> Iterator[str | None]:
    """The colour in which each token of a beam is lit, or None for a filter."""
    primaries = "RGB"
    for token in tokens:
        if token in FILTERS:
            primaries = primaries.replace(token, "")
            yield None
        else:
            yield {"RGB": "W", "GB": "C", "RB": "M", "RG": "Y", "": "K"}.get(primaries, primaries)

"""One connected area, and areas with no 2x2 block."""

from collections.abc import Mapping

from ...model.constraints import TRUE, Connected
from ...model.grid import Cell, Grid
from ...model.model import Model


def connected(
    model: Model,
    rule: str,
    grid: Grid,
    marked: Mapping[Cell, int],
    links: Mapping[tuple[Cell, Cell], int] | None = None,
) -> None:
    """The marked cells, if there are any, are all joined.

    Cells join across their sides, or if `links` is given, by those pairs whose literal holds.
    """
    if links is None:
        links = {pair: TRUE for pair in grid.edges if pair[0] in marked and pair[1] in marked}
    model.rule(rule).records.append(Connected(marked, links))


def no_2x2(model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int]) -> None:
    """No 2x2 block is wholly marked."""
    for square in grid.squares:
        if all(cell in marked for cell in square):
            model.rule(rule, square).clause(*[-marked[cell] for cell in square])

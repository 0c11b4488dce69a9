"""Cells that are either marked or not."""

from collections.abc import Iterable, Mapping

from ...model.constraints import TRUE
from ...model.grid import Cell, Grid
from ...model.model import Model


def shading(
    model: Model, grid: Grid, cells: Iterable[Cell], yes: str = "#", no: str = ".", rest: str = "."
) -> dict[Cell, int]:
    """Make the answer a choice of `yes` or `no` in each of `cells`, and `rest` in all others."""
    marked = model.new_for(cells)
    model.cells.update({key: {rest: TRUE} for key in grid.cells})
    model.cells.update({cell: {yes: literal, no: -literal} for cell, literal in marked.items()})
    return marked


def no_adjacent(model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int]) -> None:
    """No two marked cells share a side."""
    for pair in grid.edges:
        one, other = pair
        if one in marked and other in marked:
            model.rule(rule, pair).clause(-marked[one], -marked[other])


def no_touch(model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int]) -> None:
    """No two marked cells share a side or a corner."""
    if not grid.squares:
        no_adjacent(model, rule, grid, marked)
    for square in grid.squares:
        model.rule(rule, square).at_most(1, [marked[cell] for cell in square if cell in marked])

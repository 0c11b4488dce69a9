"""Cells that are either marked or not."""

from collections.abc import Iterable, Mapping

from ...model.constraints import TRUE
from ...model.grid import Cell, Grid, Step
from ...model.model import Model


def shading(
    model: Model, grid: Grid, cells: Iterable[Cell], yes: str = "#", no: str = ".", rest: str = "."
) -> dict[Cell, int]:
    """Make the answer a choice of `yes` or `no` in each of `cells`, and `rest` in all others."""
    marked = model.new_for(cells)
    fixed = {rest: TRUE}
    model.cells.update(dict.fromkeys(grid.cells, fixed))
    model.cells.update({cell: {yes: literal, no: -literal} for cell, literal in marked.items()})
    return marked


def no_adjacent(model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int]) -> None:
    """No two marked cells share a side."""
    if model.plain:
        model.rule(rule).clauses += _never_both(grid, marked, ((0, 1), (1, 0)))
        model.apart.append(marked)
        return
    for one, other in grid.edges:
        if one in marked and other in marked:
            model.rule(rule, (one, other)).clause(-marked[one], -marked[other])


def no_touch(
    model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int], one_a_line: bool = False
) -> None:
    """No two marked cells share a side or a corner.

    Say `one_a_line` if other rules allow no two in a row or column: it halves the clauses.
    """
    if model.plain:
        steps = ((1, -1), (1, 1)) if one_a_line else ((0, 1), (1, -1), (1, 0), (1, 1))
        model.rule(rule).clauses += _never_both(grid, marked, steps)
        return
    if not grid.squares:
        no_adjacent(model, rule, grid, marked)
    for square in grid.squares:
        model.rule(rule, square).at_most(1, [marked[cell] for cell in square if cell in marked])


def _never_both(
    grid: Grid, marked: Mapping[Cell, int], steps: Iterable[Step]
) -> list[tuple[int, int]]:
    """A clause for each pair of cells that are a step apart, made by sliding one list."""
    flat = []
    for row in grid.rows:
        flat += [-marked.get(cell, 0) for cell in row]
        flat.append(0)  # keeps the end of a row away from the start of the next
    shifts = [down * (grid.width + 1) + right for down, right in steps]
    return [
        pair for shift in shifts for pair in zip(flat, flat[shift:], strict=False) if 0 not in pair
    ]

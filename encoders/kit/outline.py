"""One loop along the lines of the grid."""

from itertools import pairwise

from ...model.constraints import FALSE, Loop
from ...model.grid import Cell, Grid
from ...model.model import Model
from .loops import two_or_none

_AROUND_A_CORNER = (-1, -1), (-1, 0), (0, -1), (0, 0)


def outline_loop(
    model: Model,
    grid: Grid,
    inside: dict[Cell, int],
    passing_rule: str = "passing",
    single_rule: str = "single",
) -> dict[Cell, list[int]]:
    """The outline of the `inside` cells is one loop. Gives literals for each cell's four sides."""
    corners = Grid(grid.height + 1, grid.width + 1)  # (r, c) is the top left of the cell (r, c)
    rows = [[inside.get(cell, FALSE) for cell in row] for row in grid.rows]
    beyond = [FALSE] * grid.width
    # By row and column, the side above each cell and the side to its left.
    level = [[*map(model.differ, *two)] for two in pairwise([beyond, *rows, beyond])]
    upright = [[*map(model.differ, [FALSE, *row], [*row, FALSE])] for row in rows]
    columns = list(zip(*upright, strict=True))
    drawn = [link for line in (*level, *columns) for link in line]
    links = dict(zip(corners.edges, drawn, strict=True))
    inner = [line[1:-1] for line in (*upright, *zip(*level, strict=True))]
    model.borders.update(zip(grid.edges, (link for line in inner for link in line), strict=True))

    exits: dict[Cell, list[int]] = {corner: [] for corner in corners.cells}
    for (start, end), link in links.items():
        exits[start].append(link)
        exits[end].append(link)
    visited = {
        corner: _pass(model, grid, passing_rule, corner, ways) for corner, ways in exits.items()
    }
    single = model.rule(single_rule)
    single.clause(*inside.values())
    single.records.append(Loop(visited, links, grid=corners))
    return {
        (row, col): [level[row][col], upright[row][col + 1], level[row + 1][col], upright[row][col]]
        for row, col in model.deadline.watching(inside)
    }


def _pass(model: Model, grid: Grid, name: str, corner: Cell, exits: list[int]) -> int:
    """The loop passes a corner once or not at all. Gives the literal that says that it does."""
    if not model.plain:
        visited = model.any_of(exits)
        two_or_none(model.rule(name, grid.neighbours(corner, _AROUND_A_CORNER)), visited, exits)
        return visited
    visited = model.new()
    if len(exits) < 4:
        two_or_none(model.rule(name), visited, exits)
        return visited
    # An outline has an even number of exits, so three of them tell whether it has any.
    a, b, c, d = exits
    e, f, g, h, clauses = -a, -b, -c, -d, model.rule(name).clauses
    clauses += (e, visited), (f, visited), (g, visited), (-visited, a, b, c)
    clauses += (e, f, g), (e, f, h), (e, g, h), (f, g, h)
    return visited

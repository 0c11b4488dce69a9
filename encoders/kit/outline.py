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
    if model.plain:  # `two_or_none` defines them
        visited = model.new_for(exits)
    else:
        visited = {corner: model.any_of(ways) for corner, ways in exits.items()}
    for corner, ways in exits.items():
        cells = () if model.plain else grid.neighbours(corner, _AROUND_A_CORNER)
        two_or_none(model.rule(passing_rule, cells), visited[corner], ways)
    single = model.rule(single_rule)
    single.clause(*inside.values())
    single.records.append(Loop(visited, links, grid=corners))
    return {
        (row, col): [level[row][col], upright[row][col + 1], level[row + 1][col], upright[row][col]]
        for row, col in model.deadline.watching(inside)
    }

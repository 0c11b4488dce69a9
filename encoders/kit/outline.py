"""One loop along the lines of the grid."""

from ...model.constraints import FALSE, Loop
from ...model.grid import ORTHOGONAL, Cell, Edge, Grid, edge, moved
from ...model.model import Model
from .loops import two_or_none


def outline_loop(
    model: Model,
    grid: Grid,
    inside: dict[Cell, int],
    passing_rule: str = "passing",
    single_rule: str = "single",
) -> dict[Cell, list[int]]:
    """The outline of the `inside` cells is one loop. Gives literals for each cell's four sides."""
    corners = Grid(grid.height + 1, grid.width + 1)  # (r, c) is the top left of the cell (r, c)
    links: dict[Edge, int] = {}
    exits: dict[Cell, list[int]] = {corner: [] for corner in corners.cells}
    drawn: dict[Edge, int] = {}
    for start, end in corners.edges:
        beyond = moved(start, (-1, 0) if start[0] == end[0] else (0, -1))
        link = model.differ(inside.get(beyond, FALSE), inside.get(start, FALSE))
        links[start, end] = drawn[beyond, start] = link
        exits[start].append(link)
        exits[end].append(link)
    model.borders.update({pair: drawn[pair] for pair in grid.edges})
    visited = {corner: model.any_of(ways) for corner, ways in exits.items()}
    for corner, ways in exits.items():
        cells = grid.neighbours(corner, ((-1, -1), (-1, 0), (0, -1), (0, 0)))
        two_or_none(model.rule(passing_rule, cells), visited[corner], ways)
    single = model.rule(single_rule)
    single.clause(*inside.values())
    single.records.append(Loop(visited, links))
    return {
        cell: [drawn[edge(cell, moved(cell, step))] for step in ORTHOGONAL]
        for cell in model.deadline.watching(inside)
    }

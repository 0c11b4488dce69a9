"""Where a clue can stand: in a cell, in a margin, on an edge or on a corner.

A place is a row and a column, as a cell is. An edge has a half in one, and a corner in both.
"""

from itertools import product
from math import ceil, floor

from .errors import PuzzleError, quoted
from .grid import Cell, Grid, Step, cell_name

Place = tuple[float, float]

INWARDS: dict[str, Step] = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}


def cells_at(place: Place) -> list[Cell]:
    """The one, two or four cells that a place touches, in reading order, in the grid or not."""
    rows, columns = (range(floor(part), ceil(part) + 1) for part in place)
    return list(product(rows, columns))


def between(one: Cell, other: Cell) -> Place:
    """The edge between two neighbours, or the corner between two cells that touch diagonally."""
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def place_name(place: Place) -> str:
    """r1c1, the edge r1c1-r1c2, or the corner r1c1-r2c2."""
    cells = cells_at(place)
    return "-".join(map(cell_name, dict.fromkeys((cells[0], cells[-1]))))


def read_place(grid: Grid, name: object) -> Place:
    cells = [grid.cell(part) for part in str(name).split("-")]
    if len(cells) > 2 or (len(cells) == 2 and cells[1] not in grid.touching(cells[0])):
        raise PuzzleError(f'{quoted(name)} must name two neighbours, as "r1c1-r1c2" does')
    return between(cells[0], cells[-1])


def margin(grid: Grid, side: str) -> list[Cell]:
    """The places just outside one side of the grid."""
    if side in ("top", "bottom"):
        return [(-1 if side == "top" else grid.height, col) for col in range(grid.width)]
    return [(row, -1 if side == "left" else grid.width) for row in range(grid.height)]


def side_of(grid: Grid, place: Place) -> str:
    """The side that a place in the margin is on."""
    row, col = place
    if row < 0 or row >= grid.height:
        return "top" if row < 0 else "bottom"
    return "left" if col < 0 else "right"


def line_from(grid: Grid, place: Cell) -> list[Cell]:
    """The row or column that a place in the margin looks along, the nearest cell first."""
    row, col = place
    if 0 <= row < grid.height and col in (-1, grid.width):
        return grid.rows[row][:: 1 if col < 0 else -1]
    if 0 <= col < grid.width and row in (-1, grid.height):
        return grid.columns[col][:: 1 if row < 0 else -1]
    return grid.ray(place, INWARDS[side_of(grid, place)])

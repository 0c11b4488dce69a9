"""The symmetries that a setter can ask for."""

from collections.abc import Callable

from ..model.errors import PuzzleError, unknown
from ..model.grid import Cell, Grid

# Each takes a row and a column, and the last row and column.
_MAPS: dict[str, Callable[[int, int, int, int], Cell]] = {
    "none": lambda row, col, bottom, right: (row, col),
    "180": lambda row, col, bottom, right: (bottom - row, right - col),
    "90": lambda row, col, bottom, right: (col, right - row),
    "left-right": lambda row, col, bottom, right: (row, right - col),
    "top-bottom": lambda row, col, bottom, right: (bottom - row, col),
    "diagonal": lambda row, col, bottom, right: (col, row),
}
SYMMETRIES = tuple(_MAPS)


def images(cell: Cell, grid: Grid, symmetry: str) -> list[Cell]:
    """A cell under each turn or reflection in order, repeats included. Margins have images too."""
    if symmetry not in _MAPS:
        raise unknown("symmetry", symmetry, SYMMETRIES)
    if symmetry in ("90", "diagonal") and grid.height != grid.width:
        raise PuzzleError(f"the symmetry {symmetry} needs a square grid")
    cells = [cell]
    for _ in range({"none": 0, "90": 3}.get(symmetry, 1)):
        cells.append(_MAPS[symmetry](*cells[-1], grid.height - 1, grid.width - 1))
    return cells


def orbit(cell: Cell, grid: Grid, symmetry: str) -> list[Cell]:
    """A cell and its distinct images, in reading order."""
    return sorted(set(images(cell, grid, symmetry)))

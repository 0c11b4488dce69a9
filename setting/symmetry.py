"""The symmetries that a setter can ask for."""

from collections.abc import Callable, Sequence
from functools import cache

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


def fits(symmetry: str, grid: Grid) -> bool:
    return symmetry not in ("90", "diagonal") or grid.height == grid.width


def images(cell: Cell, grid: Grid, symmetry: str) -> list[Cell]:
    """A cell under each turn or reflection in order, repeats included. Margins have images too."""
    if symmetry not in _MAPS:
        raise unknown("symmetry", symmetry, SYMMETRIES)
    if not fits(symmetry, grid):
        raise PuzzleError(f"the symmetry {symmetry} needs a square grid")
    cells = [cell]
    for _ in range({"none": 0, "90": 3}.get(symmetry, 1)):
        cells.append(_MAPS[symmetry](*cells[-1], grid.height - 1, grid.width - 1))
    return cells


def orbit(cell: Cell, grid: Grid, symmetry: str) -> list[Cell]:
    """A cell and its distinct images, in reading order."""
    return sorted(set(images(cell, grid, symmetry)))


def joint_images(cell: Cell, grid: Grid, symmetries: Sequence[str]) -> list[Cell]:
    """A cell under all that these symmetries make together, in the same order for every cell."""
    cells = []
    for names in _compositions(tuple(symmetries)):
        image = cell
        for name in names:
            image = _MAPS[name](*image, grid.height - 1, grid.width - 1)
        cells.append(image)
    return cells


@cache
def _compositions(symmetries: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Each distinct way to do them one after another, told apart by where a sample cell lands."""
    ways: list[tuple[Cell, tuple[str, ...]]] = [((0, 1), ())]
    for cell, names in ways:
        for name in symmetries:
            image = _MAPS[name](*cell, 3, 3)
            if all(image != other for other, _ in ways):
                ways.append((image, (*names, name)))
    return [names for _, names in ways]

"""For checkers and composers: when two areas have one shape."""

from collections.abc import Collection, Iterator

from ...model.grid import Cell

Posture = tuple[Cell, ...]


def posture(cells: Collection[Cell]) -> Posture:
    """What two areas share if one can be slid onto the other."""
    top, left = min(cells)
    return tuple(sorted((row - top, col - left) for row, col in cells))


def postures(cells: Collection[Cell]) -> Iterator[Posture]:
    """Those of an area turned and flipped in all eight ways."""
    for _ in range(4):
        cells = [(col, -row) for row, col in cells]
        yield posture(cells)
        yield posture([(row, -col) for row, col in cells])


def free_shape(cells: Collection[Cell]) -> Posture:
    """What two areas share if one can be turned or flipped onto the other."""
    return min(postures(cells))

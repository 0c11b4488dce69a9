"""For checkers and composers: the shapes of regions."""

from collections.abc import Collection, Iterator

from ..kit import Cell, Step, edge, moved
from ..parts import Board

Posture = tuple[Cell, ...]


def posture(cells: Collection[Cell]) -> Posture:
    """What two regions share if one can be slid onto the other."""
    top, left = min(cells)
    return tuple(sorted((row - top, col - left) for row, col in cells))


def postures(cells: Collection[Cell]) -> Iterator[Posture]:
    """Those of a region turned and flipped in all eight ways."""
    for _ in range(4):
        cells = [(col, -row) for row, col in cells]
        yield posture(cells)
        yield posture([(row, -col) for row, col in cells])


def figure(cells: Collection[Cell]) -> Posture:
    """What two regions share if one can be turned or flipped onto the other."""
    return min(postures(cells))


def arm(board: Board, cell: Cell, step: Step) -> int:
    """How many steps lead straight on from a cell before a border."""
    steps = 0
    while not board.marks.borders.get(edge(cell, ahead := moved(cell, step)), True):
        cell, steps = ahead, steps + 1
    return steps

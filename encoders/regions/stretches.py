"""How far a region stretches in a straight line."""

from itertools import pairwise

from ..kit import Cell, Step, edge, moved, sight_line
from ..parts import Board, Encoding


def stretch(encoding: Encoding, cell: Cell, step: Step) -> list[int]:
    """A literal for each cell ahead, which holds if no border lies on the way to it."""
    pairs = pairwise([cell, *encoding.grid.ray(cell, step)])
    clear = (-encoding.border(*pair) for pair in pairs)
    return encoding.once(("stretch", cell, step), lambda: sight_line(encoding.model, clear))


def arm(board: Board, cell: Cell, step: Step) -> int:
    """For checkers: how many steps lead straight on from a cell before a border."""
    steps = 0
    while not board.marks.borders.get(edge(cell, ahead := moved(cell, step)), True):
        cell, steps = ahead, steps + 1
    return steps

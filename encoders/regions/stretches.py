"""How far a region stretches in a straight line."""

from itertools import pairwise

from ..kit import Cell, Step, sight_line
from ..parts import Encoding


def stretch(encoding: Encoding, cell: Cell, step: Step) -> list[int]:
    """A literal for each cell ahead, which holds if no border lies on the way to it."""
    pairs = pairwise([cell, *encoding.grid.ray(cell, step)])
    clear = (-encoding.border(*pair) for pair in pairs)
    return encoding.once(("stretch", cell, step), lambda: sight_line(encoding.model, clear))

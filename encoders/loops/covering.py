"""Loops that visit as many cells as they can, or as few."""

from random import Random

from ..kit import Marks
from ..parts import Genre, Loop


class PlainLoop(Loop):
    """Planted with no wish for straight stretches, which would be granted at the cost of cells."""

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        return [wish for wish in super().wishes(puzzle, rng) if wish.cells]


def colour_imbalance(puzzle: Genre) -> str | None:
    """Why no loop without crossings visits every cell in play, which search is slow to see."""
    colours = [sum(cell) % 2 for cell in puzzle.grid.cells if cell not in puzzle.blocked]
    dark, light = colours.count(0), colours.count(1)
    if dark == light:
        return None
    return (
        "Coloured as a chessboard, a loop has as many dark cells as light ones, "
        f"but this one would have {dark} and {light}."
    )

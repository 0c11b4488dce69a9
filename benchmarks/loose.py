"""Kakuro drafts as a setter begins them: blocks, any filling, and all the sums of that."""

from collections.abc import Iterator
from itertools import product
from random import Random

from ..encoders.registry import find_genre
from ..model.grid import Cell
from ..model.puzzle import Puzzle


def loose_kakuro(side: int, length: int, rng: Random) -> Puzzle:
    """Its blocks are a knight's move apart, which leaves runs of this even `length`."""
    cells = product(range(1, side), repeat=2)
    whites = {(row, col) for row, col in cells if (row + 2 * col) % (length + 1)}

    def beyond(cell: Cell, down: int, right: int) -> Iterator[Cell]:
        while (cell := (cell[0] + down, cell[1] + right)) in whites:
            yield cell

    digit: dict[Cell, int] = {}
    waiting = sorted(whites, reverse=True)
    while waiting:
        cell = waiting.pop()
        seen = [it for way in ((0, 1), (1, 0), (0, -1), (-1, 0)) for it in beyond(cell, *way)]
        free = sorted(set(range(1, 10)) - {digit.get(it) for it in seen})
        digit[cell] = rng.choice(free or range(1, 10))
        waiting += [it for it in seen if digit.get(it) == digit[cell] and digit.pop(it)]

    def token(cell: Cell) -> str:
        sums = (sum(digit[it] for it in beyond(cell, *way)) for way in ((1, 0), (0, 1)))
        return "." if cell in whites else "/".join(str(total or "") for total in sums)

    rows = [[token((row, col)) for col in range(side)] for row in range(side)]
    return find_genre("kakuro")({"grid": rows})

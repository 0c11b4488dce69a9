"""Divisions for a few, large givens. A SAT solver is slow to hit a large size exactly."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from math import hypot
from random import Random

from ...model.answer import Marks
from ...model.deadline import Deadline
from ...model.grid import Cell, Grid, areas, grouped, sides

GUESSES = 3
TRIES = 10  # for one guess


def guesses(grid: Grid, givens: Mapping[Cell, int], deadline: Deadline) -> Iterator[Marks]:
    """A compact region round each given, and the rest undivided. Some sizes may be wrong."""
    rng = Random(0)
    for _ in range(GUESSES):
        for _ in range(TRIES):
            deadline.check()
            numbers, grown = dict(givens), set[Cell]()
            for first in sorted(givens, key=lambda cell: givens[cell] * rng.uniform(1, 2)):
                if first not in grown:
                    grown |= _grow(grid, numbers, grown, first, rng)
            if all(len(it) == n for n, cells in grouped(numbers).items() for it in areas(cells)):
                break
        borders = {(a, b): numbers.get(a) != numbers.get(b) for a, b in grid.edges}
        yield Marks({cell: str(number) for cell, number in numbers.items()}, borders=borders)


def _grow(
    grid: Grid, numbers: dict[Cell, int], grown: set[Cell], first: Cell, rng: Random
) -> set[Cell]:
    """Number the cells nearest to a random spot, taking in any like given that is met."""
    number = numbers[first]
    row, col = (at + rng.uniform(-1, 1) * number**0.5 for at in first)
    front, seen, region = [(-1.0, first)], {first}, set[Cell]()
    while front and (len(region) < number or front[0][0] < 0):
        region.add(cell := heappop(front)[1])
        numbers[cell] = number
        for near in grid.neighbours(cell):
            if near in seen or numbers.get(near, number) != number:
                continue
            seen.add(near)
            if not any(it in grown and numbers[it] == number for it in sides(near)):
                crowds = any(
                    it in numbers and not (it in grown or it in seen) for it in sides(near)
                )
                rank = hypot(near[0] - row, near[1] - col) + number * crowds
                heappush(front, (-1 if near in numbers else rank, near))
    return region

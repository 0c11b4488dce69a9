"""Answers to a Nurikabe with few, large islands, by annealing.

Such a draft has countless answers, yet a SAT solver is slow to hit an island's size exactly.
"""

from collections.abc import Iterator, Mapping
from math import log
from random import Random

from ...model.bitboard import Bitboard, places
from ...model.deadline import Deadline
from ..kit import Cell, Grid, Marks

MOVES = 40_000  # for one guess
TEMPERATURE = 0.3  # in pools, which are 2x2 blocks of sea
SIZE_WEIGHTS = (0.6, 0.9, 1.2, 0.6, 0.9, 1.2)  # of a cell too many or too few, guess by guess


def guesses(grid: Grid, sizes: Mapping[Cell, int], deadline: Deadline) -> Iterator[Marks]:
    """Each keeps the islands apart and the sea connected, but may have pools or a wrong size."""
    coast, rng = _Coast(grid, sizes), Random(0)
    seas: list[list[Cell]] = []
    for weight in SIZE_WEIGHTS:
        for move in deadline.watching(range(MOVES)):
            is_whole = move > len(grid.cells) and not (coast.pools or any(coast.lacking))
            if is_whole and coast.sea_cells() not in seas:
                break
            coast.toggle(rng.choice(coast.open), weight, -TEMPERATURE * log(1 - rng.random()))
        seas.append(coast.sea_cells())
        yield Marks(dict.fromkeys(grid.cells, ".") | dict.fromkeys(seas[-1], "#"))


class _Coast:
    def __init__(self, grid: Grid, sizes: Mapping[Cell, int]) -> None:
        self._board = board = Bitboard(grid)
        self._islands = [board.bits([seed]) for seed in sizes]
        self._owner = {bit.bit_length() - 1: index for index, bit in enumerate(self._islands)}
        self._sea = board.full ^ sum(self._islands)
        self.open = places(self._sea)
        self.lacking = [size - 1 for size in sizes.values()]
        self.pools = self._pools(self._sea)

    def sea_cells(self) -> list[Cell]:
        return self._board.cells(self._sea)

    def toggle(self, place: int, weight: float, tolerance: float) -> None:
        """Flood or drain a cell, if that is allowed and makes things no worse than `tolerance`."""
        owner, stride = self._owner, self._board.stride
        owners = {*map(owner.get, (place - stride, place - 1, place + 1, place + stride))} - {None}
        if len(owners) != 1 or (index := owners.pop()) is None:
            return
        sea, island = self._sea ^ 1 << place, self._islands[index] ^ 1 << place
        lacking = self.lacking[index] + (1 if place in owner else -1)
        pools = self._pools(sea)
        worse = pools - self.pools + weight * (abs(lacking) - abs(self.lacking[index]))
        if worse > tolerance or not (self._is_whole(island) and self._is_whole(sea)):
            return
        self._sea, self._islands[index] = sea, island
        self.pools, self.lacking[index] = pools, lacking
        if owner.pop(place, None) is None:
            owner[place] = index

    def _pools(self, sea: int) -> int:
        pairs = sea & sea >> 1
        return (pairs & pairs >> self._board.stride).bit_count()

    def _is_whole(self, cells: int) -> bool:
        return self._board.flood(cells & -cells, cells) == cells

"""What the givens of a division into regions of unequal sizes settle before any search."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from ...model.deadline import Deadline
from ...model.grid import Cell, Grid

LARGEST_PROBED = 40  # a larger region is seldom short of room, and dear to try


class Survey:
    """Grows each patch of equal numbers by the cells that it cannot do without.

    Its numbers hold in every solution. If there is none they may clash, as the solver will find.
    """

    def __init__(self, grid: Grid, givens: Mapping[Cell, int], deadline: Deadline) -> None:
        self.numbers = dict(givens)
        self._around = {cell: grid.neighbours(cell) for cell in grid.cells}
        self._patch: dict[Cell, list[Cell]] = {}
        for cell in givens:
            self._merge(cell)
        grew = True
        while grew:
            grew = False
            for first in [cell for cell, patch in self._patch.items() if patch[0] == cell]:
                deadline.check()
                while (needed := self._needed(first)) is not None:
                    self.numbers[needed] = self.numbers[first]
                    self._merge(needed)
                    grew = True

    def patch(self, cell: Cell) -> Collection[Cell]:
        """The cells that are known to share a region with a numbered one."""
        return self._patch[cell]

    def room(self, cell: Cell, without: Cell | None = None) -> Iterator[Cell]:
        """The other cells that a numbered cell's region may hold, nearest first."""
        number, patch = self.numbers[cell], self._patch[cell]
        front, seen = patch, {*patch, without}
        for _ in range(number - len(patch)):
            front, behind = [], front
            for before in behind:
                for near in self._around[before]:
                    if near not in seen:
                        seen.add(near)
                        if self._may_join(near, number, patch):
                            front.append(near)
                            yield near
            if not front:
                return

    def _may_join(self, cell: Cell, number: int, patch: list[Cell]) -> bool:
        numbers = self.numbers
        if cell in numbers:
            return numbers[cell] == number
        joined = {id(patch): len(patch)}
        for near in self._around[cell]:
            if numbers.get(near) == number:
                joined[id(self._patch[near])] = len(self._patch[near])
        return sum(joined.values()) < number

    def _needed(self, cell: Cell) -> Cell | None:
        number, patch = self.numbers[cell], self._patch[cell]
        lacking = number - len(patch)
        if lacking <= 0 or number > LARGEST_PROBED:
            return None
        rim = {near for each in patch for near in self._around[each] if near not in self.numbers}
        for way in sorted(rim):
            if self._may_join(way, number, patch) and not _has(self.room(cell, way), lacking):
                return way
        return None

    def _merge(self, cell: Cell) -> None:
        patch = self._patch[cell] = [cell]
        for near in self._around[cell]:
            other = self._patch.get(near, patch)
            if other is not patch and self.numbers[near] == self.numbers[cell]:
                smaller, patch = sorted((patch, other), key=len)
                patch += smaller
                self._patch.update(dict.fromkeys(smaller, patch))


def _has(cells: Iterator[Cell], count: int) -> bool:
    return next(islice(cells, count - 1, None), None) is not None

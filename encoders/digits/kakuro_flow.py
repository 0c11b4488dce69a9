"""Digits that make every sum of a Kakuro, repeats or not.

That is a flow from the runs across to the runs down, so shortest paths mend whatever is off.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from heapq import heappop, heappush

from ..kit import Cell
from .kakuro_blocks import Run

SMOOTHINGS = 8
SETTLED_PRICE = 10  # for a path through a settled cell, times how often it has been settled


class Flow:
    """A cell is `rough` until it is settled, and again if a path changes it."""

    def __init__(self, runs: Sequence[Run], options: Mapping[Cell, Collection[int]]) -> None:
        self.runs, self.options = runs, options
        self.crossing: dict[Cell, list[int]] = {cell: [] for cell in options}
        for index, run in enumerate(runs):
            for cell in run.cells:
                self.crossing[cell].append(index)
        self._span = {cell: (min(digits), max(digits)) for cell, digits in options.items()}
        self._likely = self._smoothed()
        self._settlings = Counter[Cell]()
        self.rough = set(options)
        self.digit = {cell: round(value) for cell, value in self._likely.items()}
        self._excess = {
            index: sum(map(self.digit.__getitem__, run.cells)) - run.total
            for index, run in enumerate(runs)
            if run.total is not None
        }

    def _smoothed(self) -> dict[Cell, float]:
        """Fractions that nearly make the sums. Cells give way as far as they have room to."""
        value = {cell: sum(digits) / len(digits) for cell, digits in self.options.items()}
        for run in [*self.runs] * SMOOTHINGS:
            if run.total is not None and run.cells:
                spans = [(cell, *self._span[cell]) for cell in run.cells]
                rooms = [(value[at] - low) * (high - value[at]) + 0.1 for at, low, high in spans]
                share = (run.total - sum(map(value.__getitem__, run.cells))) / sum(rooms)
                for (cell, low, high), room in zip(spans, rooms, strict=True):
                    value[cell] = min(max(value[cell] + share * room, low), high)
        return value

    def settle(self, digits: Mapping[Cell, int]) -> None:
        for cell, digit in digits.items():
            self._change(cell, digit - self.digit[cell])
        self.rough.difference_update(digits)
        self._settlings.update(digits.keys())

    def _change(self, cell: Cell, step: int) -> None:
        self.digit[cell] += step
        for index in self.crossing[cell]:
            if index in self._excess:
                self._excess[index] += step

    def balance(self) -> bool:
        """Make every sum right. False if no digits can."""
        for index in self._excess:
            while self._excess[index]:
                if not self._pass_on(index):
                    return False
        return True

    def _pass_on(self, start: int) -> bool:
        """Take a fault of one along the cheapest path to a run that it suits."""
        reached: dict[int, tuple[int, Cell, int]] = {}
        heap = [(0.0, start, start, (0, 0), 1 if self._excess[start] > 0 else -1)]
        while heap:
            price, index, before, through, step = heappop(heap)
            if index in reached:
                continue
            reached[index] = before, through, step
            if self._excess.get(index, -step) * step < 0:  # a run with no sum takes anything
                while index != start:
                    index, through, step = reached[index]
                    self._change(through, step)
                    self.rough.add(through)
                return True
            for cell in self.runs[index].cells:
                (low, high), digit = self._span[cell], self.digit[cell] - step
                other = sum(self.crossing[cell]) - index
                if low <= digit <= high and other not in reached:
                    heappush(heap, (price + self._price(cell, digit), other, index, cell, -step))
        return False

    def _price(self, cell: Cell, digit: int) -> float:
        if cell in self.rough:
            return 0.5 + (digit - self._likely[cell]) ** 2
        return SETTLED_PRICE * self._settlings[cell]

"""Random layouts of filters and regions, which leave a solver only the digits to fill in.

A solver that faces a blank 13x13 grid all at once gets nowhere; in these stages it needs moments.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from ...model.deadline import Deadline
from ..kit import FALSE, TRUE, Cell, Grid, Model, areas
from .light import FILTERS

GROWTHS_A_REGION = 30  # failed regions after which a placing of the filters is given up
MOST_FAILURES = 10_000


class Layout(NamedTuple):
    grid: Grid
    filters: Mapping[Cell, str]
    regions: Sequence[Sequence[Cell]]

    def model(self, digits: range, deadline: Deadline | None = None) -> Model:
        """A small model whose solutions are the full answers with this layout. Some have none."""
        model = Model(deadline, plain=True)
        model.search_heavy = True
        tokens = list(map(str, digits))
        for cell in self.grid.cells:
            fixed = self.filters.get(cell)
            model.cells[cell] = {fixed: TRUE} if fixed else model.one_of(tokens)
        home = {cell: region[0] for region in self.regions for cell in region}
        for one, other in self.grid.edges:
            model.borders[one, other] = (
                FALSE if home.get(one, one) == home.get(other, other) else TRUE
            )
        for house in (*self.grid.lines.values(), *self.regions):
            for token in tokens:
                holds = [model.cells[cell].get(token, FALSE) for cell in house]
                model.definitions.exactly(1, holds)
        for cell, token in zip(self.regions[0], tokens, strict=True):  # digits are interchangeable
            model.definitions.clause(model.cells[cell][token])
        return model


def layouts(digits: range, random: Random, deadline: Deadline | None = None) -> Iterator[Layout]:
    """Random layouts. They end only where there seem to be none, as on 5x5."""
    size = len(digits) + len(FILTERS)
    grid = Grid(size, size)
    failures = 0
    while failures < MOST_FAILURES:
        if deadline:
            deadline.check()
        filters = _random_filters(size, random)
        regions = _tile(grid, set(grid.cells) - filters.keys(), len(digits), random)
        failures = 0 if regions else failures + 1
        if regions:
            yield Layout(grid, filters, [random.sample(cells, len(cells)) for cells in regions])


def _random_filters(size: int, random: Random) -> dict[Cell, str]:
    filters: dict[Cell, str] = {}
    for name in FILTERS:
        while True:
            cells = list(enumerate(random.sample(range(size), size)))
            if filters.keys().isdisjoint(cells):
                break
        filters.update(dict.fromkeys(cells, name))
    return filters


def _tile(grid: Grid, cells: set[Cell], size: int, random: Random) -> list[list[Cell]] | None:
    """Cut the cells into connected regions of one size, or give up."""
    around = {cell: [near for near in grid.neighbours(cell) if near in cells] for cell in cells}
    left = set(cells)
    regions: list[list[Cell]] = []
    if any(len(area) % size for area in areas(left)):
        return None

    def exits(cell: Cell) -> float:
        return sum(near in left for near in around[cell]) + 3 * random.random()

    failures = 0
    while left:
        region = [min(left)]
        left.remove(region[0])
        while len(region) < size:  # take dead ends first, or they would be cut off
            region.append(min((n for cell in region for n in around[cell] if n in left), key=exits))
            left.remove(region[-1])
        regions.append(region)
        if any(len(area) % size for area in areas(left)):
            failures += 1
            if failures > GROWTHS_A_REGION * len(cells) // size:
                return None
            left.update(regions.pop())
            while regions and random.random() < 0.15:
                left.update(regions.pop())
    return regions

"""A division into connected regions that each hold every symbol once, found by the solver."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from ...model.answer import Marks, Violation
from ...model.constraints import FALSE, TRUE
from ...model.grid import Cell, Grid, cell_name
from ...model.model import Model
from ...model.sketch import Sketch
from .open_regions import OpenDivision
from .region_sizes import distance, sized_regions

CLOSE = 3  # mates of a third cell this near are told that they are each other's


class Division:
    """Divides the cells that hold one of `symbols`, and makes the borders part of the answer.

    Declare `model.cells` first. Regions have no labels, so there is no symmetry to break: a
    literal for each pair of nearby cells says that they share a region.
    """

    def __init__(
        self, model: Model, grid: Grid, symbols: Sequence[str], rule: str = "region"
    ) -> None:
        self._model = model
        self._grid = grid
        self._rule = rule
        self.size = len(symbols)
        self._holds = {
            cell: [model.cells[cell].get(symbol, FALSE) for symbol in symbols]
            for cell in grid.cells
        }
        self.inside = {
            cell: -model.any_of(lit for token, lit in tokens.items() if token not in symbols)
            for cell, tokens in model.cells.items()
        }
        self.open: OpenDivision | None = None
        model.has_sketch = True
        if isinstance(model, Sketch):
            model.regions = self.open = OpenDivision(model, grid, self.inside, self._holds)
            return
        self._around = {cell: grid.neighbours(cell) for cell in grid.cells}
        self._mates: dict[Cell, dict[Cell, int]] = {cell: {} for cell in grid.cells}
        self._traced: set[Cell] = set()
        for one, other in combinations(grid.cells, 2):
            if distance(one, other) < self.size:
                self._mates[one][other] = self._mates[other][one] = model.new()
        model.borders.update({pair: -self.same(*pair) for pair in grid.edges})
        model.search_heavy = True
        self._sharing_is_transitive()
        self._no_symbol_twice()
        sized_regions(model, rule, grid, self.inside, self._mates, self.size)

    def same(self, one: Cell, other: Cell) -> int:
        """The literal that holds when the two cells lie in one region."""
        if one == other:
            return self.inside[one]
        return self.open.same(one, other) if self.open else self._mates[one].get(other, FALSE)

    def trace_from(self, start: Cell) -> None:
        """Speed up clues about one cell's region: each of its cells is a short walk from there."""
        if self.open or start in self._traced:
            return
        self._traced.add(start)
        rule = self._model.rule(self._rule, (start,), implied=True)
        mates = self._mates[start]
        within = {start: TRUE}  # by a walk of so many steps at most, inside the region
        for steps in range(1, self.size):
            layer = {start: TRUE}
            for cell, same in mates.items():
                spare = steps - distance(start, cell)
                if spare < 0 or spare % 2:
                    continue
                if spare == steps - 1 or steps + 2 >= self.size:
                    layer[cell] = same
                else:
                    layer[cell] = self._model.new()
                    rule.clause(-layer[cell], same)
                if start not in self._around[cell]:
                    rule.clause(
                        -layer[cell], *(within[n] for n in self._around[cell] if n in within)
                    )
            within = layer

    def _sharing_is_transitive(self) -> None:
        """Across one edge at a time is enough, since regions are connected.

        Nor can cells of two regions pass for mates: one of them would share its symbol with a mate.
        """
        add = self._model.definitions.clauses.append
        for cell, mates in self._mates.items():
            self._model.deadline.check()
            if (inside := self.inside[cell]) != TRUE:
                for same in mates.values():
                    add((-same, inside))
            for near in self._around[cell]:
                if near not in mates:
                    continue
                joined, theirs = mates[near], self._mates[near]
                for third, same in mates.items():
                    if third in theirs:
                        add((-joined, -same, theirs[third]))
                        if cell < near and distance(cell, third) <= CLOSE:
                            add((joined, -same, -theirs[third]))
                    elif third != near:
                        add((-joined, -same))

    def _no_symbol_twice(self) -> None:
        for cell, mates in self._mates.items():
            self._model.deadline.check()
            clauses = self._model.rule(self._rule, (cell,)).clauses
            for other, same in mates.items():
                if cell < other:
                    clauses += [
                        (-same, -mine, -theirs)
                        for mine, theirs in zip(self._holds[cell], self._holds[other], strict=True)
                    ]


def division_faults(
    marks: Marks, symbols: Collection[str], rule: str = "region"
) -> Iterator[Violation]:
    """The solver-free check of `Division`."""
    for region in marks.regions(marks.holding(*symbols)):
        held = sorted(marks.cells[cell] for cell in region)
        if held != sorted(symbols):
            text = f"the region at {cell_name(region[0])} holds {' '.join(held)}"
            yield Violation(rule, region, f"{text}, not each of {' '.join(symbols)} once")


def regions_by_cell(marks: Marks, symbols: Collection[str]) -> Mapping[Cell, Collection[Cell]]:
    """For checkers: the region of each cell that holds one of the symbols."""
    return {cell: area for area in marks.regions(marks.holding(*symbols)) for cell in area}

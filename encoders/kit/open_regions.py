"""The regions of a sketch: a tenth of the clauses of a whole division, since it proves nothing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

from ...model.constraints import FALSE
from ...model.grid import Cell, Grid, moved
from ...model.sketch import Region, Sketch
from .region_sizes import distance, sized_trees

LONGEST_DETOUR = 4  # in steps along the line
DETOUR_SAFETY = 0.95


class OpenDivision:
    """Only the cells that clues ask about have literals for their mates."""

    def __init__(
        self,
        sketch: Sketch,
        grid: Grid,
        inside: Mapping[Cell, int],
        holds: Mapping[Cell, Sequence[int]],
    ) -> None:
        self._sketch = sketch
        self._grid = grid
        self._inside = inside
        self._holds = holds
        self._size = len(holds[grid.cells[0]])
        self._mates: dict[Cell, dict[Cell, int]] = {}
        self._joins: dict[Cell, dict[Cell, int]] = {cell: {} for cell in grid.cells}
        for one, other in grid.edges:
            self._joins[one][other] = self._joins[other][one] = joined = sketch.new()
            sketch.borders[one, other] = -joined
            sketch.definitions.clauses += (-joined, inside[one]), (-joined, inside[other])

    def same(self, one: Cell, other: Cell) -> int:
        if distance(one, other) >= self._size:
            return FALSE
        asked = self._mates.setdefault(one, {})
        if other not in asked:
            asked[other] = same = self._sketch.new()
            for cell in one, other:
                self._sketch.definitions.clause(-same, self._inside[cell])
        return asked[other]

    def expect_detour(self, line: Sequence[Cell]) -> None:
        """A hunch that the first cell's region leaves the line, runs beside it and comes back.

        Such paths are few, and a solver that picks one is spared most of its search.
        """
        sketch = self._sketch
        line = line[: LONGEST_DETOUR + 1]
        (row, col), (next_row, next_col) = line[:2]
        sides = (next_col - col, next_row - row), (col - next_col, row - next_row)
        detours = []
        for (leaves, returns), side in product(combinations(range(len(line)), 2), sides):
            beside = [moved(cell, side) for cell in line[leaves : returns + 1]]
            if returns - leaves > 1 and beside[0] in self._inside:
                detours.append(detour := sketch.new())
                path = [*line[: leaves + 1], *beside, line[returns]]
                needs = [self._joins[one][other] for one, other in pairwise(path)]
                needs += [-self.same(line[0], gap) for gap in line[leaves + 1 : returns]]
                sketch.definitions.clauses += [(-detour, need) for need in needs]
        hunch = sketch.new()
        sketch.hunches[hunch] = DETOUR_SAFETY
        sketch.definitions.clause(-hunch, *detours)

    def outside(self, cell: Cell) -> int:
        return -self._inside[cell]

    def enclosing(self, region: Region) -> list[int]:
        walls = [
            -joined
            for cell in region
            for near, joined in self._joins[cell].items()
            if near not in region
        ]
        return [self._inside[cell] for cell in region] + walls

    def fixing(self, region: Region) -> Iterator[Sequence[int]]:
        for cell in region:
            yield (self._inside[cell],)
            for other, same in (*self._joins[cell].items(), *self._mates.get(cell, {}).items()):
                yield (same if other in region else -same,)
        for places in zip(*(self._holds[cell] for cell in region), strict=True):
            yield places
            yield from ((-one, -other) for one, other in combinations(places, 2))

    def seams(self) -> list[list[int]]:
        """Each line holds a region's worth of cells, so sizes never forbid a straight seam."""
        sketch, grid = self._sketch, self._grid
        seams = [[sketch.new() for _ in range(side - 1)] for side in (grid.height, grid.width)]
        for one, other in grid.edges:
            axis = int(one[0] == other[0])
            sketch.definitions.clause(-seams[axis][one[axis]], -self._joins[one][other])
        return seams

    def draw(self) -> None:
        """Any tree will do for a region, so here a join is an edge of the tree."""
        sized_trees(self._sketch, self._grid, self._inside, self._joins, self._size)
        for start, asked in self._mates.items():
            self._follow(start, asked)

    def _follow(self, start: Cell, asked: Mapping[Cell, int]) -> None:
        """Mates spread along the joins, and there are no more of them than a region holds."""
        sketch = self._sketch
        mates = {
            cell: asked.get(cell) or sketch.new()
            for cell in self._grid.cells
            if 0 < distance(start, cell) < self._size
        }
        rule = sketch.rule("region")
        rule.at_most(self._size - 1, mates.values())
        for cell, same in (*mates.items(), (start, self._inside[start])):
            for near, joined in self._joins[cell].items():
                if near != start:
                    rule.clause(-same, -joined, mates.get(near, FALSE))

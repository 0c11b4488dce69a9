"""What a Nurikabe's numbers settle before any search.

A SAT solver is slow to see that a large island is hemmed in, or that the sea would be cut in two.
Flood fills see both at once. Here a set of cells is an integer, with a spare bit after each row.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..kit import FALSE, Cell, Grid, Model, within_reach

MOST_CELLS = 5000  # every step costs time in proportion to the grid
MOST_PROBES = 4000
LARGE = 13  # smaller islands are quicker left to the solver
NEARBY = 3  # how far from a large island it pays to probe


def survey(
    model: Model, grid: Grid, sizes: Mapping[Cell, int], land: Mapping[Cell, int]
) -> dict[Cell, dict[Cell, int]] | None:
    """State what holds in every solution, and give the cells `within_reach` of each island.

    `sizes` must hold every clue. None means that nothing was learnt about the islands.
    """
    if len(grid.cells) > MOST_CELLS:
        return None
    surveyor = _Surveyor(model, grid)
    rule = model.rule("size", implied=True)
    try:
        chart = surveyor.chart(sizes)
    except _Contradiction:
        rule.clause(FALSE)
        return None
    rule.clauses += [(land[cell],) for cell in surveyor.cells(chart.land)]
    model.search_heavy = bool(chart.disputed)
    return {
        seed: within_reach(grid, seed, size, barred=surveyor.fence(chart, seed))
        for seed, size in sizes.items()
    }


class _Contradiction(Exception):
    pass


class _Island(NamedTuple):
    size: int
    seed: int
    sure: int  # the cells known to be part of it
    shore: int  # those and their neighbours
    room: int  # the cells that may be part of it


class _Chart(NamedTuple):
    sea: int
    land: int
    finished: int  # the cells of the islands that are no longer `growing`
    growing: list[_Island]

    @property
    def disputed(self) -> int:
        """The open cells that a large island may take."""
        cells = 0
        for island in self.growing:
            if island.size >= LARGE:
                cells |= island.room
        return cells & ~self.land


class _Surveyor:
    def __init__(self, model: Model, grid: Grid) -> None:
        self._deadline = model.deadline
        self._stride = grid.width + 1
        self._board = self._bits(grid.cells)
        self._corners = self._bits(square[0] for square in grid.squares)

    def chart(self, sizes: Mapping[Cell, int]) -> _Chart:
        board = self._board
        seeds = {self._bits([cell]): size for cell, size in sizes.items()}
        islands = [
            _Island(size, seed, seed, self._spread(seed, board, 1), board)
            for seed, size in seeds.items()
        ]
        return self._probed(self._settled(_Chart(0, sum(seeds), 0, islands), board))

    def fence(self, chart: _Chart, clue: Cell) -> set[Cell]:
        """The cells just beyond those that a clue's island may hold."""
        seed = self._bits([clue])
        rooms = [island.room for island in chart.growing if island.seed == seed]
        room = rooms[0] if rooms else self._spread(seed, chart.finished)
        return set(self.cells(self._spread(room, self._board, 1) & ~room))

    def cells(self, bits: int) -> Iterator[Cell]:
        while bits:
            place = bits.bit_length() - 1
            yield divmod(place, self._stride)
            bits ^= 1 << place

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << row * self._stride + col for row, col in cells)

    def _spread(self, cells: int, within: int, steps: int = -1) -> int:
        """The cells reached in so many steps, or in any number."""
        stride = self._stride
        while steps:
            wider = cells | (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & within
            if wider == cells:
                break
            cells, steps = wider, steps - 1
        return cells

    def _probed(self, chart: _Chart) -> _Chart:
        """Try open cells next to known ones both ways. Where one way fails, take the other."""
        probes, before = 0, None
        while chart is not before:
            before = chart
            harmless = [0, 0]  # as sea and as land: whatever follows from a way that did not fail
            waiting = self._spread(chart.sea | chart.land, self._board, 1)
            waiting &= self._spread(chart.disputed, self._board, NEARBY)
            while (waiting := waiting & ~(chart.sea | chart.land)) and probes < MOST_PROBES:
                cell = waiting & -waiting
                waiting ^= cell
                ways = chart._replace(sea=chart.sea | cell), chart._replace(land=chart.land | cell)
                for way in (way for way in (0, 1) if not cell & harmless[way]):
                    probes += 1
                    try:
                        outcome = self._settled(ways[way], cell)
                    except _Contradiction:
                        chart = self._settled(ways[1 - way], cell)
                        break
                    harmless = [harmless[0] | outcome.sea, harmless[1] | outcome.land]
        return chart

    def _settled(self, chart: _Chart, changed: int) -> _Chart:
        """Follow up the `changed` cells until nothing more follows."""
        sea, land, finished, islands = chart
        while changed:
            self._deadline.check()
            known = sea | land
            shores = rooms = shared = 0
            for _, _, _, shore, room in islands:
                sea |= shores & shore
                shores |= shore
                shared |= rooms & room
                rooms |= room
            growing, reached, redrawn = [], finished, 0
            for island in islands:
                if island.room & changed:
                    old = island
                    room = old.room & ~(sea | finished) & (old.shore | ~shores)
                    island = self._narrowed(old, room, land, land & room & ~shared)
                    redrawn |= island.room ^ old.room | island.shore ^ old.shore
                    land |= island.sure
                reached |= island.room
                if island.sure == island.room:
                    sea |= island.shore & ~island.sure
                    finished |= island.sure
                else:
                    growing.append(island)
            islands = growing
            sea |= self._board & ~reached
            land |= self._fourth_corners(sea)
            changed = (sea | land) ^ known | redrawn
            if sea and not changed:  # the dearest step comes last: what the sea cannot get to
                water = self._board & ~land
                changed = water & ~self._spread(sea & -sea, water)
                land |= changed
            if sea & land:
                raise _Contradiction
        return _Chart(sea, land, finished, islands)

    def _narrowed(self, island: _Island, room: int, land: int, claimed: int) -> _Island:
        size, seed = island.size, island.seed
        sure = self._spread(island.sure | claimed, land)
        if sure & ~room or sure.bit_count() > size:
            raise _Contradiction
        core = self._spread(seed, sure)
        room = self._spread(core, room, size - core.bit_count())
        if sure != core:
            room = self._spread(core, room & self._spread(sure, room, size - sure.bit_count()))
        if sure & ~room or room.bit_count() < size:
            raise _Contradiction
        if room.bit_count() == size:
            sure = room
        return _Island(size, seed, sure, self._spread(sure, self._board, 1), room)

    def _fourth_corners(self, sea: int) -> int:
        """The cells whose three partners in some 2x2 block are sea."""
        stride, corners = self._stride, self._corners
        a, b, c, d = (sea >> shift & corners for shift in (0, 1, stride, stride + 1))
        return b & c & d | (a & c & d) << 1 | (a & b & d) << stride | (a & b & c) << stride + 1

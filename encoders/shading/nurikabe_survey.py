"""What a Nurikabe's numbers settle before any search.

A SAT solver is slow to see that a large island is hemmed in, or that the sea would be cut in two.
Flood fills see both at once. Here a set of cells is an integer.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ...model.bitboard import Bitboard
from ..kit import FALSE, Cell, Grid, Model, within_reach

MOST_CELLS = 5000  # every step costs time in proportion to the grid
MOST_PROBES = 8000
LARGE = 13  # smaller islands are quicker left to the solver
POND = 6  # how many steps a piece of sea is followed in search of its ways out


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
    growing: dict[int, _Island]  # by the place of the clue
    shores: int  # of all the islands
    shared: int  # has the cells that several islands may take

    @property
    def known(self) -> int:
        return self.sea | self.land

    @property
    def disputed(self) -> int:
        """The open cells that a large island may take."""
        cells = 0
        for island in self.growing.values():
            if island.size >= LARGE:
                cells |= island.room
        return cells & ~self.land


class _Surveyor:
    def __init__(self, model: Model, grid: Grid) -> None:
        self._deadline = model.deadline
        self._bitboard = Bitboard(grid)
        self._stride, self._board = self._bitboard.stride, self._bitboard.full
        self._spread, self._flood = self._bitboard.spread, self._bitboard.flood
        self._corners = self._bitboard.bits(square[0] for square in grid.squares)

    def chart(self, sizes: Mapping[Cell, int]) -> _Chart:
        board = self._board
        seeds = {self._bitboard.bits([cell]): size for cell, size in sizes.items()}
        islands, sea, shores = {}, 0, 0
        for seed, size in seeds.items():
            shore = self._bitboard.around(seed) & board
            islands[seed.bit_length()] = _Island(size, seed, seed, shore, board)
            sea |= shores & shore
            shores |= shore
        sea = sea if seeds else board
        first = _Chart(sea, sum(seeds), 0, islands, shores, board if len(seeds) > 1 else 0)
        return self._probed(self._settled(first, board))

    def fence(self, chart: _Chart, clue: Cell) -> set[Cell]:
        """The cells just beyond those that a clue's island may hold."""
        seed = self._bitboard.bits([clue])
        island = chart.growing.get(seed.bit_length())
        room = island.room if island else self._flood(seed, chart.finished)
        return set(self.cells(self._spread(room, self._board, 1) & ~room))

    def cells(self, bits: int) -> list[Cell]:
        return self._bitboard.cells(bits)

    def _probed(self, chart: _Chart) -> _Chart:
        """Try open cells next to known ones both ways. Where one way fails, take the other."""
        probes, before = 0, None
        while chart is not before and chart.disputed:
            before = chart
            harmless = [0, 0]  # as sea and as land: whatever follows from a way that did not fail
            waiting = self._spread(chart.known, self._board, 1)
            fresh = 0  # beside what was last settled, where the next step is likeliest
            while (waiting := (waiting | fresh) & ~chart.known) and probes < MOST_PROBES:
                cells = fresh & waiting or waiting
                cell = cells & -cells
                waiting, fresh = waiting ^ cell, fresh & ~cell
                ways = chart._replace(sea=chart.sea | cell), chart._replace(land=chart.land | cell)
                for way in (way for way in (0, 1) if not cell & harmless[way]):
                    probes += 1
                    try:
                        outcome = self._settled(ways[way], cell)
                    except _Contradiction:
                        known, chart = chart.known, self._settled(ways[1 - way], cell)
                        fresh |= (near := self._spread(chart.known ^ known, self._board, 2))
                        harmless = [harmless[0] & ~near, harmless[1] & ~near]
                        break
                    harmless = [harmless[0] | outcome.sea, harmless[1] | outcome.land]
        return chart

    def _settled(self, chart: _Chart, changed: int) -> _Chart:
        """Follow up the `changed` cells until nothing more follows."""
        sea, land, finished, islands, shores, shared = chart
        # Once a chart with some sea is settled, all that is not land is in one piece.
        harmless_land = land & ~changed if sea & ~changed else 0
        while changed:
            self._deadline.check()
            known, lost, redrawn = sea | land, 0, 0
            islands = islands.copy()
            for seed in [seed for seed, island in islands.items() if island.room & changed]:
                old = islands[seed]
                room = old.room & ~(sea | finished) & (old.shore | ~shores)
                islands[seed] = island = self._narrowed(old, room, land, land & room & ~shared)
                lost |= old.room ^ island.room
                redrawn |= island.shore ^ old.shore
                sea |= shores & island.shore & ~old.shore
                shores |= island.shore
                land |= island.sure
                if island.sure == island.room:
                    sea |= island.shore & ~island.sure
                    finished |= islands.pop(seed).sure
            once = twice = 0
            for room in [island.room for island in islands.values() if island.room & lost]:
                twice |= once & room
                once |= room
            shared = shared & ~lost | twice & lost
            sea |= lost & ~(once | finished)
            land |= self._fourth_corners(sea)
            if changed != self._board:  # at the outset, every piece of sea would be walked
                sea |= self._outlets(sea, land, changed & known | (sea | land) ^ known)
            changed = (sea | land) ^ known | redrawn | lost
            if sea and not (
                changed or sea & land
            ):  # the dearest step comes last: what the sea cannot get to
                changed = self._cut_off(sea, land, land & ~harmless_land)
                harmless_land = land = land | changed
            if sea & land:
                raise _Contradiction
        return _Chart(sea, land, finished, islands, shores, shared)

    def _cut_off(self, sea: int, land: int, new: int) -> int:
        """The cells that `new` land parts from the sea. Mostly the water just flows round it."""
        water, stride = self._board & ~land, self._stride
        coast = self._bitboard.around(new) & water
        wet, before = coast & -coast, 0
        while coast & ~wet:
            if wet == before:
                return water & ~(wet if wet & sea else self._flood(sea & -sea, water))
            before = wet
            wet |= (wet + water ^ water | wet >> 1 | wet << stride | wet >> stride) & water
        return 0

    def _narrowed(self, island: _Island, room: int, land: int, claimed: int) -> _Island:
        size, seed = island.size, island.seed
        sure = self._flood(island.sure | claimed, land)
        core = self._flood(seed, sure)
        while core.bit_count() < size and (way := self._only_way(core, room)):
            core = self._flood(core | way, land | core | way)
            sure |= core
        if sure & ~room or sure.bit_count() > size:
            raise _Contradiction
        room = self._spread(core, room, size - core.bit_count())
        if sure != core:
            room = self._flood(core, room & self._spread(sure, room, size - sure.bit_count()))
        if sure & ~room or room.bit_count() < size:
            raise _Contradiction
        if room.bit_count() == size:
            sure = room
        return _Island(size, seed, sure, self._spread(sure, self._board, 1), room)

    def _only_way(self, piece: int, within: int) -> int:
        """The cell by which a piece can grow, if there is just one."""
        ways = self._bitboard.around(piece) & within & ~piece
        return 0 if ways & ways - 1 else ways

    def _outlets(self, sea: int, land: int, changed: int) -> int:
        """The only ways out of the small pieces of sea beside the `changed` cells."""
        near, water, outlets = self._bitboard.around(changed) & sea, self._board & ~land, 0
        while near:
            piece = self._spread(near & -near, sea, POND)
            near &= ~piece
            if piece != sea:
                outlets |= self._only_way(piece, water)
        return outlets

    def _fourth_corners(self, sea: int) -> int:
        """The cells whose three partners in some 2x2 block are sea."""
        stride, corners = self._stride, self._corners
        a, b, c, d = (sea >> shift & corners for shift in (0, 1, stride, stride + 1))
        return b & c & d | (a & c & d) << 1 | (a & b & d) << stride | (a & b & c) << stride + 1

"""Lazy cuts for a loop or path on a grid, found from the areas into which it cuts the plane.

A face is the square between four nodes. A line in one piece borders on every area of faces, so an
area that some of the line does not touch gives a cut: a link must leave the area's corners.
"""

from collections.abc import Iterator

from ..model.bitboard import Bitboard, packed, places
from ..model.constraints import FALSE, TRUE, Loop
from ..model.grid import Grid
from .valuation import Flags, Valuation


class LoopCutter:
    """Finds cuts for one record whose rules are all switched on.

    A link has the place of its second node, and a face that of its lower right corner.
    """

    def __init__(self, record: Loop, grid: Grid) -> None:
        board = Bitboard(grid)
        self._stride = stride = board.stride
        self._faces = (1 << board.length + stride) - 1  # those round the grid too
        self._frame = self._faces ^ board.full & board.full << 1 & board.full << stride
        self._held = board.listed(record.nodes, FALSE)
        self._level, self._upright = [FALSE] * board.length, [FALSE] * board.length
        for (first, (row, col)), link in record.links.items():
            (self._level if first[0] == row else self._upright)[row * stride + col] = link
        self._has_level = packed(map(FALSE.__ne__, self._level))
        self._has_upright = packed(map(FALSE.__ne__, self._upright))
        self._flags = Flags(self._level), Flags(self._upright)
        self._is_dense = record.dense
        # A cut is the hardest to evade if it is about nodes that no solution has been without.
        self._sure = packed(map(TRUE.__eq__, self._held)) | board.bits(record.ends or ())
        self._steady = self._last = board.full

    def cuts(self, valuation: Valuation) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when its line is in one piece."""
        stride = self._stride
        level, upright = (flags.holding(valuation) for flags in self._flags)
        line = level | level >> 1 | upright | upright >> stride
        self._steady &= line
        sides, rest = [], line
        for area in self._areas(self._faces ^ upright, self._faces ^ level):
            area |= area >> 1
            if line & ~(corners := area | area >> stride):
                sides.append(corners)
                rest &= ~corners
        if sides and rest:  # a path bounds no area, and a short one has the best cut
            sides.append(rest)
        cuts = [self._cut(corners, line) for corners in sides]
        self._last = line
        return cuts

    def _areas(self, east: int, south: int) -> Iterator[int]:
        """The faces that hang together, given those that are open to the east and to the south."""
        stride, left = self._stride, self._faces
        east &= left >> 1
        south &= left >> stride
        wider = self._frame
        while wider:
            area = 0
            while wider != area:
                # The carry of the addition runs as far east as is open.
                area = wider
                wider |= (wider & east) + east ^ east
                wider |= wider >> 1 & east | (wider & south) << stride | wider >> stride & south
            yield area
            left ^= area
            wider = left & -left

    def _cut(self, nodes: int, line: int) -> list[int]:
        level = places((nodes ^ nodes << 1) & self._has_level)
        upright = places((nodes ^ nodes << self._stride) & self._has_upright)
        ways_out = [*map(self._level.__getitem__, level), *map(self._upright.__getitem__, upright)]
        if self._is_dense:
            return ways_out or [FALSE]
        # Either side may be empty in other solutions, so name a node on each.
        return [-self._witness(line & nodes), -self._witness(line & ~nodes), *ways_out]

    def _witness(self, nodes: int) -> int:
        likeliest = nodes & self._sure or nodes & self._steady or nodes & self._last or nodes
        return self._held[likeliest.bit_length() - 1]

"""Lazy cuts for an area that fills the grid but for gaps, no two of which share a side.

It falls apart exactly when gaps that touch at their corners form a ring, the frame counting as one
more gap. Cells on both sides of such a ring are in the area, so its cut names only the ring.
"""

from collections.abc import Iterator
from itertools import compress

from ..model.constraints import Connected
from ..model.grid import Grid
from .valuation import Valuation

FRAME = 0

Forest = dict[int, int]  # each gap's parent, on a shortest chain to the frame or to another root


class ChainCutter:
    """Finds cuts for one record. Each holds in every solution of the model."""

    def __init__(self, record: Connected, grid: Grid) -> None:
        stride = grid.width + 2
        self._places = [(row + 1) * stride + col + 1 for row, col in grid.cells]
        self._held = dict(zip(self._places, map(record.nodes.__getitem__, grid.cells), strict=True))
        self._missing = [-held for held in self._held.values()]
        self._stride = stride
        rim = {*grid.rows[0], *grid.rows[-1], *grid.columns[0], *grid.columns[-1]}
        self._rim = {(row + 1) * stride + col + 1 for row, col in rim}
        self._when = record.when
        self._known: set[frozenset[int]] = set()
        self._sound: tuple[Forest, dict[int, int]] | None = None  # of the last connected solution

    def cuts(self, valuation: Valuation) -> list[list[int]]:
        """Clauses, of which the solution breaks some; none exactly when it is connected."""
        true = valuation.true
        if not true.issuperset(self._when):
            return []
        gaps = set(compress(self._places, map(true.__contains__, self._missing)))
        parents, roots, closing = self._forest(gaps)
        if not closing:
            self._sound = parents, roots
            return []
        rings = [_chain(parents, one, other) for one, other in closing]
        if self._sound:  # the next solutions are mostly that one with a gap more: forestall them
            rings += filter(self._is_new, self._near_misses(*self._sound))
            self._sound = None
        held, unless = self._held, [-literal for literal in self._when]
        return [[held[gap] for gap in ring if gap != FRAME] + unless for ring in rings]

    def _forest(self, gaps: set[int]) -> tuple[Forest, dict[int, int], list[tuple[int, int]]]:
        """The chains of gaps, each gap's root, and the pairs that close rings."""
        falling, rising = self._stride + 1, self._stride - 1
        queue = sorted(gaps & self._rim)
        parents = dict.fromkeys([FRAME, *queue], FRAME)
        roots, closing, root = parents.copy(), [], FRAME
        waiting = gaps - self._rim
        while True:
            for gap in queue:
                for near in gap - falling, gap - rising, gap + rising, gap + falling:
                    if near in waiting:
                        waiting.remove(near)
                        parents[near], roots[near] = gap, root
                        queue.append(near)
                    elif near > gap and near in gaps and near != parents[gap]:
                        closing.append((gap, near))
            if not waiting:
                return parents, roots, closing
            root = waiting.pop()
            parents[root] = roots[root] = root
            queue = [root]

    def _near_misses(self, parents: Forest, roots: dict[int, int]) -> Iterator[list[int]]:
        """The rings that one more gap would close."""
        stride = self._stride
        taken = {gap + step for gap in parents for step in (0, -1, 1, -stride, stride)}
        for place in self._held.keys() - taken:
            touched = {FRAME: FRAME} if place in self._rim else {}
            above, below = place - stride, place + stride
            for near in above - 1, above + 1, below - 1, below + 1:
                if near in roots and (first := touched.setdefault(roots[near], near)) != near:
                    yield [place, *_chain(parents, first, near)]
                    break

    def _is_new(self, ring: list[int]) -> bool:
        before = len(self._known)
        self._known.add(frozenset(ring))
        return len(self._known) > before


def _chain(parents: Forest, one: int, other: int) -> list[int]:
    """The gaps from one to another in their tree."""
    up = [one]
    while (parent := parents[one]) != one:
        up.append(one := parent)
    passed, down = set(up), []
    while other not in passed:
        down.append(other)
        other = parents[other]
    return up[: up.index(other) + 1] + down

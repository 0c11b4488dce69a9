"""Lazy cuts for a loop or path: each stray loop in a solution must be joined to the outside.

This runs after every solution, and on large grids costs more than the search. It relies on no
node having three links, so it serves only models whose rules are all switched on.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import compress

from ..model.constraints import TRUE, Loop


class LoopCutter:
    def __init__(self, record: Loop) -> None:
        self._is_path = record.ends is not None
        self._held = list(record.nodes.values())
        if record.dense:
            self._held = [TRUE] * len(self._held)
        self._has_sure = TRUE in self._held
        number = {node: index for index, node in enumerate(record.nodes)}
        self._literals = list(record.links.values())
        self._ends = [(number[one], number[other]) for one, other in record.links]
        self._around: list[list[tuple[int, int]]] = [[] for _ in number]
        for link, (one, other) in zip(self._literals, self._ends, strict=True):
            self._around[one].append((other, link))
            self._around[other].append((one, link))

    def cuts(self, true: set[int]) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when its line is in one piece."""
        closing = self._closing_nodes(true)
        if len(closing) < 2 - self._is_path:
            return []
        # A cut names a node on each side, since either side may be empty in other solutions.
        elsewhere = TRUE
        if not self._is_path:
            closing.sort()
            _, node = closing.pop()
            elsewhere = self._witness(node, self._along(node, true))
        cuts = []
        for _, node in closing:
            inside = set(self._along(node, true))
            cuts.append([-self._witness(node, inside), -elsewhere, *self._ways_out(inside)])
        return cuts

    def _witness(self, node: int, loop: Iterable[int]) -> int:
        """The literal of a node on a loop: if possible, of one that every solution visits."""
        is_sure = self._has_sure and TRUE in map(self._held.__getitem__, loop)
        return TRUE if is_sure else self._held[node]

    def _closing_nodes(self, true: set[int]) -> list[tuple[int, int]]:
        """The length of each closed loop, and one of its nodes."""
        far_end = list(range(len(self._held)))  # of the stretch of line that ends at each node
        length = [1] * len(far_end)
        closing = []
        for one, other in compress(self._ends, map(true.__contains__, self._literals)):
            first = far_end[one]
            if first == other:
                closing.append((length[one], one))
            else:
                last = far_end[first] = far_end[other]
                far_end[last] = first
                length[first] = length[last] = length[one] + length[other]
        return closing

    def _along(self, first: int, true: set[int]) -> Iterator[int]:
        """The nodes of a closed loop."""
        around, before, node = self._around, -1, first
        while True:
            yield node
            for near, link in around[node]:
                if link in true and near != before:
                    break
            if near == first:
                return
            before, node = node, near

    def _ways_out(self, inside: set[int]) -> list[int]:
        """The links that leave a loop, but for those to a lone node that it surrounds."""
        around = self._around
        leaving = [way for node in inside for way in around[node] if way[0] not in inside]
        reached = Counter([near for near, _ in leaving])
        return [link for near, link in leaving if reached[near] < len(around[near])]

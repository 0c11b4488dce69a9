"""Lazy cuts for a loop or path: each stray loop in a solution must be joined to the outside.

This runs after every solution, and on large grids costs more than the search. It relies on no
node having three links, so it serves only models whose rules are all switched on.
"""

from ..model.constraints import TRUE, Loop


class LoopCutter:
    def __init__(self, record: Loop) -> None:
        self._is_path = record.ends is not None
        self._dense = record.dense
        self._held = list(record.nodes.values())
        number = {node: index for index, node in enumerate(record.nodes)}
        self._links = [
            (link, number[one], number[other]) for (one, other), link in record.links.items()
        ]
        self._around: list[list[tuple[int, int]]] = [[] for _ in number]
        for link, one, other in self._links:
            self._around[one].append((other, link))
            self._around[other].append((one, link))

    def cuts(self, true: set[int]) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when its line is in one piece."""
        strays = self._closing_nodes(true)
        # A cut names a node on each side, since either side may be empty in other solutions.
        elsewhere = TRUE
        if strays and not self._is_path:
            elsewhere = self._witness(strays.pop())
        return [
            [-self._witness(node), -elsewhere, *self._ways_out(self._loop_through(node, true))]
            for node in strays
        ]

    def _closing_nodes(self, true: set[int]) -> list[int]:
        """One node of each closed loop. The last is usually on the longest."""
        far_end = list(range(len(self._held)))  # of the stretch of line that ends at each node
        closing = []
        for link, one, other in self._links:
            if link in true:
                first, last = far_end[one], far_end[other]
                if first == other:
                    closing.append(one)
                else:
                    far_end[first] = last
                    far_end[last] = first
        return closing

    def _witness(self, node: int) -> int:
        return TRUE if self._dense else self._held[node]

    def _loop_through(self, first: int, true: set[int]) -> set[int]:
        inside = {first}
        waiting = [first]
        for node in waiting:
            for near, link in self._around[node]:
                if link in true and near not in inside:
                    inside.add(near)
                    waiting.append(near)
        return inside

    def _ways_out(self, inside: set[int]) -> list[int]:
        """The links that leave a loop, but for those to a lone node that it surrounds."""
        reaching: dict[int, list[int]] = {}
        for node in inside:
            for near, link in self._around[node]:
                if near not in inside:
                    reaching.setdefault(near, []).append(link)
        return [
            link
            for near, links in reaching.items()
            if len(links) < len(self._around[near])
            for link in links
        ]

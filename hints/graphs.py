"""What loops and connected sets force, given some marks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..companions.tutor import CutKind
from ..model.constraints import FALSE, TRUE, Connected, Loop, Node

_SOURCE = object()  # a node beside every root


class Forcing(NamedTuple):
    """`literal` holds because those in `unless` are all false. FALSE is a contradiction."""

    literal: int
    unless: list[int]
    kind: CutKind
    node: Node
    size: int = 1  # the nodes on the smaller side of a neck


class Graph:
    """`true[literal]` tells whether a literal is known to hold."""

    def __init__(self, record: Connected | Loop, true: Sequence[bool]) -> None:
        self.record = record
        self._true = true
        self._nodes = dict(record.nodes)
        self._around: dict[Node, list[tuple[Node, int]]] = {node: [] for node in self._nodes}
        self._link_ends: dict[int, Node] = {}
        for (one, other), link in record.links.items():
            self._join(one, other, link)
            self._link_ends[link] = one
        self._rooted = isinstance(record, Connected) and record.roots is not None
        if isinstance(record, Loop) and record.ends:
            self._join(*record.ends, TRUE)  # a path is a loop with one link drawn already
            self._link_ends[TRUE] = record.ends[0]
        elif isinstance(record, Connected) and record.roots is not None:
            self._nodes[_SOURCE], self._around[_SOURCE] = TRUE, []
            for node, root in record.roots.items():
                self._join(_SOURCE, node, root)
        self._lacked_witness = False  # whether a line was ever free to close
        self._unless = [-literal for literal in record.when]

    def _join(self, one: Node, other: Node, link: int) -> None:
        if one in self._nodes and other in self._nodes:
            self._around[one].append((other, link))
            self._around[other].append((one, link))

    def _is_on(self) -> bool:
        return all(self._true[literal] for literal in self.record.when)

    def closings(self, drawn: Iterable[int]) -> Iterator[Forcing]:
        """A loop must not close early. Looks only at the lines through newly `drawn` literals."""
        seen: set[Node] = set()
        for link in drawn:
            start = self._link_ends.get(link)
            if start is not None and start not in seen and self._is_on():
                piece, links = self._line_through(start)
                seen.update(piece)
                yield from self._closing(piece, links, start)

    def _line_through(self, start: Node) -> tuple[dict[Node, int], list[int]]:
        """Its nodes, each with the number of links drawn there, and those links."""
        order, degree, links = [start], {start: 0}, []
        for node in order:
            for near, link in self._around[node]:
                if self._true[link]:
                    degree[node] += 1
                    links.append(link)
                    if near not in degree:
                        degree[near] = 0
                        order.append(near)
        return degree, links

    def _closing(self, piece: dict[Node, int], links: list[int], start: Node) -> Iterator[Forcing]:
        true = self._true
        tips = [node for node, degree in piece.items() if degree == 1]
        closers = [FALSE]
        if tips:
            closers = [
                -link
                for near, link in self._around[tips[0]]
                if tips[1:] == [near] and not true[link] and not true[-link]
            ]
        if not closers:
            return
        unless = [-link for link in dict.fromkeys(links)] + self._unless
        nodes = self._nodes.items()
        witness = next((held for node, held in nodes if true[held] and node not in piece), None)
        if witness is not None:
            yield Forcing(closers[0], [*unless, -witness], "loop", tips[0] if tips else start)
            return
        self._lacked_witness = True
        if not tips:
            outside = (held for node, held in nodes if node not in piece)
            yield from (Forcing(-held, unless, "finished", start) for held in outside)

    def separations(self) -> Iterator[Forcing]:
        """What cannot be reached does not hold, and the only way to what holds must be taken."""
        true, nodes = self._true, self._nodes
        anchor = _SOURCE if self._rooted else next((n for n in nodes if true[nodes[n]]), None)
        if anchor is None or not self._is_on():
            return
        if self._lacked_witness or (self._unless and isinstance(self.record, Loop)):
            # A line drawn earlier may only now be one that must stay open.
            yield from self.closings(link for link in self._link_ends if true[link])
        order, necks = self._search(anchor)
        reached = set(order)
        for node, held in nodes.items():
            if node not in reached and not true[-held]:
                pocket, _ = self._search(node)
                reached.update(pocket)
                inside = next((other for other in pocket if true[nodes[other]]), None)
                unless = [*self._walls(pocket), -nodes[anchor], *self._unless]
                if inside is None:
                    yield from (Forcing(-nodes[other], unless, "pocket", node) for other in pocket)
                else:
                    smaller = inside if self._rooted or len(pocket) <= len(order) else anchor
                    yield Forcing(FALSE, [*unless, -nodes[inside]], "pocket", smaller)
        for literal, first, last in necks:
            beyond = order[first:last]
            inside = next(node for node in beyond if true[nodes[node]])
            unless = [*self._walls(beyond), -nodes[inside], -nodes[anchor], *self._unless]
            size = min(len(beyond), len(order) - len(beyond) - 1)
            smaller = inside if self._rooted or 2 * len(beyond) <= len(order) else anchor
            yield Forcing(literal, unless, "exit", smaller, size)

    def _search(self, start: Node) -> tuple[list[Node], list[tuple[int, int, int]]]:
        """Depth-first order of what can be reached, and Tarjan's cut nodes and bridges.

        Each neck is an open literal, and the slice of the order that hangs on it.
        """
        true, nodes = self._true, self._nodes
        order, index, low, needed = [start], {start: 0}, [0], [True]
        necks = []
        stack = [(start, start, TRUE, iter(self._around[start]))]
        while stack:
            node, parent, entry, ways = stack[-1]
            here = index[node]
            for near, link in ways:
                if true[-link] or true[-nodes[near]] or (near == parent and link == entry):
                    continue
                if near not in index:
                    index[near] = len(order)
                    low.append(len(order))
                    order.append(near)
                    needed.append(true[nodes[near]])
                    stack.append((near, node, link, iter(self._around[near])))
                    break
                low[here] = min(low[here], index[near])
            else:
                stack.pop()
                above = index[parent]
                low[above] = min(low[above], low[here])
                if needed[here]:
                    needed[above] = True
                    if low[here] >= above and not true[nodes[parent]]:
                        necks.append((nodes[parent], here, len(order)))
                    if low[here] > above and not true[entry]:
                        necks.append((entry, here, len(order)))
        return order, necks

    def _walls(self, piece: list[Node]) -> list[int]:
        """The false literals that shut a piece in."""
        true, inside = self._true, set(piece)
        ways = (
            self._nodes[near] if true[-self._nodes[near]] else link
            for node in piece
            for near, link in self._around[node]
            if near not in inside
        )
        return [way for way in dict.fromkeys(ways) if true[-way]]

"""Connectivity written out as clauses: every node picks a parent, and parents form no cycle."""

import heapq
from collections.abc import Callable, Sequence
from typing import Protocol

from ..model.constraints import FALSE, TRUE, Connected, Node
from ..model.deadline import Deadline

Arcs = dict[tuple[Node, Node], int]

# Elimination propagates far better, but on a grid its size grows as the nodes to the power 1.5.
MOST_NODES_TO_ELIMINATE = 1000


class Writer(Protocol):
    add: Callable[[Sequence[int]], object]
    deadline: Deadline

    def new(self) -> int: ...


def write_connected(out: Writer, record: Connected) -> None:
    nodes = {node: held for node, held in record.nodes.items() if held != FALSE}
    roots = _first_node(out, nodes) if record.roots is None else record.roots
    arcs: Arcs = {}
    parents: dict[Node, list[int]] = {node: [] for node in nodes}
    for (one, other), link in record.links.items():
        if one in nodes and other in nodes:
            for child, parent in (one, other), (other, one):
                arc = arcs.get((child, parent)) or arcs.setdefault((child, parent), out.new())
                out.add([-arc, link])
                out.add([-arc, nodes[parent]])
                parents[child].append(arc)
    unless = [-literal for literal in record.when]
    for node, held in nodes.items():
        out.add([-held, roots.get(node, FALSE), *parents[node], *unless])
    if len(nodes) <= MOST_NODES_TO_ELIMINATE:
        _acyclic_by_elimination(out, arcs)
    else:
        _acyclic_by_ranks(out, arcs, len(nodes))


def _first_node(out: Writer, nodes: dict[Node, int]) -> dict[Node, int]:
    """Let a node be the root only if none before it holds."""
    certain = next((node for node, held in nodes.items() if held == TRUE), None)
    if certain is not None:
        return {certain: TRUE}
    roots = {}
    none_before = TRUE
    for node, held in nodes.items():
        roots[node] = none_before
        none_yet = out.new()
        out.add([-none_yet, none_before])
        out.add([-none_yet, -held])
        none_before = none_yet
    return roots


def _acyclic_by_elimination(out: Writer, arcs: Arcs) -> None:
    """Remove the nodes one by one, carrying each path through a node over to its neighbours."""
    reaches = {pair: out.new() for pair in arcs}
    near: dict[Node, dict[Node, None]] = {}
    for (child, parent), arc in arcs.items():
        out.add([-arc, reaches[child, parent]])
        near.setdefault(child, {})[parent] = None
    order = {node: index for index, node in enumerate(near)}
    queue = [(len(near[node]), index, node) for node, index in order.items()]
    heapq.heapify(queue)
    while queue:
        degree, _, node = heapq.heappop(queue)
        if node not in near or degree != len(near[node]):
            continue
        out.deadline.check()
        around = near.pop(node)
        for start in around:
            del near[start][node]
            for end in around:
                if start != end and (start, end) not in reaches:
                    reaches[start, end] = out.new()
                    near[start][end] = None
                onward = FALSE if start == end else reaches[start, end]
                out.add([-reaches[start, node], -reaches[node, end], onward])
            heapq.heappush(queue, (len(near[start]), order[start], start))


def _acyclic_by_ranks(out: Writer, arcs: Arcs, size: int) -> None:
    """Give each node a binary rank, greater than its parent's."""
    nodes = dict.fromkeys(child for child, _ in arcs)
    rank = {node: [out.new() for _ in range(size.bit_length())] for node in nodes}
    for (child, parent), arc in arcs.items():
        out.deadline.check()
        greater = arc
        for high, low in zip(rank[child], rank[parent], strict=True):
            rest_greater = out.new()
            out.add([-greater, high, -low])
            out.add([-greater, high, rest_greater])
            out.add([-greater, -low, rest_greater])
            greater = rest_greater
        out.add([-greater])

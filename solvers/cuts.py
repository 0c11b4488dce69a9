"""Lazy connectivity: the clauses that a disconnected solution shows to be missing."""

from collections.abc import Iterator
from functools import cached_property

from ..model.constraints import FALSE, TRUE, Connected, Loop, Node


class Cutter:
    """Finds cuts for one record. Each holds in every solution of the model."""

    def __init__(self, record: Connected | Loop) -> None:
        graph = record.as_connected() if isinstance(record, Loop) else record
        self._nodes, self._links, self._roots, self._when = graph

    @cached_property
    def _around(self) -> dict[Node, list[tuple[Node, int]]]:
        around: dict[Node, list[tuple[Node, int]]] = {node: [] for node in self._nodes}
        for (one, other), link in self._links.items():
            around[one].append((other, link))
            around[other].append((one, link))
        return around

    def cuts(self, true: set[int]) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when it is connected."""
        if not true.issuperset(self._when):
            return []
        unless = [-literal for literal in self._when]
        return [cut + unless for cut in self._cuts(self._pieces(true), true)]

    def _pieces(self, true: set[int]) -> list[list[Node]]:
        around = self._around
        left = {node for node, held in self._nodes.items() if held in true}
        pieces = []
        for first in self._nodes:
            if first in left:
                left.remove(first)
                piece = [first]
                for node in piece:
                    for near, link in around[node]:
                        if link in true and near in left:
                            left.remove(near)
                            piece.append(near)
                pieces.append(piece)
        return pieces

    def _cuts(self, pieces: list[list[Node]], true: set[int]) -> Iterator[list[int]]:
        if self._roots is not None:
            for piece in pieces:
                roots = [self._roots.get(node, FALSE) for node in piece]
                if true.isdisjoint(roots):
                    yield [-self._surest(piece), *roots, *self._ways_out(piece, true)]
        elif len(pieces) > 1:
            pieces.sort(key=len, reverse=True)
            surest = [self._surest(piece) for piece in pieces]
            for index, piece in enumerate(pieces):
                # Either side may be empty in other solutions, so name a node on each.
                others = surest[:index] + surest[index + 1 :]
                elsewhere = TRUE if TRUE in others else others[0]
                yield [-surest[index], -elsewhere, *self._ways_out(piece, true)]

    def _surest(self, piece: list[Node]) -> int:
        """The literal of one node of the piece, a constant if there is one."""
        literals = [self._nodes[node] for node in piece]
        return TRUE if TRUE in literals else literals[len(literals) // 2]

    def _ways_out(self, piece: list[Node], true: set[int]) -> list[int]:
        """False literals, one of which must hold if anything joins the piece to the outside."""
        inside = set(piece)
        ways = [
            self._nodes[near] if link in true else link
            for node in piece
            for near, link in self._around[node]
            if near not in inside
        ]
        return list(dict.fromkeys(ways))

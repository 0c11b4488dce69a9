"""Lazy connectivity: the clauses that a disconnected solution shows to be missing."""

from collections.abc import Iterator
from functools import cached_property

from ..model.constraints import FALSE, TRUE, Connected
from .valuation import Valuation


class Cutter:
    """Finds cuts for one record. Each holds in every solution of the model."""

    def __init__(self, record: Connected) -> None:
        self._record = record
        self._held = list(record.nodes.values())
        self._roots = None
        if record.roots is not None:
            self._roots = [record.roots.get(node, FALSE) for node in record.nodes]
        # How often each node has been missing from a solution. A cut about nodes that never are
        # is the hardest to evade.
        self._absences = [-(held == TRUE) for held in self._held]

    @cached_property
    def _around(self) -> list[list[tuple[int, int]]]:
        number = {node: index for index, node in enumerate(self._record.nodes)}
        around: list[list[tuple[int, int]]] = [[] for _ in number]
        for (one, other), link in self._record.links.items():
            around[number[one]].append((number[other], link))
            around[number[other]].append((number[one], link))
        return around

    def cuts(self, valuation: Valuation) -> list[list[int]]:
        """Clauses that the solution breaks; none exactly when it is connected."""
        true = valuation.true
        when = self._record.when
        if not true.issuperset(when):
            return []
        present = [held in true for held in self._held]
        pieces = self._pieces(present, true)
        if self._roots is None:
            cuts = self._joining(pieces, present, true)
        else:
            cuts = self._rooting(pieces, self._roots, present, true)
        return [[*dict.fromkeys(cut), *(-literal for literal in when)] for cut in cuts]

    def _pieces(self, present: list[bool], true: set[int]) -> list[list[int]]:
        around, left = self._around, present.copy()
        pieces = []
        for first, waiting in enumerate(left):
            if waiting:
                left[first] = False
                piece = [first]
                for node in piece:
                    for near, link in around[node]:
                        if left[near] and link in true:
                            left[near] = False
                            piece.append(near)
                pieces.append(piece)
            elif not present[first]:
                self._absences[first] += 1
        return pieces

    def _rooting(
        self, pieces: list[list[int]], roots: list[int], present: list[bool], true: set[int]
    ) -> Iterator[list[int]]:
        goals = [held or root != FALSE for held, root in zip(present, roots, strict=True)]
        for piece in pieces:
            own = [roots[node] for node in piece]
            if true.isdisjoint(own):
                yield [-self._surest(piece), *own, *self._ways_out(piece, goals, true)]

    def _joining(
        self, pieces: list[list[int]], present: list[bool], true: set[int]
    ) -> Iterator[list[int]]:
        if len(pieces) < 2:
            return
        pieces.sort(key=len, reverse=True)
        surest = [self._surest(piece) for piece in pieces]
        anchor = surest.index(TRUE) if TRUE in surest else 0
        for index, piece in enumerate(pieces):
            # Either side may be empty in other solutions, so name a node on each.
            elsewhere = surest[anchor] if index != anchor else surest[1 if anchor == 0 else 0]
            yield [-surest[index], -elsewhere, *self._ways_out(piece, present, true)]

    def _surest(self, piece: list[int]) -> int:
        """The literal of the piece's node that is likeliest to hold in every solution."""
        return self._held[min(piece, key=self._absences.__getitem__)]

    def _ways_out(self, piece: list[int], goals: list[bool], true: set[int]) -> list[int]:
        """False literals, one of which holds wherever the piece is joined to a goal outside it."""
        around, inside = self._around, set(piece)
        gates = set()  # missing nodes next to the piece
        ways = []
        for node in piece:
            for near, link in around[node]:
                if near not in inside:
                    if link in true:
                        gates.add(near)
                    else:
                        ways.append(link)
        walled = inside | gates
        return ways + [self._held[gate] for gate in gates if self._leads_on(gate, walled, goals)]

    def _leads_on(self, gate: int, walled: set[int], goals: list[bool]) -> bool:
        """Whether a goal lies behind a gate. If none does, the dead end is added to `walled`."""
        behind, seen = [gate], {gate}
        for node in behind:
            if goals[node]:
                return True
            for near, _ in self._around[node]:
                if near not in seen and near not in walled:
                    seen.add(near)
                    behind.append(near)
        walled |= seen
        return False

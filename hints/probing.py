"""Suppose a mark, follow it rule by rule, and see whether it breaks one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..model.deadline import Deadline
from .propagation import Contradiction, Propagator, Reason, Support


class Deduction(NamedTuple):
    literals: list[int]  # none in the last link of a chain, which is the contradiction
    reason: Reason
    support: Support

    @property
    def spreading(self) -> tuple[str, int] | None:
        """What links share when one mark acts through a local rule, as on each neighbour."""
        rules, premises = self.support
        if len(rules) == len(premises) == 1 and rules[0].clue is None and not rules[0].about:
            return rules[0].name, premises[0]
        return None


class Chain(NamedTuple):
    supposed: int
    links: list[Deduction]
    premises: list[int]  # the marks used that were there before

    @property
    def size(self) -> int:
        return len({rule for link in self.links for rule in link.support.rules})


class _Failure(NamedTuple):
    """A supposition that led nowhere, and need not be tried again until its surroundings change."""

    rounds: float
    touched: set[int]


class Prober:
    """It follows only the marks that are `near` a supposition, and gives only `wanted` chains."""

    def __init__(
        self,
        propagator: Propagator,
        deadline: Deadline,
        near: Callable[[int, int], bool] | None = None,
        wanted: Callable[[Chain], bool] | None = None,
    ) -> None:
        self._near, self._wanted = near, wanted
        self._propagator = propagator
        self._deadline = deadline
        self._failures: dict[int, _Failure] = {}
        self._touching: defaultdict[int, list[int]] = defaultdict(list)  # failures by variable
        self._seen = 0
        self.work = 0  # literals assigned so far: a measure of effort that no clock affects

    def chains(
        self, suppositions: Iterable[int], rounds: int, budget: int, whole_graphs: bool
    ) -> Iterator[Chain]:
        """The suppositions that fail within so many rounds of deductions."""
        self._forget()
        stop = self.work + budget
        for literal in suppositions:
            if self.work > stop:
                return
            failure = self._failures.get(literal)
            if failure is None or failure.rounds < rounds:
                self._deadline.check()
                if chain := self._probe(literal, rounds, whole_graphs):
                    yield chain

    def reach(self, literal: int) -> int:
        """How much followed from a supposition when it was last tried."""
        failure = self._failures.get(literal)
        return len(failure.touched) if failure else 0

    def _forget(self) -> None:
        trail = self._propagator.trail
        if self._seen < len(trail):
            for variable in self._propagator.neighbours(trail[self._seen :]):
                for literal in self._touching.pop(variable, ()):
                    if literal in self._failures and variable in self._failures[literal].touched:
                        del self._failures[literal]
            self._seen = len(trail)

    def _probe(self, literal: int, rounds: int, whole_graphs: bool) -> Chain | None:
        propagator = self._propagator
        base, finishes = len(propagator.trail), propagator.finishes
        try:
            propagator.state(literal)
            for turn in range(rounds):
                propagator.spread()
                if whole_graphs and (not propagator.found or turn == rounds - 1):
                    self.work += sum(len(graph.record.nodes) for _, graph in propagator.graphs) // 4
                    propagator.separate()
                found, propagator.found = propagator.found, []
                if self._near and propagator.finishes == finishes:
                    found = [pair for pair in found if self._near(literal, pair[0])]
                if not found:
                    break
                for mark, reason in found:
                    propagator.state(mark, reason)
            exhausted = not found and (whole_graphs or not propagator.graphs)
            self._remember(literal, float("inf") if exhausted else rounds, base)
            return None
        except Contradiction as contradiction:
            chain = self._chain(literal, contradiction, base)
            if self._wanted is None or self._wanted(chain):
                return chain
            self._remember(literal, rounds, base)
            return None
        finally:
            self.work += len(propagator.trail) - base
            propagator.undo(base)

    def _remember(self, literal: int, rounds: float, base: int) -> None:
        touched = set(map(abs, self._propagator.trail[base:]))
        self._failures[literal] = _Failure(rounds, touched)
        for variable in touched:
            self._touching[variable].append(literal)

    def _chain(self, supposed: int, contradiction: Contradiction, base: int) -> Chain:
        """Keep only the deductions that the contradiction needs, in the order they were made."""
        propagator = self._propagator
        support = propagator.support(contradiction.literal, contradiction.reason, broken=True)
        links = [Deduction([], contradiction.reason, support)]
        needed = set(support.premises)
        for literal in reversed(propagator.trail[base:]):
            reason = propagator.reasons[literal]
            if literal in needed and reason:
                support = propagator.support(literal, reason)
                needed.update(support.premises)
                if links[-1].literals and links[-1].support == support:
                    links[-1].literals.append(literal)
                else:
                    links.append(Deduction([literal], reason, support))
        premises = sorted(needed.difference(propagator.trail[base:]), key=abs)
        return Chain(supposed, links[::-1], premises)

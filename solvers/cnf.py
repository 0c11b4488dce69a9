"""Lowering counts and sums to clauses."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from operator import neg

from ..model.constraints import FALSE, TRUE, Count, Graph, Loop, Rule, Sized, Sum
from ..model.errors import PuzzleError
from ..model.limits import MAX_COUNTER_SIZE
from ..model.model import Model
from .interrupts import ordinary_interrupts

AddClause = Callable[[Sequence[int]], object]
AddAtMost = Callable[[Sequence[int], int], object]

# Up to this many clauses, listing the forbidden subsets beats a counter with new variables.
SMALL_COUNT = 28


class Lowering:
    """Writes rules into a solver or a list. New variables are numbered after the model's own."""

    def __init__(self, model: Model, add: AddClause, native: AddAtMost | None = None) -> None:
        self.top = model.top
        self.add = add
        self.deadline = model.deadline
        self._native = native

    def new(self) -> int:
        self.top += 1
        return self.top

    def write(self, model: Model, lazy: bool = False) -> list[Graph]:
        """Write every rule. With `lazy`, return the connectivity records unwritten."""
        left: list[Graph] = []
        for rule in model.all_rules():
            self.deadline.check()
            self.write_rule(rule, left)
        if lazy:
            return left
        from .sizes import sized_clauses
        from .trees import write_connected

        for graph in left:
            if isinstance(graph, Sized):
                for clause in sized_clauses(graph, self.new, self.deadline):
                    self.add(clause)
            else:
                write_connected(self, graph.as_connected() if isinstance(graph, Loop) else graph)
        return []

    def write_rule(self, rule: Rule, graphs: list[Graph]) -> None:
        deque(map(self.add, self.deadline.watching(rule.clauses)), maxlen=0)  # a loop, but in C
        for record in self.deadline.watching(rule.records):
            if isinstance(record, Count):
                self.count(record)
            elif isinstance(record, Sum):
                self.sum(record)
            else:
                graphs.append(record)

    def count(self, record: Count) -> None:
        literals, low, high, when = record
        variables = set(map(abs, literals))
        is_usual = not when and 2 < len(variables) == len(literals) and TRUE not in variables
        if is_usual and self._native and high == 1 >= low:  # nearly all counts, so they go first
            self._native(literals, 1)
            if low == 1:
                self.add(literals)
            return
        if TRUE in variables:
            held = literals.count(TRUE)
            literals = [literal for literal in literals if abs(literal) != TRUE]
            low, high = low - held, high - held
            variables.remove(TRUE)
        size = len(literals)
        if len(variables) < size:  # native constraints and counters need distinct variables
            self.sum(Sum([(literal, 1) for literal in literals], low, high, when))
            return
        unless = [*map(neg, when)]
        if low > min(high, size) or high < 0:
            self.add([FALSE, *unless])
            return
        if high < size:
            self._at_most(list(literals), high, unless)
        if low == 1:
            self.add([*literals, *unless])
        elif low > 1:
            self._at_most([*map(neg, literals)], size - low, unless)

    def _at_most(self, literals: list[int], bound: int, unless: list[int]) -> None:
        native = None if unless else self._native
        size = len(literals)
        if native and 0 < bound < size - 1:
            native(literals, bound)
        elif bound in (0, size - 1) or (
            size <= SMALL_COUNT and comb(size, bound + 1) <= SMALL_COUNT
        ):
            for clause in combinations(map(neg, literals), bound + 1):
                self.add([*clause, *unless])
        else:
            self._counter(literals, bound, unless)

    def _counter(self, literals: list[int], bound: int, unless: list[int]) -> None:
        from pysat.card import CardEnc, EncType

        self.deadline.check()
        width = min(bound, len(literals) - bound)
        if width * len(literals) > MAX_COUNTER_SIZE:
            raise PuzzleError(
                f"a count among {len(literals):,} cells is past the limit for clauses"
            )
        encoding = EncType.seqcounter if width <= 16 else EncType.kmtotalizer
        with ordinary_interrupts():
            formula = CardEnc.atmost(literals, bound, top_id=self.top, encoding=encoding)
        self.top = max(self.top, formula.nv)
        for clause in formula.clauses:
            self.add(clause + unless)

    def sum(self, record: Sum) -> None:
        """A layered automaton whose states are the partial sums that can still end in range."""
        terms = [(literal, weight) for literal, weight in record.terms if weight]
        least = sum(weight for _, weight in terms if weight < 0)
        most = sum(weight for _, weight in terms if weight > 0)
        unless = [-literal for literal in record.when]
        if most < record.low or least > record.high or record.low > record.high:
            self.add([FALSE, *unless])
            return
        states = {0: self.new()}
        self.add([states[0], *unless])
        for literal, weight in terms:
            self.deadline.check()
            least, most = least - min(weight, 0), most - max(weight, 0)
            following: dict[int, int] = {}
            for total, state in states.items():
                outcomes = []
                for taken, reached in (literal, total + weight), (-literal, total):
                    if reached + most < record.low or reached + least > record.high:
                        outcome = FALSE
                    elif record.low <= reached + least and reached + most <= record.high:
                        outcome = TRUE
                    else:
                        outcome = following.get(reached) or following.setdefault(
                            reached, self.new()
                        )
                    self.add([-state, -taken, outcome])
                    outcomes.append(outcome)
                self.add([-state, *outcomes])
            states = following


def complete_cnf(model: Model) -> tuple[int, list[Sequence[int]]]:
    """The number of variables and all the clauses of a model, connectivity included."""
    clauses: list[Sequence[int]] = []
    lowering = Lowering(model, clauses.append)
    lowering.write(model)
    return lowering.top, clauses

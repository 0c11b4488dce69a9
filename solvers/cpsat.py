"""The CP-SAT back end.

It fills in the model's message directly: `cp_model`, the usual builder, takes half a second to
import and several times as long to load a clause.
"""

import threading
from collections.abc import Iterable, Sequence
from typing import Any

from ortools.sat.python import cp_model_helper as cp

from ..model.constraints import FALSE, TRUE, Connected, Count, Loop, Node, Sized, Sum
from ..model.deadline import Deadline, OutOfTime
from ..model.model import Model
from .interface import OverBudget, Session
from .sizes import sized_clauses


def _references(literals: Iterable[int]) -> list[int]:
    """CP-SAT numbers variables from 0 and negates by complement."""
    return [literal - 1 if literal > 0 else literal for literal in literals]


class CpSatSession(Session):
    def __init__(self, model: Model, engine: str = "auto", connectivity: str = "auto") -> None:
        self._model = model
        self._tuned = engine != "defaults"
        self._proto: Any = cp.CpModelProto()
        self._core: list[int] = []
        self._top = 0
        for _ in model.deadline.watching(range(model.top)):
            self.new()
        for rule in model.all_rules():
            model.deadline.check()
            for clause in model.deadline.watching(rule.clauses):
                self.add_clause(clause)
            for record in model.deadline.watching(rule.records):
                if isinstance(record, Count):
                    self._count(record)
                elif isinstance(record, Sum):
                    self._linear(record.terms, record.low, record.high, record.when)
                elif isinstance(record, Connected):
                    self._flow(record)
                elif isinstance(record, Sized):
                    for clause in sized_clauses(record, self.new, model.deadline):
                        self.add_clause(clause)
                elif connectivity == "flow":
                    self._flow(record.as_connected())
                else:
                    self._circuit(record)

    def new(self, most: int = 1) -> int:
        self._proto.variables.add().domain.extend((0, most))
        self._top += 1
        return self._top

    def add_clause(self, literals: Sequence[int]) -> None:
        self._proto.constraints.add().bool_or.literals.extend(_references(literals or [FALSE]))

    def _constraint(self, when: Sequence[int]) -> Any:
        constraint = self._proto.constraints.add()
        if when:
            constraint.enforcement_literal.extend(_references(when))
        return constraint

    def _count(self, record: Count) -> None:
        literals, low, high, when = record
        if (
            high == 1
            and low <= 1
            and not when
            and len(set(map(abs, literals))) == len(literals) > 1
        ):
            constraint = self._constraint(())
            kind = constraint.exactly_one if low == 1 else constraint.at_most_one
            kind.literals.extend(_references(literals))
        else:
            self._linear([(literal, 1) for literal in literals], low, high, when)

    def _linear(
        self, terms: Iterable[tuple[int, int]], low: int, high: int, when: Sequence[int] = ()
    ) -> None:
        weights = {TRUE - 1: 0}
        constant = 0
        for literal, weight in terms:
            if literal < 0:
                constant += weight
            index = abs(literal) - 1
            weights[index] = weights.get(index, 0) + (weight if literal > 0 else -weight)
        if low > high:
            self.add_clause([-literal for literal in when])
            return
        linear = self._constraint(when).linear
        linear.vars.extend(list(weights))
        linear.coeffs.extend(list(weights.values()))
        linear.domain.extend((low - constant, high - constant))

    def _circuit(self, record: Loop) -> None:
        """Direct each link one way, and let the nodes off the loop point at themselves."""
        if not record.nodes:
            return
        number = {node: index for index, node in enumerate(record.nodes)}
        arcs = [(number[node], number[node], -held) for node, held in record.nodes.items()]
        for (one, other), link in self._model.deadline.watching(record.links.items()):
            forward, backward = self.new(), self.new()
            self._linear([(forward, 1), (backward, 1), (link, -1)], 0, 0)
            arcs += [(number[one], number[other], forward), (number[other], number[one], backward)]
        if record.ends:  # a path is a loop through one more node
            start, finish = record.ends
            arcs += [(number[finish], len(number), TRUE), (len(number), number[start], TRUE)]
        circuit = self._constraint(record.when).circuit
        circuit.tails.extend([tail for tail, _, _ in arcs])
        circuit.heads.extend([head for _, head, _ in arcs])
        circuit.literals.extend(_references(literal for _, _, literal in arcs))

    def _flow(self, record: Connected) -> None:
        """Roots supply flow, every node that holds uses up one unit, and only links carry it."""
        nodes = record.nodes
        most = len(nodes)
        roots = self._first_node(record) if record.roots is None else record.roots
        balance: dict[Node, list[tuple[int, int]]] = {n: [(held, -1)] for n, held in nodes.items()}

        inlets: dict[Node, list[tuple[int, int]]] = {n: [(held, -1)] for n, held in nodes.items()}

        def pipe(sink: Node, *needs: int) -> tuple[int, int]:
            is_open, flow = self.new(), self.new(most)
            for literal in needs:
                self.add_clause([-is_open, literal])
            self._linear([(flow, 1)], 0, 0, [-is_open])
            self._linear([(flow, 1)], 1, most, [is_open])
            balance[sink].append((flow, 1))
            inlets[sink].append((is_open, 1))
            return is_open, flow

        for node, is_root in self._model.deadline.watching(roots.items()):
            pipe(node, is_root)
        for (one, other), link in self._model.deadline.watching(record.links.items()):
            forth, back = pipe(other, link, nodes[one]), pipe(one, link, nodes[other])
            balance[one].append((forth[1], -1))
            balance[other].append((back[1], -1))
            self.add_clause([-forth[0], -back[0]])
        for node in self._model.deadline.watching(nodes):
            self._linear(balance[node], 0, 0, record.when)
            self._linear(inlets[node], 0, 0, record.when)  # one open pipe each: the flow is a tree

    def _first_node(self, record: Connected) -> dict[Node, int]:
        roots = {}
        none_before = TRUE
        for node, held in record.nodes.items():
            if held == TRUE:
                return {node: TRUE}
            roots[node] = none_before
            none_yet = self.new()
            self.add_clause([-none_yet, none_before])
            self.add_clause([-none_yet, -held])
            self.add_clause([none_yet, -none_before, held])
            none_before = none_yet
        return roots

    def solve(
        self,
        assumptions: Sequence[int] = (),
        deadline: Deadline | None = None,
        conflicts: int | None = None,
    ) -> set[int] | None:
        deadline = deadline or self._model.deadline
        deadline.check()
        self._proto.assumptions.clear()
        self._proto.assumptions.extend(_references(assumptions))
        response = self._search(deadline, conflicts)
        if response.status == cp.CpSolverStatus.INFEASIBLE:
            core = response.sufficient_assumptions_for_infeasibility
            self._core = [index + 1 if index >= 0 else index for index in core]
            return None
        if response.status == cp.CpSolverStatus.UNKNOWN:
            raise OutOfTime if conflicts is None else OverBudget
        if response.status == cp.CpSolverStatus.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused the model: {response.solution_info}")
        return {index if value else -index for index, value in enumerate(response.solution, 1)}

    def _search(self, deadline: Deadline, conflicts: int | None) -> Any:
        """Search in a thread, since Ctrl-C reaches only the main one."""
        parameters = cp.SatParameters()
        parameters.catch_sigint_signal = False
        if conflicts is not None:
            parameters.max_number_of_conflicts = conflicts
        if self._tuned:
            parameters.num_workers = 1
            parameters.linearization_level = 0
            parameters.cp_model_probing_level = 0
            parameters.symmetry_level = 0
            parameters.cp_model_presolve = False
        solver: Any = cp.SolveWrapper()
        solver.set_parameters(parameters)
        outcome: list[Any] = []
        finished = threading.Event()

        def search() -> None:
            try:
                outcome.append(solver.solve(self._proto))
            except Exception as error:
                outcome.append(error)
            finished.set()

        thread = threading.Thread(target=search)
        thread.start()
        try:
            while not finished.wait(0.02):
                deadline.check()
        finally:
            solver.stop_search()
            thread.join()
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    def core(self) -> list[int]:
        return self._core

    def close(self) -> None:
        self._proto = None

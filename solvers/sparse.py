"""A solver for a few rules of a large model, each under a switch."""

from collections.abc import Iterable, Sequence

from ..model.constraints import TRUE, Graph, Loop, Rule, Sized
from ..model.model import Model
from .cnf import Lowering
from .engines import Engine
from .lazy import LazySession
from .valuation import Valuation

ENGINE = "minisat22"  # it keeps to a conflict budget exactly


class SparseSession(LazySession):
    """It numbers only the variables that it meets, and reports only those that are watched."""

    _least_charge = 10

    def __init__(
        self, model: Model, rules: Iterable[Rule], definitions: Rule, graphs: bool = True
    ) -> None:
        self._model = model
        self._engine = Engine(ENGINE)
        self._inner: dict[int, int] = {}
        self._outer = [0]
        self._watched: set[int] = set()
        self._lowering = lowering = Lowering(model, self.add_clause)
        records: list[Graph] = []
        self.add_clause([TRUE])
        lowering.write_rule(definitions, records)
        self.switches: dict[int, Rule] = {}
        for rule in rules:
            model.deadline.check()
            switch = self.new()
            self.switches[switch] = rule
            lowering.write_rule(rule.guarded(switch), records)
        self._cutters = []
        for graph in records if graphs else ():
            self._cutters.append(self._cutter(graph))
            self.watch(_literals(graph))
        self._numbered(self.switches)
        self.add_clause([-TRUE, self.new()])  # a solver reports only the variables that it has seen
        self._top = len(self._outer)

    def watch(self, literals: Iterable[int]) -> None:
        self._watched.update(map(abs, self._numbered(literals)))

    def _numbered(self, literals: Iterable[int]) -> list[int]:
        inner, numbers = self._inner, []
        for literal in literals:
            if literal not in inner:
                inner[literal], inner[-literal] = len(self._outer), -len(self._outer)
                self._outer.append(literal)
            numbers.append(inner[literal])
        return numbers

    def _named(self, numbers: Iterable[int]) -> list[int]:
        outer = self._outer
        return [outer[number] if number > 0 else -outer[-number] for number in numbers]

    def _run(self, assumed: list[int], conflicts: int) -> bool | None:
        return self._engine.run(self._numbered(assumed), conflicts)

    def _solution(self) -> Valuation:
        values = self._engine.solver.get_model() if self._watched else ()
        watched = (values[number - 1] for number in self._watched if number <= len(values))
        return Valuation(self._named(watched))

    def core(self) -> list[int]:
        return list(set(self._named(self._engine.solver.get_core() or ())))

    def new(self) -> int:
        return self._lowering.new()

    def add_clause(self, literals: Sequence[int]) -> None:
        self._engine.solver.add_clause(self._numbered(literals))

    def prefer(self, literals: Sequence[int]) -> None:
        self._engine.solver.set_phases(self._numbered(literals))

    def close(self) -> None:
        self._engine.close()


def _literals(graph: Graph) -> list[int]:
    literals = [TRUE, *graph.links.values(), *graph.when]
    if isinstance(graph, Sized):
        return literals + [literal for sizes in graph.sizes.values() for literal in sizes.values()]
    connected = graph.as_connected() if isinstance(graph, Loop) else graph
    return [*literals, *connected.nodes.values(), *(connected.roots or {}).values()]

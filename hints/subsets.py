"""Small unsatisfiable subsets: the few rules and marks that a deduction cannot do without."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ..model.constraints import TRUE, Graph, Loop, Rule, Sized
from ..model.model import Model
from ..solvers.cnf import Lowering
from ..solvers.cuts import Cutter
from ..solvers.engines import Engine
from ..solvers.sizes import SizeCutter

ENGINE = "minisat22"  # it keeps to a conflict budget exactly
CONFLICTS_A_CUT = 10  # what one round of lazy connectivity is charged


class Subset(NamedTuple):
    rules: tuple[Rule, ...]
    premises: tuple[int, ...]


class Prover:
    """Some rules in a solver, each under a switch. Budgets are in conflicts, so runs repeat."""

    def __init__(
        self, model: Model, rules: Iterable[Rule], definitions: Rule, graphs: bool = True
    ) -> None:
        self._deadline = model.deadline
        self._engine = Engine(ENGINE)
        # The solver numbers only the variables that it meets, so that small provers stay fast.
        self._inner: dict[int, int] = {}
        self._outer = [0]
        self._lowering = lowering = Lowering(model, self._add)
        records: list[Graph] = []
        self._add([TRUE])
        lowering.write_rule(definitions, records)
        self._rules: dict[int, Rule] = {}
        for rule in rules:
            self._deadline.check()
            switch = lowering.new()
            self._rules[switch] = rule
            lowering.write_rule(rule.guarded(switch), records)
        self._watched = set(self._numbered([TRUE]))  # all that the cutters look at
        self._cutters = list(map(self._cutter, records if graphs else ()))
        self._numbered(self._rules)
        self._add([-TRUE, lowering.new()])  # a solver reports only the variables that it has seen

    def _cutter(self, graph: Graph) -> Cutter | SizeCutter:
        literals = [*graph.links.values(), *graph.when]
        cutter: Cutter | SizeCutter
        if isinstance(graph, Sized):
            literals += (literal for sizes in graph.sizes.values() for literal in sizes.values())
            cutter = SizeCutter(graph)
        else:
            connected = graph.as_connected() if isinstance(graph, Loop) else graph
            literals += [*connected.nodes.values(), *(connected.roots or {}).values()]
            cutter = Cutter(connected)
        self._watched.update(map(abs, self._numbered(literals)))
        return cutter

    def close(self) -> None:
        self._engine.close()

    def _numbered(self, literals: Iterable[int]) -> list[int]:
        inner, numbers = self._inner, []
        for literal in literals:
            if literal not in inner:
                inner[literal], inner[-literal] = len(self._outer), -len(self._outer)
                self._outer.append(literal)
            numbers.append(inner[literal])
        return numbers

    def _named(self, numbers: Iterable[int]) -> set[int]:
        outer = self._outer
        return {outer[number] if number > 0 else -outer[-number] for number in numbers}

    def _add(self, clause: Sequence[int]) -> None:
        self._engine.solver.add_clause(self._numbered(clause))

    def _solve(self, numbers: list[int], conflicts: int) -> bool | None:
        for _ in range(conflicts // CONFLICTS_A_CUT + 1):
            self._deadline.check()
            verdict = self._engine.run(numbers, conflicts)
            if not verdict or not self._cutters:
                return verdict
            values = self._engine.solver.get_model()
            true = self._named(
                values[number - 1] for number in self._watched if number <= len(values)
            )
            cuts = [cut for cutter in self._cutters for cut in cutter.cuts(true)]
            if not cuts:
                return True
            for cut in cuts:
                self._add(cut)
        return None

    def _core(self, assumed: Sequence[int], conflicts: int) -> set[int] | None:
        if self._solve(self._numbered(assumed), conflicts) is not False:
            return None
        return self._named(self._engine.solver.get_core() or ())

    def forced(
        self, premises: Sequence[int], goals: Sequence[int], asked: Container[int], conflicts: int
    ) -> tuple[list[int], list[set[int]]]:
        """The `asked` goals that follow, and for each model found the goals that it breaks."""
        assumed = self._numbered([*self._rules, *premises])
        named = dict(zip(self._numbered(goals), goals, strict=True))
        forced, ways, left = [], [], [number for number, goal in named.items() if goal in asked]
        while left:
            number = left.pop()
            self._engine.solver.set_phases([-other for other in left])
            verdict = self._solve([*assumed, -number], conflicts)
            if verdict:
                failed = named.keys() - self._engine.solver.get_model()
                ways.append({named[other] for other in failed})
                left = [other for other in left if other not in failed]
            elif verdict is False:
                forced.append(named[number])
        return forced[::-1], ways

    def denial(self, goals: Sequence[int]) -> int:
        """A literal under which one of the goals fails."""
        denial = self._lowering.new()
        self._add([-denial, *(-goal for goal in goals)])
        return denial

    def refute(self, supposed: int, premises: Sequence[int], conflicts: int) -> Subset | None:
        """Rules and premises that contradict `supposed`, if the budget finds any."""
        core = self._core([*premises, *self._rules, supposed], conflicts)
        return None if core is None else self._subset(core, premises)

    def shrink(self, supposed: int, subset: Subset, conflicts: int, wholly: bool = True) -> Subset:
        """Drop each rule, then if `wholly` each premise, that the contradiction can do without."""
        rules = set(subset.rules)
        switches = [switch for switch, rule in self._rules.items() if rule in rules]
        kept = [*subset.premises, *switches]
        for member in (kept if wholly else switches)[::-1]:
            if member in kept:
                rest = [other for other in kept if other != member]
                if (core := self._core([*rest, supposed], conflicts)) is not None:
                    kept = [other for other in rest if other in core]
        return self._subset(set(kept), subset.premises)

    def _subset(self, core: set[int], premises: Sequence[int]) -> Subset:
        rules = tuple(rule for switch, rule in self._rules.items() if switch in core)
        return Subset(rules, tuple(literal for literal in premises if literal in core))

"""Small unsatisfiable subsets: the few rules and marks that a deduction cannot do without."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..model.constraints import Rule
from ..model.model import Model
from ..solvers.cores import Shrinker
from ..solvers.session import OverBudget
from ..solvers.sparse import SparseSession


class Subset(NamedTuple):
    rules: tuple[Rule, ...]
    premises: tuple[int, ...]


class Prover:
    """Some rules in a solver, each under a switch. Budgets are in conflicts, so runs repeat."""

    def __init__(
        self, model: Model, rules: Iterable[Rule], definitions: Rule, graphs: bool = True
    ) -> None:
        self._session = SparseSession(model, rules, definitions, graphs)
        self._rules = self._session.switches

    def close(self) -> None:
        self._session.close()

    def forced(
        self, premises: Sequence[int], goals: Sequence[int], asked: Container[int], conflicts: int
    ) -> tuple[list[int], list[set[int]]]:
        """The `asked` goals that follow, and for each model found the goals that it breaks.

        One goal is put to the solver at a time, so that a hard one does not hide the others.
        """
        session, assumed = self._session, [*self._rules, *premises]
        session.watch(goals)
        forced, ways, left = [], [], [goal for goal in goals if goal in asked]
        while left:
            goal = left.pop()
            session.prefer([-other for other in left])
            with suppress(OverBudget):
                if (true := session.solve([*assumed, -goal], conflicts=conflicts)) is None:
                    forced.append(goal)
                else:
                    ways.append(set(goals) - true)
                    left = [other for other in left if other in true]
        return forced[::-1], ways

    def denial(self, goals: Sequence[int]) -> int:
        """A literal under which one of the goals fails."""
        denial = self._session.new()
        self._session.add_clause([-denial, *(-goal for goal in goals)])
        return denial

    def refute(self, supposed: int, premises: Sequence[int], conflicts: int) -> Subset | None:
        """Rules and premises that contradict `supposed`, if the budget finds any."""
        with suppress(OverBudget):
            assumed = [*premises, *self._rules, supposed]
            if self._session.solve(assumed, conflicts=conflicts) is None:
                return self._subset(set(self._session.core()), premises)
        return None

    def shrink(self, supposed: int, subset: Subset, conflicts: int, wholly: bool = True) -> Subset:
        """Drop each rule, then if `wholly` each premise, that the contradiction can do without."""
        rules = set(subset.rules)
        switches = [switch for switch, rule in self._rules.items() if rule in rules]
        if wholly:
            members = [*subset.premises, *switches][::-1]
            kept = Shrinker(self._session, members, [supposed]).run(conflicts)
            return self._subset(set(kept), subset.premises)
        fixed = [*subset.premises, supposed]
        kept = Shrinker(self._session, switches[::-1], fixed).run(conflicts)
        smaller = self._subset({*kept, *fixed}, subset.premises)
        with suppress(OverBudget):  # once more, for the premises that these rules use
            if self._session.solve([*fixed, *kept], conflicts=conflicts) is None:
                return self._subset(set(self._session.core()), subset.premises)
        return smaller

    def _subset(self, core: set[int], premises: Sequence[int]) -> Subset:
        rules = tuple(rule for switch, rule in self._rules.items() if switch in core)
        return Subset(rules, tuple(literal for literal in premises if literal in core))

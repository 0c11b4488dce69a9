"""The scout's second stage: what given regions hold."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from ..model.answer import Marks
from ..model.constraints import FALSE, Rule
from ..model.deadline import Deadline
from ..model.sketch import Region, Sketch
from .cores import Shrinker
from .sat import QUICK_ENGINE, SatSession
from .session import OverBudget

GLANCE_CONFLICTS = 500
FILL_CONFLICTS = 15_000
BLAME_CONFLICTS = 50


class Fillings:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._session = SatSession(sketch, QUICK_ENGINE)
        self._switches: dict[Region, int] = {}
        self.blamed: Sequence[Region] = ()  # for the last failure

    def rule_out(self, answer: Marks) -> None:
        clause = [FALSE, *(-literal for literal in self._sketch.literals(answer))]
        self._sketch.definitions.clause(*clause)
        self._session.add_clause(clause)

    def fill(
        self, regions: Sequence[Region], deadline: Deadline, first: Marks | None = None
    ) -> Marks | None:
        """A solution with these regions: one with the marks `first`, if they make one."""
        self.blamed = regions
        inside = set(chain(*regions))
        outside = [self._sketch.regions.outside(it) for it in self._sketch.cells.keys() - inside]
        by_switch = {self._switch(region): region for region in regions}
        fixed = [*outside, *by_switch]
        true = None
        try:
            if first:
                marked = [*fixed, *self._sketch.literals(first)]
                true = self._session.solve(marked, deadline, GLANCE_CONFLICTS)
            true = true or self._session.solve(fixed, deadline, GLANCE_CONFLICTS)
        except OverBudget:
            return self._fill_afresh(regions, outside, deadline)
        if true:
            return self._sketch.marks(true)
        core = set(self._session.core())
        shrinker = Shrinker(self._session, [it for it in by_switch if it in core], outside)
        self.blamed = [by_switch[switch] for switch in shrinker.run(BLAME_CONFLICTS, patience=2)]
        return None

    def _fill_afresh(
        self, regions: Sequence[Region], outside: Sequence[int], deadline: Deadline
    ) -> Marks | None:
        """A solver that is told the regions first, as facts, drops most clauses as it loads."""
        facts = Rule("region")
        facts.clauses += [(literal,) for literal in outside]
        facts.clauses += chain(*map(self._sketch.regions.fixing, regions))
        model = self._sketch.bare([self._sketch.definitions, *self._sketch.rules])
        model.definitions = facts
        with SatSession(model, QUICK_ENGINE) as session, suppress(OverBudget):
            if true := session.solve((), deadline, FILL_CONFLICTS):
                return self._sketch.marks(true)
        return None

    def _switch(self, region: Region) -> int:
        if region not in self._switches:
            self._switches[region] = switch = self._session.new()
            for clause in self._sketch.regions.fixing(region):
                self._session.add_clause([-switch, *clause])
        return self._switches[region]

    def close(self) -> None:
        self._session.close()

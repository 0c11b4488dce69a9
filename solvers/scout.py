"""Looking for a solution in two stages: first an outline of the regions, then what fills them.

On a draft with few clues that is far quicker than looking for both at once. A scout skips outlines
on mere suspicion, so it can find solutions but never shows that there are none.
"""

import contextlib
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from random import Random

from ..model.deadline import Deadline
from ..model.model import Model
from .engines import STEADY_ENGINE
from .sat import SatSession
from .session import OverBudget, Session

STEP_CONFLICTS = 1000  # spent on finding an outline before the caller gets a turn
FILL_CONFLICTS = 6000
BLAME_CONFLICTS = 100
MOST_BLAMED = 3  # ruling out only a larger set of regions leads to its next of kin

Region = list[int]  # the literals that join its cells


class Scout:
    def __init__(self, model: Model) -> None:
        self.useful = model.deferred is not None
        self._model = model
        self._clauses: list[Sequence[int]] = []
        self._opened: list[Session] = []

    @cached_property
    def _random(self) -> Random:
        return Random(0)

    @cached_property
    def _outlines(self) -> Session:
        rules = [rule for rule in self._model.rules if rule is not self._model.deferred]
        return self._open(self._model.bare(rules), STEADY_ENGINE)

    @cached_property
    def _whole(self) -> Session:
        return self._open(self._model, "auto")

    def _open(self, model: Model, engine: str) -> Session:
        self._opened.append(SatSession(model, engine))
        return self._opened[-1]

    def add_clause(self, literals: Sequence[int]) -> None:
        self._clauses.append(literals)

    def look(self, conflicts: int, deadline: Deadline | None = None) -> set[int] | None:
        """A solution of the whole model, if one turns up within about this much work."""
        for _ in range(conflicts // STEP_CONFLICTS):
            if not self.useful:
                break
            with contextlib.suppress(OverBudget):
                outline = self._outlines.solve((), deadline, STEP_CONFLICTS)
                if outline is None:
                    self.useful = False
                elif true := self._fill(self._regions(outline), deadline):
                    return true
        return None

    def _regions(self, outline: set[int]) -> list[Region]:
        model = self._model
        areas = model.marks(outline).regions(model.cells)
        home = {cell: area[0] for area in areas for cell in area}
        regions: dict[object, Region] = {}
        for (cell, _), border in model.borders.items():
            if -border in outline:
                regions.setdefault(home[cell], []).append(-border)
        return self._random.sample(list(regions.values()), len(regions))

    def _fill(self, regions: list[Region], deadline: Deadline | None) -> set[int] | None:
        """A solution with these regions or most of them. Failing that, rule out those to blame."""
        while self._clauses:
            self._whole.add_clause(self._clauses.pop())
        blamed = regions
        for spared in (None, *regions):
            if spared is not None and spared not in blamed:
                continue
            kept = [region for region in blamed if region is not spared]
            budget = FILL_CONFLICTS if spared is None else BLAME_CONFLICTS
            with contextlib.suppress(OverBudget):
                if true := self._whole.solve(list(chain(*kept)), deadline, budget):
                    return true
                core = set(self._whole.core())
                blamed = [region for region in kept if not core.isdisjoint(region)]
        if len(blamed) > MOST_BLAMED:
            blamed = blamed[: MOST_BLAMED - 1]
        self._outlines.add_clause([-literal for literal in chain(*blamed)])
        return None

    def close(self) -> None:
        for session in self._opened:
            session.close()

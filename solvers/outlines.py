"""The scout's first stage: regions of the right size that suit the clues, whatever they hold."""

from collections.abc import Iterable
from itertools import chain
from random import Random

from ..model.answer import Marks
from ..model.deadline import Deadline
from ..model.sketch import Region, Sketch
from .sat import QUICK_ENGINE, SatSession
from .session import OverBudget

STEP_CONFLICTS = 1000
STALLED_STEPS = 12  # without an outline, after which the least safe hunches are given up


class Outlines:
    def __init__(self, sketch: Sketch, kept: Iterable[Region]) -> None:
        """The outlines have the `kept` regions, and follow the hunches, as far as that is easy."""
        sketch.regions.draw()
        self._sketch = sketch
        self._session = SatSession(sketch, QUICK_ENGINE)
        self._kept = {region: sketch.regions.enclosing(region) for region in kept}
        self._every_hunch = sorted(sketch.hunches, key=sketch.hunches.__getitem__)
        self._hunches = self._every_hunch.copy()
        self._random = Random(0)
        self._stalled = 0
        self.exhausted = False

    def step(self, deadline: Deadline) -> Marks | None:
        """An outline, if a little more search gives one."""
        while not self.exhausted:
            assumed = [*chain(*self._kept.values()), *self._hunches]
            try:
                true = self._session.solve(assumed, deadline, STEP_CONFLICTS)
            except OverBudget:
                self._loosen()
                break
            if true:
                self._stalled = 0
                return self._sketch.marks(true)
            self._give_up_one(set(self._session.core()))
        return None

    def _loosen(self) -> None:
        self._stalled += 1
        if self._kept:
            self._release(list(self._kept))
        elif self._stalled % STALLED_STEPS == 0:
            del self._hunches[: len(self._hunches) // 3 + 1]

    def _give_up_one(self, core: set[int]) -> None:
        if wrong := [hunch for hunch in self._hunches if hunch in core]:
            self._hunches.remove(wrong[0])
        elif blamed := [it for it, literals in self._kept.items() if not core.isdisjoint(literals)]:
            self._release(blamed)
        else:
            self.exhausted = True

    def _release(self, regions: list[Region]) -> None:
        """Let one of these change. Hunches that were given up for its sake may hold again."""
        del self._kept[self._random.choice(regions)]
        self._hunches = self._every_hunch.copy()

    def avoid(self, region: Region) -> None:
        self._session.add_clause([-literal for literal in self._sketch.regions.enclosing(region)])

    def close(self) -> None:
        self._session.close()

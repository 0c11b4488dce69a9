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
STALLED_STEPS = 10  # without an outline, after which a solver is unlikely to find one
DOUBT = 0.3  # after n restarts a hunch is kept with the chance safety ** (n * DOUBT)


class Outlines:
    def __init__(self, sketch: Sketch, kept: Iterable[Region]) -> None:
        """The outlines have the `kept` regions, and follow the hunches, as far as that is easy."""
        sketch.regions.draw()
        self._every_seam = sketch.regions.seams()
        self._sketch = sketch
        self._session = SatSession(sketch, QUICK_ENGINE)
        self._kept = {region: sketch.regions.enclosing(region) for region in kept}
        self._every_hunch = sorted(sketch.hunches, key=sketch.hunches.__getitem__)
        self._hunches = self._every_hunch.copy()
        self._seams: list[int] = []  # all but the last are known to leave an outline
        self._untried: list[int] = []  # seams that run the same way
        self._random = Random(0)
        self._stalled = self._restarts = 0
        self.exhausted = False

    def step(self, deadline: Deadline) -> Marks | None:
        """An outline, if a little more search gives one."""
        if self._stalled == STALLED_STEPS:
            self._begin_again()
        while not self.exhausted:
            assumed = [*chain(*self._kept.values()), *self._hunches, *self._seams]
            try:
                true = self._session.solve(assumed, deadline, STEP_CONFLICTS)
            except OverBudget:
                self._loosen()
                break
            if true:
                self._stalled = 0
                if not self._kept:
                    self._add_seam()
                return self._sketch.marks(true)
            self._give_up_one(set(self._session.core()))
        return None

    def _add_seam(self) -> None:
        """Regions between seams are flat, so the lines already keep most of their symbols
        apart, and they are far likelier to have a filling."""
        if not self._untried:
            self._every_seam.reverse()
            self._seams = []
            self._untried = self._random.sample(self._every_seam[0], len(self._every_seam[0]))
        self._seams += self._untried[:1]
        del self._untried[:1]

    def _swap_seam(self) -> None:
        self._seams.pop()
        if self._untried:
            self._add_seam()

    def _loosen(self) -> None:
        if self._kept:
            self._release(list(self._kept))
        elif self._seams:
            self._swap_seam()
        else:
            self._stalled += 1

    def _begin_again(self) -> None:
        """A solver stays near where it began, so a new one begins elsewhere. The more that have
        stalled, the more of the hunches it doubts."""
        self._stalled, self._restarts = 0, self._restarts + 1
        self._session.close()
        self._session = SatSession(self._sketch, QUICK_ENGINE)
        random, safety, doubt = self._random, self._sketch.hunches, DOUBT * self._restarts
        self._session.prefer([random.choice([*it.values()]) for it in self._sketch.cells.values()])
        self._hunches = [it for it in self._every_hunch if random.random() < safety[it] ** doubt]

    def _give_up_one(self, core: set[int]) -> None:
        if not core.isdisjoint(self._seams):
            self._swap_seam()
        elif wrong := [hunch for hunch in self._hunches if hunch in core]:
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

"""Conflicts that show before any region is drawn, as the grosser slips do.

A sketch allows all that its puzzle does, so what conflicts there conflicts in the puzzle, and a
question costs it a hundredth as much.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ..model.grid import Cell
from ..model.puzzle import Clue
from ..model.sketch import Sketch
from ..solvers.cores import Shrinker
from ..solvers.sat import QUICK_ENGINE, SatSession
from .cores import clue_switches

FIRST_CONFLICTS = 2000
CONFLICTS = 200
PATIENCE = 4
FEW = 6  # clues in a conflict, so that no smaller one is worth looking for
MOST_NEEDED = 30
MOST_FAILURES = 12  # trades in a row that leave no conflict
TRADING_PROPAGATIONS = 3_000_000


class Shallow(NamedTuple):
    clues: list[Clue]
    minimal: bool
    suspects: list[Clue]  # without any other one clue, the rest still conflict


def shallow_conflict(sketch: Sketch, clues: list[Clue]) -> Shallow | None:
    switched, clue_of = clue_switches(sketch, clues)
    with SatSession(switched, QUICK_ENGINE) as session:
        search = _Search(session, list(clue_of))
        # The solver's own proof wanders, and shrinking it seldom ends at a conflict in one line.
        if not any(map(search.attempt, _fellows(sketch, clue_of))):
            search.attempt(list(clue_of), FIRST_CONFLICTS)
        if not search.found:
            return None
        search.trade()
        search.clear_suspects()
    return Shallow(
        [clue for switch, clue in clue_of.items() if switch in search.best.core],
        search.best.minimal,
        [clue for switch, clue in clue_of.items() if switch in search.suspects],
    )


def _fellows(sketch: Sketch, clue_of: dict[int, Clue]) -> Iterable[list[int]]:
    """Groups of clues that are about the same cells."""
    cells = {rule.clue: frozenset(rule.cells) for rule in sketch.rules}
    groups: dict[frozenset[Cell], list[int]] = {}
    for switch, clue in clue_of.items():
        groups.setdefault(cells[clue.key], []).append(switch)
    return (group for group in groups.values() if len(group) > 1)


class _Search:
    def __init__(self, session: SatSession, switches: list[int]) -> None:
        self._session = session
        self._switches = switches
        self.found = False
        self.best = Shrinker(session, switches)
        self.suspects = switches  # those in every conflict met

    def attempt(self, switches: list[int], conflicts: int = CONFLICTS) -> bool:
        """Whether these are seen to conflict. The first of them are the first to be dropped."""
        rival = Shrinker(self._session, switches)
        if not rival.refute(conflicts):
            return False
        if not self.found or len(self.best.core) > min(FEW, len(rival.core)):
            rival.run(CONFLICTS, PATIENCE, most=min(MOST_NEEDED, len(self.best.core)))
        self.found = True
        self.suspects = [switch for switch in self.suspects if switch in rival.core]
        self.best = min(self.best, rival, key=lambda it: (len(it.core), not it.minimal))
        return True

    def trade(self) -> None:
        """Look for a smaller conflict, with one clue of the best traded for some others."""
        random, failures = Random(0), 0
        limit = self._session.spent("propagations") + TRADING_PROPAGATIONS
        most = len(self._switches) * 2 // 3  # a larger conflict leaves too little to trade for
        while FEW < len(core := self.best.core) <= most and failures < MOST_FAILURES:
            others = [switch for switch in self._switches if switch not in core]
            tried = random.sample(others, random.randint(len(others) // 3, len(others)))
            tried += random.sample(core, len(core) - 1)
            random.shuffle(tried)
            tried.sort(key=self.suspects.__contains__)
            failures = 0 if self.attempt(tried) else failures + 1
            if self._session.spent("propagations") > limit:
                break

    def clear_suspects(self) -> None:
        for switch in self.suspects if len(self.suspects) <= FEW else ():
            if switch in self.suspects:
                self.attempt([other for other in self._switches if other != switch])

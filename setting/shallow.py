"""Conflicts that show before any region is drawn, as most mistyped clues do.

A sketch allows all that its puzzle does, so what conflicts there conflicts in the puzzle, and a
question costs it a hundredth as much.
"""

from collections import Counter
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from ..model.puzzle import Clue
from ..model.sketch import Sketch
from ..solvers.cores import Shrinker
from ..solvers.sat import QUICK_ENGINE, SatSession
from ..solvers.session import OverBudget
from .cores import clue_switches

FIRST_CONFLICTS = 4000
CONFLICTS = 500
PATIENCE = 4
FEW = 8  # clues in a conflict, so that no smaller one is worth looking for
MOST_TRIES = 6


class Shallow(NamedTuple):
    clues: list[Clue]
    minimal: bool
    suspects: list[Clue]  # without any other one clue, the rest still conflict


def shallow_conflict(sketch: Sketch, clues: list[Clue]) -> Shallow | None:
    switched, clue_of = clue_switches(sketch, clues)
    found: list[Shrinker] = []
    with SatSession(switched, QUICK_ENGINE) as session:

        def smallest() -> Shrinker:
            return min(found, key=lambda shrinker: len(shrinker.core))

        def refute(on: list[int], conflicts: int) -> None:
            """A shrinker drops the first switches if it can, so the usual suspects go last."""
            blame = Counter(chain.from_iterable(shrinker.core for shrinker in found))
            on.sort(key=blame.__getitem__, reverse=True)
            with suppress(OverBudget):
                if session.solve(on, conflicts=conflicts) is None:
                    used = set(session.core())
                    found.append(Shrinker(session, [it for it in on[::-1] if it in used]))
                    if (least := len(smallest().core)) > FEW:
                        found[-1].run(CONFLICTS, PATIENCE, most=least - 1)

        refute(list(clue_of), FIRST_CONFLICTS)
        if not found:
            return None
        for switch in found[0].core:
            if all(switch in shrinker.core for shrinker in found):
                refute([other for other in clue_of if other != switch], CONFLICTS)
        suspects = set(clue_of).intersection(*(shrinker.core for shrinker in found))
        for turn in range(MOST_TRIES):
            best = smallest().core
            if len(best) > FEW and (spare := [it for it in best if it not in suspects]):
                refute([it for it in clue_of if it != spare[turn % len(spare)]], CONFLICTS)
        core = smallest().run(CONFLICTS, PATIENCE)
    return Shallow(
        [clue for switch, clue in clue_of.items() if switch in core],
        smallest().minimal,
        [clue for switch, clue in clue_of.items() if switch in suspects],
    )

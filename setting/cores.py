"""Small unsatisfiable sets of switches, and the fewest switches to turn off."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..solvers.session import OverBudget, Session

QUICK_CONFLICTS = 300


class _NothingHelps(Exception):
    """There is no solution even with every switch off."""


class Shrinker:
    """Shrinks a set of switches that cannot all be on. `core` is such a set at every moment."""

    def __init__(self, session: Session, switches: Sequence[int]) -> None:
        self._session = session
        self.core = list(switches)
        self._needed: set[int] = set()

    @property
    def minimal(self) -> bool:
        return self._needed.issuperset(self.core)

    def run(self, conflicts: int, patience: int, most: int = 1000) -> None:
        """Try dropping each switch. Give up once `patience` questions have overrun `conflicts`,
        or `most` switches have proved to be needed."""
        overruns = 0
        needed = self._needed
        for switch in [None, *self.core]:
            if switch in needed or (switch is not None and switch not in self.core):
                continue
            rest = [other for other in self.core if other != switch]
            try:
                if self._session.solve(rest, conflicts=conflicts) is None:
                    used = set(self._session.core())
                    self.core = [other for other in rest if other in used]
                elif switch is not None:
                    needed.add(switch)
            except OverBudget:
                overruns += 1
            if overruns >= patience or len(needed) > most:
                break


def fewest_to_drop(
    session: Session, switches: Sequence[int], improved: Callable[[list[int]], None]
) -> list[list[int]]:
    """Call `improved` with ever smaller sets whose removal leaves a solution, the last of them a
    smallest. Returns the cores met, which end with an empty one if no removal helps.

    Any such set must hit every core, so a smallest hitting set that works is the answer.
    """
    from pysat.examples.hitman import Hitman

    cores: list[list[int]] = []
    best = len(switches) + 1
    with Hitman(htype="sorted") as hitter, suppress(_NothingHelps):

        def solvable_without(dropped: set[int], conflicts: int | None) -> bool:
            on = [switch for switch in switches if switch not in dropped]
            if session.solve(on, conflicts=conflicts) is not None:
                return True
            used = set(session.core())
            shrinker = Shrinker(session, [switch for switch in on if switch in used])
            shrinker.run(QUICK_CONFLICTS, patience=1)
            cores.append(shrinker.core)
            if not shrinker.core:
                raise _NothingHelps
            hitter.hit(shrinker.core)
            return False

        while len(dropped := set(hitter.get())) < best:
            # Dropping whole cores finds more of them quickly, but may leave a far harder draft.
            conflicts = None
            with suppress(OverBudget):
                while not solvable_without(dropped, conflicts):
                    dropped.update(cores[-1])
                    conflicts = QUICK_CONFLICTS
                if len(dropped) < best:
                    best = len(dropped)
                    improved(sorted(dropped))
    return cores

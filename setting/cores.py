"""Small unsatisfiable sets of switches, and the fewest switches to turn off."""

from collections.abc import Callable, Sequence

from ..solvers.session import OverBudget, Session


class Shrinker:
    """Shrinks a set of switches that cannot all be on. `core` is such a set at every moment."""

    def __init__(self, session: Session, switches: Sequence[int]) -> None:
        self._session = session
        self.core = list(switches)
        self.minimal = False

    def run(self, conflicts: int, patience: int, most: int = 1000) -> None:
        """Try dropping each switch. Give up once `patience` questions have overrun `conflicts`,
        or `most` switches have proved to be needed."""
        overruns = 0
        needed: set[int] = set()
        for switch in [None, *self.core]:
            if switch is not None and switch not in self.core:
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
        self.minimal = needed.issuperset(self.core)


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
    with Hitman(htype="sorted") as hitter:
        while len(dropped := set(hitter.get())) < best:
            while session.solve(on := [s for s in switches if s not in dropped]) is None:
                used = set(session.core())
                shrinker = Shrinker(session, [switch for switch in on if switch in used])
                shrinker.run(conflicts=500, patience=3)
                cores.append(shrinker.core)
                if not shrinker.core:
                    return cores
                hitter.hit(shrinker.core)
                dropped.update(shrinker.core)
            if len(dropped) < best:
                best = len(dropped)
                improved(sorted(dropped))
    return cores

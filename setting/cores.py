"""The fewest switches to turn off so that there is a solution."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ..model.model import Model
from ..model.puzzle import Clue
from ..solvers.cores import Shrinker
from ..solvers.session import OverBudget, Session

QUICK_CONFLICTS = 300
FIRST_CONFLICTS = 3000
MOST_CORES = 300  # a draft with errors everywhere has exponentially many


def clue_switches(model: Model, clues: Iterable[Clue]) -> tuple[Model, dict[int, Clue]]:
    """A copy of the model in which each clue holds only under a literal, and those literals."""
    by_key = {clue.key: clue for clue in clues}
    switched, switches = model.switched(lambda rule: rule.clue if rule.clue in by_key else None)
    return switched, {switches[key]: clue for key, clue in by_key.items() if key in switches}


class Removals:
    """Looks for the fewest of some switches, which cannot all be on, to turn off.

    Any such set must hit every core, so a smallest hitting set that works is the answer.
    """

    def __init__(self, session: Session, switches: Sequence[int]) -> None:
        self._session = session
        self._switches = list(switches)
        self.cores = [self._switches]  # the last is empty if no removal helps
        self.exact = False  # the search ran to its end

    def ever_smaller(
        self, conflicts: int, patience: int, answer: Sequence[int] = ()
    ) -> Iterator[list[int]]:
        """Sets whose removal leaves a solution. It gives up once `patience` questions have
        overrun `conflicts`, or when it has met too many cores. The literals of an `answer`
        that breaks just one switch spare it the search."""
        if answer and (culprit := self._broken_by(answer)):
            self.exact = True
            yield culprit
            with suppress(OverBudget):
                self._solvable(set(), FIRST_CONFLICTS)
            return
        from pysat.examples.hitman import Hitman

        best, overruns = len(self._switches) + 1, 0
        with Hitman(htype="sorted") as hitter:
            while self.cores[-1] and len(dropped := set(hitter.get() or ())) < best:
                if overruns >= patience or len(self.cores) > MOST_CORES:
                    return
                # That all cannot be on is known, and is asked only in the hope of a small core.
                known, allowed = len(self.cores), conflicts if dropped else FIRST_CONFLICTS
                try:
                    # Dropping whole cores finds more quickly, but may leave a far harder draft.
                    while not (solved := self._solvable(dropped, allowed)) and self.cores[-1]:
                        dropped.update(self.cores[-1])
                        allowed = QUICK_CONFLICTS
                except OverBudget:
                    solved = False
                    if len(self.cores) == known:  # pass over this set, as if it were no help
                        overruns += bool(dropped)
                        if not (rest := self._without(dropped)):
                            return
                        hitter.hit(rest)
                for core in filter(None, self.cores[known:]):
                    hitter.hit(core)
                if solved and len(dropped) < best:
                    best = len(dropped)
                    yield sorted(dropped)
        self.exact = not overruns or best == 1 or not self.cores[-1]

    def _broken_by(self, answer: Sequence[int]) -> list[int]:
        with suppress(OverBudget):
            core = Shrinker(self._session, self._switches, answer).run(QUICK_CONFLICTS, patience=1)
            rest = [*answer, *self._without(set(core))]
            if len(core) == 1 and self._session.solve(rest, conflicts=QUICK_CONFLICTS):
                return core
        return []

    def _without(self, dropped: set[int]) -> list[int]:
        return [switch for switch in self._switches if switch not in dropped]

    def _solvable(self, dropped: set[int], conflicts: int) -> bool:
        """If not, a core is noted."""
        on = self._without(dropped)
        if self._session.solve(on, conflicts=conflicts) is not None:
            return True
        used = set(self._session.core())
        shrinker = Shrinker(self._session, [switch for switch in on if switch in used])
        shrinker.run(QUICK_CONFLICTS, patience=1)
        self.cores.append(shrinker.core)
        return False

"""Joining up the pieces of a rough solution, a few small windows at a time.

On a large draft with few clues, each round of cuts scrambles the whole grid and leaves as many
stray pieces as before. Here all but the windows stays, and a step is kept only if it adds no fault.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse, product
from random import Random

from ..model.constraints import TRUE
from ..model.deadline import Deadline
from ..model.grid import Cell
from ..model.model import Model
from .sat import QUICK_ENGINE, SatSession
from .valuation import Valuation

MOST_WINDOWS = 16
REACHES = (1, 2, 3, 4)  # from a window's middle to its sides
WIDENINGS = 2  # of a window in which its cut cannot be met
WINDOW_CONFLICTS = 200
# It earns more tries by each fault that it mends.
FIRST_TRIES, TRIES_A_CUT, MOST_TRIES = 20, 16, 400


class Joiner(SatSession):
    """A solver that is told only the cuts that are met, so it can mend one fault among many."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, QUICK_ENGINE)
        self._variables: dict[Cell, list[int]] = {}  # those of the answer
        for cell, literals in _answer_literals(model):
            self._variables.setdefault(cell, []).extend(filter(TRUE.__lt__, map(abs, literals)))
        self._place = {it: cell for cell, variables in self._variables.items() for it in variables}
        self._random = Random(0)

    def joined(self, rough: Valuation, deadline: Deadline) -> Valuation:
        """A solution with as few faults as it can reach; with luck, none."""
        cuts, tries, windows = self._cuts(rough), FIRST_TRIES, MOST_WINDOWS
        while cuts and tries:
            tries -= 1
            free, switches = self._open(self._random.sample(cuts, min(windows, len(cuts))))
            changed = self._changed(rough, free, switches, deadline)
            for switch in switches:
                self.add_clause([-switch])
            if changed is None:
                continue
            others = self._cuts(changed)
            if len(others) > len(cuts):
                windows = max(1, windows // 2)
            else:
                windows = min(MOST_WINDOWS, 2 * windows)
                tries = min(MOST_TRIES, tries + TRIES_A_CUT * (len(cuts) - len(others)))
                rough, cuts, others = changed, others, cuts
            for cut in filterfalse(rough.true.isdisjoint, others):
                self.add_clause(cut)
        return rough

    def _open(self, cuts: Sequence[list[int]]) -> tuple[set[int], list[int]]:
        """The variables of windows that lie apart, and for each a switch that demands its cut."""
        free, switches = set[int](), []
        for cut in cuts:
            if ways := [literal for literal in cut if abs(literal) in self._place]:
                window = self._window(self._random.choice(ways), self._random.choice(REACHES))
                if free.isdisjoint(window):
                    free.update(window)
                    switches.append(self.new())
                    self.add_clause([-switches[-1], *ways])
        return free, switches

    def _changed(
        self, rough: Valuation, free: set[int], switches: list[int], deadline: Deadline
    ) -> Valuation | None:
        """A solution under some of the switches, which differs only in and near the windows."""
        literals = rough.literals
        self.prefer([literals[variable - 1] for variable in free])
        chances = dict.fromkeys(switches, 1 + WIDENINGS)
        while wanted := [switch for switch in switches if chances[switch]]:
            deadline.check()
            kept = [literals[variable - 1] for variable in self._place if variable not in free]
            if verdict := self._run(kept + wanted, WINDOW_CONFLICTS):
                return self._solution()
            core = set(self.core() if verdict is False else ())
            for switch in core.intersection(wanted) or wanted:
                chances[switch] -= 1
            free = free.union(*(self._window(literal, 1) for literal in core.difference(wanted)))
        return None

    def _window(self, literal: int, reach: int) -> list[int]:
        rows, columns = (range(at - reach, at + reach + 1) for at in self._place[abs(literal)])
        cells = product(rows, columns)
        return [*chain.from_iterable(self._variables.get(cell, ()) for cell in cells)]


def _answer_literals(model: Model) -> Iterator[tuple[Cell, Iterable[int]]]:
    yield from ((cell, tokens.values()) for cell, tokens in model.cells.items())
    yield from ((pair[0], strands) for pair, strands in model.lines.items())
    yield from ((pair[0], (border,)) for pair, border in model.borders.items())

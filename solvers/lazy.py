"""Solve, cut off a solution that breaks a graph constraint, solve again."""

from abc import abstractmethod
from collections.abc import Sequence

from ..model.constraints import Connected, Graph, Sized
from ..model.deadline import Deadline
from ..model.model import Model
from .cuts import Cutter
from .engines import SLICE_CONFLICTS
from .interface import OverBudget, Session
from .loop_cuts import LoopCutter
from .sizes import SizeCutter

SLICE_WORK = 10**8  # conflicts times variables


class LazySession(Session):
    """A SAT solver that is told of loops and connected sets only as it breaks them."""

    _model: Model
    _cutters: list[Cutter | LoopCutter | SizeCutter]
    _top: int  # the number of variables
    _least_charge = 0  # in conflicts, for one round of cuts

    @abstractmethod
    def _run(self, assumed: list[int], conflicts: int) -> bool | None:
        """Search without the graphs. None means undecided."""

    @abstractmethod
    def _solution(self) -> set[int]: ...

    def _resisted(self, conflicts: int) -> None:
        """Called between slices, with what the question has cost so far."""

    def _cutter(self, graph: Graph) -> Cutter | LoopCutter | SizeCutter:
        if isinstance(graph, Sized):
            return SizeCutter(graph)
        if isinstance(graph, Connected):
            return Cutter(graph)
        return LoopCutter(graph) if self._model.plain else Cutter(graph.as_connected())

    def solve(
        self,
        assumptions: Sequence[int] = (),
        deadline: Deadline | None = None,
        conflicts: int | None = None,
    ) -> set[int] | None:
        deadline = deadline or self._model.deadline
        assumed = list(assumptions)
        # A conflict costs more in a large model, and the clock is seen only between slices.
        longest = max(50, min(SLICE_CONFLICTS, SLICE_WORK // self._top))
        spent = 0
        while conflicts is None or spent < conflicts:
            deadline.check()
            allowed = min(longest, conflicts - spent) if conflicts else longest
            verdict = self._run(assumed, allowed)
            if verdict is False:
                return None
            if verdict is None:
                spent += allowed
                self._resisted(spent)
                continue
            true = self._solution()
            cuts = [cut for cutter in self._cutters for cut in cutter.cuts(true)]
            if not cuts:
                return true
            for cut in cuts:
                self.add_clause(cut)
            spent += max(len(cuts), self._least_charge)
        raise OverBudget

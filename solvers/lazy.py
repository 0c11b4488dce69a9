"""Solve, cut off a solution that breaks a graph constraint, solve again."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Protocol

from ..model.bitboard import MOST_CELLS
from ..model.constraints import Graph, Loop, Sides, Sized
from ..model.deadline import Deadline
from ..model.model import Model
from .engines import SLICE_CONFLICTS
from .interface import OverBudget, Session
from .valuation import Valuation

SLICE_WORK = 10**8  # conflicts times variables


class Cutting(Protocol):
    def cuts(self, valuation: Valuation) -> list[list[int]]:
        """Clauses that hold in every solution of the model; none exactly when this is one."""


def cutter_for(graph: Graph, plain: bool) -> Cutting:
    """The quickest kind that serves a record. Only that one is imported."""
    if isinstance(graph, Sized):
        from .sizes import SizeCutter

        return SizeCutter(graph)
    if isinstance(graph, Loop):
        if plain and graph.grid and len(graph.grid.cells) <= MOST_CELLS:
            from .loop_cuts import LoopCutter

            return LoopCutter(graph, graph.grid)
        graph = graph.as_connected()
    if isinstance(sides := graph.links, Sides):
        if sides.dense:
            from .chain_cuts import ChainCutter

            return ChainCutter(graph, sides.grid)
        from .area_cuts import AreaCutter

        cells = sides.grid.cells
        if len(cells) <= MOST_CELLS and set(cells).issuperset(graph.nodes):
            return AreaCutter(graph, sides.grid)
    from .cuts import Cutter

    return Cutter(graph)


class LazySession(Session):
    """A SAT solver that is told of loops and connected sets only as it breaks them."""

    _model: Model
    _cutters: list[Cutting]
    _top: int  # the number of variables
    _least_charge = 0  # in conflicts, for one round of cuts

    @abstractmethod
    def _run(self, assumed: list[int], conflicts: int) -> bool | None:
        """Search without the graphs. None means undecided."""

    @abstractmethod
    def _solution(self) -> Valuation: ...

    def _resisted(self, conflicts: int) -> None:
        """Called between slices, with what the question has cost so far."""

    def _cutter(self, graph: Graph) -> Cutting:
        return cutter_for(graph, self._model.plain)

    def _cuts(self, valuation: Valuation) -> list[list[int]]:
        return [cut for cutter in self._cutters for cut in cutter.cuts(valuation)]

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
            valuation = self._solution()
            if not (cuts := self._cuts(valuation)):
                return valuation.true
            self.rough = valuation
            for cut in cuts:
                self.add_clause(cut)
            spent += max(len(cuts), self._least_charge)
        raise OverBudget

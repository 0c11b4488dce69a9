"""The incremental SAT back end."""

from collections.abc import Sequence

from ..model.constraints import Connected, Graph, Sized
from ..model.deadline import Deadline
from ..model.model import Model
from .cnf import Lowering
from .cuts import Cutter
from .engines import SLICE_CONFLICTS, Engine
from .loop_cuts import LoopCutter
from .session import OverBudget, Session
from .sizes import SizeCutter

QUICK_ENGINE = "minicard"  # loads fastest, and counts natively
STRONG_ENGINE = "cadical195"
QUICK_CONFLICTS = 4000  # how long one question may resist before the strong engine takes over
SLICE_WORK = 10**8  # conflicts times variables


class SatSession(Session):
    def __init__(self, model: Model, engine: str = "auto", connectivity: str = "auto") -> None:
        self._model = model
        self._lazy = connectivity != "tree"
        self._may_escalate = engine == "auto" and not model.search_heavy
        if engine == "auto":
            engine = STRONG_ENGINE if model.search_heavy else QUICK_ENGINE
        self._added: list[Sequence[int]] = []
        self._top = model.top
        self._load(engine)

    def _load(self, name: str) -> None:
        engine = Engine(name)
        lowering = Lowering(self._model, engine.solver.add_clause, engine.add_at_most)
        lowering.top = self._top
        self._cutters = list(map(self._cutter, lowering.write(self._model, self._lazy)))
        self._top = lowering.top + 1
        # A solver reports only as far as the highest variable that it has seen.
        engine.solver.add_clause([self._top])
        for clause in self._added:
            engine.solver.add_clause(clause)
        self.engine = engine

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
            verdict = self.engine.run(assumed, allowed)
            if verdict is False:
                return None
            if verdict is None:
                spent += allowed
                if self._may_escalate and spent >= QUICK_CONFLICTS:
                    self._escalate()
                continue
            true = set(self.engine.solver.get_model())
            cuts = [cut for cutter in self._cutters for cut in cutter.cuts(true)]
            if not cuts:
                return true
            for cut in cuts:
                self.add_clause(cut)
            spent += len(cuts)
        raise OverBudget

    def _escalate(self) -> None:
        quick = self.engine
        self._load(STRONG_ENGINE)
        self._may_escalate = False
        quick.close()

    def core(self) -> list[int]:
        return list(self.engine.solver.get_core() or ())

    def new(self) -> int:
        self._top += 1
        return self._top

    def add_clause(self, literals: Sequence[int]) -> None:
        if self._may_escalate:
            self._added.append(literals)
        self.engine.solver.add_clause(literals)

    def prefer(self, literals: Sequence[int]) -> None:
        self.engine.solver.set_phases(list(literals))

    def close(self) -> None:
        self.engine.close()

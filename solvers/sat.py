"""The incremental SAT back end."""

from collections.abc import Sequence
from typing import Literal

from ..model.model import Model
from .cnf import Lowering
from .engines import Engine
from .lazy import LazySession
from .valuation import Valuation

QUICK_ENGINE = "minicard"  # loads fastest, and counts natively
STRONG_ENGINE = "cadical195"
QUICK_CONFLICTS = 4000  # how long one question may resist before the strong engine takes over


class SatSession(LazySession):
    def __init__(self, model: Model, engine: str = "auto", connectivity: str = "auto") -> None:
        self._model = model
        self._lazy = connectivity != "tree"
        self._may_escalate = engine == "auto" and not model.search_heavy
        if engine == "auto":
            engine = STRONG_ENGINE if model.search_heavy else QUICK_ENGINE
        self._added: list[Sequence[int]] = []
        self._top = model.top
        self._overrun = 0  # conflicts in all the slices that decided nothing
        self._load(engine)

    def _load(self, name: str) -> None:
        engine = Engine(name)
        lowering = Lowering(self._model, engine.loader(), engine.count_loader())
        lowering.top = self._top
        self._cutters = list(map(self._cutter, lowering.write(self._model, self._lazy)))
        self._top = lowering.top + 1
        # A solver reports only as far as the highest variable that it has seen.
        engine.solver.add_clause([self._top])
        for clause in self._added:
            engine.solver.add_clause(clause)
        self.engine = engine

    def _run(self, assumed: list[int], conflicts: int) -> bool | None:
        verdict = self.engine.run(assumed, conflicts)
        self._overrun += conflicts * (verdict is None)
        return verdict

    def _solution(self) -> Valuation:
        return Valuation(self.engine.solver.get_model(), in_order=True)

    def _resisted(self, conflicts: int) -> None:
        # The strong engine is slow to load a large model, and slower at each round of cuts.
        is_worth_it = max(conflicts, self._overrun) >= self._model.top
        if self._may_escalate and conflicts >= QUICK_CONFLICTS and is_worth_it:
            self._escalate()

    def _escalate(self) -> None:
        quick = self.engine
        self._load(STRONG_ENGINE)
        self._may_escalate = False
        quick.close()

    def spent(self, what: Literal["conflicts", "propagations"]) -> int:
        """So far, by the present engine. Unlike time, it is alike on every machine."""
        return int(self.engine.solver.accum_stats()[what])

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

"""More ways to search, called in only once a question proves hard."""

import contextlib
import os
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..model.deadline import Deadline
from ..model.model import Model
from .engines import RESTLESS_ENGINE
from .sat import SatSession
from .scout import Scout
from .session import OverBudget, Session

if TYPE_CHECKING:
    from .race_partner import Partner

PATIENCE = 1.0  # seconds on one question before a second core is put to work
TURN_CONFLICTS = 10_000
SCOUT_CONFLICTS = 3000  # the scout's turn, while it has to share this core


def spare_core() -> bool:
    if os.environ.get("PUZZLESAT_CORES", "").strip() == "1" or getattr(sys, "frozen", False):
        return False
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0)) > 1
    return (os.cpu_count() or 1) > 1


class _Reported(Exception):
    """The partner has news, so the search here may stop."""

    def __init__(self, true: set[int] | None) -> None:
        self.true = true


class Race(Deadline):
    """Asks a session for solutions, with a scout and a second process to help.

    Only the session or the partner, each on the whole model, can say that there is none. The race
    is the session's deadline, which gives it a look round between two slices of search.
    """

    def __init__(self, model: Model, session: Session | None = None) -> None:
        super().__init__(model.deadline.remaining)
        self._model = model
        self._scout = Scout(model)
        # Where a scout finds the plentiful solutions, the session can be set up for refuting.
        engine = RESTLESS_ENGINE if self._scout.useful else "auto"
        self._session = session or SatSession(model, engine)
        self._clauses: list[Sequence[int]] = []
        self._partner: Partner | None = None
        self._may_start = True
        self._asked = time.monotonic()

    def solve(self) -> set[int] | None:
        self._asked = time.monotonic()
        while True:
            try:
                return self._search()
            except _Reported as report:
                # A solution that was found here too is ruled out by now.
                if report.true is None or not any(map(report.true.isdisjoint, self._clauses)):
                    return report.true

    def _search(self) -> set[int] | None:
        while self._scout.useful:
            with contextlib.suppress(OverBudget):
                return self._session.solve(deadline=self, conflicts=TURN_CONFLICTS)
            alone = not (self._partner and self._partner.alive)
            if alone and (true := self._scout.look(SCOUT_CONFLICTS, self)):
                return true
        return self._session.solve(deadline=self)

    def check(self) -> None:
        self._model.deadline.check()
        if self._partner:
            if self._partner.has_report:
                raise _Reported(self._partner.report())
        elif self._may_start and time.monotonic() - self._asked >= PATIENCE:
            self._may_start = False
            if spare_core():
                self._start_partner()

    def _start_partner(self) -> None:
        from pickle import PicklingError

        from .race_partner import Partner

        # Without a process, or with a genre's own unpicklable nodes, the search just goes on here.
        with contextlib.suppress(OSError, PicklingError, AttributeError, TypeError, RuntimeError):
            self._partner = Partner(self._model)
            for clause in self._clauses:
                self._partner.add_clause(clause)

    def add_clause(self, literals: Sequence[int]) -> None:
        self._clauses.append(literals)
        self._session.add_clause(literals)
        self._scout.add_clause(literals)
        if self._partner:
            self._partner.add_clause(literals)

    def close(self) -> None:
        if self._partner:
            self._partner.close()
        self._scout.close()
        self._session.close()

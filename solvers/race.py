"""More ways to search, called in only once a question proves hard."""

import contextlib
import os
import sys
import time
from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

from ..model.deadline import Deadline
from ..model.model import Model
from .near import Guide
from .sat import SatSession
from .session import OverBudget, Session

if TYPE_CHECKING:
    from .race_partner import Partner

PATIENCE = 1.0  # seconds on one question before a second core is put to work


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
    """Asks a session for solutions, with a guide and a second process to help.

    Only the session or the partner, each on the whole model, can say that there is none. The race
    is the session's deadline, which gives it a look round between two slices of search.
    """

    def __init__(
        self,
        model: Model,
        session: Session | None = None,
        guide: Guide | None = None,
        alone: bool = False,
    ) -> None:
        super().__init__(model.deadline.remaining)
        self._model = model
        self._guide = guide or Guide(model)
        self._opened = session
        self._clauses: list[Sequence[int]] = []
        self._partner: Partner | None = None
        self._may_start = not alone
        self._asked = time.monotonic()
        if not self._guide.leads:
            self.session()

    def session(self) -> Session:
        """It is loaded only when needed, since a guide that leads may settle everything."""
        if self._opened is None:
            # Where a scout finds the plentiful solutions, the session can be set up for refuting.
            if self._model.has_sketch:
                from .glucose import GlucoseSession

                self._opened = GlucoseSession(self._model)
            else:
                self._opened = SatSession(self._model)
            for clause in self._clauses:
                self._opened.add_clause(clause)
        return self._opened

    def solve(self, turns: int | None = None) -> set[int] | None:
        """Raises OverBudget once the session has had so many turns."""
        self._asked = time.monotonic()
        while True:
            try:
                true = self._search(turns)
            except _Reported as report:
                # A solution that was found here too is ruled out by now.
                if (true := report.true) and any(map(true.isdisjoint, self._clauses)):
                    continue
            if true:
                self._guide.follow(true)
            return true

    def _search(self, turns: int | None) -> set[int] | None:
        guide = self._guide
        for _ in count() if turns is None else range(turns):
            if guide.leads and (true := guide.look(self.session, self)):
                return true
            with contextlib.suppress(OverBudget):
                return self.session().solve(deadline=self, conflicts=guide.turn)
            guide.leads = True
        raise OverBudget

    def check(self) -> None:
        self._model.deadline.check()
        if self._partner:
            if self._partner.has_report:
                raise _Reported(self._partner.report())
        elif self._may_start and self._is_stuck():
            self._may_start = False
            if spare_core():
                self._start_partner()

    def _is_stuck(self) -> bool:
        return time.monotonic() - self._asked >= PATIENCE and not self._guide.is_hopeful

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
        if self._opened:
            self._opened.add_clause(literals)
        if self._partner:
            self._partner.add_clause(literals)

    def close(self) -> None:
        if self._partner:
            self._partner.close()
        self._guide.close()
        if self._opened:
            self._opened.close()

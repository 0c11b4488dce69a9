"""Glucose, which is twice as quick as CaDiCaL on a model that finds regions.

It notices a budget or an interrupt only when it restarts, which on some models is never. So it
searches on a thread, and a search that outlasts the time limit or Ctrl-C is left behind.
"""

from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from ..model.model import Model
from .engines import HAS_THREADS, RESTLESS_ENGINE
from .interrupts import ordinary_interrupts
from .sat import SatSession

WATCH_SECONDS = 0.05


class GlucoseSession(SatSession):
    def __init__(self, model: Model) -> None:
        super().__init__(model, "glucose41" if HAS_THREADS else RESTLESS_ENGINE)
        self._search: Thread | None = None  # one that has not been seen to end

    def _run(self, assumed: list[int], conflicts: int) -> bool | None:
        if not HAS_THREADS:
            return self.engine.run(assumed, conflicts)
        outcomes: SimpleQueue[bool | Exception | None] = SimpleQueue()

        def search() -> None:
            try:
                outcomes.put(self.engine.run(assumed, conflicts))
            except Exception as error:
                outcomes.put(error)

        self._search = Thread(target=search, daemon=True)
        self._search.start()
        while True:
            with suppress(Empty):
                outcome = outcomes.get(timeout=WATCH_SECONDS)
                break
            self._model.deadline.check()
        self._search = None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def implied(self, assumptions: Sequence[int]) -> list[int]:
        """What follows from these without search, by all that has been learnt. Nothing if they
        are seen to conflict."""
        with ordinary_interrupts():
            is_consistent, literals = self.engine.solver.propagate(list(assumptions))
        return list(literals) if is_consistent else []

    def close(self) -> None:
        if self._search is None:
            self.engine.close()
        else:  # PySAT frees the solver once that thread lets go of it
            self.engine.solver.interrupt()

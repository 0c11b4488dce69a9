"""Glucose, which is twice as quick as CaDiCaL on a model that finds regions.

It notices a budget or an interrupt only when it restarts, which on some models is never. So it
searches on a thread, and a search that outlasts the time limit or Ctrl-C is left behind.
"""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from threading import Thread

from ..model.model import Model
from .engines import HAS_THREADS, RESTLESS_ENGINE
from .interrupts import ordinary_interrupts
from .sat import SatSession

WATCH_SECONDS = 0.05


class GlucoseSession(SatSession):
    def __init__(self, model: Model) -> None:
        super().__init__(model, "glucose41" if HAS_THREADS else RESTLESS_ENGINE)
        self._search: Future[bool | None] | None = None

    def _run(self, assumed: list[int], conflicts: int) -> bool | None:
        if not HAS_THREADS:
            return self.engine.run(assumed, conflicts)
        search = self._search = Future()

        def work() -> None:
            try:
                search.set_result(self.engine.run(assumed, conflicts))
            except Exception as error:
                search.set_exception(error)

        Thread(target=work, daemon=True).start()
        while not wait([search], WATCH_SECONDS).done:
            self._model.deadline.check()
        return search.result()

    def implied(self, assumptions: Sequence[int]) -> list[int]:
        """What follows from these without search, by all that has been learnt. Nothing if they
        are seen to conflict."""
        with ordinary_interrupts():
            is_consistent, literals = self.engine.solver.propagate(list(assumptions))
        return list(literals) if is_consistent else []

    def close(self) -> None:
        if self._search is None or self._search.done():
            self.engine.close()
        else:
            self.engine.solver.interrupt()
            self._search.add_done_callback(lambda _: self.engine.close())

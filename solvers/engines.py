"""PySAT's solvers, run in short slices so that time limits and Ctrl-C are noticed."""

import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any, cast

import pysolvers
from pysat import solvers

_CLASSES = {
    "glucose41": solvers.Glucose4,  # only through GlucoseSession, which says why
    "maplechrono": solvers.MapleChrono,
    "cadical153": solvers.Cadical153,
    "cadical195": solvers.Cadical195,
    "cadical300": solvers.Cadical300,
    "minicard": solvers.Minicard,
    "minisat22": solvers.Minisat22,
}
# CaDiCaL set up for the parts of a race.
RESTLESS_ENGINE = "cadical195-restless"  # restarts often, which suits refuting them
RIVAL_ENGINE = "cadical195-rival"  # starts from the other end than the usual settings do
_SETTINGS = {
    RESTLESS_ENGINE: {"stabilize": 0, "elim": 0, "lucky": 0},
    RIVAL_ENGINE: {"stabilize": 0, "phase": 0, "lucky": 0},
}
_NATIVE_COUNTS = ("minicard",)
# Where PySAT keeps the C solver.
_HANDLES = {"minicard": "minicard", "cadical195": "cadical", "glucose41": "glucose"}

SLICE_CONFLICTS = 2000
HAS_THREADS = sys.platform != "emscripten"  # in a browser there are none, and no Ctrl-C either


class Engine:
    def __init__(self, name: str, **options: bool) -> None:
        self.name = name
        self.solver: Any = _CLASSES[name.partition("-")[0]](**options)
        if name in _SETTINGS:
            self.solver.configure(_SETTINGS[name])
        self._in_use = threading.Lock()
        self._closed = False

    def loader(self) -> Callable[[Sequence[int]], object]:
        """`add_clause` without PySAT's wrapper, a third of its cost. Not for use after `close`."""
        return self._unwrapped("add_cl", self.solver.add_clause)

    def count_loader(self) -> Callable[[Sequence[int], int], object] | None:
        """The same for `add_atmost`, if the solver counts natively."""
        is_native = self.name in _NATIVE_COUNTS
        return self._unwrapped("add_am", self.solver.add_atmost) if is_native else None

    def _unwrapped(self, suffix: str, method: Callable[..., object]) -> Callable[..., object]:
        family = self.name.partition("-")[0]
        function, handle = getattr(pysolvers, f"{family}_{suffix}", None), _HANDLES.get(family, "")
        if function is None or not hasattr(self.solver, handle):
            return method
        return partial(function, getattr(self.solver, handle))

    def run(self, assumptions: Sequence[int], conflicts: int = SLICE_CONFLICTS) -> bool | None:
        """Search for about this many conflicts. None means undecided."""
        self.solver.conf_budget(conflicts)
        if not self.name.startswith("cadical"):
            # Expecting an interrupt keeps PySAT's own signal handler out of the way.
            verdict: bool | None = self.solver.solve_limited(assumptions, expect_interrupt=True)
            return verdict
        if not HAS_THREADS:
            return cast(bool | None, self.solver.solve_limited(assumptions))

        # On the main thread PySAT takes over SIGINT, and a CaDiCaL that it cuts short aborts.
        outcomes: SimpleQueue[bool | Exception | None] = SimpleQueue()

        def search() -> None:
            with self._in_use:  # after Ctrl-C, `close` may come before this thread or during it
                try:
                    outcomes.put(None if self._closed else self.solver.solve_limited(assumptions))
                except Exception as error:
                    outcomes.put(error)

        threading.Thread(target=search).start()
        outcome = outcomes.get()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        with self._in_use:
            self._closed = True
            self.solver.delete()

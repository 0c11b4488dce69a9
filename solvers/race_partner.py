"""The second process of a race, and its two ends of the pipe.

It is a plain subprocess, so it also works where `multiprocessing` does not: in daemon workers and
in scripts without a main guard. It ends as soon as its input closes, so it outlives no parent.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import zlib
from collections.abc import Sequence
from queue import SimpleQueue
from typing import IO, Any

from ..model.model import Model
from .engines import RIVAL_ENGINE
from .sat import SatSession
from .session import OverBudget

TURN_CONFLICTS = 4000


class Partner:
    """Searches a model, and reports on the question that the clauses sent so far leave open."""

    def __init__(self, model: Model) -> None:
        self._orders: SimpleQueue[bytes | None] = SimpleQueue()
        self._reports: SimpleQueue[bytes | None] = SimpleQueue()
        self._orders.put(pickle.dumps(model.bare(model.rules)))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        self._threads = [
            threading.Thread(target=_send, args=(self._orders, self._process.stdin), daemon=True),
            threading.Thread(
                target=_receive, args=(self._process.stdout, self._reports), daemon=True
            ),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def has_report(self) -> bool:
        return not self._reports.empty()

    def report(self) -> set[int] | None:
        """The true literals of a solution, or None for a refutation."""
        packed = self._reports.get()
        if packed is None:
            return None
        return {var if held else -var for var, held in enumerate(zlib.decompress(packed), 1)}

    def add_clause(self, literals: Sequence[int]) -> None:
        self._orders.put(pickle.dumps(literals))

    def close(self) -> None:
        self._process.kill()
        self._orders.put(None)
        self._process.wait()
        for thread in self._threads:
            thread.join()


def _send(orders: SimpleQueue[bytes | None], pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while order := orders.get():
            pipe.write(order)
            pipe.flush()


def _receive(pipe: IO[bytes], messages: SimpleQueue[Any]) -> None:
    """Pass on whole messages only, so that a death is never mistaken for a report."""
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
        while True:
            messages.put(pickle.load(pipe))


def main() -> None:
    orders: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            _receive(sys.stdin.buffer, orders)
        finally:  # also if the model holds a class that only the parent can import
            os._exit(0)

    def tell(report: bytes | None) -> None:
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    threading.Thread(target=listen, daemon=True).start()
    model: Model = orders.get()
    session = SatSession(model, RIVAL_ENGINE)
    reported: set[int] | None = None
    while True:
        while reported or not orders.empty():  # after a solution, wait to have it ruled out
            clause = orders.get()
            session.add_clause(clause)
            if reported and reported.isdisjoint(clause):
                reported = None
        try:
            reported = session.solve(conflicts=TURN_CONFLICTS)
        except OverBudget:
            continue
        if reported is None:
            tell(None)
            os._exit(0)
        tell(zlib.compress(bytes(var in reported for var in range(1, model.top + 1))))

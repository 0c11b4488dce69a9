"""Keeping to a time limit on a vast grid.

There one step, in a solver or in Python, can take many seconds, and so can freeing the memory.
So the work is done in a copy of this process, which is killed when its time is up.
`multiprocessing` would take longer to import than many such puzzles take to solve.
"""

import math
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NoReturn, TypeVar, cast

from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle

Outcome = TypeVar("Outcome")
Tell = Callable[[Any], object]

VAST = 2400  # cells; with fewer, the work's own looks at the clock are close enough
GRACE = 0.3  # seconds past the limit, for work that has something to show if it may finish
POLL = 0.05
# Most puzzles of up to so many cells are solved in a glance, which takes no longer than a fork.
GLANCED, GLANCE = 10_000, 0.25
AMPLE = 8  # seconds, which no one step on such a grid takes


def glance(puzzle: Puzzle, deadline: Deadline) -> Deadline | None:
    """The limit for a first try in this process, where that is safe and may spare a fork."""
    is_safe = len(puzzle.grid.cells) <= GLANCED and deadline.remaining >= AMPLE
    return deadline.within(GLANCE) if is_safe and _needs_copy(puzzle, deadline) else None


def _needs_copy(puzzle: Puzzle, deadline: Deadline) -> bool:
    return len(puzzle.grid.cells) >= VAST and deadline.remaining < math.inf and hasattr(os, "fork")


def punctually(
    work: Callable[[Tell], Outcome],
    puzzle: Puzzle,
    deadline: Deadline,
    hear: Tell = lambda news: None,
    grace: float = 0.0,
) -> Outcome:
    """What `work` returns, unless it is cut short by OutOfTime. What it tells goes to `hear`."""
    if not _needs_copy(puzzle, deadline):
        return work(hear)
    import_module("..solvers.race", __package__)  # once here, and not again in every copy
    limit, parent = deadline.extended(grace), os.getpid()
    messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
    inlet, outlet = os.pipe()
    if not (copy := os.fork()):
        _perform(work, outlet, parent)
    try:
        os.close(outlet)
        Thread(target=_receive, args=(inlet, messages), daemon=True).start()
        while True:
            limit.check()
            try:
                kind, content = messages.get(timeout=POLL)
            except Empty:
                continue
            if kind == "outcome":
                return cast(Outcome, content)
            if kind == "error":
                raise content
            hear(content)
    finally:
        with suppress(ProcessLookupError, ChildProcessError):  # where SIGCHLD is ignored
            os.kill(copy, signal.SIGKILL)
            os.waitpid(copy, 0)


def _receive(inlet: int, messages: SimpleQueue[tuple[str, Any]]) -> None:
    import pickle

    with suppress(Exception), open(inlet, "rb") as pipe:
        while True:
            messages.put(pickle.load(pipe))
    messages.put(("error", PuzzleError("the solver stopped unexpectedly")))


def _perform(work: Callable[[Tell], object], outlet: int, parent: int) -> NoReturn:
    import pickle

    def send(kind: str, content: object) -> None:
        with open(outlet, "wb", closefd=False) as pipe:
            pickle.dump((kind, content), pipe)

    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too
        Thread(target=_die_with, args=(parent,), daemon=True).start()
        send("outcome", work(lambda news: send("news", news)))
    except Exception as error:
        import traceback

        error.add_note(traceback.format_exc())
        send("error", error)
    finally:
        os._exit(0)


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(POLL)
    os._exit(1)

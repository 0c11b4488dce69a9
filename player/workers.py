"""Solver work, in processes that can be killed: a SAT search cannot be stopped from a thread."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Sequence
from contextlib import aclosing, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from ..encoders.plugins import load_genre_file
from ..formats.native import write_toml
from ..formats.reading import parse
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers.search import EncodingError

Finding = TypeVar("Finding")
Job = Callable[[Puzzle, Deadline], Iterable[Finding]]

MOST_AT_ONCE = 4
GRACE = 3  # seconds past its deadline, after which a job is killed
POLL = 0.01
NICENESS = 5  # moves come before searches


class Workers:
    def __init__(self, seconds: float, genre_files: Sequence[str] = ()) -> None:
        self.seconds = seconds
        self._genre_files = tuple(genre_files)
        self._places = asyncio.Semaphore(MOST_AT_ONCE)
        if sys.platform == "win32":
            self._context = multiprocessing.get_context("spawn")
        else:
            from multiprocessing import forkserver

            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([f"{__package__}.preload"])
            forkserver.ensure_running()

    async def run(self, job: Job[Finding], puzzle: Puzzle) -> AsyncGenerator[Finding, None]:
        """What a job yields, as it comes. Closing this kills the job."""
        async with self._places:
            receiver, sender = self._context.Pipe(duplex=False)
            arguments = sender, job, write_toml(puzzle), self.seconds, self._genre_files
            process = self._context.Process(target=_work, args=arguments)
            with sender:
                process.start()
            deadline = Deadline(self.seconds + GRACE)
            try:
                while (finding := await _received(receiver, deadline)) is not None:
                    if isinstance(finding, Exception):
                        raise finding
                    yield finding
            finally:
                if sys.platform != "win32" and process.pid and process.is_alive():
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(process.pid, signal.SIGKILL)
                process.kill()
                receiver.close()


async def _received(receiver: Connection, deadline: Deadline) -> Any:
    try:
        while not receiver.poll():  # on Windows it is this that fails when the worker has died
            deadline.check()
            await asyncio.sleep(POLL)
        return receiver.recv()
    except (EOFError, OSError):
        raise PuzzleError("the solver stopped unexpectedly") from None


def _work(sender: Connection, job: Job[Any], text: str, seconds: float, files: list[str]) -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the console sends it to every process
    else:
        os.setsid()  # a group of its own, for whatever processes the solver starts
        os.nice(NICENESS)
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    with suppress(BrokenPipeError):
        try:
            for path in files:
                load_genre_file(path)
            for finding in job(parse(text), Deadline(seconds)):
                sender.send(finding)
            sender.send(None)
        except OutOfTime as error:
            sender.send(error)
        except (PuzzleError, EncodingError) as error:
            sender.send(PuzzleError(str(error)))


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


class Errand:
    """One job at a time: starting another cancels the one before."""

    def __init__(self, workers: Workers, changed: Callable[[], Awaitable[None]]) -> None:
        self._workers = workers
        self._changed = changed
        self._task: asyncio.Task[None] | None = None
        self.label = ""  # what it is doing; nothing when idle
        self.failure = ""

    def start(
        self, label: str, job: Job[Finding], puzzle: Puzzle, take: Callable[[Finding], None]
    ) -> None:
        self.cancel()
        self.label = label
        self._task = asyncio.create_task(self._run(job, puzzle, take))

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self.label, self.failure = None, "", ""

    async def _run(
        self, job: Job[Finding], puzzle: Puzzle, take: Callable[[Finding], None]
    ) -> None:
        try:
            async with aclosing(self._workers.run(job, puzzle)) as findings:
                async for finding in findings:
                    take(finding)
                    await self._changed()
        except OutOfTime:
            self.failure = (
                f"The time limit of {self._workers.seconds:g} seconds passed. "
                "Start the player with a longer --timeout to allow more."
            )
        except PuzzleError as error:
            self.failure = str(error)
        self.label = ""
        await self._changed()

"""Solver work, in processes that can be killed: a SAT search cannot be stopped from a thread."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

from ..encoders.plugins import load_genre_file
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from .parcels import STOPPED_UNEXPECTEDLY, Finding, Job, opened, pack, perform

MOST_AT_ONCE = 4
GRACE = 3  # seconds past its deadline, after which a job is killed
POLL = 0.01
NICENESS = 5  # moves come before searches


class Processes:
    def __init__(self, seconds: float, genre_files: Sequence[str] = ()) -> None:
        self._seconds = seconds
        self.out_of_time = (
            f"The time limit of {seconds:g} seconds passed. "
            "Start the player with a longer --timeout to allow more."
        )
        self._genre_files = tuple(genre_files)
        self._places = asyncio.Semaphore(MOST_AT_ONCE)
        if sys.platform == "win32":
            self._context = multiprocessing.get_context("spawn")
        else:
            from multiprocessing import forkserver

            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([__name__, f"{__package__}.preload"])
            forkserver.ensure_running()

    async def run(self, job: Job[Finding]) -> AsyncGenerator[Finding, None]:
        async with self._places:
            receiver, sender = self._context.Pipe(duplex=False)
            arguments = sender, pack(job), self._seconds, self._genre_files
            process = self._context.Process(target=_work, args=arguments)
            with sender:
                process.start()
            deadline = Deadline(self._seconds + GRACE)
            try:
                while (finding := opened(await _received(receiver, deadline))) is not None:
                    yield finding
            finally:
                if sys.platform != "win32" and process.pid and process.is_alive():
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(process.pid, signal.SIGKILL)
                process.kill()
                receiver.close()


async def _received(receiver: Connection, deadline: Deadline) -> bytes:
    try:
        while not receiver.poll():  # on Windows it is this that fails when the worker has died
            deadline.check()
            await asyncio.sleep(POLL)
        return receiver.recv_bytes()
    except (EOFError, OSError):
        raise PuzzleError(STOPPED_UNEXPECTEDLY) from None


def _work(sender: Connection, parcel: bytes, seconds: float, files: list[str]) -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the console sends it to every process
    else:
        os.setsid()  # a group of its own, for whatever processes the solver starts
        os.nice(NICENESS)
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    for path in files:
        load_genre_file(path)
    with suppress(BrokenPipeError):
        perform(parcel, seconds, sender.send_bytes)


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)

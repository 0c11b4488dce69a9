"""Running jobs on Dask distributed. Each Dask thread supervises a worker process of its own."""

import logging
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

import distributed
from distributed.comm.addressing import resolve_address

from .. import __version__
from ..model.errors import PuzzleError
from .job import Job, Record, Setup, failure
from .judging import judge
from .machine import Machine, this_machine
from .pool import Crew, Pool

CONNECT_SECONDS = 10
JOBS_PER_THREAD = 8

_crews: dict[str, Crew] = {}  # on a Dask worker: one for each run that it takes part in


def _run_remotely(run_id: str, version: str, setup: Setup, job: Job) -> Record:
    if version != __version__:
        raise PuzzleError(f"a Dask worker has puzzlesat {__version__}, but this is {version}")
    return _crews.setdefault(run_id, Crew(setup)).run(job)


def _dismiss(run_id: str) -> None:
    if crew := _crews.pop(run_id, None):
        crew.stop()


class ClusterPool(Pool):
    def __init__(self, setup: Setup, address: str, notify: Callable[[str], None]) -> None:
        self._setup = setup
        self._address = address
        self._run_id = uuid.uuid4().hex
        connect: Callable[..., Any] = distributed.Client  # its methods have no annotations
        try:
            # A client that fails on a malformed address hangs when it is cleaned up.
            resolve_address(address)
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise PuzzleError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        # Dask logs tracebacks for losses that it recovers from, or that `collect` reports in words.
        logging.disable(logging.ERROR)
        try:
            if not self._client.nthreads():
                notify(f"waiting for a Dask worker to join {address}")
                self._client.wait_for_workers(1)
            self._machines = list(self._ask_workers(this_machine).values())
            # With room for workers that join later.
            self.window = JOBS_PER_THREAD * max(16, sum(self._client.nthreads().values()))
        except BaseException:
            self._client.close()
            raise
        self._executor = self._client.get_executor(pure=False)

    def _ask_workers(self, function: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        replies: dict[str, Any] = self._client.run(function, *arguments, on_error="return")
        for address, reply in replies.items():
            if isinstance(reply, ImportError):
                raise PuzzleError(f"the Dask worker at {address} lacks puzzlesat: {reply}")
        return {key: reply for key, reply in replies.items() if not isinstance(reply, Exception)}

    def submit(self, job: Job) -> Future[Record]:
        if self._client.status != "running":
            raise self._lost()
        future: Future[Record] = self._executor.submit(
            _run_remotely, self._run_id, __version__, self._setup, job
        )
        return future

    def collect(self, job: Job, finished: Future[Record]) -> Record:
        try:
            return finished.result()
        except distributed.KilledWorker:  # Dask has already tried the job on other workers
            return job.record(judge(failure("crash", "every Dask worker that ran it died"), {}))
        except (CancelledError, OSError):
            raise self._lost() from None

    def _lost(self) -> PuzzleError:
        return PuzzleError(f"lost the Dask scheduler at {self._address}")

    def machines(self) -> list[Machine]:
        return self._machines

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        if self._client.status == "running":
            with suppress(OSError):
                self._ask_workers(_dismiss, self._run_id)
        self._client.close()

"""Keeping one worker process alive and within its limits."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import psutil

from ..model.errors import PuzzleError
from ..solvers.search import Seconds
from .job import Job, Record, Setup, failure
from .judging import judge

GRACE_SECONDS = 2.0  # how long a worker may overrun the time limit before it is killed
WATCH_SECONDS = 0.02
HELPER_TICKS = 25  # looking for a worker's own children scans the whole machine, so it is rare
IDLE_SECONDS = 60.0  # or a killed client would leave its workers on a cluster for ever
START_ATTEMPTS = 3
MEGABYTE = 1 << 20


class _Lost(Exception):
    """The worker process has ended."""


class _Process:
    """A worker process, with a thread that kills it when a job passes a limit."""

    def __init__(self) -> None:
        # `subprocess`, because Dask's workers may not have `multiprocessing` children. In its own
        # session the worker misses the terminal's Ctrl-C, and can be killed with its helpers.
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same on Windows
        )
        self._gauge = psutil.Process(self._popen.pid)
        self.jobs_done = 0
        self.breach: str | None = None  # "time", "memory" or "idle", once killed for it
        self._job: Job | None = None
        self._since = math.inf  # when the job, or the wait for one, began
        self._lock = threading.Lock()
        self._killed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._killed.is_set() and self._popen.poll() is None

    def send(self, message: object) -> None:
        assert self._popen.stdin
        try:
            self._popen.stdin.write(pickle.dumps(message))
            self._popen.stdin.flush()
        except OSError:
            raise _Lost from None

    def receive(self) -> Any:
        assert self._popen.stdout
        try:
            return pickle.load(self._popen.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise _Lost from None

    def run(self, job: Job, found: Record) -> None:
        """Fill `found` with what the worker reports, until it has an outcome."""
        self._switch_to(job)
        try:
            self.send(job)
            while "outcome" not in found:
                found |= self.receive()
            # The watching thread may have missed the job's end. The quickest are not worth a look.
            look = not self.jobs_done or time.monotonic() - self._since > WATCH_SECONDS / 2
            if look and self._megabytes(with_helpers=False) > job.limits.megabytes:
                self.breach = "memory"
                raise _Lost
        finally:
            self._switch_to(None)
        self.jobs_done += 1

    def _switch_to(self, job: Job | None) -> None:
        with self._lock:
            self._job, self._since = job, time.monotonic()

    def _watch(self) -> None:
        while not self._killed.wait(WATCH_SECONDS):
            with self._lock:
                self.breach = self.breach or self._limit_passed()
                # A dead worker's helpers would hold its pipe open.
                if self.breach or self._popen.poll() is not None:
                    self.kill()
        self._popen.wait()

    def _limit_passed(self) -> str | None:
        elapsed = time.monotonic() - self._since
        if self._job is None:
            return "idle" if elapsed > IDLE_SECONDS else None
        if elapsed > self._job.limits.seconds + GRACE_SECONDS:
            return "time"
        with_helpers = elapsed // WATCH_SECONDS % HELPER_TICKS == HELPER_TICKS - 1
        return "memory" if self._megabytes(with_helpers) > self._job.limits.megabytes else None

    def _megabytes(self, with_helpers: bool) -> float:
        resident = 0
        with suppress(psutil.Error):
            helpers = self._gauge.children(recursive=True) if with_helpers else []
            for process in self._gauge, *helpers:
                resident += process.memory_info().rss
        return resident / MEGABYTE

    def kill(self) -> None:
        if self._killed.is_set():
            return
        self._killed.set()
        with suppress(OSError):
            if os.name == "posix":
                os.killpg(self._popen.pid, signal.SIGKILL)
            else:
                self._popen.kill()

    def bury(self) -> str:
        """End the process, free its pipes, and say how it ended."""
        self.kill()
        code = self._popen.wait()
        for pipe in self._popen.stdin, self._popen.stdout:
            with suppress(OSError):
                assert pipe
                pipe.close()
        return f"signal {-code}" if code < 0 else f"exit status {code}"


class Supervisor:
    """Runs jobs one at a time in a long-lived worker, and replaces the worker when it dies."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._process: _Process | None = None
        self._stopped = False
        self._lock = threading.Lock()

    def run(self, job: Job) -> Record:
        process = self._ready_process()
        found: Record = {}
        started = time.perf_counter()
        try:
            process.run(job, found)
            return job.record(found)
        except _Lost:
            ending = process.bury()
        # Earlier puzzles may hold some of the memory: only a fresh worker can tell.
        if process.breach == "idle" or (process.breach == "memory" and process.jobs_done):
            return self.run(job)
        known = {key: found[key] for key in ("genre", "size", "warnings") if key in found}
        lost = _without_verdict(job, process.breach, ending, time.perf_counter() - started)
        return job.record(judge(known | lost, job.entry.expected or {}))

    def _ready_process(self) -> _Process:
        if self._process:
            if self._process.alive:
                return self._process
            self._process.bury()
        for _ in range(START_ATTEMPTS):
            with self._lock:
                if self._stopped:
                    raise PuzzleError("the run was stopped")
                process = self._process = _Process()
            try:
                process.send(self._setup)
                if (complaint := process.receive()) is None:
                    return process
                process.bury()
                break
            except _Lost:
                complaint = process.bury()
        raise PuzzleError(f"a worker process could not start: {complaint}")

    def stop(self) -> None:
        """Kill the worker, whatever it is doing. Any thread may call this."""
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        """Free the worker's pipes, once no job is running."""
        self.stop()
        if self._process:
            self._process.bury()


def _without_verdict(job: Job, breach: str | None, ending: str, seconds: float) -> Record:
    if breach == "memory":
        return failure("memory", f"it needed more than the limit of {job.limits.megabytes} MB")
    if breach == "time":
        return {
            "status": "unknown",
            "solutions": [],
            "backend": job.config.resolved().backend,
            "seconds": Seconds(total=round(seconds, 6))._asdict(),
            "cause": "time",
        }
    return failure("crash", f"its worker process died ({ending})")

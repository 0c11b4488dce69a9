"""A worker process: it reads pickled jobs from standard input and answers each with a result."""

import gc
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.limits import YOUNG_OBJECTS
from ..model.puzzle import Puzzle
from ..solvers import search
from .job import Job, Record, Setup, failure
from .judging import check_expectations, judge


def run_job(job: Job, announce: Callable[[Record], None]) -> Record:
    """The job function of every run, local or not.

    `announce` gets what is known so far, for the record in case this process does not survive.
    """
    deadline = Deadline(job.limits.seconds)
    expected = job.entry.expected or {}
    try:
        check_expectations(expected)
    except PuzzleError as error:
        return judge(failure("input", f"{job.entry.place}: {error}"), {})
    known: Record = {}
    try:
        puzzle, reading_time = _read(job)
        known = {"genre": puzzle.genre, "size": [puzzle.grid.height, puzzle.grid.width]}
        if puzzle.warnings:
            known["warnings"] = list(puzzle.warnings)
        announce(known)
        started = time.perf_counter() - reading_time
        found = known | search.solve(puzzle, job.config, deadline, started).to_json()
        if expected.get("count") is not None:
            found |= _count(job, puzzle, found, deadline)
        return judge(found, expected, puzzle)
    except PuzzleError as error:
        found = failure("input", str(error))
    except MemoryError:
        found = failure("memory", "the machine ran out of memory")
    except Exception as error:  # a fault in one genre or solver must not end the run
        found = failure("crash", f"{type(error).__name__}: {error}")
    return judge(known | found, expected)


def _read(job: Job) -> tuple[Puzzle, float]:
    """The puzzle and the time to read it. A genre's first puzzle is not charged for imports."""
    modules, started = len(sys.modules), time.perf_counter()
    puzzle = job.entry.load(job.reading)
    return (puzzle, time.perf_counter() - started) if len(sys.modules) == modules else _read(job)


def _count(job: Job, puzzle: Puzzle, found: Record, deadline: Deadline) -> Record:
    if found["status"] != "multiple":
        return {"count": len(found["solutions"]), "exact": found["status"] != "unknown"}
    # One more than expected already refutes the expectation.
    limit = max(2, (job.entry.expected or {})["count"] + 1)
    tally = search.count(puzzle, limit, job.config, deadline)
    return {"count": max(2, tally.solutions), "exact": tally.exact}


def _prepare(setup: Setup) -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    if setup.one_core:
        os.environ["PUZZLESAT_CORES"] = "1"
    for backend in setup.backends:  # so that no puzzle is charged for the import
        import_module(f"..solvers.{backend}", __package__)
    for path, content in setup.genre_files:
        _load_genres(Path(path), content)


def _load_genres(path: Path, content: bytes) -> None:
    from ..encoders.plugins import load_genre_file

    if path.is_file() and path.read_bytes() == content:
        load_genre_file(path)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        copy.write_bytes(content)
        load_genre_file(copy)


def _die_with(parent: int) -> None:
    """A parent that was killed cannot stop its workers, so they look out for that themselves."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


def main(parent: int) -> None:
    if os.name == "posix":
        threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    # Keep the pipes away from whatever a genre or a solver prints.
    with os.fdopen(os.dup(0), "rb") as inbox, os.fdopen(os.dup(1), "wb") as outbox:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

        def send(message: Any) -> None:
            outbox.write(pickle.dumps(message))
            outbox.flush()

        try:
            _prepare(pickle.load(inbox))
            send(None)
            while True:
                send(run_job(pickle.load(inbox), send))
        except PuzzleError as error:
            send(str(error))
        except (EOFError, BrokenPipeError):
            os._exit(0)  # closing the broken pipe would only raise again


if __name__ == "__main__":
    main(int(sys.argv[1]))

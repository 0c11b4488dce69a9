"""Runs in the peer's environment: a line of JSON in for each puzzle, and a line out."""

import json
import os
import signal
import sys
import time
from typing import Any

import puzzlekit
from puzzlekit.solvers import get_solver_class


def answer(request: dict[str, Any]) -> dict[str, Any]:
    get_solver_class(request["kind"])  # its import is not timed
    options = {"time_limit_sec": request["timeout"], "num_workers": request["workers"]}
    # Its own limit leaves out building the model, so the alarm's default action backs it up.
    signal.setitimer(signal.ITIMER_REAL, request["timeout"] + 1)
    started = time.perf_counter()
    try:
        found = puzzlekit.solve(request["data"], request["kind"], options).solution_data
    except Exception as error:
        return {"status": f"{type(error).__name__}: {error}"}
    finally:
        seconds = time.perf_counter() - started
        signal.setitimer(signal.ITIMER_REAL, 0)
    return {"status": found["status"], "grid": found["solution_grid"].matrix, "seconds": seconds}


if __name__ == "__main__":
    with os.fdopen(os.dup(1), "w") as replies:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # some of its solvers print
        for line in sys.stdin:
            print(json.dumps(answer(json.loads(line))), file=replies, flush=True)

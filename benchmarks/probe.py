"""Runs in a fresh process and reports its memory, as JSON on the last line of standard output.

`probe encode FILE` only encodes a puzzle. Other arguments are a puzzlesat command.
"""

import gc
import json
import re
import resource
import sys
import time
from pathlib import Path

from .. import load
from ..cli import main
from ..solvers import sat  # noqa: F401  (the import is not part of the encoding)
from ..solvers.session import open_session

ENCODINGS = 5


def peak_megabytes() -> float:
    # On Linux, `ru_maxrss` starts from the parent's peak. On macOS it is in bytes.
    if sys.platform == "linux":
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20)


def encode(path: str) -> dict[str, float]:
    """The best CPU time to build the model and load the solver, and the memory that it adds."""
    puzzle = load(path)
    before = peak_megabytes()
    times, added = [], []
    for _ in range(ENCODINGS):
        gc.collect()
        started = time.process_time()
        with open_session(puzzle.model(plain=True)):
            times.append(time.process_time() - started)
        added.append(peak_megabytes() - before)
    return {"seconds": min(times), "megabytes": added[0]}


if __name__ == "__main__":
    if sys.argv[1] == "encode":
        print(json.dumps(encode(sys.argv[2])))
    else:
        status = None
        try:
            main(sys.argv[1:])
        except SystemExit as stop:
            status = stop.code
        print(json.dumps({"status": status, "megabytes": peak_megabytes()}))

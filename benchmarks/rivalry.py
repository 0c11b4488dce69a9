"""The sections that measure puzzlesat beside the peer."""

import json
import math
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from subprocess import CompletedProcess, run
from typing import NamedTuple

from ..batch.summary import duration
from ..formats.native import write_toml
from . import PLAN
from .corpus import Case
from .dialects import DIALECTS
from .peer import FAULTS, WORKER_COUNTS, Peer, judged, peer_command, peer_versions, request
from .trial import AUTO, Timing, Trial, ratio, row, table, total, unfinished

COLD_RUNS = 5


class Heat(NamedTuple):
    """Both sides on one puzzle."""

    ours: Timing
    theirs: Sequence[Timing]  # one for each of WORKER_COUNTS


def side_by_side(trial: Trial) -> None:
    table(
        f"Beside {peer_versions()}",
        "Our time covers reading, encoding, solving, proving and checking. The peer gets the "
        "puzzle already parsed, and finds one solution. Imports count for neither. The ratio takes "
        "the peer's better total. Whoever does not finish is charged the time limit; a puzzle that "
        "the peer refuses or gets wrong counts for neither.",
        (
            *("set", "puzzles", "puzzlesat", "peer, 1 worker", "peer, 8 workers", "ratio"),
            *("unfinished: ours, peer's", "ratio where both finished", "peer refused, wrong"),
        ),
    )
    with trial.solver() as ours, closing(Peer(trial.timeout)) as peer:
        for name, cases in trial.sets.items():
            if cases[0].puzzle.genre in DIALECTS:
                first = _smallest(cases)
                _heat(first, ours(first, AUTO), peer)  # warms both sides up
                # Each side takes the set in one go, as it would a user's batch.
                own = [ours(case, AUTO) for case in trial.taken(cases)]
                pairs = zip(trial.taken(cases), own, strict=False)
                row(name, *standings([_heat(case, timing, peer) for case, timing in pairs]))


def _smallest(cases: Sequence[Case]) -> Case:
    return min(cases, key=lambda case: len(case.puzzle.grid.cells))


def _heat(case: Case, own: Timing, peer: Peer) -> Heat:
    solvable = own.status in ("unique", "multiple")
    if not DIALECTS[case.puzzle.genre].has_workers:
        return Heat(own, [peer.solve(case.puzzle, 1, solvable)] * len(WORKER_COUNTS))
    return Heat(own, [peer.solve(case.puzzle, workers, solvable) for workers in WORKER_COUNTS])


def standings(heats: Sequence[Heat]) -> list[object]:
    faults = [next((t.status for t in heat.theirs if t.status in FAULTS), None) for heat in heats]
    fair = [heat for heat, fault in zip(heats, faults, strict=True) if not fault]
    ours = [heat.ours for heat in fair]
    theirs = [[heat.theirs[index] for heat in fair] for index in range(len(WORKER_COUNTS))]
    better = min(theirs, key=total)
    both = [pair for pair in zip(ours, better, strict=True) if not unfinished(pair)]
    return [
        len(fair),
        *(duration(total(timings)) for timings in (ours, *theirs)),
        ratio(total(better), total(ours)),
        f"{unfinished(ours)}, {unfinished(better)}",
        ratio(total(other for _, other in both), total(own for own, _ in both)),
        ", ".join(str(faults.count(fault)) for fault in FAULTS),
    ]


def cold_start(trial: Trial) -> None:
    table(
        "Cold start",
        f"The whole process on a set's smallest puzzle: the median of {COLD_RUNS} runs. Ours is "
        "`puzzlesat solve FILE`, which also proves and draws.",
        ("puzzle", "size", "puzzlesat", "peer, at its better", "ratio"),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.toml")
        for name in filter(trial.sets.__contains__, PLAN["generated"]):
            case = _smallest(trial.sets[name])
            path.write_text(write_toml(case.puzzle), encoding="utf-8")
            # The sides take turns, so that a busy spell slows them alike.
            rounds = [_cold_round(trial, case, path) for _ in range(COLD_RUNS)]
            ours, *theirs = map(statistics.median, zip(*rounds, strict=True))
            size = f"{case.puzzle.grid.height}x{case.puzzle.grid.width}"
            peer = min(theirs)
            verdict = (duration(peer), ratio(peer, ours)) if peer < math.inf else ("failed", "-")
            row(case.name, size, duration(ours), *verdict)


def _cold_round(trial: Trial, case: Case, path: Path) -> list[float]:
    """Our time, then the peer's with each number of workers: infinite if it did not solve it."""
    seconds, ran = _timed([str(Path(sys.executable).with_name("puzzlesat")), "solve", str(path)])
    if ran.returncode:
        trial.fail(f"{case.name}: solve exited with {ran.returncode}")
    times = [seconds]
    for workers in WORKER_COUNTS:
        seconds, ran = _timed(peer_command(), request(case.puzzle, workers, trial.timeout))
        reply = json.loads(ran.stdout or '{"status": "Died"}')
        solved = judged(case.puzzle, reply, True, trial.timeout).status == "solved"
        times.append(seconds if solved else math.inf)
    return times


def _timed(command: Sequence[str], given: str = "") -> tuple[float, CompletedProcess[str]]:
    started = time.perf_counter()
    ran = run(command, input=given, capture_output=True, text=True)
    return time.perf_counter() - started, ran

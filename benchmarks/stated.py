"""Any collection against the times that its lines state for another solver, as `peer_seconds`."""

import json
import linecache
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from ..batch.summary import duration
from .corpus import Case
from .trial import AUTO, Timing, Trial, ratio, row, table, total, unfinished

EVERYDAY = 0.1  # seconds for the peer, below which a puzzle is an everyday one
BANDS = ("everyday", "hard", "beyond the peer")


class Stated(NamedTuple):
    case: Case
    seconds: float | None  # None where the peer gave up

    @property
    def band(self) -> str:
        return BANDS[2 if self.seconds is None else self.seconds >= EVERYDAY]


def stated(case: Case) -> Stated | None:
    """From the case's own line of its collection."""
    path, _, line = case.entry.place.rpartition(":")
    try:
        seconds = json.loads(linecache.getline(path, int(line)))["peer_seconds"]
    except (ValueError, KeyError, TypeError):
        return None
    return Stated(case, seconds) if isinstance(seconds, int | float | None) else None


def cells(ours: Sequence[Timing], theirs: Sequence[float | None]) -> list[object]:
    median = duration(statistics.median(timing.seconds for timing in ours))
    known = [seconds for seconds in theirs if seconds is not None]
    peer = [duration(sum(known)), ratio(total(ours), sum(known))] if known else ["-", "-"]
    return [len(ours), median, duration(total(ours)), *peer, unfinished(ours)]


def against_stated(trial: Trial) -> None:
    table(
        "Against stated times",
        "The peer's times are those in the collection, and were taken on another machine. "
        f"An everyday puzzle takes it under {EVERYDAY:g} s.",
        ("set", "puzzles", "median", "total", "peer's total", "ours to theirs", "unfinished"),
    )
    overall: dict[str, list[tuple[Timing, float | None]]] = {band: [] for band in BANDS}
    sets = {name: list(filter(None, map(stated, cases))) for name, cases in trial.sets.items()}
    with trial.solver() as solver:
        for name, cases in sets.items():
            for band, results in overall.items():
                taken = trial.taken(it for it in cases if it.band == band)
                if pairs := [(solver(it.case, AUTO), it.seconds) for it in taken]:
                    row(f"{name}, {band}", *cells(*zip(*pairs, strict=True)))
                    results += pairs
    for band, pairs in overall.items():
        if pairs and sum(map(bool, sets.values())) > 1:
            row(f"**all, {band}**", *cells(*zip(*pairs, strict=True)))

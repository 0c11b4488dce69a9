"""The figures of a run, by genre and configuration. It keeps 16 bytes of each result."""

import math
import statistics
from array import array
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .job import Record
from .judging import OUTCOMES, STATUSES, VERDICTS

PHASES = ("encode", "solve", "prove")
LABEL_COLUMNS = ("genre", "config")
COUNT_COLUMNS = ("runs", *STATUSES, "failed")
TIME_COLUMNS = ("median", "p95", "max", "total", *PHASES)
NO_GENRE = "(unread)"
MOST_PROBLEMS = 200


class Problem(NamedTuple):
    """A result that is not ok."""

    id: str
    config: str
    outcome: str
    text: str

    @classmethod
    def of(cls, record: Record) -> "Problem":
        reasons = [record["error"]] if "error" in record else []
        reasons += record.get("failures", ())
        text = "; ".join(reasons) or "the time limit was reached"
        return cls(str(record["id"]), record["config"], record["outcome"], text)


class Group:
    """The results of one genre under one configuration."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.phases = dict.fromkeys(PHASES, 0.0)
        self.decided = array("d")  # total seconds
        self.cells = array("q")  # the size of each of those
        self.undecided = array("d")

    def add(self, record: Record) -> None:
        self.counts.update(("runs", record["status"]))
        self.counts["failed"] += record["outcome"] == "failed"
        if not (seconds := record.get("seconds")):
            return
        for phase in PHASES:
            self.phases[phase] += seconds[phase]
        if record["status"] in VERDICTS:
            self.decided.append(seconds["total"])
            self.cells.append(math.prod(record["size"]))
        else:
            self.undecided.append(seconds["total"])

    def times(self) -> dict[str, float]:
        """A run that hit the time limit counts with the time that it took. An error has none."""
        if not (totals := sorted(self.decided + self.undecided)):
            return {}
        return {
            "median": statistics.median(totals),
            "p95": totals[math.ceil(0.95 * len(totals)) - 1],
            "max": totals[-1],
            "total": sum(totals),
            **self.phases,
        }


class Summary:
    def __init__(self) -> None:
        self.groups: dict[tuple[str, str], Group] = {}
        self.outcomes: Counter[str] = Counter()
        self.problems: list[Problem] = []  # the first of them
        # Results that are ok only because no verdict was expected of them.
        self.unexpected: Counter[str] = Counter()
        self.not_unique: list[tuple[str, str]] = []  # the first of their puzzles: id and status

    def add(self, record: Record) -> None:
        key = record["genre"] or NO_GENRE, record["config"]
        if key not in self.groups:
            self.groups[key] = Group()
        self.groups[key].add(record)
        self.outcomes[record["outcome"]] += 1
        if record["outcome"] != "ok" and len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem.of(record))
        flawed = record["status"] in ("multiple", "none") and record["outcome"] == "ok"
        if flawed and not record["bench"].get("expects"):
            self.unexpected[record["status"]] += 1
            puzzle = str(record["id"]), record["status"]
            if len(self.not_unique) < MOST_PROBLEMS and puzzle not in self.not_unique:
                self.not_unique.append(puzzle)

    @property
    def worst(self) -> str:
        return max(self.outcomes, key=OUTCOMES.index, default="ok")

    def rows(self) -> Iterator[dict[str, str]]:
        """The table's cells, by column name."""
        for key, group in sorted(self.groups.items()):
            times = group.times()
            yield {
                **dict(zip(LABEL_COLUMNS, key, strict=True)),
                **{column: str(group.counts[column]) for column in COUNT_COLUMNS},
                **{column: duration(times[column]) if times else "-" for column in TIME_COLUMNS},
            }

    def __str__(self) -> str:
        total = self.outcomes.total()
        parts = [f"{self.outcomes[name]} {name}" for name in OUTCOMES if self.outcomes[name]]
        counts = f"{total} result{'s' * (total != 1)}: {', '.join(parts)}".removesuffix(": ")
        if not self.unexpected:
            return counts
        which = ", ".join(f"{count} {status}" for status, count in sorted(self.unexpected.items()))
        return (
            f"{counts}, but {self.unexpected.total()} not unique ({which}); "
            "--expect unique would fail them"
        )


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:.0f} s"
    return f"{seconds * 1000:.1f} ms" if seconds < 0.09995 else f"{seconds * 1000:.0f} ms"

"""What the sections share: the puzzles, the limits, a worker for our side, and Markdown."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

from ..batch.job import Job, Limits, Record, Setup
from ..batch.summary import Problem
from ..batch.supervisor import Supervisor
from ..formats.draft import Reading
from ..model.errors import printable
from ..solvers.session import Config
from .corpus import Case
from .versions import Version

Work = TypeVar("Work")

AUTO = Config()


class Timing(NamedTuple):
    """Whoever does not finish is charged the time limit."""

    status: str
    seconds: float

    @property
    def finished(self) -> bool:
        return self.status not in ("unknown", "error")


Solver = Callable[[Case, Config], Timing]


@dataclass
class Trial:
    sets: dict[str, list[Case]]
    seed: int
    sample: int | None
    timeout: float
    budget: float | None
    against: str | None = None  # an earlier commit
    groups: Sequence[str] = ()  # of waits
    failures: int = 0

    def versions(self) -> list[Version]:
        return [Version.current(), *([Version.at(self.against)] if self.against else [])]

    def taken(self, cases: Iterable[Work]) -> Iterator[Work]:
        """As many as the sample size and the time budget allow."""
        started = time.monotonic()
        for case in islice(cases, self.sample):
            yield case
            if self.budget and time.monotonic() - started > self.budget:
                return

    @contextmanager
    def solver(self, *backends: str) -> Iterator[Solver]:
        """Times `seconds.total` in a worker of `puzzlesat bench`, whose limits then hold."""
        with closing(Supervisor(Setup(("sat", *backends), (), one_core=False))) as worker:

            def timed(case: Case, config: Config) -> Timing:
                job = Job(case.entry, Reading(), "", config, 1, Limits(self.timeout))
                return self._timing(worker.run(job))

            yield timed

    def _timing(self, record: Record) -> Timing:
        if record["outcome"] == "failed" or record["status"] == "error":
            self.fail(": ".join(Problem.of(record)))
            return Timing("error", self.timeout)
        if record["status"] == "unknown":
            return Timing("unknown", self.timeout)
        return Timing(record["status"], record["seconds"]["total"])

    def fail(self, message: str) -> None:
        self.failures += 1
        print(printable(message), file=sys.stderr)


def total(timings: Iterable[Timing]) -> float:
    return sum(timing.seconds for timing in timings)


def unfinished(timings: Iterable[Timing]) -> int:
    return sum(not timing.finished for timing in timings)


def ratio(more: float, less: float) -> str:
    return f"{more / less:.1f}x" if less > 0 else "-"


def table(title: str, note: str, columns: Sequence[str]) -> None:
    print(f"\n## {title}\n\n{note}\n")
    row(*columns)
    print("|---|" + "---:|" * (len(columns) - 1))


def row(*cells: object) -> None:
    print("| " + " | ".join(str(cell).replace("|", r"\|") for cell in cells) + " |", flush=True)

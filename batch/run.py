"""A whole run: the plan's jobs through a pool, and each result to everything that wants it."""

import os
import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import combinations
from typing import IO, NamedTuple, Protocol

from ..model.errors import PuzzleError, quoted
from .job import Job, Record, key_of
from .journal import Journal
from .judging import Referee
from .plan import Plan
from .pool import LocalPool, Pool
from .spreadsheet import Spreadsheet
from .summary import Summary


class Outputs(NamedTuple):
    results: str | None = None
    csv: str | None = None
    html: str | None = None
    resume: bool = False
    overwrite: bool = False

    @property
    def paths(self) -> list[str]:
        return [path for path in (self.results, self.csv, self.html) if path is not None]


class Listener(Protocol):
    def notify(self, message: str) -> None: ...

    def result(self, record: Record, earlier: bool) -> None: ...


def run_batch(
    plan: Plan,
    outputs: Outputs,
    summary: Summary,
    listener: Listener,
    workers: int = 1,
    scheduler: str | None = None,
) -> None:
    """Run the plan into `summary`, which holds what was finished even if this is interrupted."""
    _check(outputs, plan)
    referee = Referee(plan.runs_each)
    with ExitStack() as stack:
        pool = stack.enter_context(closing(_open_pool(plan, workers, scheduler, listener.notify)))
        journal = stack.enter_context(Journal(outputs.results)) if outputs.results else None
        jobs = plan.jobs(skip=outputs.paths)
        if journal and outputs.resume:
            spool = stack.enter_context(tempfile.TemporaryFile())
            jobs = _outstanding(jobs, journal, spool, plan, listener.notify)

        keepers: list[Callable[[Record], None]] = [summary.add]
        if outputs.csv:
            keepers.append(stack.enter_context(closing(Spreadsheet(outputs.csv))).write)

        def deliver(record: Record, earlier: bool = False) -> None:
            record = referee.review(record)
            if journal and not earlier:
                journal.write(record)
            for keep in keepers:
                keep(record)
            listener.result(record, earlier)

        if journal:
            for record in journal.earlier() if outputs.resume else ():
                deliver(record, earlier=True)
            journal.start()
        pool.run(jobs, deliver)
        if outputs.html:
            from .report import write_report

            write_report(outputs.html, plan, summary, pool.machines())


def _open_pool(
    plan: Plan, workers: int, scheduler: str | None, notify: Callable[[str], None]
) -> Pool:
    if scheduler is None:
        return LocalPool(plan.setup(one_core=workers > 1), workers)
    try:
        from .cluster import ClusterPool
    except ModuleNotFoundError:
        raise PuzzleError("--scheduler needs Dask: pip install 'puzzlesat[cluster]'") from None
    return ClusterPool(plan.setup(one_core=True), scheduler, notify)


def _check(outputs: Outputs, plan: Plan) -> None:
    """Refuse now whatever would destroy a file, or fail only when the work is done."""
    if "" in outputs.paths:
        raise PuzzleError("an output file's name is empty")
    for one, other in combinations(outputs.paths, 2):
        if _same_file(one, other):
            raise PuzzleError(f"{one}: it is named for two outputs")
    for path in outputs.paths:
        if any(_same_file(path, source) for source in (*plan.sources, *plan.genre_files)):
            raise PuzzleError(f"{path}: it is an input of this run, so it cannot be an output")
        if os.path.isdir(path):
            raise PuzzleError(f"{path}: cannot write it: it is a folder")
        if not os.path.exists(path) and not os.access(os.path.dirname(path) or ".", os.W_OK):
            raise PuzzleError(f"{path}: cannot write it: its folder is missing or read-only")
        taken = os.path.isfile(path) and os.path.getsize(path)
        if taken and not (outputs.resume or outputs.overwrite):
            advice = "--resume to finish that run, or " * (path == outputs.results)
            raise PuzzleError(f"{path} already exists: add {advice}--overwrite to replace it")


def _same_file(one: str, other: str) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.isfile(one) and os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def _outstanding(
    jobs: Iterator[Job],
    journal: Journal,
    spool: IO[bytes],
    plan: Plan,
    notify: Callable[[str], None],
) -> Iterator[Job]:
    """The jobs that the journal lacks. Refuses a journal with results from some other run.

    All input is read before anything is written, and may be a pipe, so the jobs wait on disk.
    """
    done: Counter[int] = Counter()  # hashes, which take a fifth of the memory of the keys
    other_limits = 0
    for record in journal.earlier():
        done[hash(key_of(record))] += 1
        other_limits += record["bench"].get("limits") != plan.limits.to_json()
    waiting = 0
    for job in jobs:
        if done[hash(job.key)]:
            done[hash(job.key)] -= 1
        else:
            pickle.dump(job, spool)
            waiting += 1
    if done.total():
        stray = next(record for record in journal.earlier() if done[hash(key_of(record))])
        raise PuzzleError(
            f"{journal.path}: cannot resume: {done.total()} of its results are not part of this "
            f"run, such as {quoted(stray['id'])} under {stray['config']}, repeat {stray['repeat']}."
            " Give the same puzzles, unchanged, and the same --expect, configurations and repeats"
        )
    if other_limits:
        notify(f"{other_limits} earlier results had other limits, and are kept as they are")
    spool.seek(0)
    return (pickle.load(spool) for _ in range(waiting))

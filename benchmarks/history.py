"""The sections that run whole commands, beside an earlier commit's if one is named."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..batch.summary import duration
from ..formats.native import write_toml
from .chores import GROUPS, Chore
from .trial import Timing, Trial, ratio, row, table, total, unfinished
from .versions import Run, Version

UNDECIDED = 3
SET_RUNS = 3


class Wait(NamedTuple):
    verdict: str
    detail: str
    wall: float
    cpu: float

    @classmethod
    def of(cls, run: Run, limit: float) -> "Wait":
        """Whoever does not finish, even just the conflict, is charged the limit."""
        record: dict[str, Any] = run.records[0] if run.records else {"status": "unknown"}
        detail = f"{run.megabytes:.0f} MB"
        if conflict := record.get("conflict"):
            detail += f", {len(conflict['clues'])} clues, {len(conflict['removals'])} ways out"
        is_late = run.status == UNDECIDED or run.wall > limit
        # A hint on a large grid does not wait for the puzzle's status.
        status = "done" if record.get("steps") else record.get("status", "done")
        verdict = "unknown" if is_late else status
        return cls(verdict, detail, limit if verdict in ("unknown", "error") else run.wall, run.cpu)


def waits(trial: Trial) -> None:
    versions = trial.versions()
    keeps = [version.offers("check", "--keep") for version in versions]
    parts = ("", ", wall", ", CPU")
    columns = [version.name + part for version in versions for part in parts]
    table(
        "Waits",
        "Whole processes, taking turns. Whoever does not finish is charged the time limit on the "
        "wall. CPU time includes child processes. A commit without `--keep` starts from cold.",
        ("work", *columns, *["ratio: wall, CPU"] * (len(versions) - 1)),
    )
    for group in trial.groups or GROUPS:
        rounds = []
        for chore in trial.taken(GROUPS[group](trial)):
            sides = [_wait(trial, chore, *side) for side in zip(versions, keeps, strict=True)]
            _agree(trial, chore.name, [side.verdict for side in sides])
            _wait_row(f"{group}: {chore.name}", sides)
            rounds.append(sides)
        if rounds:
            sums = [_summed(side) for side in zip(*rounds, strict=True)]
            _wait_row(f"**{group}**", sums)


def _wait(trial: Trial, chore: Chore, version: Version, keeps: bool) -> Wait:
    with tempfile.TemporaryDirectory() as folder:
        puzzle, answer = Path(folder, "puzzle.toml"), Path(folder, "answer.json")
        puzzle.write_text(write_toml(chore.puzzle), encoding="utf-8")
        arguments = [chore.command, puzzle, "--timeout", trial.timeout]
        if chore.kept and keeps:
            answer.write_text(json.dumps(chore.kept.to_json()))
            arguments += "--keep", answer
        return Wait.of(version.run(arguments, trial.timeout), trial.timeout)


def _summed(side: Sequence[Wait]) -> Wait:
    decided = sum(wait.verdict not in ("unknown", "error") for wait in side)
    wall, cpu = sum(wait.wall for wait in side), sum(wait.cpu for wait in side)
    return Wait("decided", f"{decided} of {len(side)}", wall, cpu)


def _wait_row(name: str, sides: Sequence[Wait]) -> None:
    now, *earlier = sides
    cells = [
        cell
        for verdict, detail, wall, cpu in sides
        for cell in (f"{verdict} ({detail})", duration(wall), duration(cpu))
    ]
    gains = [f"{ratio(then.wall, now.wall)}, {ratio(then.cpu, now.cpu)}" for then in earlier]
    row(name, *cells, *gains)


def _agree(trial: Trial, name: str, verdicts: Sequence[str]) -> None:
    if verdicts[0] == "error":
        trial.fail(f"{name}: it was refused")
    elif len({"unique", "multiple", "none"}.intersection(verdicts)) > 1:
        trial.fail(f"{name}: the commits disagree")


def sets(trial: Trial) -> None:
    versions = trial.versions()
    table(
        "Sets",
        f"`seconds.total` of `puzzlesat solve` on each set: each puzzle's best of {SET_RUNS} runs. "
        "Whoever does not finish a puzzle, or cannot read it, is charged the time limit.",
        ("set", "puzzles", *(it.name for it in versions), "unfinished", "ratio"),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "set.jsonl")
        for name, every in trial.sets.items():
            cases = every[: trial.sample]
            rows = ({"id": number, "puzzle": case.entry.text} for number, case in enumerate(cases))
            path.write_text("".join(json.dumps(it) + "\n" for it in rows))
            # The sides take turns, so that a busy spell slows them alike.
            runs = [
                [_timings(trial, version, path, len(cases)) for version in versions]
                for _ in range(SET_RUNS)
            ]
            sides = [list(map(_best, *side)) for side in zip(*runs, strict=True)]
            for case, *timings in zip(cases, *sides, strict=True):
                _agree(trial, case.name, [timing.status for timing in timings])
            totals = [duration(total(side)) for side in sides]
            stopped = ", ".join(str(unfinished(side)) for side in sides)
            row(name, len(cases), *totals, stopped, ratio(total(sides[-1]), total(sides[0])))


def _best(*timings: Timing) -> Timing:
    return min(timings, key=lambda timing: timing.seconds)


def _timings(trial: Trial, version: Version, path: Path, count: int) -> list[Timing]:
    timings = [Timing("unknown", trial.timeout)] * count
    run = version.run(["solve", path, "--timeout", trial.timeout], trial.timeout * count)
    for record in run.records:
        timing = Timing(record["status"], trial.timeout)
        seconds = record["seconds"]["total"] if timing.finished else trial.timeout
        timings[record["id"]] = timing._replace(seconds=seconds)
    return timings

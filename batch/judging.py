"""Comparing results with what was expected, and with each other."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..model.answer import Answer
from ..model.errors import PuzzleError, unknown
from ..model.puzzle import Puzzle
from .job import Record, RunKey, key_of

VERDICTS = ("unique", "multiple", "none")
STATUSES = (*VERDICTS, "unknown", "error")

# Mildest first, which is also the order of their exit statuses.
OUTCOMES = ("ok", "failed", "unreadable", "undecided")


def check_expectations(expected: Mapping[str, Any]) -> None:
    """Refuse an expectation that no result could be compared with."""
    status, solution, count = map(expected.get, ("status", "solution", "count"))
    if status is not None and status not in STATUSES:
        raise unknown("expected status", status, STATUSES)
    if count is not None and (type(count) is not int or count < 0):
        raise PuzzleError('the expected "count" must be a whole number, zero or more')
    if solution is not None:
        try:
            Answer.from_json(solution)
        except PuzzleError as error:
            raise PuzzleError(f'the expected "solution": {error}') from None


def judge(found: Record, expected: Mapping[str, Any], puzzle: Puzzle | None = None) -> Record:
    """`found` with its `outcome`, and the `failures` that led to it."""
    if found.get("cause") == "input":
        return found | {"outcome": "ok" if expected.get("status") == "error" else "unreadable"}
    if found.get("cause") == "crash":
        return found | {"outcome": "failed"}
    if failures := list(_missed(found, expected, puzzle)):
        return found | {"outcome": "failed", "failures": failures}
    decided = found["status"] in VERDICTS and found.get("exact", True)
    met = decided or found["status"] == expected.get("status") == "unknown"
    return found | {"outcome": "ok" if met else "undecided"}


def _missed(found: Record, expected: Mapping[str, Any], puzzle: Puzzle | None) -> Iterator[str]:
    status = found["status"]
    wanted, solution, count = map(expected.get, ("status", "solution", "count"))
    if wanted == "error" and found.get("genre"):
        yield "expected the input to be refused, but it was read"
    elif status in VERDICTS and wanted not in (None, status):
        yield f"expected {wanted}, got {status}"
    elif wanted == "none" and found.get("solutions"):
        yield "expected none, but found a solution"
    if "count" in found:
        counted, exact = found["count"], found["exact"]
        if counted > count or (exact and counted < count):
            yield f"expected a count of {count}, got {'' if exact else 'at least '}{counted}"
    if solution is not None and puzzle and status in VERDICTS:
        yield from _wrong_solution(found, Answer.from_json(solution), puzzle)


def _wrong_solution(found: Record, wanted: Answer, puzzle: Puzzle) -> Iterator[str]:
    """Where there are several solutions, the expected one need only be one of them."""
    if wanted.to_json() in found["solutions"]:
        return
    try:
        broken = puzzle.violations(wanted)
    except PuzzleError as error:
        yield f"the expected solution does not fit: {error}"
        return
    if broken:
        yield f"the expected solution breaks a rule: {broken[0].text}"
    elif found["status"] != "multiple":
        respelled = puzzle.answer(puzzle.marks(wanted))  # its regions may have other labels
        if respelled.to_json() not in found["solutions"]:
            yield f"got {found['status']}, but missed the expected solution, which is valid"


@dataclass
class _Findings:
    """What the runs of one puzzle have claimed so far."""

    runs: Counter[RunKey] = field(default_factory=Counter)
    claims: dict[str, tuple[str, str]] = field(default_factory=dict)  # topic: claim, by whom
    solutions: dict[str, str] = field(default_factory=dict)  # solution: by whom


class Referee:
    """Finds disagreements between the runs of a puzzle, remembering only unfinished puzzles."""

    def __init__(self, runs_each: int) -> None:
        self._runs_each = runs_each
        self._open: dict[str, _Findings] = {}

    def review(self, record: Record) -> Record:
        """The record, marked as failed if it contradicts an earlier run of its puzzle."""
        if self._runs_each == 1:
            return record
        key = key_of(record)
        findings = self._open.setdefault(key[0], _Findings())
        findings.runs[key] += 1
        # A puzzle given twice has one fingerprint, so wait until every run has come equally often.
        if len(findings.runs) == self._runs_each and len(set(findings.runs.values())) == 1:
            del self._open[key[0]]
        if not (clash := _disagreement(record, findings)):
            return record
        failures = dict.fromkeys([*record.get("failures", ()), f"disagreement: {clash}"])
        return record | {"outcome": "failed", "failures": list(failures)}


def _disagreement(record: Record, findings: _Findings) -> str | None:
    who = record["config"]
    known_before = len(findings.solutions)
    for solution in record.get("solutions", ()):
        findings.solutions.setdefault(json.dumps(solution), who)
    claims = {}
    if record["status"] in VERDICTS:
        claims["status"] = record["status"]
    if record.get("exact"):
        claims["count"] = f"a count of {record['count']}"
    for topic, claim in claims.items():
        earlier, other = findings.claims.setdefault(topic, (claim, who))
        if claim != earlier:
            return f"{who} says {claim}, but {other} says {earlier}"
    # Even a run that ran out of time refutes "none" or "unique" by the solution that it found.
    if "status" in findings.claims and (claims or len(findings.solutions) > known_before):
        status, claimant = findings.claims["status"]
        if len(findings.solutions) > {"none": 0, "unique": 1}.get(status, len(findings.solutions)):
            finders = " and ".join(dict.fromkeys(findings.solutions.values()))
            what = "a solution" if status == "none" else "different solutions"
            return f"{claimant} says {status}, but {finders} found {what}"
    return None

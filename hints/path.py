"""The next hint, and the whole path to the solution."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal

from ..companions.logician import Divisible
from ..companions.phrases import amount, sentence
from ..companions.steps import Fact, Step, cells_of, facts_of, joined, marks_of
from ..companions.tutor import Tutor, tutor_for
from ..formats.marks import marks_to_json
from ..model.answer import Marks
from ..model.deadline import Deadline, OutOfTime
from ..model.grid import Cell, cell_name, cells_json
from ..model.puzzle import Puzzle
from ..model.words import listed
from ..solvers.search import Status
from .stretches import with_stretches
from .truth import Truth, corner_of, find_truth, truth_of
from .walk import walk

__all__ = ["Path", "explain", "hint"]

# step: there is more to do; open: nothing more is forced; stopped: the time ran out
Outcome = Literal["step", "solved", "open", "wrong", "impossible", "stopped"]


@dataclass(frozen=True)
class Path:
    """Steps from some marks, and how they end."""

    status: Status  # of the puzzle itself
    outcome: Outcome
    message: str  # the outcome in words; for a hint, where to look and with what technique
    start: Marks
    steps: tuple[Step, ...] = ()
    wrong: tuple[Fact, ...] = ()
    undecided: tuple[Cell, ...] = ()  # where the solutions differ

    @property
    def end(self) -> Marks:
        return marks_of([*facts_of(self.start), *(f for step in self.steps for f in step.facts)])

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "status": self.status,
            "outcome": self.outcome,
            "message": self.message,
            "steps": [step_to_json(step) for step in self.steps],
        }
        if self.outcome == "wrong":
            record["wrong"] = cells_json(cells_of(self.wrong))
        if self.outcome == "open":
            record["undecided"] = cells_json(self.undecided)
        return record


def step_to_json(step: Step) -> dict[str, Any]:
    name, level, summary, algorithm = step.technique
    return {
        "technique": name,
        **({} if algorithm is None else {"algorithm": algorithm}),
        "level": level,
        "summary": summary,
        "where": step.where,
        "focus": cells_json(step.focus),
        "cells": cells_json(step.cells),
        "marks": marks_to_json(step.marks),
        "cites": step.citations(),
        "text": step.text,
    }


def hint(puzzle: Puzzle, marks: Marks | None = None, deadline: Deadline | None = None) -> Path:
    """One step that a player with these marks can take next, or why there is none."""
    return _follow(puzzle, marks or Marks(), deadline or Deadline(), whole=False)


def explain(puzzle: Puzzle, marks: Marks | None = None, deadline: Deadline | None = None) -> Path:
    """Every step from these marks, as far as anything is forced and the time allows."""
    return _follow(puzzle, marks or Marks(), deadline or Deadline(), whole=True)


def steps_to(puzzle: Puzzle, solution: Marks, deadline: Deadline) -> list[Step]:
    """The steps of a puzzle that is known to have just this solution. Raises OutOfTime."""
    truth = truth_of(puzzle, solution, (), deadline)
    with closing(walk(tutor := tutor_for(puzzle), truth.fixed, truth, deadline)) as found:
        return list(with_stretches(tutor, _without_detours(list(found))))


def _follow(puzzle: Puzzle, marks: Marks, deadline: Deadline, whole: bool) -> Path:
    tutor = tutor_for(puzzle)
    given = tutor.understood(facts_of(marks))
    truth, steps = Truth("unknown"), []
    try:
        if not whole and not given and (first := _opening(tutor, deadline)):
            return first
        truth = find_truth(puzzle, given, deadline)
        if truth.status == "none":
            message = "This puzzle has no solution, so there is nothing to deduce."
            return Path(
                "none", "impossible", f"{message} {puzzle.impossibility() or ''}".strip(), marks
            )
        if truth.wrong:
            return Path(
                truth.status, "wrong", _blame(tutor, truth), marks, wrong=tuple(truth.wrong)
            )
        given = [*truth.fixed, *given]
        with closing(walk(tutor, given, truth, deadline)) as found:
            for step in found if whole else _first_worth_telling(found):
                steps.append(step)
    except OutOfTime:
        message = "The time ran out before " + ("the end." if steps else "a step was found.")
        return Path(truth.status, "stopped", message, marks_of(given), _polished(puzzle, steps))

    if whole and not truth.undecided:
        steps = _without_detours(steps)
    steps = list(with_stretches(tutor, steps))
    path = Path(
        truth.status, "solved", "The puzzle is solved.", marks_of(given), _polished(puzzle, steps)
    )
    if steps and not whole:
        return replace(path, outcome="step", message=steps[0].nudge)
    if truth.undecided:
        cells = cells_of(truth.undecided)
        message = (
            "Nothing more is forced: the puzzle has several solutions, "
            f"which differ in {amount(len(cells), 'cell')} ({listed([*map(cell_name, cells)])})."
        )
        return replace(path, outcome="open", message=message, undecided=tuple(cells))
    return path


def _opening(tutor: Tutor, deadline: Deadline) -> Path | None:
    """A first hint on a huge puzzle, which is not worth solving for that."""
    if (truth := corner_of(tutor.puzzle, deadline)) is None:
        return None
    from .propagation import Contradiction

    with suppress(Contradiction), closing(walk(tutor, truth.fixed, truth, deadline)) as found:
        steps = _polished(tutor.puzzle, _first_worth_telling(found))
        if steps and not steps[0].is_routine:
            return Path(truth.status, "step", steps[0].nudge, marks_of(truth.fixed), steps)
    return None


def _blame(tutor: Tutor, truth: Truth) -> str:
    marked = tutor.state(truth.wrong)
    if len(truth.wrong) == 1:
        return sentence(f"this mark is wrong: {marked}")
    if truth.status == "unique":
        return sentence(f"these {len(truth.wrong)} marks are wrong: {marked}")
    return sentence(f"no solution has all of these marks: {marked}")


def _first_worth_telling(steps: Iterable[Step]) -> Iterator[Step]:
    """Pass over bookkeeping, but cite what it rested on. If only that is left, it is the step."""
    passed: list[Step] = []
    for step in steps:
        if step.is_routine or not any(fact.can_be_marked for fact in step.facts):
            passed.append(step)
            continue
        needed, used = set(step.premises), [step]
        for earlier in reversed(passed):
            if not needed.isdisjoint(earlier.facts):
                needed.update(earlier.premises)
                used.insert(0, earlier)
        text = " ".join(one.text for one in used if not one.is_routine)
        yield replace(joined(used), facts=step.facts, text=text)
        return
    if passed := [step for step in passed if any(fact.can_be_marked for fact in step.facts)]:
        yield passed[0]


def _without_detours(steps: Sequence[Step]) -> list[Step]:
    """Leave out what no later step rests on, if it only strikes candidates or is marked again."""
    needed: set[Fact] = set()
    later: set[Fact] = set()
    kept = []
    for step in reversed(steps):
        again = set() if step.is_routine else later
        facts = [f for f in step.facts if f in needed or not (f.is_elimination or f in again)]
        if facts and len(facts) < len(step.facts) and isinstance(step, Divisible) and step.narrowed:
            step = step.narrowed(facts)
        if facts:
            needed.update(step.premises)
            later.update(step.facts)
            kept.append(step)
    return kept[::-1]


def _polished(puzzle: Puzzle, steps: Iterable[Step]) -> tuple[Step, ...]:
    """Make one step of each run of bookkeeping, and quote each rule the first time it is needed."""
    unquoted = dict(puzzle.rules)
    polished = []
    # A path may be sent to another process, which a closure cannot.
    steps = (replace(s, narrowed=None) if isinstance(s, Divisible) else s for s in steps)
    for is_routine, group in groupby(steps, key=lambda step: step.is_routine):
        run = list(group)
        if is_routine:
            polished.append(joined(run))
            continue
        for step in run:
            rules = [unquoted.pop(name) for name in step.quoted_rules if name in unquoted]
            polished.append(
                replace(step, text=f"{step.text} ({' '.join(rules)})") if rules else step
            )
    return tuple(polished)

"""What workers do. A job yields its findings, and raises OutOfTime if it has none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..companions.steps import Fact, facts_of
from ..companions.tutor import tutor_for
from ..drawing.images import MEDIA_TYPES, render
from ..formats.native import write_toml
from ..formats.writing import convert
from ..hints import path
from ..hints.rating import Rating, rate
from ..hints.truth import find_truth
from ..model.answer import Marks
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..setting.conflict import find_conflict
from ..setting.forced import forced
from ..setting.minimize import minimize
from ..setting.repair import repair
from ..setting.report import conflict_lines
from ..solvers import search

NO_SOLUTION = "this puzzle has no solution"


class Verdict(NamedTuple):
    status: search.Status
    solutions: Sequence[Marks] = ()
    forced: Marks | None = None
    complete: bool = True  # no more is forced
    conflict: Sequence[str] = ()
    cells: Sequence[Cell] = ()  # of the conflict


class Revision(NamedTuple):
    text: str  # the new puzzle
    title: str
    account: str
    cells: Sequence[Cell] = ()


class Export(NamedTuple):
    content: bytes
    warnings: Sequence[str] = ()


def _solved(puzzle: Puzzle, deadline: Deadline) -> Verdict:
    result = search.solve(puzzle, deadline=deadline)
    if result.status == "unknown":
        raise OutOfTime
    return Verdict(result.status, [puzzle.marks(answer) for answer in result.solutions])


def solution(puzzle: Puzzle, deadline: Deadline) -> Iterator[Verdict]:
    if (found := _solved(puzzle, deadline)).status == "none":
        raise PuzzleError(NO_SOLUTION)
    yield found


def hint(written: Marks, shown: Marks, puzzle: Puzzle, deadline: Deadline) -> Iterator[path.Path]:
    """A step from all that the board shows. Only what the player wrote can be blamed."""
    found = path.hint(puzzle, shown, deadline)
    if found.outcome == "wrong":
        found = path.hint(puzzle, written, deadline)
    if found.outcome == "stopped":
        raise OutOfTime
    yield found


def mistakes(written: Marks, puzzle: Puzzle, deadline: Deadline) -> Iterator[Sequence[Fact]]:
    truth = find_truth(puzzle, tutor_for(puzzle).understood(facts_of(written)), deadline)
    if truth.status == "none":
        raise PuzzleError(NO_SOLUTION)
    yield truth.wrong


def verdict(puzzle: Puzzle, deadline: Deadline) -> Iterator[Verdict]:
    """The verdict as soon as it is known, and then again with its reason."""
    found = _solved(puzzle, deadline)
    if found.status == "unique":
        yield found._replace(forced=found.solutions[0])
        return
    yield found
    if found.status == "multiple":
        shared = forced(puzzle, deadline=deadline)
        yield found._replace(forced=shared.marks, complete=shared.final)
    else:
        conflict = find_conflict(puzzle, deadline)
        yield found._replace(conflict=conflict_lines(conflict), cells=sorted(conflict.cells))


def repaired(puzzle: Puzzle, deadline: Deadline) -> Iterator[Revision]:
    found = repair(puzzle, deadline=deadline)
    if found.solution is None:
        raise OutOfTime
    title = f"Repaired with {counted(len(found.edits), 'change')}"
    account = listed([edit.text for edit in found.edits])
    if not found.edits:
        title, account = "Nothing to repair", "the puzzle has one solution already"
    cells = [cell for edit in found.edits for cell in edit.cells]
    yield Revision(write_toml(found.puzzle), title, account, cells)


def minimised(puzzle: Puzzle, deadline: Deadline) -> Iterator[Revision]:
    found = minimize(puzzle, deadline=deadline)
    title = f"Removed {counted(len(found.removed), 'clue')}" if found.removed else "Nothing removed"
    account = listed([clue.text for clue in found.removed])
    if not found.final:
        account = f"{account}; time ran out, so more may be spare".lstrip("; ")
    cells = [cell for clue in found.removed for cell in clue.cells]
    yield Revision(write_toml(found.puzzle), title, account or "no clue can be spared", cells)


def rating(puzzle: Puzzle, deadline: Deadline) -> Iterator[Rating]:
    yield rate(puzzle, deadline)


def exported(kind: str, puzzle: Puzzle, deadline: Deadline) -> Iterator[Export]:
    if kind in MEDIA_TYPES:
        yield Export(*render(puzzle, kind))
    else:
        yield Export(convert(puzzle, kind).encode())

"""What workers do. A job reports its findings, and raises OutOfTime if it has none."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..companions.steps import Fact, facts_of
from ..companions.tutor import tutor_for
from ..drawing.images import MEDIA_TYPES, render
from ..formats.writing import convert
from ..hints import path
from ..hints.rating import Rating, rate
from ..hints.truth import find_truth
from ..model.answer import Answer, Marks
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..setting.clues import Menu, true_clues
from ..setting.composing import Size
from ..setting.conflict import Conflict, find_conflict
from ..setting.forced import forced
from ..setting.generate import Generated, generate
from ..setting.minimize import minimize
from ..setting.repair import repair
from ..solvers import search
from .parcels import Report

NO_SOLUTION = "this puzzle has no solution"
MOST_OFFERS = 24
AIMING = 15  # seconds spent seeking a difficulty, before the nearest puzzle will do


class Verdict(NamedTuple):
    status: search.Status  # unknown while a second solution is sought
    solutions: Sequence[Answer] = ()
    forced: Marks | None = None
    complete: bool = True  # no more is forced
    candidates: Mapping[Cell, Sequence[str]] = {}  # each is in some solution
    conflict: Conflict | None = None


class Revision(NamedTuple):
    puzzle: Puzzle
    title: str
    account: str
    cells: Sequence[Cell] = ()


class Export(NamedTuple):
    content: bytes
    warnings: Sequence[str] = ()


def _solved(
    puzzle: Puzzle,
    deadline: Deadline,
    near: Answer | None = None,
    on_solution: Callable[[Answer], object] | None = None,
) -> Verdict:
    result = search.solve(puzzle, deadline=deadline, near=near, on_solution=on_solution)
    if result.status == "unknown":
        raise OutOfTime
    return Verdict(result.status, result.solutions)


def solution(puzzle: Puzzle, deadline: Deadline, report: Report[Sequence[Marks]]) -> None:
    if not (solutions := _solved(puzzle, deadline).solutions):
        raise PuzzleError(NO_SOLUTION)
    report([puzzle.marks(answer) for answer in solutions])


def hint(
    puzzle: Puzzle, written: Marks, shown: Marks, deadline: Deadline, report: Report[path.Path]
) -> None:
    """A step from all that the board shows. Only what the player wrote can be blamed."""
    found = path.hint(puzzle, shown, deadline)
    if found.outcome == "wrong":
        found = path.hint(puzzle, written, deadline)
    if found.outcome == "stopped":
        raise OutOfTime
    report(found)


def mistakes(
    puzzle: Puzzle, written: Marks, deadline: Deadline, report: Report[Sequence[Fact]]
) -> None:
    truth = find_truth(puzzle, tutor_for(puzzle).understood(facts_of(written)), deadline)
    if truth.status == "none":
        raise PuzzleError(NO_SOLUTION)
    report(truth.wrong)


def verdict(
    puzzle: Puzzle, near: Answer | None, deadline: Deadline, report: Report[Verdict]
) -> None:
    """A first solution, then the verdict, and then the verdict again with its reason."""
    found = _solved(puzzle, deadline, near, lambda answer: report(Verdict("unknown", [answer])))
    if found.status == "unique":
        report(found._replace(forced=puzzle.marks(found.solutions[0])))
        return
    report(found)
    if found.status == "multiple":
        shared = forced(puzzle, deadline=deadline)
        report(found := found._replace(forced=shared.marks, complete=shared.final))
        choices = max(len(puzzle.answer_tokens(cell)) for cell in puzzle.grid.cells)
        if choices > 2 and not puzzle.draws_lines:  # otherwise the forced marks say it all
            shared = forced(puzzle, deadline=deadline, candidates=True)
            if shared.candidates and shared.all_candidates:
                report(found._replace(candidates=shared.candidates))
    else:
        report(found._replace(conflict=find_conflict(puzzle, deadline, near)))


def repaired(puzzle: Puzzle, deadline: Deadline, report: Report[Revision]) -> None:
    found = repair(puzzle, deadline=deadline)
    if found.solution is None:
        raise OutOfTime
    title = f"Repaired with {counted(len(found.edits), 'change')}"
    account = listed([edit.text for edit in found.edits])
    if not found.edits:
        title, account = "Nothing to repair", "the puzzle has one solution already"
    cells = [cell for edit in found.edits for cell in edit.cells]
    report(Revision(found.puzzle, title, account, cells))


def minimised(puzzle: Puzzle, deadline: Deadline, report: Report[Revision]) -> None:
    found = minimize(puzzle, deadline=deadline)
    title = f"Removed {counted(len(found.removed), 'clue')}" if found.removed else "Nothing removed"
    account = listed([clue.text for clue in found.removed])
    if not found.final:
        account = f"{account}; time ran out, so more may be spare".lstrip("; ")
    cells = [cell for clue in found.removed for cell in clue.cells]
    report(Revision(found.puzzle, title, account or "no clue can be spared", cells))


def clue_menu(
    puzzle: Puzzle, keep: Answer | None, deadline: Deadline, report: Report[Menu]
) -> None:
    if not (keep := keep or next(iter(_solved(puzzle, deadline).solutions), None)):
        raise PuzzleError(f"{NO_SOLUTION}, so no clue is true of it")
    menu = true_clues(puzzle, keep, deadline=deadline)
    report(menu._replace(offers=menu.offers[:MOST_OFFERS]))


def rating(puzzle: Puzzle, deadline: Deadline, report: Report[Rating]) -> None:
    report(rate(puzzle, deadline))


def generated(
    genre: type[Puzzle],
    size: Size | None,
    difficulty: str | None,
    deadline: Deadline,
    report: Report[Generated],
) -> None:
    def within(seconds: float) -> Generated:
        seed = random.SystemRandom().getrandbits(32)  # forked workers share the usual generator
        return next(generate(genre, size, seed, difficulty=difficulty, timeout=seconds))

    if difficulty:
        with suppress(OutOfTime):
            report(within(min(AIMING, deadline.remaining)))
            return
    report(within(deadline.remaining))


def exported(puzzle: Puzzle, kind: str, deadline: Deadline, report: Report[Export]) -> None:
    if kind in MEDIA_TYPES:
        report(Export(*render(puzzle, kind)))
    else:
        report(Export(convert(puzzle, kind).encode()))

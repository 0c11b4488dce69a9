"""Spending effort on many questions so that a hard one does not hold up the easy ones."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ..solvers.session import OverBudget

Progress = Callable[[int, int], None]  # called with the steps done and the steps in all
Question = TypeVar("Question")

FIRST_CONFLICTS = 2000


def easiest_first(
    questions: Iterable[Question],
    settle: Callable[[Question, int], None],
    most_conflicts: int | None = None,
    progress: Progress | None = None,
) -> list[Question]:
    """Call `settle` with each question and a budget, and come back with a larger budget to those
    that overran it. Returns the questions that resisted `most_conflicts`."""
    waiting = list(questions)
    total, done = len(waiting), 0
    conflicts = min(FIRST_CONFLICTS, most_conflicts or FIRST_CONFLICTS)
    while waiting:
        postponed = []
        for question in waiting:
            try:
                settle(question, conflicts)
                done += 1
            except OverBudget:
                postponed.append(question)
            if progress:
                progress(done, total)
        waiting = postponed
        if conflicts == most_conflicts:
            break
        conflicts = min(conflicts * 5, most_conflicts or conflicts * 5)
    return waiting

"""How hard a puzzle is for a person, from its hardest steps and their number."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..companions.steps import Step
from ..model.deadline import Deadline, OutOfTime
from ..model.puzzle import Puzzle
from ..solvers.search import NotUnique, solve
from .path import steps_to

__all__ = ["LABELS", "NotUnique", "Rating", "rate"]

LABELS = ("easy", "medium", "hard", "expert")
THRESHOLDS = (2.8, 3.7, 4.8)  # the rating at which each label but the first begins
HALFWAY = 4  # this many steps of the hardest level add half a point
EASIER_STEP = 1 / 8  # what a step counts for, against one of the next level up


class Rating(NamedTuple):
    rating: float
    label: str
    hardest: str  # the name of the hardest technique
    techniques: dict[str, int]  # how many steps use each, hardest first

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def rate(puzzle: Puzzle, deadline: Deadline | None = None) -> Rating:
    """Raises NotUnique, or OutOfTime."""
    deadline = deadline or Deadline()
    result = solve(puzzle, deadline=deadline)  # a draft may be slow to explain
    if result.status == "unknown":
        raise OutOfTime
    if result.status != "unique":
        raise NotUnique(result.status)
    return rate_steps(steps_to(puzzle, puzzle.marks(result.solutions[0]), deadline))


def rate_steps(steps: Iterable[Step]) -> Rating:
    """The whole part is the hardest level, and the fraction grows with the steps near it."""
    counted = [step for step in steps if not step.is_routine]
    used = Counter(step.technique for step in counted)
    ranked = sorted(used, key=lambda technique: (-technique.level, -used[technique]))
    top = ranked[0].level if ranked else 1
    weight = sum(step.weight * EASIER_STEP ** (top - step.technique.level) for step in counted)
    rating = round(top + min(weight / (weight + HALFWAY), 0.99), 2)
    names: Counter[str] = Counter()
    for technique in ranked:
        names[technique.name] += used[technique]
    return Rating(rating, label_for(rating), next(iter(names), "bookkeeping"), dict(names))


def label_for(rating: float) -> str:
    return LABELS[bisect_right(THRESHOLDS, rating)]

"""Whether a person can finish a puzzle, and true clues that help where they cannot."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from ..companions.composer import UNSIGHTLY, Change, Composer, Draft
from ..companions.steps import cells_of, facts_of
from ..hints.path import steps_to
from ..hints.rating import LABELS, rate_steps
from ..hints.sticking import sticking_point
from ..model.answer import Marks
from ..model.deadline import Deadline
from ..model.errors import unknown
from ..model.grid import Cell
from ..model.puzzle import Clue, Puzzle
from ..solvers.session import OverBudget
from .design import Design
from .probing import WISH_CONFLICTS, probing

USUAL = "hard"  # the techniques that a solver is taken to have, when no label is named
GUESSES = 16
TRIAL_VARIABLES = 15_000  # in all the trials of which clues a person can do without
FEWEST_TRIALS = 5
FINISHED = 10**9  # the progress of a solve that reaches the end


class Obstacle(NamedTuple):
    """Why a puzzle is too hard. More `progress` is nearer to being easy enough."""

    marks: Marks  # as far as the easy part of the solve goes
    progress: float


class Ceiling:
    """The techniques of a label. With `rated`, the rating must not pass that label either."""

    def __init__(self, label: str, deadline: Deadline, rated: bool = True) -> None:
        if label not in LABELS:
            raise unknown("difficulty", label, LABELS)
        self.label = label
        self.deadline = deadline
        self.rated = rated

    def obstacle(self, draft: Draft, start: Marks | None = None) -> Obstacle | None:
        """`start` is an obstacle's marks in the same puzzle with fewer clues."""
        stuck = sticking_point(*draft, self.label, self.deadline, start)
        if stuck is not None:
            return Obstacle(stuck, headway(stuck, draft.puzzle))
        if not self.rated:
            return None
        rating, wanted = rate_steps(steps_to(*draft, self.deadline)), LABELS.index(self.label)
        if LABELS.index(rating.label) <= wanted:
            return None
        easier = sticking_point(*draft, LABELS[wanted - 1], self.deadline) if wanted else None
        return Obstacle(easier or Marks(), FINISHED - rating.rating)

    def admits(self, draft: Draft) -> bool:
        return self.obstacle(draft) is None


def headway(marks: Marks, puzzle: Puzzle) -> float:
    """A settled cell or edge counts one, and a struck candidate its share of one."""
    struck = (len(out) / len(puzzle.answer_tokens(cell)) for cell, out in marks.ruled_out.items())
    return len(marks.cells) + len(marks.lines) + len(marks.borders) + sum(struck)


def open_cells(marks: Marks, answer: Marks) -> list[Cell]:
    """The cells at which some mark of the answer is still to be made."""
    return cells_of(set(facts_of(answer)).difference(facts_of(marks)))


def guesses(
    composer: Composer[Any], puzzle: Puzzle, marks: Marks, rng: Random, deadline: Deadline
) -> list[Marks]:
    """Ways to finish these marks by the general rules, which a helpful clue would tell against."""
    with suppress(OverBudget), probing(composer.loosened(puzzle), deadline, WISH_CONFLICTS) as it:
        for literal in it.model.literals(marks):
            it.forbid([-literal])
        return it.sample(GUESSES, rng)
    return []


def only_adds(puzzle: Puzzle, changed: Puzzle) -> bool:
    """Whether all that followed from the puzzle still does."""
    old = {clue.key for clue in puzzle.clues()}
    return changed.without(c.key for c in changed.clues() if c.key not in old) == puzzle


def eased(
    design: Design, draft: Draft, ceiling: Ceiling, rng: Random, tries: int, unsightly: bool = False
) -> tuple[Draft, Obstacle | None]:
    """Add true clues where the solve sticks, or failing that alter the layout there.

    Gives the easiest that `tries` steps reach, which is surely unique only if no obstacle is left.
    """
    composer, obstacle = design.composer, ceiling.obstacle(draft)
    waiting: list[Change] | None = None
    for _ in range(tries):
        if obstacle is None:
            break
        if waiting is None:
            waiting = _helpful(design, draft, obstacle.marks, rng, ceiling.deadline, unsightly)
        if not waiting:
            break
        step = waiting.pop(0)
        changed = Draft(composer.applied(draft.puzzle, step), step.answer_after(draft.answer))
        adds = only_adds(draft.puzzle, changed.puzzle)
        after = ceiling.obstacle(changed, obstacle.marks if adds else None)
        if adds or after is None or after.progress > obstacle.progress:
            draft, obstacle, waiting = changed, after, None
    return draft, obstacle


def _helpful(
    design: Design, draft: Draft, marks: Marks, rng: Random, deadline: Deadline, unsightly: bool
) -> list[Change]:
    """The steps that tell against a guess: plain clues first, and of those the most telling."""
    puzzle, answer = draft
    wrong = [it for it in guesses(design.composer, puzzle, marks, rng, deadline) if it != answer]
    doubtful = set(open_cells(marks, answer))
    steps: Iterable[Change] = (
        *design.changes(puzzle, answer),
        *design.rebuildings(puzzle, answer, doubtful),
    )
    ranked = []
    for step in steps:
        last_resort = step.blemish == UNSIGHTLY
        told = sum(map(step.refutes, wrong)) if wrong else 1
        if told and (unsightly or not last_resort):
            worth = told / len(step.clues) - (0 if last_resort else step.blemish) + rng.random()
            ranked.append(((last_resort, bool(step.retokens) or step.overwrites, -worth), step))
    return [step for _, step in sorted(ranked, key=lambda pair: pair[0])]


def spared(full: Draft, groups: list[list[Clue]], ceiling: Ceiling) -> Puzzle:
    """The puzzle without as many of these groups of clues as a few trials show that it can spare.

    Each round halves its way to the first group that must stay, and goes on with those after it.
    """
    puzzle, answer = full
    trials = max(FEWEST_TRIALS, TRIAL_VARIABLES // puzzle.model(ceiling.deadline).top)
    if ceiling.label == USUAL and not ceiling.rated:
        trials //= 2  # these trials are slow, and nobody asked for the edge of what is fair
    if ceiling.rated:  # most attempts at a label are too easy even without them all
        barest = puzzle.without(clue.key for clue in chain(*groups))
        if ceiling.admits(Draft(barest, answer)):
            return barest
    while groups and trials > 0:
        gone, needed = 0, len(groups) + 1  # so many can go, and so many cannot
        start = None
        while gone + 1 < needed and trials > 0:
            trials -= 1
            count = (gone + needed) // 2
            fewer = puzzle.without(clue.key for clue in chain(*groups[:count]))
            if obstacle := ceiling.obstacle(Draft(fewer, answer), start):
                needed, start = count, obstacle.marks
            else:
                gone = count
        puzzle = puzzle.without(clue.key for clue in chain(*groups[:gone]))
        groups = groups[gone + 1 :]
    return puzzle

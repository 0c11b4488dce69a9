"""Setting forwards: the true clues that could be added, first those that let a person go on."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, NamedTuple

from ..companions.composer import UNSIGHTLY, Change, Composer
from ..hints.rating import LABELS
from ..hints.sticking import sticking_point
from ..model.answer import Answer, Marks
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError, unknown
from ..model.grid import Cell, cells_json
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..solvers.search import Interrupted
from .composing import composer_for
from .design import Design
from .effort import Progress
from .fairness import USUAL, guesses, headway, only_adds, open_cells

NEAR = 2  # cells
# Clues are tried on the solve until so many variables have been loaded: with the easiest
# techniques, and then the best of them with all.
GLANCED_VARIABLES = 100_000
STUDIED_VARIABLES = 25_000
FEWEST_TRIED = 3


class WrongAnswer(PuzzleError):
    """The answer to keep breaks a rule of the draft."""


class Sticking(NamedTuple):
    """Where a solver with the techniques of `label` can go no further."""

    label: str
    marks: Marks
    cells: Sequence[Cell]  # those still open

    def to_json(self) -> dict[str, Any]:
        return {"label": self.label, "cells": cells_json(self.cells)}


class Offer(NamedTuple):
    kind: str
    cells: Sequence[Cell]
    text: str
    puzzle: Puzzle  # with the clue
    headway: float | None = None  # in marks that a person can then make; None if not tried
    settles: int = 0  # of the open cells
    finishes: bool = False

    @property
    def effect(self) -> str:
        if self.finishes:
            return "the solve reaches the end"
        if self.settles:
            return f"the solve settles {counted(self.settles, 'more cell')}"
        return "the solve goes on a little" if self.headway else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "cells": cells_json(self.cells),
            "text": self.text,
            "helps": None if self.headway is None else self.headway > 0,
            "settles": self.settles,
            "finishes": self.finishes,
        }


class Menu(NamedTuple):
    """`sticking` is None if the easiest techniques finish. Unless `final`, the order is rough."""

    offers: list[Offer]
    sticking: Sticking | None
    final: bool


def sticking(
    puzzle: Puzzle, answer: Marks, label: str = USUAL, deadline: Deadline | None = None
) -> Sticking | None:
    """Where the techniques of `label` stick or, if they finish, those of the next label down."""
    if label not in LABELS:
        raise unknown("difficulty", label, LABELS)
    found = None
    for each in LABELS[: LABELS.index(label) + 1]:
        marks = sticking_point(puzzle, answer, each, deadline, found and found.marks)
        if marks is None:
            break
        found = Sticking(each, marks, open_cells(marks, answer))
    return found


def true_clues(
    puzzle: Puzzle,
    keep: Answer,
    only: Collection[str] = (),
    near: Cell | None = None,
    label: str = USUAL,
    deadline: Deadline | None = None,
    progress: Progress | None = None,
) -> Menu:
    """Raises WrongAnswer."""
    design, deadline = Design(composer_for(puzzle), puzzle, only=only), deadline or Deadline()
    if faults := puzzle.violations(keep):
        raise WrongAnswer(f"the answer to keep does not solve the draft: {faults[0].text}")
    answer = puzzle.marks(keep)
    steps = [step for step in design.changes(puzzle, answer) if not step.overwrites]
    pairs = [(step, _offer(design, step)) for step in steps]
    pairs = [pair for pair in pairs if near is None or _is_near(pair[1].cells, near, puzzle)]
    offers = [offer for _, offer in pairs]
    stuck = None

    def outcome(final: bool) -> Menu:
        return Menu(sorted(offers, key=lambda offer: -(offer.headway or 0)), stuck, final)

    try:
        stuck = sticking(puzzle, answer, label, deadline)
        marks = stuck.marks if stuck else Marks()
        wrong = guesses(design.composer, puzzle, marks, Random(0), deadline)
        pairs.sort(key=lambda pair: _promise(pair[0], wrong))
        offers = [offer for _, offer in pairs]
        if stuck:
            size = puzzle.model(deadline).top
            for each in dict.fromkeys([LABELS[0], stuck.label]):
                offers = outcome(final=False).offers
                work = GLANCED_VARIABLES if each == LABELS[0] else STUDIED_VARIABLES
                count = min(len(offers), max(FEWEST_TRIED, work // size))
                for index in range(count):
                    offers[index] = _tried(offers[index], puzzle, answer, stuck, each, deadline)
                    if progress:
                        progress(index + 1, count)
    except OutOfTime:
        return outcome(final=False)
    except KeyboardInterrupt:
        raise Interrupted(outcome(final=False)) from None
    return outcome(final=True)


def _promise(step: Change, wrong: Sequence[Marks]) -> tuple[bool, int, float]:
    return step.blemish == UNSIGHTLY, -sum(map(step.refutes, wrong)), step.blemish


def _offer(design: Design, step: Change) -> Offer:
    composer: Composer[Any] = design.composer
    changed = composer.applied(design.draft, step)
    old = {clue.text for clue in design.draft.clues()}
    told = [clue for clue in changed.clues() if clue.text not in old]
    parts = told or composer.edits(design.draft, changed)
    cells = [cell for part in parts for cell in part.cells]
    return Offer(design.kind(step), cells, listed([part.text for part in parts]), changed)


def _is_near(cells: Sequence[Cell], near: Cell, puzzle: Puzzle) -> bool:
    """A clue in the margin is near all the cells of its line."""
    return any(
        max(abs(row - near[0]), abs(col - near[1])) <= NEAR
        if (row, col) in puzzle.grid
        else row == near[0] or col == near[1]
        for row, col in cells
    )


def _tried(
    offer: Offer, draft: Puzzle, answer: Marks, stuck: Sticking, label: str, deadline: Deadline
) -> Offer:
    if offer.finishes:
        return offer
    start = stuck.marks if only_adds(draft, offer.puzzle) else None
    after = sticking_point(offer.puzzle, answer, label, deadline, start)
    marks = answer if after is None else after
    return offer._replace(
        headway=max(0, headway(marks, draft) - headway(stuck.marks, draft)),
        settles=max(0, len(stuck.cells) - len(open_cells(marks, answer))),
        finishes=after is None,
    )

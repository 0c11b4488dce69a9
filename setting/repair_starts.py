"""Where a repair begins: the draft, or the nearest thing to it that has an answer."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from ..companions.composer import Draft
from ..model.answer import Answer
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.grid import cell_name
from ..model.puzzle import Puzzle
from ..model.words import listed
from ..solvers.session import OverBudget
from .conflict import find_conflict
from .design import Design
from .probing import probing

ANSWERS = 60  # of one draft, among which to choose the one to keep
FEW_ANSWERS = 6
MOST_VARIANTS = 60  # solvable neighbours of a draft that has no solution
CONFLICTS = 20_000


class NoRepair(PuzzleError):
    """The request is well formed, but no repair meets it or none was found."""


def starts_of(design: Design, keep: Answer | None, rng: Random, deadline: Deadline) -> list[Draft]:
    """At least one start, the most promising first. Raises NoRepair."""
    composer, draft = design.composer, design.draft
    if keep is not None:
        starts = [from_answer(design, keep)]
    else:
        printed = composer.printed(draft)
        additions = (step for step in composer.nudges(draft) if printed.isdisjoint(step.clues))
        draft = design.evened(draft, additions)
        starts = from_solutions(draft, rng, deadline) or from_conflict(design, draft, rng, deadline)
    starts = [_with_even_clues(design, start) for start in starts]
    if even := [start for start in starts if not design.gaps(start.puzzle)]:
        return even
    cells = listed(
        [cell_name(min(spot)) for spot in sorted(design.gaps(starts[0].puzzle), key=min)]
    )
    raise NoRepair(f"the draft lacks that symmetry, and no clue can make up for it at {cells}")


def _with_even_clues(design: Design, start: Draft) -> Draft:
    puzzle, answer = start
    if not design.gaps(puzzle):
        return start
    return Draft(design.evened(puzzle, design.composer.changes(puzzle, answer)), answer)


def from_answer(design: Design, keep: Answer) -> Draft:
    """The draft with every clue true to the setter's answer."""
    composer, draft = design.composer, design.draft
    answer = draft.marks(keep)
    puzzle, faults = draft, draft.violations(keep)
    if faults and all(fault.rule in draft.rules for fault in faults):
        puzzle = composer.corrected(draft, answer)
        faults = puzzle.violations(keep)
    if faults:
        raise NoRepair(f"no change of clues makes the answer to keep valid: {faults[0].text}")
    if not design.permits(composer.differences(draft, puzzle)):
        fault = draft.violations(keep)[0].text
        raise NoRepair(f"the answer to keep breaks a clue that may not be changed: {fault}")
    return Draft(puzzle, answer)


def from_solutions(draft: Puzzle, rng: Random, deadline: Deadline) -> list[Draft]:
    """Some of the draft's answers. The first is sought for as long as it takes."""
    with probing(draft, deadline) as probe:
        return [Draft(draft, answer) for answer in probe.sample(ANSWERS, rng)]


def from_conflict(design: Design, draft: Puzzle, rng: Random, deadline: Deadline) -> list[Draft]:
    """Small edits that give a draft an answer: clues put right, or else the layout altered."""
    composer = design.composer

    def starts(puzzle: Puzzle, eased: Puzzle, most: int) -> list[Draft]:
        """The puzzle, corrected to each of some answers of the eased one."""
        with suppress(OverBudget), probing(eased, deadline, CONFLICTS) as probe:
            return [
                Draft(mended, answer)
                for answer in probe.sample(most, rng)
                if not any((mended := composer.corrected(puzzle, answer)).check(answer))
                and design.permits(composer.differences(draft, mended))
            ]
        return []

    def with_clues_corrected() -> Iterator[list[Draft]]:
        for clues in conflict.removals:
            for change in composer.alternatives(draft, clues[0].key) if len(clues) == 1 else ():
                yield starts(other := composer.applied(draft, change), other, FEW_ANSWERS)
            yield starts(draft, draft.without(clue.key for clue in clues), FEW_ANSWERS)

    def with_unlocked_clues_corrected() -> Iterator[list[Draft]]:
        """The smallest removals may all be locked."""
        free = [clue.key for clue in draft.clues() if design.permits([clue.key])]
        if design.locked:
            yield starts(draft, draft.without(free), ANSWERS)

    def nudged() -> Iterator[Puzzle]:
        nudges = sorted(design.nudges(draft), key=lambda nudge: nudge.blemish)
        return (composer.applied(draft, nudge) for nudge in nudges)

    def promise(group: list[Draft]) -> tuple[int, int]:
        return min(cost(start) for start in group), len(group)

    def cost(start: Draft) -> int:
        return len(composer.differences(draft, start.puzzle))

    conflict = find_conflict(draft, deadline)
    deadline.check()
    for variants in (
        with_clues_corrected(),
        with_unlocked_clues_corrected(),
        (starts(puzzle, puzzle, FEW_ANSWERS) for puzzle in nudged()),
        (starts(draft, composer.loosened(draft), ANSWERS) for _ in range(1)),
        (starts(puzzle, composer.loosened(puzzle), 2) for puzzle in nudged()),
    ):
        if groups := sorted(islice(filter(None, variants), MOST_VARIANTS), key=promise):
            return sorted((start for group in groups for start in group), key=cost)[:ANSWERS]
    reason = conflict.reason or "check shows what conflicts."
    raise NoRepair(f"there is no solution, and no small change gives one. {reason}")

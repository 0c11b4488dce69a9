"""Making a draft unique with as few changes as can be found."""

from collections.abc import Collection
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ..companions.composer import Draft, Edit
from ..model.answer import Answer
from ..model.constraints import ClueKey
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.grid import cell_name
from ..model.puzzle import Puzzle
from ..model.words import listed
from ..solvers import search
from ..solvers.search import EncodingError, Interrupted
from .design import Design, designs_for
from .effort import Progress
from .fairness import Ceiling, eased
from .repair_growth import Growth
from .repair_search import Search
from .repair_starts import NoRepair, starts_of

__all__ = ["NoRepair", "Repaired", "repair"]

EASED_REPAIRS = 5  # that are tried, before a difficulty is given up
EASING_TRIES = 2  # times the composer's patience


class Repaired(NamedTuple):
    """Unless `final`, time ran out: fewer changes may do, or with no `solution` more are needed."""

    puzzle: Puzzle
    edits: list[Edit]
    solution: Answer | None  # proven to be the only one
    final: bool

    def to_json(self) -> dict[str, Any]:
        return {
            "status": "unique" if self.solution else "unknown",
            "changes": [edit.to_json() for edit in self.edits],
            "solution": self.solution and self.solution.to_json(),
            "final": self.final,
        }


def repair(
    draft: Puzzle,
    keep: Answer | None = None,
    deadline: Deadline | None = None,
    progress: Progress | None = None,
    seed: int = 0,
    *,
    symmetry: str | None = None,
    locked: Collection[ClueKey] = (),
    only: Collection[str] = (),
    difficulty: str | None = None,
) -> Repaired:
    """Change the draft until one solution is left: `keep`, if that is given. Raises NoRepair.

    With no `symmetry`, the draft's own is kept if it can be. `only` names kinds of clue.
    With a `difficulty`, further clues are added until it rates no harder.
    """
    deadline = deadline or Deadline()
    ceiling = None if difficulty is None else Ceiling(difficulty, deadline)

    def within(design: Design, rng: Random) -> Repaired:
        for tried in range(EASED_REPAIRS):
            found = _repaired(design, keep, rng, deadline, progress)
            if not (ceiling and found.final):
                return found
            try:
                easier = _eased(design, found, ceiling, rng)
                if not (easier or tried or keep):
                    easier = _with_easy_answer(design, ceiling, rng)
                if easier:
                    return easier
            except OutOfTime:
                return found._replace(final=False)
            except KeyboardInterrupt:
                raise Interrupted(found._replace(final=False)) from None
        raise NoRepair(f"found no repair that rates {difficulty} or easier")

    for design in designs_for(draft, symmetry, locked, only):
        try:
            return within(design, Random(seed))
        except NoRepair as refusal:
            last = refusal
    raise last


def _eased(design: Design, found: Repaired, ceiling: Ceiling, rng: Random) -> Repaired | None:
    """The repair with the further changes that bring it under the ceiling, and no spare one."""
    assert found.solution
    start = Draft(found.puzzle, found.puzzle.marks(found.solution))
    tries = EASING_TRIES * design.composer.patience()
    easy, obstacle = eased(design, start, ceiling, rng, tries, unsightly=True)
    if obstacle:
        return None
    return found if easy == start else _pruned(design, easy, ceiling)


def _with_easy_answer(design: Design, ceiling: Ceiling, rng: Random) -> Repaired | None:
    """The answer that takes the fewest clues is seldom an easy one, so try the draft's others."""
    growth = Growth(design, rng, ceiling.deadline)
    for puzzle, answer in starts_of(design, None, rng, ceiling.deadline) if design.prepared else ():
        full = Draft(growth.filled(puzzle, answer), answer)
        if design.allows(full.puzzle) and ceiling.admits(full):
            return _pruned(design, full, ceiling)
    return None


def _pruned(design: Design, easy: Draft, ceiling: Ceiling) -> Repaired:
    """Without the changes that it can spare under the ceiling, and proven unique."""
    composer, (puzzle, answer) = design.composer, easy
    for undoing in design.undoings(puzzle):
        with suppress(PuzzleError):
            shorter = composer.applied(puzzle, undoing)
            if (
                shorter != puzzle
                and design.allows(shorter)
                and not shorter.violations(puzzle.answer(answer))
                and ceiling.admits(Draft(shorter, answer))
            ):
                puzzle = shorter
    verdict = search.solve(puzzle, deadline=ceiling.deadline)
    if verdict.status == "unknown":
        raise OutOfTime
    if verdict.status != "unique":
        raise EncodingError(f"the {puzzle.genre} hints finish a puzzle that is not unique")
    return Repaired(puzzle, composer.edits(design.draft, puzzle), verdict.solutions[0], final=True)


def _repaired(
    design: Design, keep: Answer | None, rng: Random, deadline: Deadline, progress: Progress | None
) -> Repaired:
    composer, draft = design.composer, design.draft
    kept = None if keep is None else draft.marks(keep)
    searching = Search(design, kept, rng, deadline, progress)

    def outcome(final: bool) -> Repaired:
        puzzle, solution = searching.best.found or (searching.latest, None)
        return Repaired(puzzle, composer.edits(draft, puzzle), solution, final)

    try:
        searching.run(starts_of(design, keep, rng, deadline))
    except OutOfTime:
        return outcome(final=False)
    except KeyboardInterrupt:
        raise Interrupted(outcome(final=False)) from None
    if searching.best.found is None:
        cells = listed([cell_name(cell) for cell in searching.stuck_at])
        which = "the answer to keep" if keep else "one answer"
        where = f" at {cells}" if cells else ""
        unused = [kind for kind in composer.kinds() if kind not in design.kinds]
        more = f"; --only can allow more kinds of clue: {listed(unused)}" if unused else ""
        raise NoRepair(f"found no change that tells {which} from another that differs{where}{more}")
    return outcome(final=True)

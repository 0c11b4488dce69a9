"""Making a draft unique with as few changes as can be found."""

from collections.abc import Collection
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ..companions.composer import Edit
from ..model.answer import Answer
from ..model.constraints import ClueKey
from ..model.deadline import Deadline, OutOfTime
from ..model.grid import cell_name
from ..model.puzzle import Puzzle
from ..model.words import listed
from ..solvers.search import Interrupted
from .design import Design, designs_for
from .effort import Progress
from .repair_search import Search
from .repair_starts import NoRepair, starts_of

__all__ = ["NoRepair", "Repaired", "repair"]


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
) -> Repaired:
    """Change the draft until one solution is left: `keep`, if that is given. Raises NoRepair.

    With no `symmetry`, the draft's own is kept if it can be. `only` names kinds of clue.
    """
    deadline = deadline or Deadline()
    *stricter, last = designs_for(draft, symmetry, locked, only)
    for design in stricter:
        with suppress(NoRepair):
            return _repaired(design, keep, Random(seed), deadline, progress)
    return _repaired(last, keep, Random(seed), deadline, progress)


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

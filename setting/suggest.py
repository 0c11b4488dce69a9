"""The single changes that bring a draft nearest to one solution."""

from random import Random
from typing import Any, NamedTuple

from ..model.answer import Answer
from ..model.composer import Change, Composer, Edit
from ..model.deadline import Deadline, OutOfTime
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..solvers import search
from ..solvers.search import Interrupted, Tally
from .composing import composer_for
from .effort import Progress
from .repair_starts import Start, from_solutions, starts_of

__all__ = ["Suggestion", "Suggestions", "suggest"]

COUNT_LIMIT = 100  # of the solutions that a suggestion leaves
CANDIDATES = 60  # changes whose solutions are counted


class Suggestion(NamedTuple):
    """The draft after one step, which is several `edits` only where no one edit gives an answer."""

    puzzle: Puzzle
    edits: list[Edit]
    left: Tally

    @property
    def text(self) -> str:
        left = f"{'' if self.left.exact else 'over '}{counted(self.left.solutions, 'solution')}"
        return f"{listed([edit.text for edit in self.edits])}: {left}"

    def to_json(self) -> dict[str, Any]:
        changes = [edit.to_json() for edit in self.edits]
        return {"changes": changes, "count": self.left.solutions, "exact": self.left.exact}


class Suggestions(NamedTuple):
    """The best first. Unless `final`, time ran out before all were weighed."""

    best: list[Suggestion]
    unique: bool  # the draft needs no change
    final: bool


def suggest(
    draft: Puzzle,
    keep: Answer | None = None,
    most: int = 5,
    deadline: Deadline | None = None,
    progress: Progress | None = None,
    seed: int = 0,
) -> Suggestions:
    """The single changes that leave the fewest solutions, `keep` among them if that is given."""
    composer, rng, deadline = composer_for(draft), Random(seed), deadline or Deadline()
    weighed: list[Suggestion] = []

    def outcome(final: bool) -> Suggestions:
        weighed.sort(key=lambda it: (len(it.edits), it.left.solutions, not it.left.exact))
        return Suggestions(weighed[:most], unique=False, final=final)

    def tally(puzzle: Puzzle, limit: int) -> Tally:
        left = search.count(puzzle, limit, deadline=deadline)
        if left.timed_out:
            raise OutOfTime
        return left

    try:
        starts = starts_of(composer, draft, keep, rng, deadline)
        before = Tally(COUNT_LIMIT, exact=False)
        if starts[0].puzzle == draft:
            before = tally(draft, COUNT_LIMIT)
            if before == Tally(1, exact=True):
                return Suggestions([], unique=True, final=True)
            others = starts if keep is None else from_solutions(draft, rng, deadline)
            candidates = _single_changes(composer, starts, others, keeping=keep is not None)
        else:
            candidates = list(dict.fromkeys(start.puzzle for start in starts))[:CANDIDATES]
        for done, puzzle in enumerate(candidates):
            counts = sorted(it.left.solutions for it in weighed)
            if counts[most - 1 : most] == [1] or counts.count(COUNT_LIMIT) >= most + 2:
                break
            # There is no need to count further than the worst of those that will be shown.
            left = tally(puzzle, counts[most - 1] if len(counts) >= most else COUNT_LIMIT)
            if left.solutions < before.solutions or not before.exact:
                weighed.append(Suggestion(puzzle, composer.edits(draft, puzzle), left))
            if progress:
                progress(done + 1, len(candidates))
    except OutOfTime:
        return outcome(final=False)
    except KeyboardInterrupt:
        raise Interrupted(outcome(final=False)) from None
    return outcome(final=True)


def _single_changes(
    composer: Composer[Any], starts: list[Start], others: list[Start], keeping: bool
) -> list[Puzzle]:
    """The draft after each promising step: those that spare the fewest of the `others` first."""
    draft = starts[0].puzzle
    ranked: dict[object, tuple[tuple[float, ...], Change]] = {}
    for steps in composer.changes, composer.rebuildings:
        if keeping and ranked:  # building over a cell would alter the setter's answer
            break
        for _, answer in starts:
            for change in steps(draft, answer):
                if (key := tuple(change.clues.items())) not in ranked:
                    spared = sum(not change.refutes(other.answer) for other in others)
                    if spared < len(others):
                        rank = len(change.clues), bool(change.retokens), spared, change.blemish
                        ranked[key] = rank, change
    best = sorted(ranked.values(), key=lambda pair: pair[0])[:CANDIDATES]
    return [composer.applied(draft, change) for _, change in best]

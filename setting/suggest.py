"""The single changes that bring a draft nearest to one solution."""

from collections.abc import Collection, Iterable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from ..companions.composer import UNSIGHTLY, Change, Draft, Edit
from ..hints.rating import LABELS
from ..hints.sticking import sticking_point
from ..model.answer import Answer, Marks, differing_cells
from ..model.constraints import ClueKey
from ..model.deadline import Deadline, OutOfTime
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..solvers import search
from ..solvers.search import Interrupted, Tally
from .design import Design, designs_for
from .effort import Progress
from .forced import forced
from .probing import probing
from .repair_starts import from_solutions, starts_of

COUNT_LIMIT = 100  # of the solutions that a suggestion leaves
CANDIDATES = 60  # changes whose solutions are counted
UNCOUNTED_VARIABLES = 15_000  # in the further changes weighed, if none leaves few enough to count
FORCING_CONFLICTS = 200
REBUILT_ANSWERS = 12  # for how many answers to look at steps that alter the layout


class Suggestion(NamedTuple):
    """The draft after one step, which is several `edits` only where no one edit gives an answer."""

    puzzle: Puzzle
    edits: list[Edit]
    left: Tally
    settles: int | None = None  # where too many solutions are left to count: more cells forced
    strikes: int | None = None  # and if that is none: more candidates that a person can strike

    @property
    def text(self) -> str:
        left = f"{'' if self.left.exact else 'over '}{counted(self.left.solutions, 'solution')}"
        if self.strikes:
            left = f"rules out {counted(self.strikes, 'more candidate')}, {left}"
        elif self.settles is not None:
            left = f"settles {counted(self.settles, 'more cell')}, {left}"
        return f"{listed([edit.text for edit in self.edits])}: {left}"

    def to_json(self) -> dict[str, Any]:
        changes = [edit.to_json() for edit in self.edits]
        left = {"count": self.left.solutions, "exact": self.left.exact}
        return {"changes": changes, **left, "settles": self.settles, "strikes": self.strikes}

    @property
    def rank(self) -> tuple[int, ...]:
        gains = -(self.settles or 0), -(self.strikes or 0)
        return len(self.edits), self.left.solutions, not self.left.exact, *gains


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
    *,
    symmetry: str | None = None,
    locked: Collection[ClueKey] = (),
    only: Collection[str] = (),
) -> Suggestions:
    """The single changes that leave the fewest solutions, `keep` among them if that is given.

    Those that leave too many to count are ranked by how much of the answer they force.
    """
    deadline = deadline or Deadline()
    for design in designs_for(draft, symmetry, locked, only):
        found = _suggested(design, keep, most, deadline, progress, Random(seed))
        if found.best or found.unique or not found.final:
            break
    return found


def _suggested(
    design: Design,
    keep: Answer | None,
    most: int,
    deadline: Deadline,
    progress: Progress | None,
    rng: Random,
) -> Suggestions:
    composer, draft = design.composer, design.draft
    weighed: list[Suggestion] = []

    def outcome(final: bool) -> Suggestions:
        weighed.sort(key=lambda it: it.rank)
        return Suggestions(weighed[:most], unique=False, final=final)

    def tally(puzzle: Puzzle, limit: int) -> Tally:
        left = search.count(puzzle, limit, deadline=deadline)
        if left.timed_out:
            raise OutOfTime
        return left

    @cache
    def settled(puzzle: Puzzle) -> int:
        if model.search_heavy:  # proving what is forced would take far longer
            marks = opening(puzzle)
        else:
            marks = forced(puzzle, deadline=deadline, most_conflicts=FORCING_CONFLICTS).marks
        deadline.check()
        return sum(len(puzzle.answer_tokens(cell)) > 1 for cell in marks.cells)

    @cache
    def opening(puzzle: Puzzle) -> Marks:
        """What the easiest techniques give."""
        with probing(puzzle, deadline) as probe:
            answers = probe.answers(1)
        return (answers and sticking_point(puzzle, answers[0], LABELS[0], deadline)) or Marks()

    def candidates_left(puzzle: Puzzle) -> int:
        marks = opening(puzzle)
        return sum(
            len(puzzle.answer_tokens(cell)) - len(marks.ruled_out.get(cell, ())) - 1
            for cell in puzzle.grid.cells
            if cell not in marks.cells
        )

    try:
        starts = starts_of(design, keep, rng, deadline)
        before = Tally(COUNT_LIMIT, exact=False)
        if starts[0].puzzle == draft:
            before = tally(draft, COUNT_LIMIT)
            if before == Tally(1, exact=True):
                return Suggestions([], unique=True, final=True)
            others = starts if keep is None else from_solutions(draft, rng, deadline)
            candidates = _single_changes(design, starts, others, deadline, keep is not None)
        else:
            candidates = list(dict.fromkeys(start.puzzle for start in starts))[:CANDIDATES]
        model = draft.model(deadline, plain=True)
        uncounted = max(2, UNCOUNTED_VARIABLES // model.top)
        for done, puzzle in enumerate(candidates):
            counts = sorted(it.left.solutions for it in weighed)
            if counts[most - 1 : most] == [1] or counts.count(COUNT_LIMIT) >= most + uncounted:
                break
            # There is no need to count further than the worst of those that will be shown.
            left = tally(puzzle, counts[most - 1] if len(counts) >= most else COUNT_LIMIT)
            if left.solutions < before.solutions or not before.exact:
                gain = strikes = None
                if left == Tally(COUNT_LIMIT, exact=False):
                    gain = max(0, settled(puzzle) - settled(draft))
                if gain == 0:
                    strikes = max(0, candidates_left(draft) - candidates_left(puzzle))
                edits = composer.edits(draft, puzzle)
                weighed.append(Suggestion(puzzle, edits, left, gain, strikes))
            if progress:
                progress(done + 1, len(candidates))
    except OutOfTime:
        return outcome(final=False)
    except KeyboardInterrupt:
        raise Interrupted(outcome(final=False)) from None
    return outcome(final=True)


def _single_changes(
    design: Design,
    starts: list[Draft],
    others: list[Draft],
    deadline: Deadline,
    keeping: bool,
) -> list[Puzzle]:
    """The draft after each promising step: those that spare the fewest of the `others` first."""
    draft, first = starts[0]
    doubtful = {cell for _, other in others for cell in differing_cells(first, other)}
    ranked: dict[object, tuple[tuple[float, ...], Change]] = {}

    def weigh(changes: Iterable[Change]) -> None:
        for change in changes:
            deadline.check()
            if (key := tuple(change.clues.items())) not in ranked:
                spared = sum(not change.refutes(other) for _, other in others)
                if spared < len(others):
                    last_resort = bool(change.retokens) or change.blemish == UNSIGHTLY
                    rank = len(change.clues), last_resort, spared, change.blemish
                    ranked[key] = rank, change

    for _, answer in starts:
        weigh(design.changes(draft, answer))
    if not (keeping and ranked):  # building over a cell would alter the setter's answer
        for _, answer in starts[:REBUILT_ANSWERS]:
            weigh(design.rebuildings(draft, answer, doubtful))
    best = sorted(ranked.values(), key=lambda pair: pair[0])[:CANDIDATES]
    return [design.composer.applied(draft, change) for _, change in best]

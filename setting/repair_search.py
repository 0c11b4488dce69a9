"""The search for the fewest changes that leave one answer.

Every repair must rule out each rival answer, so the search branches on the changes that rule out
one rival, and asks the solver for new rivals only when all that it knows are gone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from ..companions.composer import UNSIGHTLY, Change, Draft
from ..model.answer import Marks, differing_cells
from ..model.constraints import ClueKey
from ..model.deadline import Deadline
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from ..solvers.session import OverBudget
from .design import Design
from .effort import Progress
from .probing import Probe, planted, probing
from .repair_best import Best
from .repair_growth import Growth

RIVALS = 30  # asked for at a time
FIRST_QUESTION = 10  # times the usual conflicts, as the draft may need no change at all
MANY_ANSWERS = 100  # with so many, the setter has no one answer in mind
GROWN = 4  # ways to finish such a draft, of which the least intrusive is taken
DIVES = 4  # greedy runs, before the search for anything shorter
MOST_DIVES = 24  # while none has succeeded
MOST_RETRACED = 8  # changes that only redo earlier ones, after which a run is going in circles
RECENT = 3  # a greedy run does not undo so many of its latest changes
# Effort is counted in work done, not in time, so that a repair is the same on every machine.
# One unit is about a millisecond.
EFFORT = 3000


class _Spent(Exception):
    """The effort allowed for improving a repair is used up."""


class Option(NamedTuple):
    change: Change
    survivors: list[Marks]  # the known rivals that it does not rule out


def _only_in(one: Marks, other: Marks) -> Marks:
    """The marks of one answer that the other lacks."""
    return Marks(
        {cell: token for cell, token in one.cells.items() if other.cells[cell] != token},
        {pair: count for pair, count in one.lines.items() if other.lines[pair] != count},
        {pair: drawn for pair, drawn in one.borders.items() if other.borders[pair] != drawn},
    )


class Search:
    """Keeps in `best` the shortest repair that has been proven, and in `latest` work in hand."""

    def __init__(
        self,
        design: Design,
        keep: Marks | None,
        rng: Random,
        deadline: Deadline,
        progress: Progress | None,
    ) -> None:
        self._design = design
        self._composer = design.composer
        self._keep = keep
        self._rng = rng
        self._deadline = deadline
        self._progress = progress
        self._spent = 0.0
        self._asked = False
        self._rebuilding = False
        self._unfit: list[Marks] = []
        self.best = Best(design, keep, deadline, self._spend_on)
        self._cost = self.best.cost
        self.latest = design.draft
        self.stuck_at: list[Cell] = []  # where two answers could not be told apart

    def run(self, starts: Sequence[Draft]) -> None:
        """Leave the layout alone if that can be done, and only otherwise build on it."""
        least = self._cost(starts[0].puzzle)
        if len(starts) == 1 and not self._keep:
            self.best.offer(starts[0].puzzle)
            if self.best.found:
                return
        draft, printed = self._design.draft, self._composer.printed
        if self._is_early(starts):
            grown = Growth(self._design, self._rng, self._deadline).puzzles(starts[0].puzzle)
            for self.latest in islice(grown, GROWN):
                self._spend(EFFORT / GROWN)
                # Where the layout had to grow, no prepared place is left looking ignored.
                has_grown = printed(self.latest) != printed(draft)
                self.best.record(self.latest, self._design.prepared if has_grown else ())
            if self.best.found and not draft.clues():
                return
        for self._rebuilding in False, True:
            self._spent = 0
            for dive, start in enumerate(self._fit_starts(starts)):
                tired = self._spent > EFFORT and (self.best.found or not self._rebuilding)
                if tired or dive >= (DIVES if self.best.found else MOST_DIVES):
                    break
                self._dive(*start)
                if self.best.found and self._cost(self.best.found[0]) <= max(1, least):
                    return
            self._spent = 0
            with suppress(_Spent):
                self._deepen(starts)
            if self.best.found:
                return

    def _is_early(self, starts: Sequence[Draft]) -> bool:
        """Whether the answer is still ours to choose, in a genre that knows a rich one."""
        puzzle = starts[0].puzzle
        if self._keep or not self._composer.riches(puzzle, self._rng):
            return False
        with suppress(OverBudget), probing(puzzle, self._deadline, self.best.conflicts) as probe:
            return len(probe.answers(MANY_ANSWERS)) == MANY_ANSWERS
        return False

    def _fit_starts(self, starts: Sequence[Draft]) -> Iterator[Draft]:
        """The starts in turn, each moved off the patterns in which no clue tells answers apart."""
        for puzzle, answer in cycle(starts):
            if self._unfit and not self._keep:
                with (
                    suppress(OverBudget),
                    probing(puzzle, self._deadline, self.best.conflicts) as probe,
                ):
                    self._spend_on(probe, 20)
                    for pattern in self._unfit:
                        probe.forbid(probe.model.literals(pattern))
                    answer = probe.nearest(answer, self._rng) or answer
            yield Draft(puzzle, answer)

    def _spend(self, effort: float) -> None:
        self._deadline.check()
        self._spent += effort
        if self._progress:
            self._progress(min(int(self._spent), EFFORT), EFFORT)

    def _spend_on(self, probe: Probe, answers: int) -> None:
        loading = 50 if probe.model.search_heavy else 5
        self._spend(1 + probe.model.top * (loading + answers) / 500)

    def _rivals(self, puzzle: Puzzle, answer: Marks, most: int = RIVALS) -> list[Marks]:
        """Other answers; none only if there is none. Raises OverBudget if that is undecided."""
        conflicts = self.best.conflicts * (1 if self._asked else FIRST_QUESTION)
        self._asked = True
        with probing(puzzle, self._deadline, conflicts) as probe:
            probe.beside(answer)
            rivals = probe.sample(most, self._rng)
            self._spend_on(probe, len(rivals))
        return rivals

    def _options(
        self, puzzle: Puzzle, answer: Marks, rivals: list[Marks], settled: set[ClueKey]
    ) -> list[Option]:
        """The changes that rule out a rival, those that do most for their size first."""
        design = self._design
        changes = design.changes(puzzle, answer)
        if self._rebuilding:
            doubtful = {cell for rival in rivals for cell in differing_cells(answer, rival)}
            changes = chain(changes, design.rebuildings(puzzle, answer, doubtful))
        elif len(design.kinds) > 1:  # an unsightly kind of clue waits until the others have failed
            changes = (change for change in changes if change.blemish != UNSIGHTLY)
        options = []
        for change in changes:
            self._deadline.check()
            if settled.isdisjoint(change.clues):
                options.append(Option(change, [r for r in rivals if not change.refutes(r)]))
        self._spend(1 + len(options) * (10 + len(rivals)) / 400)
        self._rng.shuffle(options)

        def rank(option: Option) -> tuple[bool, bool, float, float]:
            change = option.change
            size = len(change.clues) + 2 * change.overwrites + min(max(change.blemish, 0), 4) / 2
            fills = design.is_prepared(change) and not change.overwrites
            gain = (len(rivals) - len(option.survivors)) / size
            return not fills, change.blemish == UNSIGHTLY, -gain, change.blemish

        options.sort(key=rank)
        return [option for option in options if len(option.survivors) < len(rivals)]

    def _dive(self, puzzle: Puzzle, answer: Marks) -> None:
        """Always take the change that rules out most."""
        composer = self._composer
        taken: list[Change] = []
        for _ in range(composer.patience() * (4 if self._rebuilding else 1)):
            self.latest = puzzle
            try:
                rivals = self._rivals(puzzle, answer)
            except OverBudget:
                puzzle = self._eased(puzzle, answer)
                continue
            if not rivals:
                self.best.record(puzzle)
                return
            options = self._options(puzzle, answer, rivals, set())
            hopeless = [
                rival
                for rival in rivals
                if not any(option.change.refutes(rival) for option in options)
            ]
            if hopeless:
                twin = min(hopeless, key=lambda rival: len(differing_cells(answer, rival)))
                self.stuck_at = differing_cells(answer, twin)
                if not self._rebuilding:
                    self._unfit += [_only_in(answer, twin), _only_in(twin, answer)]
            if not self._rebuilding and len(taken) - self._cost(puzzle) > MOST_RETRACED:
                return
            recent = {key for change in taken[-RECENT:] for key in change.clues}
            options = [option for option in options if recent.isdisjoint(option.change.clues)]
            if options and (self._rebuilding or not hopeless):
                taken.append(change := options[0].change)
                puzzle, answer = composer.applied(puzzle, change), change.answer_after(answer)
            elif self._rebuilding and hopeless and (start := self._unstuck(puzzle, answer)):
                puzzle, answer = start
            else:
                return

    def _eased(self, puzzle: Puzzle, answer: Marks) -> Puzzle:
        """For a draft too hard to decide: a few more clues if it has room, or else patience."""
        composer = self._composer
        written = composer.written(puzzle)
        fresh = [
            change
            for change in self._design.changes(puzzle, answer)
            if not change.blemish and written.keys().isdisjoint(change.clues)
        ]
        for change in self._rng.sample(fresh, min(len(fresh), puzzle.grid.height // 2)):
            puzzle = composer.applied(puzzle, change)
        self.best.conflicts *= 1 if fresh else 4
        return puzzle

    def _unstuck(self, puzzle: Puzzle, answer: Marks) -> Draft | None:
        """No one step tells the answer from a rival: rework the place, or settle for another."""
        composer = self._composer
        plant = partial(planted, deadline=self._deadline, conflicts=self.best.conflicts)
        with suppress(OverBudget):
            reworked = composer.reworked(puzzle, answer, self.stuck_at, self._rng, plant)
            if reworked and reworked[1] == answer and self._design.allows(reworked[0]):
                return Draft(*reworked)
        if self._keep:
            return None
        nudges = [
            nudge
            for nudge in self._design.nudges(puzzle)
            if any(cell in self.stuck_at for key in nudge.clues for cell in composer.cells_at(key))
        ]
        self._rng.shuffle(nudges)
        for nudge in nudges:
            nudged = composer.applied(puzzle, nudge)
            with (
                suppress(OverBudget),
                probing(nudged, self._deadline, self.best.conflicts) as probe,
            ):
                if nearest := probe.nearest(answer, self._rng):
                    return Draft(nudged, nearest)
        return None

    def _deepen(self, starts: Sequence[Draft]) -> None:
        """Try every repair of one change, then of two, and so on, as far as the effort reaches."""
        known = [[s.answer for s in starts if s.puzzle == p and s.answer != a] for p, a in starts]
        for most in range(1, self._cost(self.best.found[0]) if self.best.found else 4):
            for (puzzle, answer), rivals in zip(starts, known, strict=True):
                if self._branch(puzzle, answer, rivals, most, set()):
                    return

    def _branch(
        self, puzzle: Puzzle, answer: Marks, rivals: list[Marks], most: int, settled: set[ClueKey]
    ) -> bool:
        """Look for a repair of up to `most` changes. The rivals met are added to `rivals`."""
        room = most - self._cost(puzzle)
        if self._spent > EFFORT:
            raise _Spent
        if room < 0:
            return False
        if not rivals:
            try:
                rivals += self._rivals(puzzle, answer, RIVALS if room else 2)
            except OverBudget:
                self._spend(EFFORT / 3)
                return False
            if not rivals:
                return self.best.record(puzzle)
        if room == 0:
            return False
        for change in self._against_hardest(puzzle, answer, rivals, settled):
            survivors = [rival for rival in rivals if not change.refutes(rival)]
            if len(change.clues) + bool(survivors) > room:
                continue
            known = len(survivors)
            changed = self._composer.applied(puzzle, change)
            self._spend(0.5)
            after = change.answer_after(answer)
            if self._branch(changed, after, survivors, most, settled.union(change.clues)):
                return True
            if not change.retokens:
                rivals += [rival for rival in survivors[known:] if not any(puzzle.check(rival))]
        return False

    def _against_hardest(
        self, puzzle: Puzzle, answer: Marks, rivals: list[Marks], settled: set[ClueKey]
    ) -> Iterator[Change]:
        """The changes that rule out the rival which the fewest do."""
        options = self._options(puzzle, answer, rivals, settled)
        spared = Counter(id(rival) for option in options for rival in option.survivors)
        hardest = max(rivals, key=lambda rival: spared[id(rival)])
        return (option.change for option in options if option.change.refutes(hardest))

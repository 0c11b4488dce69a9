"""Questions to the solver whose answers do not depend on the clock or on the solver's whims."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from random import Random

from ..companions.composer import Wish
from ..model.answer import Marks
from ..model.constraints import FALSE, TRUE
from ..model.deadline import Deadline
from ..model.model import Model
from ..model.notation import spelled_out
from ..model.puzzle import Puzzle
from ..solvers.session import OverBudget, Session, open_session

WISH_CONFLICTS = 5000  # a wish that is harder to grant is passed over
SAMPLED_VARIABLES = 50_000  # in all the answers of one sample
SMALLEST_SAMPLE = 3


class Probe:
    """One puzzle in a solver. Each question may take `conflicts`, then raises OverBudget."""

    def __init__(
        self, model: Model, session: Session, conflicts: int | None, puzzle: Puzzle | None = None
    ) -> None:
        self._puzzle = puzzle
        self.model = model
        self.session = session
        self.conflicts = conflicts

    def solve(self, assumptions: Sequence[int] = ()) -> set[int] | None:
        return self.session.solve(assumptions, conflicts=self.conflicts)

    def _marks(self, true: set[int]) -> Marks:
        marks = self.model.marks(true)
        return spelled_out(self._puzzle, marks) if self._puzzle else marks

    def forbid(self, literals: Iterable[int]) -> None:
        """From now on, these do not all hold."""
        self.session.add_clause([-literal for literal in literals] or [FALSE])

    def answers(self, limit: int, rng: Random | None = None) -> list[Marks]:
        """Up to `limit` answers not yet forbidden, which then are. Fewer means that is all.

        With `rng` they are scattered, where otherwise each is much like the last.
        """
        found: list[Marks] = []
        while len(found) < limit:
            if rng and not self.model.search_heavy:
                self.session.prefer([it[int(rng.random() * len(it))] for it in self._choices])
            if (true := self.solve()) is None:
                break
            found.append(self._marks(true))
            self.forbid(self.model.answer_literals(true))
        return found

    @cached_property
    def _choices(self) -> list[list[int]]:
        return [list(tokens.values()) for tokens in self.model.cells.values() if len(tokens) > 1]

    def sample(self, most: int, rng: Random) -> list[Marks]:
        """Scattered answers, fewer of a large puzzle. Empty only if there is none."""
        found = self.answers(1, rng)
        wanted = min(most, max(SMALLEST_SAMPLE, SAMPLED_VARIABLES // self.model.top))
        self.conflicts = WISH_CONFLICTS  # further answers are a luxury
        with suppress(OverBudget):
            while 0 < len(found) < wanted and (more := self.answers(1, rng)):
                found += more
        return found

    def beside(self, answer: Marks) -> None:
        """From now on, look for answers other than this one."""
        literals = self.model.literals(answer)
        self.forbid(literals)
        if self.model.search_heavy:  # a rival is most easily found near by
            self.session.prefer(literals)

    def granting(self, wishes: Iterable[Sequence[int]]) -> Marks | None:
        """The answer that grants each wish that the earlier ones allow; None if there is none.

        What the wishes leave open is settled in reading order, not by the solver's choice.
        """
        true = self.solve()
        if true is None:
            return None
        model = self.model
        rest = [lit for tokens in model.cells.values() for lit in tokens.values()]
        rest += [*(lit for lits in model.lines.values() for lit in lits), *model.borders.values()]
        granted: dict[int, None] = {TRUE: None}
        for wish in (*wishes, *([-literal] for literal in rest)):
            if any(-literal in granted for literal in wish):
                continue
            if not true.issuperset(wish):
                try:
                    other = self.session.solve([*granted, *wish], conflicts=WISH_CONFLICTS)
                except OverBudget:
                    continue
                if other is None:
                    if len(wish) == 1:
                        granted[-wish[0]] = None
                    continue
                true = other
            granted.update(dict.fromkeys(wish))
        return self._marks(true)

    def nearest(self, answer: Marks, rng: Random) -> Marks | None:
        """An answer that shares as much with this one as it can."""
        ordered = Marks(dict(sorted(answer.cells.items())), dict(sorted(answer.lines.items())))
        ordered.borders = {} if self.model.search_heavy else dict(sorted(answer.borders.items()))
        wishes = [[literal] for literal in self.model.literals(ordered)]
        rng.shuffle(wishes)
        return self.granting(wishes)


@contextmanager
def probing(puzzle: Puzzle, deadline: Deadline, conflicts: int | None = None) -> Iterator[Probe]:
    model = puzzle.model(deadline, plain=True)
    with open_session(model) as session:
        probe = Probe(model, session, conflicts, puzzle)
        if puzzle.impossibility():
            probe.forbid(())
        yield probe


def planted(
    model: Model, wishes: Sequence[Wish | Marks], *, deadline: Deadline, conflicts: int
) -> Marks | None:
    """The `Planter` that composers are handed."""
    model.deadline = deadline
    with open_session(model) as session:
        probe = Probe(model, session, conflicts)
        if not wishes:
            return next(iter(probe.answers(1)), None)
        return probe.granting(
            model.literals(wish if isinstance(wish, Marks) else Marks(dict(wish)))
            for wish in wishes
        )

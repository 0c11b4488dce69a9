"""How far a person gets in a puzzle, found much faster than the steps themselves."""

from contextlib import closing

from ..companions.steps import facts_of
from ..companions.tutor import tutor_for
from ..model.answer import Marks
from ..model.constraints import TRUE
from ..model.deadline import Deadline
from ..model.errors import unknown
from ..model.puzzle import Puzzle
from .rating import LABELS
from .reasoner import SWEEP_BUDGET, SWEEPS, Reasoner
from .telling import CHAINS, CLUE_CASES, PLACE_CASES
from .truth import truth_of

HIGHEST_LEVELS = dict(zip(LABELS, (2, 3, 4, 5), strict=True))
# The steps are made in another order here, which can make a chain a little shorter.
LONGEST_CHAIN = 11


def sticking_point(
    puzzle: Puzzle,
    solution: Marks,
    label: str = LABELS[-1],
    deadline: Deadline | None = None,
    start: Marks | None = None,
) -> Marks | None:
    """The marks at which the techniques of a label run out, or None if they reach the solution.

    The hardest label has all techniques but search. A rating also counts the steps, so it may be
    one label higher. `start` must follow from the clues. On a draft with further solutions, the
    marks are ones that all of them share.
    """
    if label not in LABELS:
        raise unknown("difficulty", label, LABELS)
    truth = truth_of(puzzle, solution, (), deadline or Deadline())
    with closing(_Skimmer(tutor_for(puzzle), truth)) as skimmer:
        skimmer.learn(facts_of(start or Marks()))
        return skimmer.skim(HIGHEST_LEVELS[label])


class _Skimmer(Reasoner):
    """Takes whatever it finds first, and words nothing."""

    def skim(self, level: int) -> Marks | None:
        while True:
            self._model.deadline.check()
            self._flood()
            if not any(self._goals):
                return None
            if not (self._ask_tutor(level) or self._take_cases(level) or self._suppose(level)):
                return self._marks()

    def _marks(self) -> Marks:
        return self._model.marks({TRUE, *self._propagator.trail})

    def _flood(self) -> None:
        propagator = self._propagator
        while True:
            propagator.spread()
            if not propagator.found:
                propagator.separate()
            found, propagator.found = propagator.found, []
            if not found:
                return
            for literal, _ in found:
                propagator.state(literal)

    def _ask_tutor(self, level: int) -> bool:
        tutor, deadline, marks = self._tutor, self._model.deadline, self._marks()
        before = len(self._propagator.trail)
        while len(self._propagator.trail) == before:
            step = tutor.step(marks, deadline) or tutor.harder_step(marks, deadline)
            if step is None or step.technique.level > level:
                return False
            step.apply(marks)
            self.learn(step.facts)
        return True

    def _take_cases(self, level: int) -> bool:
        while cases := self._cases():
            if (PLACE_CASES if cases.rule.clue is None else CLUE_CASES).level <= level:
                self.learn(self._vocabulary.said(cases.literals))
                return True
        return False

    def _suppose(self, level: int) -> bool:
        allowed = [moves for moves, technique in CHAINS if technique.level <= level]
        longest = min(max(allowed, default=0), LONGEST_CHAIN)
        for index, (rounds, _) in enumerate(SWEEPS[: len(allowed) + 1] if allowed else ()):
            suppositions = (-goal for goal in self._goals)
            for chain in self._prober.chains(suppositions, rounds, SWEEP_BUDGET, index > 0):
                if self._teller.length(chain) <= longest:
                    self.learn(self._vocabulary.said([-chain.supposed]))
                    return True
        return False

"""How far a person gets in a puzzle, found much faster than the steps themselves."""

from contextlib import closing

from ..companions.logician import LogicianTutor
from ..companions.steps import facts_of, marks_of
from ..companions.tutor import tutor_for
from ..model.answer import Marks
from ..model.constraints import TRUE
from ..model.deadline import Deadline
from ..model.errors import unknown
from ..model.puzzle import Puzzle
from .rating import LABELS
from .reasoner import SWEEP_BUDGET, SWEEPS, Reasoner
from .telling import CHAIN, CHAINS, PLACE_CASES
from .truth import truth_of
from .walk import walk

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
    deadline = deadline or Deadline()
    truth = truth_of(puzzle, solution, (), deadline)
    tutor, level, given = tutor_for(puzzle), HIGHEST_LEVELS[label], list(facts_of(start or Marks()))
    if isinstance(tutor, LogicianTutor) and tutor.logician():
        given += truth.fixed
        marks = marks_of(given)
        for step in walk(tutor, given, truth, deadline, level):
            if step.technique.level > level:
                return marks
            step.apply(marks)
        return None
    with closing(_Skimmer(tutor, truth)) as skimmer:
        skimmer.learn(given)
        return skimmer.skim(level)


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
            step = (
                tutor.step(marks, deadline)
                or tutor.step_within(level, marks, deadline)
                or tutor.harder_step(marks, deadline)
            )
            if step is None or step.technique.level > level:
                return False
            step.apply(marks)
            self.learn(step.facts)
        return True

    def _take_cases(self, level: int) -> bool:
        cases = self._cases(clued=level < PLACE_CASES.level)
        self.learn(self._vocabulary.said(cases.literals) if cases else ())
        return cases is not None

    def _suppose(self, level: int) -> bool:
        allowed = [moves for moves, technique in CHAINS if technique.level <= level]
        longest = min(max(allowed, default=0), LONGEST_CHAIN)
        for index, (rounds, _) in enumerate(SWEEPS[: len(allowed) + 1] if allowed else ()):
            suppositions = (-goal for goal in self._goals)
            for chain in self._prober.chains(suppositions, rounds, SWEEP_BUDGET, index > 0):
                if self._teller.length(chain) <= longest:
                    self.learn(self._vocabulary.said([-chain.supposed]))
                    return True
        pattern = next(self._patterns.find(self._goals), None) if level < CHAIN.level else None
        self.learn(self._vocabulary.said([-pattern.supposed]) if pattern else ())
        return pattern is not None

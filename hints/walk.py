"""One step after another, for as long as anything is forced."""

from collections.abc import Generator, Sequence

from ..companions.logician import DEEP_SEARCH, LogicianTutor
from ..companions.steps import Fact, Step, marks_of
from ..companions.tutor import Tutor
from ..model.deadline import Deadline
from .truth import Truth


def walk(
    tutor: Tutor,
    given: Sequence[Fact],
    truth: Truth,
    deadline: Deadline,
    level: int = DEEP_SEARCH.level,
) -> Generator[Step, None, None]:
    """The genre's own techniques come first, and the reasoner is built only if they run out.

    A caller that stops at the first step above some `level` saves work by naming it.
    """
    marks, unlearned = marks_of(given), list(given)
    missing = {fact for fact in truth.forced if fact.holds or fact.kind != "cell"}.difference(given)
    if logician := isinstance(tutor, LogicianTutor) and tutor.logician():
        while step := logician.step(marks, truth.forced, deadline, level):
            step.apply(marks)
            yield step
            deadline.check()
        return
    reasoner = None
    try:
        while True:
            deadline.check()
            step = tutor.step(marks, deadline)
            if step is None and (missing or len(marks.cells) < len(tutor.puzzle.grid.cells)):
                from .reasoner import Reasoner

                reasoner = reasoner or Reasoner(tutor, truth)
                reasoner.learn(unlearned)
                unlearned.clear()
                step = reasoner.step(marks)
            if step is None:
                return
            step.apply(marks)
            unlearned += step.facts
            missing.difference_update(step.facts)
            yield step
    finally:
        if reasoner:
            reasoner.close()

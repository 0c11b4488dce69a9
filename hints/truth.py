"""What is really so: the marks that every solution shares, and which given marks are wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from ..companions.steps import Fact
from ..model.answer import Marks
from ..model.constraints import FALSE
from ..model.deadline import Deadline, OutOfTime
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.backbone import dissenters
from ..solvers.cores import Shrinker
from ..solvers.search import EncodingError, Status
from ..solvers.session import Session, open_session
from .vocabulary import Vocabulary

HUGE_GRID = 2500  # cells
HUGE_MODEL = 100_000  # variables
CORNER = 20  # rows and columns


class Truth(NamedTuple):
    status: Status
    fixed: Sequence[Fact] = ()  # what needs no thought: a wall is a wall
    forced: Sequence[Fact] = ()  # in every solution that has the given marks
    wrong: Sequence[Fact] = ()  # with several solutions: marks that cannot all stand
    undecided: Sequence[Fact] = ()
    vocabulary: Vocabulary | None = None  # of the model that was asked


def find_truth(puzzle: Puzzle, given: Sequence[Fact], deadline: Deadline) -> Truth:
    result = search.solve(puzzle, deadline=deadline)
    if result.status == "unknown":
        raise OutOfTime
    if result.status == "none":
        return Truth("none")
    if result.status == "unique":
        return truth_of(puzzle, puzzle.marks(result.solutions[0]), given, deadline)
    model = puzzle.model(deadline)
    with open_session(model) as session:
        return _among_solutions(session, Vocabulary(model), given)


def truth_of(puzzle: Puzzle, solution: Marks, given: Sequence[Fact], deadline: Deadline) -> Truth:
    """For a puzzle that is known to have just this solution."""
    vocabulary = Vocabulary(puzzle.model(deadline))
    true = _literals_of(solution, vocabulary)
    if true is None:
        raise EncodingError(f"the {puzzle.genre} constraints refuse the puzzle's own solution")
    forced = vocabulary.said(literal for literal in vocabulary.facts if literal in true)
    wrong = [f for f in given if not f.agrees_with(solution) and vocabulary.literal(f) not in true]
    return Truth("unique", vocabulary.fixed, forced, wrong, (), vocabulary)


def corner_of(puzzle: Puzzle, deadline: Deadline) -> Truth | None:
    """For a huge puzzle, the rules of its top left corner, with nothing known to be forced."""
    if len(puzzle.grid.cells) <= HUGE_GRID or puzzle.impossibility():
        return None
    model = puzzle.model(deadline)
    if model.top <= HUGE_MODEL:
        return None
    model.rules = [rule for rule in model.rules if max(min(rule.cells, default=(0,))) < CORNER]
    vocabulary = Vocabulary(model)
    return Truth("unknown", vocabulary.fixed, vocabulary=vocabulary)


def _literals_of(solution: Marks, vocabulary: Vocabulary) -> set[int] | None:
    shown = [held for held in vocabulary.model.literals(solution) if held != FALSE]
    true = {*shown, *(-rival for held in shown for rival in vocabulary.rivals.get(held, ()))}
    if all(literal in true or -literal in true for literal in vocabulary.facts):
        return true
    with open_session(vocabulary.model) as session:  # it has marks that answers do not show
        return session.solve(shown)


def _among_solutions(session: Session, vocabulary: Vocabulary, given: Sequence[Fact]) -> Truth:
    assumed = list({vocabulary.literal(fact): None for fact in given if vocabulary.can_tell(fact)})
    true = session.solve(assumed)
    if true is None:
        clash = Shrinker(session, assumed).run(most=len(assumed))
        return Truth("multiple", wrong=[f for f in given if vocabulary.literal(f) in clash])
    held = [literal for literal in vocabulary.facts if literal in true]
    shared = held
    for other in dissenters(session, held, assumed):
        shared = [literal for literal in shared if literal in other]
    undecided = vocabulary.said(sorted(set(held).difference(shared)))
    return Truth("multiple", vocabulary.fixed, vocabulary.said(shared), (), undecided, vocabulary)

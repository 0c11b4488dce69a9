"""What is really so: the marks that every solution shares, and which given marks are wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from ..companions.steps import Fact
from ..model.constraints import FALSE
from ..model.deadline import Deadline, OutOfTime
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.search import EncodingError, Status
from ..solvers.session import Session, open_session
from .vocabulary import Vocabulary


class Truth(NamedTuple):
    status: Status
    fixed: Sequence[Fact] = ()  # what needs no thought: a wall is a wall
    forced: Sequence[Fact] = ()  # in every solution that has the given marks
    wrong: Sequence[Fact] = ()  # with several solutions: marks that cannot all stand
    undecided: Sequence[Fact] = ()


def find_truth(puzzle: Puzzle, given: Sequence[Fact], deadline: Deadline) -> Truth:
    result = search.solve(puzzle, deadline=deadline)
    if result.status == "unknown":
        raise OutOfTime
    if result.status == "none":
        return Truth("none")
    model = puzzle.model(deadline)
    vocabulary = Vocabulary(model)
    with open_session(model) as session:
        if result.status == "multiple":
            return _among_solutions(session, vocabulary, given)
        # The model may have marks that answers do not show, so ask it for the rest.
        solution = puzzle.marks(result.solutions[0])
        true = session.solve([held for held in model.literals(solution) if held != FALSE])
    if true is None:
        raise EncodingError(f"the {puzzle.genre} constraints refuse the puzzle's own solution")
    forced = vocabulary.said(literal for literal in vocabulary.facts if literal in true)
    wrong = [f for f in given if not f.agrees_with(solution) and vocabulary.literal(f) not in true]
    return Truth("unique", vocabulary.fixed, forced, wrong)


def _among_solutions(session: Session, vocabulary: Vocabulary, given: Sequence[Fact]) -> Truth:
    assumed = list({vocabulary.literal(fact): None for fact in given if vocabulary.can_tell(fact)})
    true = session.solve(assumed)
    if true is None:
        clash = _clash(session, assumed)
        return Truth("multiple", wrong=[f for f in given if vocabulary.literal(f) in clash])
    held = [literal for literal in vocabulary.facts if literal in true]
    shared = _shared(session, assumed, held)
    undecided = vocabulary.said(sorted(set(held).difference(shared)))
    return Truth("multiple", vocabulary.fixed, vocabulary.said(shared), (), undecided)


def _clash(session: Session, assumed: list[int]) -> list[int]:
    """Marks that no solution has all of, though it can have all but any one."""
    kept = assumed
    for literal in assumed:
        rest = [other for other in kept if other != literal]
        if len(rest) < len(kept) and session.solve(rest) is None:
            core = set(session.core())
            kept = [other for other in rest if other in core]
    return kept


def _shared(session: Session, assumed: list[int], held: list[int]) -> list[int]:
    """Ask for a solution that lacks one of the literals, until there is none."""
    while held:
        asking = session.new()
        session.add_clause([-asking, *(-literal for literal in held)])
        true = session.solve([*assumed, asking])
        if true is None:
            break
        held = [literal for literal in held if literal in true]
    return held

"""A line that is forced on from cell to cell, told as one step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..companions.phrases import sentence
from ..companions.steps import Step, joined
from ..companions.tutor import PASSING, Tutor

MOST_MOVES = 6


def with_stretches(tutor: Tutor, steps: Iterable[Step]) -> Iterator[Step]:
    """The bookkeeping between the moves of a stretch comes after it. No rating changes."""
    run: list[Step] = []
    for step in steps:
        is_move = tutor.puzzle.draws_lines and _is_move(step)
        if run and not (step.is_routine or (is_move and _goes_on(run, step))):
            yield from _told(tutor, run)
            run = []
        if run or is_move:
            run.append(step)
        else:
            yield step
    yield from _told(tutor, run)


def _is_move(step: Step) -> bool:
    draws = all(fact.kind == "line" and fact.holds for fact in step.facts)
    return draws and step.technique.level == 1 and step.rules == (PASSING,)


def _goes_on(run: Sequence[Step], step: Step) -> bool:
    """Whether the step starts from a cell that the run has reached or crossed an edge of."""
    reached = {cell for earlier in run for cell in earlier.cells}
    return sum(map(_is_move, run)) < MOST_MOVES and not reached.isdisjoint(step.scope)


def _told(tutor: Tutor, run: Sequence[Step]) -> Sequence[Step]:
    moves = [step for step in run if not step.is_routine]
    if len(moves) < 2:
        return run
    facts = tuple(fact for move in moves for fact in move.facts)
    stretch = replace(
        joined(run[: run.index(moves[-1]) + 1]),
        facts=facts,
        text=sentence(tutor.passage([cell for move in moves for cell in move.scope], facts)),
        where=moves[0].where,
        focus=moves[0].focus,
        weight=sum(move.weight for move in moves),
    )
    return [stretch, *(step for step in run if step.is_routine)]

"""How many of some literals hold, as a number that other constraints can look at."""

from collections.abc import Iterable, Iterator

from ...model.constraints import FALSE, TRUE
from ...model.model import Model


def tallies(model: Model, literals: Iterable[int], most: int) -> Iterator[list[int]]:
    """Before the first literal and after each: "at least n so far", for n from 0 to `most`."""
    reached = [TRUE] + [FALSE] * most
    yield reached
    for literal in literals:
        model.deadline.check()
        reached = [TRUE] + [
            _reaches(model, reached[n + 1], reached[n], literal) for n in range(most)
        ]
        yield reached


def _reaches(model: Model, already: int, one_short: int, literal: int) -> int:
    if TRUE in (abs(already), abs(one_short), abs(literal)):
        return model.any_of((already, model.all_of((one_short, literal))))
    result = model.new()
    model.definitions.clauses += (
        (-already, result),
        (-one_short, -literal, result),
        (-result, one_short),
        (-result, already, literal),
    )
    return result

"""Totals in the order encoding: a number is a ladder of literals, each "at least so much"."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...model.constraints import FALSE, TRUE, Rule
from ...model.model import Model


class Ladder(NamedTuple):
    values: Sequence[int]  # rising
    rungs: Sequence[int]  # the number is at least that value; the first is TRUE

    @property
    def low(self) -> int:
        return self.values[0]

    @property
    def high(self) -> int:
        return self.values[-1]

    def at_least(self, value: int) -> int:
        at = bisect_left(self.values, value)
        return self.rungs[at] if at < len(self.rungs) else FALSE

    def times(self, weight: int) -> "Ladder":
        values = [value * weight for value in self.values]
        if weight > 0:
            return Ladder(values, self.rungs)
        return Ladder(values[::-1], [TRUE, *(-rung for rung in self.rungs[:0:-1])])


class Addition(NamedTuple):
    """Two terms to be added, and what is known beforehand of their total."""

    left: "Term"
    right: "Term"
    low: int
    high: int


Term = Ladder | Addition


def added(terms: Sequence[Term], bounds: Sequence[tuple[int, int]] = ()) -> Term:
    """A balanced tree. Any k of the terms are known to total within `bounds[k]`."""
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    left, right = added(terms[:half], bounds), added(terms[half:], bounds)
    low, high = left.low + right.low, left.high + right.high
    least, most = bounds[len(terms)] if bounds else (low, high)
    return Addition(left, right, max(low, least), min(high, most))


def new_ladder(model: Model, values: Sequence[int]) -> Ladder:
    rungs = [*model.new_for(values[1:]).values()]
    model.definitions.clauses += [(-upper, lower) for lower, upper in pairwise(rungs)]
    return Ladder(values, [TRUE, *rungs])


def bound(model: Model, rule: Rule, term: Term, total: int, unless: Sequence[int] = ()) -> None:
    """The term comes to `total`, unless one of those literals holds."""
    ladder = _ladder(model, rule, term, total, total, tuple(unless))
    if isinstance(term, Ladder):
        rule.clause(ladder.at_least(total), *unless)
        rule.clause(-ladder.at_least(total + 1), *unless)


def _ladder(
    model: Model, rule: Rule, term: Term, low: int, high: int, unless: tuple[int, ...]
) -> Ladder:
    """An addition is held between the bounds, and has no literals for what lies beyond them."""
    if isinstance(term, Ladder):
        return term
    model.deadline.check()
    low, high = max(low, term.low), min(high, term.high)
    left = _ladder(model, rule, term.left, low - term.right.high, high - term.right.low, unless)
    right = _ladder(model, rule, term.right, low - left.high, high - left.low, unless)
    values = sorted({a + b for a in left.values for b in right.values if low <= a + b <= high})
    if not values:
        rule.clause(FALSE, *unless)
        return Ladder([low], [TRUE])
    total = new_ladder(model, values)
    rungs, add = [*total.rungs, FALSE], rule.clauses.append
    left_rungs, right_rungs = [*left.rungs, FALSE], [*right.rungs, FALSE]
    for i, a in enumerate(left.values):
        for j, b in enumerate(right.values):
            if reached := bisect_left(values, a + b):
                add((-left_rungs[i], -right_rungs[j], rungs[reached], *unless))
                if reached == len(values):
                    break
        for j in reversed(range(len(right.values))):
            if (beyond := bisect_right(values, a + right.values[j])) < len(values):
                add((left_rungs[i + 1], right_rungs[j + 1], -rungs[beyond], *unless))
                if not beyond:
                    break
    return total

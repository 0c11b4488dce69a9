"""Answers to a large Kakuro with loose sums, by local search.

Such a draft has countless answers. But a sum that is one short is made up only by a chain of
changes that leads to some far run that is one over, and a SAT solver is slow to find those.
Here a fault that stays grows dearer until it is worth passing on, so faults wander and cancel.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random

from ...model.deadline import Deadline
from ..kit import Cell, Marks
from .kakuro_blocks import Run

GUESSES = 12
STEPS_A_CELL = 50  # for one guess
REPEAT_PRICE = 2.0  # at first; a sum that is one out costs 1
EASING_CHANCE, EASING = 0.25, 0.8  # how often, and how far, prices round a fault fall back


def guesses(
    runs: Sequence[Run], options: Mapping[Cell, Collection[int]], deadline: Deadline
) -> Iterator[Marks]:
    """Each leaves out the runs that are still at fault. The first that is whole is the last."""
    rng = Random(0)
    squares = {cell: _Square(values) for cell, values in options.items()}
    tallies = [_Tally([squares[cell] for cell in run.cells], run.total) for run in runs]
    for square in squares.values():
        while len(square.tallies) < 2:
            tallies.append(_Tally([square], None))
        square.write(rng.choice(square.options))
    for _ in range(GUESSES):
        faulty = _settle(tallies, deadline.watching(range(STEPS_A_CELL * len(squares))), rng)
        unsure = {square for tally in faulty for square in tally.squares}
        yield Marks({cell: str(it.digit) for cell, it in squares.items() if it not in unsure})
        if not faulty:
            return


def _settle(tallies: list["_Tally"], steps: Iterable[int], rng: Random) -> list["_Tally"]:
    """Work on one faulty run after another, and give those that remain."""
    waiting, listed = tallies.copy(), set(tallies)
    for _ in steps:
        if not waiting:
            break
        tally = waiting[index := int(rng.random() * len(waiting))]
        if not tally.is_faulty():
            waiting[index] = waiting[-1]
            waiting.pop()
            listed.remove(tally)
        elif changed := tally.improve():
            waiting += [other for other in changed.tallies if other not in listed]
            listed.update(changed.tallies)
        else:
            tally.raise_prices()
            if rng.random() < EASING_CHANCE:
                for other in {other for square in tally.squares for other in square.tallies}:
                    other.ease_prices()
    return [tally for tally in waiting if tally.is_faulty()]


class _Square:
    def __init__(self, options: Collection[int]) -> None:
        self.options = list(options)
        self.tallies: list[_Tally] = []
        self.digit = 0  # none yet

    def write(self, digit: int) -> None:
        for tally in self.tallies:
            tally.excess += digit - self.digit
            tally.uses[self.digit] -= 1
            tally.uses[digit] += 1
        self.digit = digit


class _Tally:
    """The digits of one run, and the prices of its faults."""

    def __init__(self, squares: list[_Square], total: int | None) -> None:
        self.squares, self.has_sum = squares, total is not None
        self.excess = -(total or 0)
        self.uses = [len(squares)] + [0] * 9
        self.over = self.under = float(self.has_sum)
        self.repeat = [REPEAT_PRICE] * 10
        for square in squares:
            square.tallies.append(self)

    def is_faulty(self) -> bool:
        return (self.has_sum and self.excess != 0) or max(self.uses) > 1

    def improve(self) -> _Square | None:
        """Make the change of one digit that saves most, if any saves."""
        least, best = -1e-9, None
        for square in self.squares:
            old, (one, other) = square.digit, square.tallies
            if not self.excess and self.uses[old] < 2:
                continue
            # The innermost loop, so both runs are written out.
            a, b = one.excess, other.excess
            now = (one.over if a > 0 else -one.under) * a
            now += (other.over if b > 0 else -other.under) * b
            now += (one.uses[old] > 1) * one.repeat[old] + (other.uses[old] > 1) * other.repeat[old]
            for digit in square.options:
                x, y = a + digit - old, b + digit - old
                cost = x * one.over if x > 0 else -x * one.under
                cost += (y * other.over if y > 0 else -y * other.under) - now
                if cost < least and digit != old:
                    if one.uses[digit]:
                        cost += one.repeat[digit]
                    if other.uses[digit]:
                        cost += other.repeat[digit]
                    if cost < least:
                        least, best = cost, (square, digit)
        if best is None:
            return None
        best[0].write(best[1])
        return best[0]

    def raise_prices(self) -> None:
        if self.has_sum and self.excess > 0:
            self.over, self.under = self.over + 1, max(1, self.under - 2)
        elif self.has_sum and self.excess < 0:
            self.over, self.under = max(1, self.over - 2), self.under + 1
        for digit, uses in enumerate(self.uses):
            if uses > 1:
                self.repeat[digit] += REPEAT_PRICE

    def ease_prices(self) -> None:
        if self.has_sum:
            self.over, self.under = 1 + (self.over - 1) * EASING, 1 + (self.under - 1) * EASING
        self.repeat = [REPEAT_PRICE + (price - REPEAT_PRICE) * EASING for price in self.repeat]

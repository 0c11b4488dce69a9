"""Arms: the straight stretches of line that leave a cell, and how their lengths compare."""

from itertools import takewhile

from ..kit import FALSE, TRUE, Cell, Rule
from ..parts import Encoding


class Arm:
    """The line that leaves a cell by a compass letter, up to its first turn. It may be absent."""

    def __init__(self, encoding: Encoding, cell: Cell, way: str) -> None:
        self._model = encoding.model
        self._steps = list(takewhile(FALSE.__ne__, encoding.lines_from(cell, way)))
        self._reaches = [TRUE]
        self.longest = len(self._steps)

    def reaches(self, length: int) -> int:
        """Whether it is at least so many steps long."""
        if length > self.longest:
            return FALSE
        for step in self._steps[len(self._reaches) - 1 : max(length, 0)]:
            self._reaches.append(self._model.all_of((self._reaches[-1], step)))
        return self._reaches[max(length, 0)]


def arms(encoding: Encoding, cell: Cell) -> dict[str, Arm]:
    return {way: Arm(encoding, cell, way) for way in "NESW"}


def absent(*some: Arm) -> list[int]:
    """For each arm, whether there is no line that way."""
    return [-arm.reaches(1) for arm in some]


def same_length(rule: Rule, one: Arm, other: Arm, *unless: int) -> None:
    for length in range(1, min(one.longest, other.longest) + 2):
        a, b = one.reaches(length), other.reaches(length)
        rule.clauses += (-a, b, *unless), (a, -b, *unless)


def different_lengths(rule: Rule, one: Arm, other: Arm) -> None:
    """They may both be absent."""
    for length in range(1, min(one.longest, other.longest) + 1):
        shorter = -one.reaches(length), -other.reaches(length)
        rule.clause(*shorter, one.reaches(length + 1), other.reaches(length + 1))


def add_up(rule: Rule, one: Arm, other: Arm, total: int, *unless: int) -> None:
    for length in range(min(one.longest, total + 1) + 1):
        rule.clause(-one.reaches(length), -other.reaches(total - length + 1), *unless)
        rule.clause(one.reaches(length + 1), other.reaches(total - length), *unless)

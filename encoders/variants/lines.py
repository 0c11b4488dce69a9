"""Lines whose digits are compared."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from operator import gt, le, lt
from typing import ClassVar

from ...model.constraints import Rule
from ...model.grid import Cell, cell_name
from ...model.picture import Paint, Picture, Symbol
from .keys import whole
from .line import Line
from .solved import Solved
from .wiring import Wiring


class Thermo(Line):
    type, noun = "thermo", "thermometer"
    rule = "The digits on a grey thermometer rise from its bulb."
    width, stays_false = 0.28, True
    is_slow: ClassVar[bool] = False

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for lower, higher in pairwise(self.cells):
            wiring.relate(rule, lower, higher, le if self.is_slow else lt)

    def holds(self, solved: Solved) -> bool:
        held = solved.at(self.cells)
        return held == sorted(held if self.is_slow else set(held))

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str:
        way = "never fall" if self.is_slow else "rise"
        return f"from the bulb at {cell_name(self.cells[0])} the digits {way} along the thermometer"

    def draw(self, picture: Picture) -> None:
        super().draw(picture)
        picture.add(Symbol(self.cells[0], "patch", "", True, self.paint))


class SlowThermo(Thermo):
    type, noun = "slow-thermo", "slow thermometer"
    rule = "The digits on a blue thermometer rise or stay the same from its bulb."
    paint, is_slow = "sky", True


class Renban(Line):
    type, noun = "renban", "renban line"
    rule = "A purple line holds consecutive digits, each once, in any order."
    paint, loops = "lilac", True

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        cells, values = self.places, wiring.values
        starts = range(len(values) - len(cells) + 1)
        wiring.differ(rule, cells)
        wiring.one_set(rule, cells, [frozenset(values[at : at + len(cells)]) for at in starts])

    def holds(self, solved: Solved) -> bool:
        return all(b - a == 1 for a, b in pairwise(sorted(solved.at(self.places))))

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str:
        return f"{self.text} holds a run of {len(self.places)} consecutive digits"


class Whisper(Line):
    type, noun, number = "whisper", "whisper line", "gap"
    rule = "Neighbours on a green line differ by at least {gap}, unless it shows another number."
    paint, loops, stays_false = "mint", True, True
    gap = whole(default=lambda frame: (len(frame.values) + 1) // 2)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        gap = self.gap
        for one, other in pairwise(self.cells):
            wiring.relate(rule, one, other, lambda a, b: a + gap <= b or b + gap <= a)

    def holds(self, solved: Solved) -> bool:
        return all(abs(a - b) >= self.gap for a, b in pairwise(solved.at(self.cells)))

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str:
        return f"neighbours on {self.text} differ by at least {self.gap}"


class Palindrome(Line):
    type, noun = "palindrome", "palindrome"
    rule = "The digits on a plain grey line read the same from both ends."
    share = 0.5

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for at in range(len(self.cells) // 2):
            wiring.relate(rule, self.cells[at], self.cells[-1 - at], int.__eq__)

    def holds(self, solved: Solved) -> bool:
        return solved.at(self.cells) == solved.at(reversed(self.cells))


class Between(Line):
    type, noun = "between", "between line"
    rule = "The digits on a thin grey line lie strictly between those in the circles at its ends."
    paint: ClassVar[Paint] = "steel"
    width = 0.07
    ends: ClassVar[str] = "hoop"

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        first, *inner, last = self.cells
        falls = wiring.model.new()
        for cell in inner:
            for one, other in (first, cell), (cell, last):
                wiring.relate(rule, one, other, lt, unless=[falls])
                wiring.relate(rule, one, other, gt, unless=[-falls])

    def holds(self, solved: Solved) -> bool:
        first, *inner, last = solved.at(self.cells)
        return all(min(first, last) < digit < max(first, last) for digit in inner)

    def draw(self, picture: Picture) -> None:
        super().draw(picture)
        picture.add(*(Symbol(self.cells[end], self.ends, "", True, self.paint) for end in (0, -1)))


class Lockout(Between):
    type, noun, number = "lockout", "lockout line", "gap"
    rule = (
        "The diamonds at the ends of a line differ by at least {gap}, unless it shows another "
        "number, and its other digits lie strictly outside their range."
    )
    paint, ends = "sky", "diamond"
    gap = whole(default=lambda frame: len(frame.values) // 2)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        (first, *inner, last), gap = self.cells, self.gap
        wiring.relate(rule, first, last, lambda a, b: a + gap <= b or b + gap <= a)
        for cell, above in wiring.model.new_for(inner).items():
            for end in first, last:
                wiring.relate(rule, cell, end, lt, unless=[above])
                wiring.relate(rule, cell, end, gt, unless=[-above])

    def holds(self, solved: Solved) -> bool:
        first, *inner, last = solved.at(self.cells)
        locked = range(min(first, last), max(first, last) + 1)
        return len(locked) > self.gap and not any(digit in locked for digit in inner)


class Cycling(Line):
    """Any so many cells in succession hold digits of different classes."""

    loops, stays_false, lengths = True, True, range(4, 8)

    def period(self) -> int:
        raise NotImplementedError

    def class_of(self, digit: int) -> int:
        raise NotImplementedError

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        path, of = self.path, {value: self.class_of(value) for value in wiring.values}
        for at, cell in enumerate(path):
            ahead = path[at + 1 :] + (path[:at] if self.is_closed else ())
            for near in ahead[: self.period() - 1]:
                wiring.relate(rule, cell, near, lambda a, b: of[a] != of[b])
            for far in ahead[self.period() - 1 : self.period()]:  # implied, and quicker
                wiring.relate(rule, cell, far, lambda a, b: of[a] == of[b])

    def _windows(self, solved: Solved) -> Iterator[list[int]]:
        held = solved.at(self.path)
        size = min(self.period(), len(held))
        held += held[: size - 1] if self.is_closed else []
        return (held[at : at + size] for at in range(len(held) - size + 1))

    def holds(self, solved: Solved) -> bool:
        return all(len({*map(self.class_of, it)}) == len(it) for it in self._windows(solved))


def thirds(values: range) -> list[range]:
    """As near equal as can be, the outer two alike."""
    outer = (len(values) + 1) // 3
    return [values[:outer], values[outer : len(values) - outer], values[len(values) - outer :]]


class Entropic(Cycling):
    type, noun, paint = "entropic", "entropic line", "peach"
    rule = "Any three cells in succession on a broad orange line hold one digit of each of {}."

    def sentence(self) -> str:
        spans = (
            f"{it[0]}-{it[-1]}" if it[1:] else str(it[0]) for it in thirds(self.frame.values) if it
        )
        return self.rule.format(", ".join(spans))

    def period(self) -> int:
        return 3

    def class_of(self, digit: int) -> int:
        return next(at for at, third in enumerate(thirds(self.frame.values)) if digit in third)


class Modular(Cycling):
    type, noun, paint, number = "modular", "modular line", "teal", "modulus"
    rule = (
        "Any {modulus} cells in succession on a teal line leave different remainders when divided "
        "by {modulus}. A number on the line stands in for {modulus}."
    )
    modulus = whole(2, 16, default=3)

    def period(self) -> int:
        return self.modulus

    def class_of(self, digit: int) -> int:
        return digit % self.modulus

"""Marks on the edges and corners between cells."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import combinations
from operator import gt
from random import Random
from typing import Any, Self

from ...model.constraints import Rule
from ...model.grid import ARROWS, Cell, cell_name, edge, moved
from ...model.picture import Picture, Symbol, Text
from ...model.places import Place, between
from .clue import ClueType, Taken
from .frame import Frame
from .keys import Cells, cell_list, names, number_list, whole
from .listing import Listing
from .solved import Solved
from .wiring import Wiring


class Dot(ClueType):
    cells = cell_list(2, 2)
    share = 1.5

    def flaw(self) -> str | None:
        one, other = self.cells
        return None if other in self.grid.neighbours(one) else "cells: list two that share a side"

    @property
    def place(self) -> Place:
        return between(*self.cells)

    @property
    def text(self) -> str:
        one, other = map(cell_name, self.cells)
        return f"the {self.noun}{self.amount} between {one} and {other}"

    def is_layout(self, listing: Listing) -> bool:
        negatives = listing.of("negative-difference", "negative-ratio", "negative-xv")
        return any(self.type in negative.exempting for negative in negatives)

    def room(self) -> Collection[Hashable]:
        return [self.place]

    def label(self, picture: Picture) -> None:
        if self.amount:
            picture.add(Text(self.place, str(getattr(self, self.number))))

    @classmethod
    def on(cls, frame: Frame, pair: Cells) -> list[Self]:
        """The usual marks of this type that could stand between two cells."""
        return [cls(frame, cells=pair)]

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterator[Self]:
        around = solved.grid.neighbours(cell)
        for near in rng.sample(around, len(around)):
            yield from cls.on(solved.frame, edge(cell, near))


class Difference(Dot):
    type, noun, number = "difference", "white dot", "value"
    rule = "Digits joined by a white dot differ by 1, or by the number in the dot."
    value = whole(default=1)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        value, (one, other) = self.value, self.cells
        wiring.relate(rule, one, other, lambda a, b: value in (a - b, b - a))

    def holds(self, solved: Solved) -> bool:
        low, high = sorted(solved.at(self.cells))
        return high - low == self.value

    def draw(self, picture: Picture) -> None:
        picture.add(Symbol(self.place, "ring", "o", True, size=0.8))
        self.label(picture)


class Ratio(Dot):
    type, noun, number = "ratio", "black dot", "value"
    rule = "Of two digits joined by a black dot, one is the other times 2, or times its number."
    value = whole(1, default=2)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        value, (one, other) = self.value, self.cells
        wiring.relate(rule, one, other, lambda a, b: a == b * value or b == a * value)

    def holds(self, solved: Solved) -> bool:
        low, high = sorted(solved.at(self.cells))
        return high == low * self.value

    def draw(self, picture: Picture) -> None:
        picture.add(Symbol(self.place, "disc", "" if self.amount else "*", True, size=0.8))
        self.label(picture)


class XV(Dot):
    type, noun = "xv", "X or V"
    rule = "Digits joined by an X add up to 10, and by a V to 5."
    sum = whole()

    def flaw(self) -> str | None:
        return super().flaw() if self.sum in (5, 10) else "sum: write 10 for an X, or 5 for a V"

    @property
    def letter(self) -> str:
        return "X" if self.sum == 10 else "V"

    @property
    def text(self) -> str:
        return super().text.replace(self.noun, self.letter)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        total, (one, other) = self.sum, self.cells
        wiring.relate(rule, one, other, lambda a, b: a == total - b)

    def holds(self, solved: Solved) -> bool:
        return sum(solved.at(self.cells)) == self.sum

    def draw(self, picture: Picture) -> None:
        picture.add(Symbol(self.place, "patch", "", True, "paper", 0.7))
        picture.add(Text(self.place, self.letter))

    @classmethod
    def on(cls, frame: Frame, pair: Cells) -> list[Self]:
        return [cls(frame, sum=total, cells=pair) for total in (5, 10)]

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any]:
        return {"sum": 10, "cells": names(cells)}

    def typed(self, number: int, digit: int) -> dict[str, Any]:
        return {"sum": 5 if digit == 5 else 10}


class GreaterThan(Dot):
    """Each cell exceeds those of its neighbours that are listed after it."""

    type, noun = "greater-than", "inequality"
    rule = "An inequality sign points at the smaller of two digits."
    cells = cell_list(2)
    share = 2.5

    def pairs(self) -> list[tuple[Cell, Cell]]:
        return [(a, b) for a, b in combinations(self.cells, 2) if b in self.grid.neighbours(a)]

    def flaw(self) -> str | None:
        paired = {cell for pair in self.pairs() for cell in pair}
        lone = next((cell for cell in self.cells if cell not in paired), None)
        return lone and f"cells: {cell_name(lone)} shares a side with none of the others"

    @property
    def text(self) -> str:
        signs = ", ".join(f"{cell_name(a)} > {cell_name(b)}" for a, b in self.pairs())
        return f"the sign{'s' * (len(self.cells) > 2)} {signs}"

    def room(self) -> Collection[Hashable]:
        return [between(*pair) for pair in self.pairs()]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for larger, smaller in self.pairs():
            wiring.relate(rule, larger, smaller, gt)

    def holds(self, solved: Solved) -> bool:
        return all(
            solved.digit[cell] > solved.digit[near]
            for at, cell in enumerate(self.cells)
            for near in self.cells[at:]
            if abs(cell[0] - near[0]) + abs(cell[1] - near[1]) == 1
        )

    def fitted(self, solved: Solved) -> Self | None:
        return super().fitted(solved) or super(Dot, self.but(cells=self.cells[::-1])).fitted(solved)

    def draw(self, picture: Picture) -> None:
        for larger, smaller in self.pairs():
            way = next(way for way, step in ARROWS.items() if moved(larger, step) == smaller)
            picture.add(Symbol(between(larger, smaller), f"sign{way}", way, True))


class Quadruple(ClueType):
    type, noun = "quadruple", "quadruple"
    rule = "The four cells round a circle hold all the digits written in it."
    digits = number_list()
    cells = cell_list(4, 4)
    share = 0.7

    def flaw(self) -> str | None:
        if tuple(sorted(self.cells)) not in self.grid.squares:
            return "cells: list the four of a 2x2 block"
        return "digits: list at most four" if len(self.digits) > 4 else None

    @property
    def place(self) -> Place:
        return between(min(self.cells), max(self.cells))

    def room(self) -> Collection[Hashable]:
        return [self.place]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for digit, times in Counter(self.digits).items():
            rule.at_least(times, [wiring.holds(cell, digit) for cell in self.cells])
        for cell in self.cells if len(self.digits) == 4 else ():
            wiring.allow(rule, cell, self.digits)

    def holds(self, solved: Solved) -> bool:
        held = solved.at(self.cells)
        return all(held.count(digit) >= self.digits.count(digit) for digit in self.digits)

    def draw(self, picture: Picture) -> None:
        text = (" " * (self.frame.values[-1] > 9)).join(map(str, self.digits))
        picture.add(Symbol(self.place, "ring", "", True, size=1.45), Text(self.place, text))

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        for cells in (square for square in solved.grid.squares if square[0] == cell):
            digits = sorted(rng.sample(solved.at(cells), rng.choice((2, 3, 4, 4))))
            yield cls(solved.frame, digits=tuple(digits), cells=cells)

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any] | None:
        square = next((it for it in frame.grid.squares if it[0] == min(cells)), None)
        return square and {"digits": [frame.values[0]], "cells": names(square)}

    def typed(self, number: int, digit: int) -> dict[str, Any]:
        return {"digits": [*self.digits[:3], digit] if number != digit else [digit]}

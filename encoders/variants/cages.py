"""Clues about a set of cells."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import product
from math import prod
from random import Random
from typing import Any, ClassVar, Self

from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import Cell, areas, cell_name
from ...model.picture import Cage, Picture, Text
from ...model.words import listed
from .clue import ClueType, Taken
from .frame import Frame
from .keys import Cells, cell_list, names, whole, word
from .solved import Solved
from .wiring import Wiring, digit_sets

MOST_WAYS = 4  # that a hint lists


class Patch(ClueType):
    """An area. An invented one is in one piece, and has one of the `sizes` if it finds room."""

    cells = cell_list()
    sizes: ClassVar[tuple[int, ...]] = 2, 2, 2, 3, 3, 3, 4
    repeats: ClassVar[bool] = False  # its digits may
    share = 1.6

    def room(self) -> Collection[Hashable]:
        return [("area", cell) for cell in self.cells]

    @classmethod
    def over(cls, solved: Solved, cells: Iterable[Cell], rng: Random) -> Self | None:
        """A true one on just these cells."""
        return cls(solved.frame, cells=tuple(sorted(cells))).fitted(solved)

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        cells = [cell]
        for _ in range(rng.choice(cls.sizes) - 1):
            held = () if cls.repeats else solved.at(cells)
            rim = [
                near
                for near in (near for it in cells for near in solved.grid.neighbours(it))
                if near not in cells and ("area", near) not in taken
                if solved.digit[near] not in held
            ]
            cells += rng.sample(rim, bool(rim))
        return filter(None, [cls.over(solved, cells, rng)] if cells[1:] else [])


def _seats(digits: frozenset[int], options: list[Collection[int]]) -> bool:
    """Whether the cells can take one of the digits each."""
    ways = {digits}
    for own in options:
        ways = {left - {digit} for left in ways for digit in left.intersection(own)}
    return bool(ways)


class KillerCage(Patch):
    type, noun, number = "cage", "cage", "sum"
    rule = "The digits of a cage differ and add up to its sum."
    sum = whole(default=None)

    @classmethod
    def over(cls, solved: Solved, cells: Iterable[Cell], rng: Random) -> Self | None:
        return cls(solved.frame, sum=-1, cells=tuple(sorted(cells))).fitted(solved)

    def sentence(self) -> str:
        return self.rule if self.amount else "The digits of a cage with no sum differ."

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.differ(rule, self.cells)
        if self.amount:
            sets = digit_sets(wiring.values, len(self.cells)).get(self.sum, ())
            wiring.one_set(rule, self.cells, sets)
            wiring.totals[frozenset(self.cells)] = self.sum

    def shown(self, solved: Solved) -> int | None:
        held = solved.at(self.cells)
        return sum(held) if len(set(held)) == len(held) else None

    def holds(self, solved: Solved) -> bool:
        shown = self.shown(solved)
        return shown is not None and self.sum in (shown, None)

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str | None:
        sets = digit_sets(self.frame.values, len(self.cells)).get(self.sum, ())
        left = [it for it in sets if _seats(it, [options[cell] for cell in self.cells])]
        if not 0 < len(left) <= MOST_WAYS or len(self.cells) == 1:
            return None
        sums = listed(["+".join(map(str, sorted(digits))) for digits in left], "or")
        return f"{self.text} can {'now ' * (len(left) < len(sets))}only be {sums}"

    def draw(self, picture: Picture) -> None:
        picture.add(Cage(self.cells, self.amount.removeprefix(" of ")))
        if len(areas(self.cells)) > 1:
            super().draw(picture)


class Sum(Patch):
    type, noun, number = "sum", "sum", "sum"
    rule = "The digits of a cage marked = add up to its number, and may repeat."
    repeats = True
    sum = whole()
    cells = cell_list(repeats=True)
    rule_name = "total"  # the Light Maze has a rule of sums already

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.total(rule, self.cells, self.sum)

    def shown(self, solved: Solved) -> int:
        return sum(solved.at(self.cells))

    def draw(self, picture: Picture) -> None:
        if len(areas(self.places)) == 1 and len(self.places) == len(self.cells):
            picture.add(Cage(self.cells, f"={self.sum}"))
        else:
            super().draw(picture)


class AllDifferent(Patch):
    type, noun = "all-different", "shaded area"
    rule = "The digits of a shaded area differ."
    sizes, share = (5, 6, 7, 8, 9), 0.3

    def room(self) -> Collection[Hashable]:
        return [("area", near) for it in self.cells for near in (it, *self.grid.neighbours(it))]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.differ(rule, self.cells)

    def holds(self, solved: Solved) -> bool:
        return len(set(solved.at(self.cells))) == len(self.cells)

    def draw(self, picture: Picture) -> None:
        near = {near for cell in self.cells for near in self.grid.neighbours(cell)}
        if len(areas(self.cells)) > 1 or not near.isdisjoint(picture.fills):
            super().draw(picture)  # the shading alone does not show which cells belong
        picture.fill(self.cells, "grey")


class Clone(ClueType):
    type, noun = "clone", "clone"
    rule = "Blue cells that are listed as clones hold the same digits, in the same order."
    twins = cell_list()
    cells = cell_list()
    share = 0.3

    def flaw(self) -> str | None:
        return None if len(self.twins) == len(self.cells) else "list a twin for each of the cells"

    @property
    def places(self) -> list[Cell]:
        return list(dict.fromkeys(self.cells + self.twins))

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for cell, twin in zip(self.cells, self.twins, strict=True):
            wiring.relate(rule, cell, twin, int.__eq__)

    def holds(self, solved: Solved) -> bool:
        return solved.at(self.cells) == solved.at(self.twins)

    def draw(self, picture: Picture) -> None:
        picture.fill(self.places, "ice")
        picture.legend.append(f"clones {names(self.cells)} = {names(self.twins)}")

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        digit, clones = solved.digit, []
        for twin in (it for it in digit if it != cell and digit[it] == digit[cell]):
            moved = {it: (it[0] + twin[0] - cell[0], it[1] + twin[1] - cell[1]) for it in digit}
            alike = areas(it for it in digit if digit.get(moved[it]) == digit[it])
            cells = tuple(next(area for area in alike if cell in area))
            clones.append(cls(solved.frame, cells=cells, twins=tuple(map(moved.get, cells))))
        return sorted(clones, key=lambda clone: -len(clone.cells))

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any] | None:
        return {"cells": cell_name(cells[0]), "twins": cell_name(cells[-1])} if cells[1:] else None


SIGNS = {"add": "+", "subtract": "−", "multiply": "×", "divide": "÷"}


class Operation(Patch):
    type, noun, number = "operation", "cage", "value"
    rule = (
        "The digits of an outlined cage give its number by the operation shown, the larger "
        "first, and may repeat."
    )
    needs, sizes, repeats = "digits", (2, 2, 2, 3, 3, 4), True
    value = whole()
    by = word(*SIGNS, default="add", add="+", subtract="- −", multiply="x * ×", divide="/ ÷ :")

    def flaw(self) -> str | None:
        is_for_two = self.by in ("subtract", "divide")
        return f"cells: {self.by} takes two" if is_for_two and len(self.cells) != 2 else None

    @property
    def label(self) -> str:
        return f"{self.value}{SIGNS[self.by] * (len(self.cells) > 1)}"

    @property
    def text(self) -> str:
        return f"the {self.label} cage at {cell_name(min(self.cells))}"

    @classmethod
    def over(cls, solved: Solved, cells: Iterable[Cell], rng: Random) -> Self | None:
        cells = tuple(sorted(cells))
        ways = ["add", "multiply"] if len(cells) > 1 else ["add"]
        ways += ["subtract"] * 2 + ["divide"] * 5 if len(cells) == 2 else []
        sketches = (cls(solved.frame, by=by, value=-1, cells=cells) for by in ways)
        return rng.choice([clue for it in sketches if (clue := it.fitted(solved))])

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        value, pair = self.value, (self.cells[0], self.cells[-1])
        if self.by == "add":
            wiring.total(rule, self.cells, value)
        elif self.by == "subtract":
            wiring.relate(rule, *pair, lambda a, b: value in (a - b, b - a))
        elif self.by == "divide":
            wiring.relate(rule, *pair, lambda a, b: a == b * value or b == a * value)
        else:  # each prime is there as often as in the product
            for prime in 2, 3, 5, 7, 11, 13:
                times, terms = 0, []
                while value and value % prime == 0:
                    value, times = value // prime, times + 1
                for cell, power in product(self.cells, range(1, 5)):
                    digits = wiring.digit[cell].items()
                    terms.append(wiring.model.any_of(x for d, x in digits if d % prime**power == 0))
                rule.exactly(times, [term for term in terms if term != FALSE])
            rule.clause(TRUE if value == 1 else FALSE)

    def shown(self, solved: Solved) -> int | None:
        held = solved.at(self.cells)
        if self.by == "divide":
            return None if max(held) % min(held) else max(held) // min(held)
        return {"add": sum(held), "multiply": prod(held), "subtract": max(held) - min(held)}[
            self.by
        ]

    def draw(self, picture: Picture) -> None:
        picture.outline(dict.fromkeys(self.cells, True))
        picture.add(Text(min(self.cells), self.label, spot="corner"))
        if len(areas(self.cells)) > 1 or self.frame.has("regions"):
            super().draw(picture)

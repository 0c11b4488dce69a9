"""Numbers outside the grid. Each lists the cells that it looks along, the nearest first."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property
from itertools import accumulate, combinations
from random import Random
from typing import Any, ClassVar, Self

from ...model.constraints import FALSE, Rule
from ...model.grid import DIAGONAL, ORTHOGONAL, Cell, Grid, Step, cell_name, moved
from ...model.picture import Picture, Stroke, Symbol, Text
from ...model.words import listed
from .clue import ClueType, Taken
from .frame import Frame
from .keys import Cells, cell_list, names, whole
from .solved import Solved
from .wiring import Wiring, digit_sets


def _ray_through(grid: Grid, cell: Cell, step: Step) -> Cells:
    return (*grid.ray(cell, (-step[0], -step[1]))[::-1], cell, *grid.ray(cell, step))


class Outside(ClueType):
    cells = cell_list()
    steps: ClassVar[tuple[Step, ...]] = ORTHOGONAL
    badge: ClassVar[str] = ""  # the glyph behind its number, which tells the types apart
    needs = "digits"

    @cached_property
    def margin(self) -> Cell | None:
        """Where it stands, if its cells run right across the grid."""
        for step in self.steps:
            if _ray_through(self.grid, self.cells[0], step) == self.cells:
                return moved(self.cells[0], (-step[0], -step[1]))
        return None

    @property
    def text(self) -> str:
        first, last = cell_name(self.cells[0]), cell_name(self.cells[-1])
        return f"the {self.noun}{self.amount} from {first} to {last}"

    def room(self) -> Collection[Hashable]:
        return [self.margin, (self.type, frozenset(self.cells))]

    def draw(self, picture: Picture) -> None:
        if self.margin is None:
            return super().draw(picture)
        if self.badge:
            picture.add(Symbol(self.margin, self.badge, self.type[0], True, "steel"))
        picture.add(Text(self.margin, str(getattr(self, self.number))))

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        rays = [_ray_through(solved.grid, cell, step) for step in rng.sample(cls.steps, 4)]
        return [cls(solved.frame, cells=ray) for ray in rays if ray[1:]]

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any] | None:
        step = (cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]) if cells[1:] else None
        if step not in cls.steps:
            return None
        return {cls.number: 1, "cells": names(_ray_through(frame.grid, cells[0], step))}


class LittleKiller(Outside):
    type, noun, number = "little-killer", "little killer sum", "sum"
    rule = "A number with an arrow outside the grid is the sum of that diagonal. Digits may repeat."
    steps, needs = DIAGONAL, ""
    sum = whole()

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.total(rule, self.cells, self.sum)

    def shown(self, solved: Solved) -> int:
        return sum(solved.at(self.cells))

    def draw(self, picture: Picture) -> None:
        super().draw(picture)
        if self.margin:
            (row, col), (down, right) = self.margin, self.cells[0]
            shaft = [(row + (down - row) * it, col + (right - col) * it) for it in (0.28, 0.46)]
            picture.add(Stroke(shaft, self.text.removeprefix("the "), width=0.035, head=True))


class Sandwich(Outside):
    type, noun, number = "sandwich", "sandwich sum", "sum"
    rule = "A circled number outside the grid is the sum of the digits between the 1 and the {top}."
    badge = "hoop"
    sum = whole()
    cells = cell_list(2)

    def flaw(self) -> str | None:
        return None if self.margin else 'cells: list a whole row or column, like "r1c1-r1c9"'

    def _fillings(self) -> list[frozenset[int]]:
        inner = self.frame.values[1:-1]
        sizes = range(len(inner) + 1)
        return [it for size in sizes for it in digit_sets(inner, size).get(self.sum, ())]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        """One filling is chosen, and one span of its length between the two crusts."""
        model, cells, values = wiring.model, self.cells, wiring.values
        eaten = model.new_for(values[1:-1])
        fillings = wiring.choose(rule, eaten, self._fillings())
        lengths = {len(filling) for filling in fillings}
        pairs = combinations(range(len(cells)), 2)
        spans = model.new_for((a, b) for a, b in pairs if b - a - 1 in lengths)
        for length in lengths:
            these = [chosen for filling, chosen in fillings.items() if len(filling) == length]
            those = [chosen for (a, b), chosen in spans.items() if b - a - 1 == length]
            rule.clauses += [(-it, *those) for it in these] + [(-it, *these) for it in those]
        for at, cell in enumerate(cells):
            crust = model.any_of(wiring.holds(cell, it) for it in (values[0], values[-1]))
            ending = [chosen for span, chosen in spans.items() if at in span]
            rule.clause(-crust, *ending)
            rule.clauses += [(-it, crust if at in span else -crust) for span, it in spans.items()]
            inside = model.any_of(chosen for (a, b), chosen in spans.items() if a < at < b)
            for value, is_eaten in eaten.items():
                here = wiring.holds(cell, value)
                rule.clauses += (-here, -inside, is_eaten), (-here, inside, -is_eaten)

    def shown(self, solved: Solved) -> int | None:
        held = solved.at(self.cells)
        crusts = [at for at, digit in enumerate(held) if digit in (1, len(held))]
        return sum(held[crusts[0] + 1 : crusts[1]]) if len(crusts) == 2 else None

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str | None:
        sums = ["+".join(map(str, sorted(it))) or "nothing" for it in self._fillings()]
        crusts = f"between its 1 and its {len(self.cells)}"
        return f"{self.text} has {listed(sums, 'or')} {crusts}" if 0 < len(sums) <= 4 else None


class XSum(Outside):
    type, noun, number = "x-sum", "X-sum", "sum"
    rule = "The first X digits seen from a plain number add up to it, X being the first."
    sum = whole()

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for count, literal in wiring.digit[self.cells[0]].items():
            if count > len(self.cells):
                rule.clause(-literal)
            else:
                wiring.total(rule, self.cells[1:count], self.sum - count, unless=[-literal])

    def shown(self, solved: Solved) -> int | None:
        held = solved.at(self.cells)
        return sum(held[: held[0]]) if held[0] <= len(held) else None


class Skyscraper(Outside):
    type, noun, number = "skyscraper", "skyscraper clue", "value"
    rule = "A number in a square outside the grid counts the digits higher than all before them."
    badge = "frame"
    value = whole()

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        model, reached = wiring.model, dict.fromkeys(wiring.values, FALSE)
        seen = model.new_for(self.cells)
        for cell, is_seen in seen.items():
            for value, literal in wiring.digit[cell].items():
                hidden = reached[value]
                rule.clauses += (-literal, -hidden, -is_seen), (-literal, hidden, is_seen)
            ladder = wiring.ladder(cell)
            reached = {it: model.any_of((was, ladder.at_least(it))) for it, was in reached.items()}
        rule.exactly(self.value, seen.values())
        for at, cell in enumerate(self.cells):  # implied: higher ones are still to be seen
            wiring.allow(rule, cell, range(len(wiring.values) - self.value + at + 2))

    def shown(self, solved: Solved) -> int:
        return len(set(accumulate(solved.at(self.cells), max)))


class NumberedRoom(Outside):
    type, noun, number = "numbered-room", "numbered room", "value"
    rule = (
        "A number in a diamond outside the grid is the Xth digit seen from it, X being the first."
    )
    badge = "diamond"
    value = whole()

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        there = {at: wiring.holds(cell, self.value) for at, cell in enumerate(self.cells, 1)}
        for at, literal in wiring.digit[self.cells[0]].items():
            rule.clause(-literal, there.get(at, FALSE))

    def shown(self, solved: Solved) -> int | None:
        held = solved.at(self.cells)
        return held[held[0] - 1] if held[0] <= len(held) else None

"""Clues about regions that the solver finds."""

from collections.abc import Collection, Hashable, Iterable
from itertools import combinations
from random import Random
from typing import Any, Self

from ...model.constraints import TRUE, Rule
from ...model.errors import PuzzleError, quoted
from ...model.grid import ARROWS, Cell, cell_name, edge, moved
from ...model.picture import Arrow, Picture, Stroke, Symbol
from ...model.places import between
from ..kit import plain_arrows, sight_line
from .clue import ClueType, Taken
from .frame import Frame
from .keys import Cells, Key, cell_list, names, one_cell
from .solved import Solved
from .wiring import Wiring


def _read_arrows(value: object, frame: Frame, name: str) -> str:
    written = "".join(plain_arrows(str(value)).replace(",", " ").split())
    if not written or not set(written) <= ARROWS.keys():
        raise PuzzleError(f"arrows: write some of ^ > v <, not {quoted(value)}")
    return "".join(way for way in ARROWS if way in written)


def _counts(wiring: Wiring, rule: Rule, cell: Cell, literals: Iterable[int]) -> None:
    own = [(literal, -value) for value, literal in wiring.digit[cell].items()]
    rule.sum([*own, *((literal, 1) for literal in literals)], 0, 0)


class Sight(ClueType):
    type, needs, share = "sight", "found regions", 4
    rule = (
        "A digit with arrows counts itself and the cells of its region that it sees along them, "
        "each way up to the first border."
    )
    cell = one_cell()
    arrows = Key(_read_arrows)

    def scope(self) -> list[Cell]:
        rays = (self.grid.ray(self.cell, ARROWS[way]) for way in self.arrows)
        return [self.cell, *(cell for ray in rays for cell in ray)]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        seen = [TRUE]
        for way in self.arrows:
            ray = self.grid.ray(self.cell, ARROWS[way])
            seen += sight_line(wiring.model, (wiring.same_region(self.cell, far) for far in ray))
        _counts(wiring, rule, self.cell, seen)

    def holds(self, solved: Solved) -> bool:
        region = solved.region[self.cell]
        rays = (self.grid.ray(self.cell, ARROWS[way]) for way in self.arrows)
        insides = ([*(cell in region for cell in ray), False] for ray in rays)
        return solved.digit[self.cell] == 1 + sum(inside.index(False) for inside in insides)

    def draw(self, picture: Picture) -> None:
        picture.add(*(Arrow(self.cell, way) for way in self.arrows))

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        ways = [way for way, step in ARROWS.items() if moved(cell, step) in solved.grid]
        sets = ["".join(it) for size in (1, 2, 3, 4) for it in combinations(ways, size)]
        return [cls(solved.frame, cell=cell, arrows=it) for it in rng.sample(sets, len(sets))]

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any]:
        """A drag gives the arrows towards the cells that it reaches, and a click all four."""
        ways = [way for way, step in ARROWS.items() if moved(cells[0], step) in cells]
        return {"cell": cell_name(cells[0]), "arrows": "".join(ways or ARROWS)}


class SameRegionCount(ClueType):
    type, needs = "same-region-count", "found regions"
    rule = (
        "A ringed digit counts those of its listed cells, itself among them, that lie in its "
        "region."
    )
    cell = one_cell()
    cells = cell_list()

    def flaw(self) -> str | None:
        is_listed = self.cell in self.cells
        return None if is_listed else f"cells: list {cell_name(self.cell)} itself among them"

    def room(self) -> Collection[Hashable]:
        return [self.cell]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        _counts(wiring, rule, self.cell, (wiring.same_region(self.cell, it) for it in self.cells))

    def holds(self, solved: Solved) -> bool:
        return solved.digit[self.cell] == sum(it in solved.region[self.cell] for it in self.cells)

    def draw(self, picture: Picture) -> None:
        picture.add(Symbol(self.cell, "ring", "o", given=True))
        if set(self.cells) != {self.cell, *self.grid.touching(self.cell)}:
            super().draw(picture)
        elif (
            usual := "Unless they are listed, a ring's cells are those that it touches."
        ) not in picture.glossary:
            picture.glossary.append(usual)

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        return [cls(solved.frame, cell=cell, cells=(cell, *solved.grid.touching(cell)))]

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any]:
        around = cells if cells[1:] else (*cells, *frame.grid.touching(cells[0]))
        return {"cell": cell_name(cells[0]), "cells": names(around)}


class SameRegion(ClueType):
    type, needs = "same-region", "found regions"
    rule = "The listed cells lie in one region, and so do two that a short bar joins."
    cells = cell_list()

    def room(self) -> Collection[Hashable]:
        return [between(self.cells[0], self.cells[-1])]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        rule.clauses += [(wiring.same_region(self.cells[0], cell),) for cell in self.cells]

    def holds(self, solved: Solved) -> bool:
        return all(cell in solved.region[self.cells[0]] for cell in self.cells)

    def draw(self, picture: Picture) -> None:
        one, other = self.cells[0], self.cells[-1]
        if len(self.cells) != 2 or other not in self.grid.neighbours(one):
            return super().draw(picture)
        middle = between(one, other)
        bar = [(0.6 * middle[0] + 0.4 * it[0], 0.6 * middle[1] + 0.4 * it[1]) for it in self.cells]
        picture.add(Stroke(bar, f"{self.type} {names(self.cells)}", width=0.1))

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        around = solved.grid.neighbours(cell)
        return [cls(solved.frame, cells=edge(cell, it)) for it in rng.sample(around, len(around))]

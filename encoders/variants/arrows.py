"""Lines whose digits are added up."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import groupby
from math import dist
from typing import Any, Self

from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import Cell, cell_name
from ...model.picture import Picture, Stroke, Symbol, Trail
from .frame import Frame
from .keys import Cells, cell_list, names, one_cell
from .line import Line
from .solved import Solved
from .wiring import Wiring


class ArrowSum(Line):
    type, noun = "arrow-sum", "arrow"
    rule = "The digit at the start of an arrow is the sum of the digits along it."
    lengths = range(3, 6)
    cell = one_cell()
    cells = cell_list(repeats=True)

    @property
    def text(self) -> str:
        return f"the arrow from {cell_name(self.cell)} to {cell_name(self.cells[-1])}"

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.balance(rule, self.cells, [self.cell])

    def holds(self, solved: Solved) -> bool:
        return solved.digit[self.cell] == sum(solved.at(self.cells))

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str:
        least, most = sum(min(options[cell]) for cell in self.cells), max(options[self.cell])
        bulb = "is" if len(options[self.cell]) == 1 else "is at most"
        return (
            f"the bulb at {cell_name(self.cell)} {bulb} {most}, and equals its arrow "
            f"({names(self.cells)}), which adds up to at least {least}"
        )

    def draw(self, picture: Picture) -> None:
        picture.add(Trail([self.cell, *self.cells]))

    @classmethod
    def along(cls, frame: Frame, path: Cells) -> Self:
        return cls(frame, cell=path[0], cells=path[1:])

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any] | None:
        return {"cell": cell_name(cells[0]), "cells": names(cells[1:])}


class PillArrow(Line):
    type, noun = "pill-arrow", "pill arrow"
    rule = "The digits in a pill, read as one number, are the sum of the digits along its arrow."
    lengths, share = range(4, 8), 0.4
    pill = cell_list(2, 3)
    cells = cell_list(repeats=True)

    def flaw(self) -> str | None:
        return "a pill needs digits below 10" if self.frame.values[-1] > 9 else None

    @property
    def places(self) -> list[Cell]:
        return list(dict.fromkeys(self.pill + self.cells))

    @property
    def text(self) -> str:
        return f"the arrow from the pill at {cell_name(min(self.pill))}"

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        weights = Counter(self.cells)
        weights.subtract({it: 10**at for at, it in enumerate(sorted(self.pill, reverse=True))})
        wiring.weigh(rule, weights)

    def holds(self, solved: Solved) -> bool:
        number = "".join(map(str, solved.at(sorted(self.pill))))
        return int(number) == sum(solved.at(self.cells))

    def is_telling(self, solved: Solved) -> bool:
        return self.pill[1] in self.grid.neighbours(self.pill[0]) and not self.flaw()

    @property
    def start(self) -> Cell:
        """The cell of the pill that the arrow leaves."""
        return min(self.pill, key=lambda cell: dist(cell, self.cells[0]))

    def draw(self, picture: Picture) -> None:
        pill, start, (row, col) = sorted(self.pill), self.start, self.cells[0]
        gap = max(abs(row - start[0]), abs(col - start[1]), 1)
        reach = (0.38 if row == start[0] or col == start[1] else 0.27) / gap
        rim = start[0] + (row - start[0]) * reach, start[1] + (col - start[1]) * reach
        picture.add(
            Stroke(pill, f"pill {names(pill)}: {names(self.cells)}", "steel", 0.8),
            Stroke(pill, paint="paper", width=0.7),
            Stroke([rim, *self.cells], paint="steel", head=True),
        )

    @classmethod
    def along(cls, frame: Frame, path: Cells) -> Self:
        return cls(frame, pill=path[:2], cells=path[2:])

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any] | None:
        return {"pill": names(cells[:2]), "cells": names(cells[2:])}


class DoubleArrow(Line):
    type, noun = "double-arrow", "double arrow"
    rule = "The digits on an orange line add up to those in the two circles at its ends."
    paint, width, lengths = "peach", 0.1, range(4, 7)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.balance(rule, self.cells[1:-1], [self.cells[0], self.cells[-1]])

    def holds(self, solved: Solved) -> bool:
        first, *inner, last = solved.at(self.cells)
        return first + last == sum(inner)

    def draw(self, picture: Picture) -> None:
        super().draw(picture)
        picture.add(*(Symbol(self.cells[end], "hoop", "", True, self.paint) for end in (0, -1)))


class Zipper(Line):
    type, noun, paint = "zipper", "zipper line", "rose"
    rule = (
        "On a pink line, digits equally far from its middle add up to one total, "
        "which is the middle digit if there is one."
    )

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        cells, half = self.cells, len(self.cells) // 2
        pieces: list[Cells] = [(cells[at], cells[-1 - at]) for at in range(half)]
        pieces += [(cells[half],)] * (len(cells) % 2)
        wiring.equal_totals(rule, [(piece, ()) for piece in pieces])

    def holds(self, solved: Solved) -> bool:
        held, totals = solved.at(self.cells), set()
        while held:
            totals.add(held.pop() + (held.pop(0) if held else 0))
        return len(totals) == 1


class RegionSum(Line):
    type, noun, paint = "region-sum", "region sum line", "sky"
    rule = "The borders of regions cut a blue line into pieces that have equal sums."
    needs, loops = "regions", True

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        """Any stretch is a piece, unless it is joined to what lies beyond or is cut within."""
        cells, count, pieces = self.path, len(self.path), []
        joined = [wiring.same_region(cells[at - 1], cells[at]) for at in range(count)]
        joined[0] = joined[0] if self.is_closed else FALSE
        cells, joined = cells * 2, joined * 2
        for start in range(count):
            within: list[int] = []
            for stop in range(start + 1, (start + count if self.is_closed else count) + 1):
                unless = [joined[start], joined[stop], *within]
                if TRUE not in unless:
                    pieces.append((cells[start:stop], [it for it in unless if it != FALSE]))
                within.append(-joined[stop])
        if pieces:
            wiring.equal_totals(rule, pieces)

    def _totals(self, solved: Solved) -> list[int]:
        region = solved.region
        totals = [sum(solved.at(run)) for _, run in groupby(self.path, region.get)]
        if self.is_closed and totals[1:] and region[self.path[0]] == region[self.path[-1]]:
            totals = [totals[0] + totals[-1], *totals[1:-1]]
        return totals

    def holds(self, solved: Solved) -> bool:
        return len(set(self._totals(solved))) == 1

    def is_telling(self, solved: Solved) -> bool:
        return len(self._totals(solved)) > 1

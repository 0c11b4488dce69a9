"""Marks in single cells."""

from collections.abc import Iterable, Sequence
from operator import gt, lt
from random import Random
from typing import Any, ClassVar, Self

from ...model.constraints import Rule
from ...model.grid import ORTHOGONAL, Cell, cell_name
from ...model.picture import Picture, Stroke, Symbol, Text
from .clue import ClueType, Taken
from .frame import Frame
from .keys import Cells, number_list, one_cell, word
from .listing import Listing
from .solved import Solved
from .wiring import Wiring


class CellMark(ClueType):
    cell = one_cell()

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        return [cls(solved.frame, cell=cell)]


class Odd(CellMark):
    type, noun = "odd", "odd circle"
    rule = "A digit on a grey circle is odd."

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.allow(rule, self.cell, range(1, wiring.values.stop, 2))

    def holds(self, solved: Solved) -> bool:
        return solved.digit[self.cell] % 2 == 1

    def draw(self, picture: Picture) -> None:
        picture.add(Symbol(self.cell, "patch", "o", True, "silver"))


class Even(CellMark):
    type, noun = "even", "even square"
    rule = "A digit on a grey square is even."

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.allow(rule, self.cell, range(0, wiring.values.stop, 2))

    def holds(self, solved: Solved) -> bool:
        return solved.digit[self.cell] % 2 == 0

    def draw(self, picture: Picture) -> None:
        picture.add(Symbol(self.cell, "block", "e", True, "silver", 1.1))


class Candidates(CellMark):
    type, noun = "candidates", "list of candidates"
    rule = "A cell with small digits holds one of them."
    digits = number_list()

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.allow(rule, self.cell, self.digits)

    def holds(self, solved: Solved) -> bool:
        return solved.digit[self.cell] in self.digits

    def draw(self, picture: Picture) -> None:
        text = ("," * (self.frame.values[-1] > 9)).join(map(str, self.digits))
        picture.add(Text(self.cell, text, spot="corner"))

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        digits = {solved.digit[cell], *rng.choices(solved.frame.values, k=2)}
        return [cls(solved.frame, cell=cell, digits=tuple(sorted(digits)))]

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any]:
        return {"cell": cell_name(cells[0]), "digits": list(frame.values)}

    def typed(self, number: int, digit: int) -> dict[str, Any]:
        return {"digits": sorted({*self.digits} ^ {digit})}


class Maximum(CellMark):
    type, noun = "maximum", "maximum"
    rule = "A digit with outward arrows exceeds each neighbour that has no such arrows."
    outward: ClassVar[int] = 1
    share = 0.7

    def scope(self) -> Sequence[Cell]:
        return [self.cell, *self.grid.neighbours(self.cell)]

    def _unmarked(self, listing: Listing) -> list[Cell]:
        marked = {clue.cell for clue in listing.of(self.type)}
        return [near for near in self.grid.neighbours(self.cell) if near not in marked]

    def is_layout(self, listing: Listing) -> bool:
        return self._unmarked(listing) != self.grid.neighbours(self.cell)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        beats = gt if self.outward > 0 else lt
        for near in self._unmarked(wiring.listing):
            if self.frame.has("digits"):
                wiring.relate(rule, self.cell, near, beats)
            else:
                wiring.forbid(rule, self.cell, near, lambda a, b: not beats(a, b))

    def holds(self, solved: Solved) -> bool:
        others = solved.at(solved.digit.keys() & self._unmarked(solved.listing))
        return all((solved.digit[self.cell] - other) * self.outward > 0 for other in others)

    def draw(self, picture: Picture) -> None:
        picture.fill([self.cell], "grey")
        (row, col), words = self.cell, f"{self.type}: {cell_name(self.cell)}"
        tip, base = 0.39 + 0.045 * self.outward, 0.39 - 0.045 * self.outward
        for down, right in ORTHOGONAL:
            spots = (base, -0.11), (tip, 0), (base, 0.11)
            points = [
                (row + down * out + right * by, col + right * out + down * by) for out, by in spots
            ]
            picture.add(Stroke(points, words, width=0.035))


class Minimum(Maximum):
    type, noun = "minimum", "minimum"
    rule = "A digit with inward arrows is below each neighbour that has no such arrows."
    outward = -1


class Indexer(CellMark):
    type, noun, needs = "indexer", "indexer", "digits"
    rule = "A digit V on {}, in {} C, puts the digit C in {} V of its {}."
    of = word("column", "row", default="column", column="c", row="r")

    def sentence(self) -> str:
        colour, across = ("red", "row") if self.of == "column" else ("blue", "column")
        return self.rule.format(f"a {colour} square", self.of, self.of, across)

    def scope(self) -> Sequence[Cell]:
        row, col = self.cell
        return self.grid.rows[row] if self.of == "column" else self.grid.columns[col]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        line = self.scope()
        for value, target in enumerate(line, 1):
            points = wiring.holds(self.cell, value)
            is_there = wiring.holds(target, line.index(self.cell) + 1)
            rule.clause(-points, is_there)
            if wiring.model.plain:  # the line holds that digit only once
                rule.clause(points, -is_there)

    def holds(self, solved: Solved) -> bool:
        (row, col), at = self.cell, solved.digit[self.cell] - 1
        if self.of == "column":
            return solved.digit[row, at] == col + 1
        return solved.digit[at, col] == row + 1

    def draw(self, picture: Picture) -> None:
        if self.of == "column":
            picture.add(Symbol(self.cell, "block", "c", True, "rose", 1.4))
        else:
            picture.add(Symbol(self.cell, "block", "r", True, "sky", 1.1))

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        return [cls(solved.frame, cell=cell, of=of) for of in ("column", "row")]

"""Rules that hold all over the grid."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, zip_longest
from random import Random
from typing import Any, ClassVar, Self

from ...model.answer import Violation
from ...model.constraints import Rule
from ...model.grid import Cell, Edge, cell_name
from ...model.picture import Picture, Stroke
from ...model.words import listed
from .clue import ClueType, Taken
from .keys import number_list, whole, word
from .listing import Listing
from .solved import Solved
from .wiring import Wiring


class Overall(ClueType):
    """Some pairs of cells must not clash. It stands on no cell, so any may hold no digit."""

    share = 0

    @property
    def text(self) -> str:
        return f"the {self.noun}"

    def scope(self) -> Sequence[Cell]:
        return self.grid.cells

    def room(self) -> Collection[Hashable]:
        return [self.key]

    def is_pair(self, one: Cell, other: Cell, solved: Solved) -> bool:
        """For the check, which so finds its pairs in its own way."""
        raise NotImplementedError

    def clashes(self, low: int, high: int) -> bool:
        return low == high

    def _clashing(self, solved: Solved) -> Iterator[Edge]:
        for (one, a), (other, b) in combinations(sorted(solved.digit.items()), 2):
            if self.clashes(min(a, b), max(a, b)) and self.is_pair(one, other, solved):
                yield one, other

    def holds(self, solved: Solved) -> bool:
        return not any(self._clashing(solved))

    def violation(self, solved: Solved) -> Violation:
        pair = next(self._clashing(solved))
        held = listed([f"the {solved.digit[cell]} at {cell_name(cell)}" for cell in pair])
        return Violation(self.type, pair, f"{held} break {self.text}")

    @classmethod
    def switches(cls) -> Sequence[dict[str, Any]]:
        return [{}]

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        return [cls(solved.frame, **keys) for keys in cls.switches() if cell == (0, 0)]


class Diagonal(Overall):
    type = "diagonal"
    rule = "The digits on a marked diagonal differ."
    slope = word("rising", "falling", rising="+ /", falling="- \\")

    @property
    def text(self) -> str:
        return f"the {self.slope} diagonal"

    def scope(self) -> Sequence[Cell]:
        rows = self.grid.rows[::-1] if self.slope == "rising" else self.grid.rows
        return [row[at] for at, row in enumerate(rows)]

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        wiring.differ(rule, self.scope())

    def is_pair(self, one: Cell, other: Cell, solved: Solved) -> bool:
        if self.slope == "rising":
            return sum(one) == sum(other) == self.grid.height - 1
        return one[0] == one[1] and other[0] == other[1]

    def draw(self, picture: Picture) -> None:
        near, far = -0.5, self.grid.height - 0.5
        ends = [(far, near), (near, far)] if self.slope == "rising" else [(near, near), (far, far)]
        picture.add(Stroke(ends, f"{self.slope} diagonal", "sky"))

    @classmethod
    def switches(cls) -> Sequence[dict[str, Any]]:
        return [{"slope": "rising"}, {"slope": "falling"}]


class AntiKnight(Overall):
    type, noun = "anti-knight", "anti-knight rule"
    rule = "Digits a knight's move apart differ."
    steps: ClassVar[Sequence[Cell]] = (1, -2), (1, 2), (2, -1), (2, 1)

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for cell in self.grid.cells:
            for near in self.grid.neighbours(cell, self.steps):
                both = wiring.digit[cell].keys() & wiring.digit[near].keys()
                rule.clauses += [(-wiring.holds(cell, it), -wiring.holds(near, it)) for it in both]

    def is_pair(self, one: Cell, other: Cell, solved: Solved) -> bool:
        return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


class AntiKing(AntiKnight):
    type, noun = "anti-king", "anti-king rule"
    rule = "Digits that touch at a corner differ."
    steps = (1, -1), (1, 1)

    def is_pair(self, one: Cell, other: Cell, solved: Solved) -> bool:
        return abs((one[0] - other[0]) * (one[1] - other[1])) == 1


class DisjointGroups(Overall):
    type, noun, needs = "disjoint-groups", "rule of disjoint groups", "drawn regions"
    rule = "Digits at the same place in different boxes differ."

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        for group in zip_longest(*map(sorted, self.frame.regions.values())):
            wiring.differ(rule, [cell for cell in group if cell])

    def is_pair(self, one: Cell, other: Cell, solved: Solved) -> bool:
        return len({sum(it < cell for it in solved.region[cell]) for cell in (one, other)}) == 1


class Negative(Overall):
    """Neighbours must not clash, unless a mark of one of the `exempting` types joins them."""

    @property
    def exempting(self) -> Collection[str]:
        raise NotImplementedError

    def exempt(self, listing: Listing) -> set[frozenset[Cell]]:
        return {frozenset(mark.cells) for mark in listing.of(*self.exempting)}

    def partners(self, digit: int) -> Collection[int]:
        """For the constraints: the digits that one bars from its neighbours."""
        raise NotImplementedError

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        exempt, barred = (
            self.exempt(wiring.listing),
            {it: self.partners(it) for it in wiring.values},
        )
        for one, other in self.grid.edges:
            if frozenset((one, other)) not in exempt:
                wiring.forbid(rule, one, other, lambda a, b: b in barred[a] or a in barred[b])

    def is_pair(self, one: Cell, other: Cell, solved: Solved) -> bool:
        is_beside = abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
        return is_beside and frozenset((one, other)) not in self.exempt(solved.listing)


_DOTS = {
    "dot": ("difference", "ratio"),
    "white-dot": ("difference",),
    "black-dot": ("ratio",),
    "never": (),
}


class NegativeDifference(Negative):
    type, noun = "negative-difference", "rule against unmarked differences"
    rule = "Neighbours do not differ by {value}{unless}."
    value = whole(default=1)
    unless = word(*_DOTS, default="dot")

    @property
    def exempting(self) -> Collection[str]:
        return _DOTS[self.unless]

    def sentence(self) -> str:
        unless = f", unless a {self.unless.replace('-', ' ')} joins them" * bool(self.exempting)
        return self.rule.format(value=self.value, unless=unless)

    def partners(self, digit: int) -> Collection[int]:
        return [digit + self.value]

    def clashes(self, low: int, high: int) -> bool:
        return high - low == self.value


class NegativeRatio(NegativeDifference):
    type, noun = "negative-ratio", "rule against unmarked ratios"
    rule = "No digit is {value} times its neighbour{unless}."
    value = whole(1, default=2)

    def partners(self, digit: int) -> Collection[int]:
        return [digit * self.value]

    def clashes(self, low: int, high: int) -> bool:
        return high == low * self.value


class NegativeXV(Negative):
    type, noun = "negative-xv", "rule against unmarked sums"
    rule = "Neighbours with no X or V between them do not add up to {}."
    sums = number_list(are_digits=False, default=(5, 10))

    @property
    def exempting(self) -> Collection[str]:
        return ("xv",)

    def sentence(self) -> str:
        return self.rule.format(listed([*map(str, self.sums)], "or"))

    def partners(self, digit: int) -> Collection[int]:
        return [total - digit for total in self.sums]

    def clashes(self, low: int, high: int) -> bool:
        return low + high in self.sums

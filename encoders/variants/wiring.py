"""The literals of a puzzle's digits, and the constraints that several types of clue share."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import Cell
from ...model.model import Model
from ..kit import Digits, Division, digits_of
from ..kit.digits import places_of
from .ladders import Ladder, Term, added, bound, new_ladder

if TYPE_CHECKING:
    from .listing import Listing

Relation = Callable[[int, int], bool]


@cache
def digit_sets(values: range, size: int) -> Mapping[int, Sequence[frozenset[int]]]:
    """The sets of so many different values, by their totals."""
    sets: dict[int, list[frozenset[int]]] = {}
    for chosen in combinations(values, size):
        sets.setdefault(sum(chosen), []).append(frozenset(chosen))
    return sets


class Wiring:
    """Each method adds to a rule. With `unless`, it binds only while all those literals fail."""

    def __init__(self, listing: "Listing", model: Model, division: Division | None) -> None:
        self.listing, self.model, self.division = listing, model, division
        self.grid, self.values = listing.frame.grid, listing.frame.values
        self.digit: Digits = {**{cell: {} for cell in self.grid.cells}, **digits_of(model)}
        # For what is implied: the cells with a known total, and those known to differ, with a
        # literal for each digit's being among them.
        self.totals: dict[frozenset[Cell], int] = {}
        self.groups: dict[frozenset[Cell], Mapping[int, int]] = {}
        self._ladders: dict[Cell, Ladder] = {}

    def holds(self, cell: Cell, value: int) -> int:
        return self.digit[cell].get(value, FALSE)

    def _others(self, cell: Cell) -> list[int]:
        return [lit for token, lit in self.model.cells[cell].items() if not token.isdecimal()]

    def require_digits(self, rule: Rule, cells: Iterable[Cell]) -> None:
        if not self.listing.frame.has("digits"):
            rule.clauses += [(-other,) for cell in cells for other in self._others(cell)]

    def same_region(self, one: Cell, other: Cell) -> int:
        if self.division:
            return self.division.same(one, other)
        regions = self.listing.frame.regions.values()
        return TRUE if any(one in cells and other in cells for cells in regions) else FALSE

    # Pairs.

    def allow(self, rule: Rule, cell: Cell, values: Collection[int]) -> None:
        rule.clauses += [(-lit,) for value, lit in self.digit[cell].items() if value not in values]

    def relate(
        self, rule: Rule, one: Cell, other: Cell, fits: Relation, unless: Sequence[int] = ()
    ) -> None:
        """Each digit of either cell needs one that fits it in the other."""
        ones, others = self.digit[one].items(), self.digit[other].items()
        for a, literal in ones:
            rule.clause(-literal, *[lit for b, lit in others if fits(a, b)], *unless)
        for b, literal in others:
            rule.clause(-literal, *[lit for a, lit in ones if fits(a, b)], *unless)

    def forbid(self, rule: Rule, one: Cell, other: Cell, clash: Relation) -> None:
        """For a relation that few pairs of digits have. Either cell may also hold no digit."""
        ones, others = self.digit[one].items(), self.digit[other].items()
        rule.clauses += [(-x, -y) for a, x in ones for b, y in others if clash(a, b)]

    # Sets.

    @cached_property
    def houses(self) -> list[frozenset[Cell]]:
        """Cells known to differ. Only a plain model may lean on the other rules."""
        frame = self.listing.frame
        houses = [*frame.regions.values(), *frame.grid.lines.values()]
        return list(map(frozenset, houses)) if self.model.plain else []

    def in_one_house(self, cells: Collection[Cell]) -> bool:
        return len(set(cells)) == len(cells) and any(it.issuperset(cells) for it in self.houses)

    def differ(self, rule: Rule, cells: Collection[Cell]) -> None:
        if self.in_one_house(cells):
            return
        places = places_of(self.digit, cells)
        is_full = len(cells) == len(self.values) and self.listing.frame.has("digits")
        for value in self.values:
            if is_full:
                rule.exactly(1, places[value])
            elif len(places[value]) > 1:
                rule.at_most(1, places[value])

    def one_set(
        self,
        rule: Rule,
        cells: Collection[Cell],
        sets: Iterable[frozenset[int]],
        unless: Sequence[int] = (),
    ) -> None:
        """Cells that differ hold one of these sets of digits."""
        if (group := frozenset(cells)) not in self.groups:
            places = places_of(self.digit, cells).items()
            self.groups[group] = {value: self.model.any_of(literals) for value, literals in places}
        self.choose(rule, self.groups[group], sets, unless)

    def choose(
        self,
        rule: Rule,
        present: Mapping[int, int],
        sets: Iterable[frozenset[int]],
        unless: Sequence[int] = (),
    ) -> Mapping[frozenset[int], int]:
        """The values whose literals hold are one of the sets. Gives a literal for each set."""
        chosen = self.model.new_for(it for it in sets if it <= present.keys())
        rule.clause(FALSE, *chosen.values(), *unless)
        for value, literal in present.items():
            having = [choice for it, choice in chosen.items() if value in it]
            lacking = [choice for it, choice in chosen.items() if value not in it]
            rule.clauses += [(-choice, literal) for choice in having]
            rule.clauses += [(-choice, -literal) for choice in lacking]
            rule.clauses += (-literal, *having, *unless), (literal, *lacking, *unless)
        return chosen

    # Totals.

    def ladder(self, cell: Cell) -> Ladder:
        """A cell with no digit stands on the lowest rung."""
        if cell not in self._ladders:
            digit, add = self.digit[cell], self.model.definitions.clause
            values, rungs = sorted(digit) or [0], [FALSE]
            for value in values[:0:-1]:
                add(-digit[value], -rungs[-1])
                rungs.append(self.model.any_of((digit[value], rungs[-1])))
            add(-self.holds(cell, values[0]), -rungs[-1])
            add(self.holds(cell, values[0]), rungs[-1], *self._others(cell))
            self._ladders[cell] = Ladder(values, [TRUE, *rungs[:0:-1]])
        return self._ladders[cell]

    def _terms(self, weights: Mapping[Cell, int]) -> Iterator[Term]:
        """Cells of one house are added first: their digits differ, so their total is bounded."""
        for weight in sorted(set(weights.values()) - {0}):
            left = [cell for cell in weights if weights[cell] == weight]
            while left:
                house = max(
                    self.houses, key=lambda it: len(it.intersection(left)), default=left[:1]
                )
                group = [cell for cell in left if cell in house]
                left = [cell for cell in left if cell not in house]
                values = sorted(weight * it for it in places_of(self.digit, group))
                bounds = [(sum(values[:n]), sum(values[::-1][:n])) for n in range(len(group) + 1)]
                yield added([self.ladder(cell).times(weight) for cell in group], bounds)

    def weigh(
        self, rule: Rule, weights: Mapping[Cell, int], total: int = 0, unless: Sequence[int] = ()
    ) -> None:
        """The digits, each times its cell's weight, come to the total."""
        terms = list(self._terms(weights)) or [Ladder([0], [TRUE])]
        bound(self.model, rule, added(terms), total, unless)

    def total(
        self, rule: Rule, cells: Collection[Cell], total: int, unless: Sequence[int] = ()
    ) -> None:
        """A cell that is listed twice counts twice."""
        if not unless and len(set(cells)) == len(cells):
            self.totals[frozenset(cells)] = total
        if self.in_one_house(cells):
            self.one_set(rule, cells, digit_sets(self.values, len(cells)).get(total, ()), unless)
        else:
            self.weigh(rule, Counter(cells), total, unless)

    def balance(self, rule: Rule, these: Iterable[Cell], those: Iterable[Cell]) -> None:
        weights = Counter(these)
        weights.subtract(those)
        self.weigh(rule, weights)

    def equal_totals(
        self, rule: Rule, pieces: Sequence[tuple[Sequence[Cell], Sequence[int]]]
    ) -> None:
        """One total for all the pieces, each of which comes with its own `unless`."""
        terms = [(added([*self._terms(Counter(cells))]), unless) for cells, unless in pieces]
        certain = [term for term, unless in terms if not unless]
        low = max([min(term.low for term, _ in terms), *(term.low for term in certain)])
        high = min([max(term.high for term, _ in terms), *(term.high for term in certain)])
        less = new_ladder(self.model, range(low, max(low, high) + 1)).times(-1)
        for term, unless in terms:
            bound(self.model, rule, added([term, less]), 0, unless)

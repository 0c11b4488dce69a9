"""Every way to meet one clue or fill one place, and what all those ways share."""

import heapq
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.constraints import TRUE, ClueKey, Count, Graph, Record, Rule, Sum
from ..model.grid import Cell
from ..model.model import Model
from .subsets import Prover, Subset

CONFLICTS = 300
MOST_PROVERS = 100  # kept loaded at once
MOST_VARIABLES = 3000  # beyond this a place is too large for a person to go through its cases


class Cases(NamedTuple):
    rule: Rule  # the one that the step is about
    literals: list[int]
    premises: list[int]
    prover: Prover

    def grounds(self) -> Subset | None:
        """The fewest rules and marks that give the literals."""
        denial = self.prover.denial(self.literals)
        subset = self.prover.refute(denial, self.premises, CONFLICTS * len(self.literals))
        return subset and self.prover.shrink(denial, subset, CONFLICTS)


class _Place(NamedTuple):
    rules: tuple[Rule, ...]
    definitions: Rule
    answers: list[int]  # the answer literals among theirs, of both signs


def _variables(constraint: Sequence[int] | Record) -> list[int]:
    if isinstance(constraint, Count):
        literals = [*constraint.literals, *constraint.when]
    elif isinstance(constraint, Sum):
        literals = [*(literal for literal, _ in constraint.terms), *constraint.when]
    elif isinstance(constraint, Graph):
        literals = []  # the cases of one place leave connectivity out
    else:
        literals = list(constraint)
    return [abs(literal) for literal in literals if abs(literal) != TRUE]


def _rule_variables(rule: Rule) -> Iterator[int]:
    for part in (*rule.clauses, *rule.records):
        yield from _variables(part)


def _size(place: _Place) -> tuple[int, int]:
    clues = {rule.clue for rule in place.rules} - {None}
    return len(clues), len(place.answers)


class CaseFinder:
    def __init__(self, model: Model, answers: Container[int]) -> None:
        self._model = model
        self._answers = answers
        # A clause is taken to define its newest variable, and a count all of its variables.
        self._clauses: defaultdict[int, list[Sequence[int]]] = defaultdict(list)
        self._records: defaultdict[int, list[Record]] = defaultdict(list)
        for clause in model.definitions.clauses:
            self._clauses[max(map(abs, clause), default=TRUE)].append(clause)
        for record in model.definitions.records:
            for variable in _variables(record):
                self._records[variable].append(record)
        self._rules = [rule for rule in model.rules if not rule.implied]
        self._general: defaultdict[Cell, list[Rule]] = defaultdict(list)  # by their first cell
        for rule in self._rules:
            if rule.clue is None and rule.cells:
                self._general[min(rule.cells)].append(rule)
        self._places: list[_Place] = []
        self._has_general_places = False
        self._provers: dict[tuple[Rule, ...], Prover] = {}
        # Ways found to fill each place, as the goals that they go against.
        self._ways: dict[tuple[Rule, ...], list[set[int]]] = {}
        self._watching: defaultdict[int, list[int]] = defaultdict(list)
        self._untried: list[int] = []  # a heap of the places with new marks
        self._tried: set[int] = set()
        self._seen = 0
        self._add(filter(None, map(self._place, self._clue_groups())))
        self._clue_places = len(self._places)

    def _add(self, places: Iterable[_Place]) -> None:
        for place in sorted(places, key=_size):
            heapq.heappush(self._untried, len(self._places))
            for literal in place.answers:
                self._watching[literal].append(len(self._places))
            self._places.append(place)

    def _general_places(self) -> Iterator[_Place]:
        """Each wider rule, unless it is part of an earlier one's place on the same cells."""
        covered: set[Rule] = set()
        for rule in self._rules:
            cells = set(rule.cells)
            if rule.clue is not None or len(cells) < 3 or rule in covered:
                continue
            if place := self._place([rule]):
                covered.update(other for other in place.rules if cells.issubset(other.cells))
                yield place

    def _clue_groups(self) -> Iterator[list[Rule]]:
        """The rules of each clue, and of clues that share all their cells."""
        by_clue: dict[ClueKey, list[Rule]] = {}
        by_cells: dict[frozenset[Cell], list[Rule]] = {}
        for rule in self._rules:
            if rule.clue is not None:
                by_clue.setdefault(rule.clue, []).append(rule)
                by_cells.setdefault(frozenset(rule.cells), []).append(rule)
        yield from by_clue.values()
        for cells, rules in by_cells.items():
            if len(cells) > 2 and len({rule.clue for rule in rules}) > 1:
                yield rules

    def _place(self, rules: list[Rule]) -> _Place | None:
        """Add the definitions that the rules use, and the general rules on the same variables."""
        self._model.deadline.check()
        queue = list({variable: None for rule in rules for variable in _rule_variables(rule)})
        seen, definitions = set(queue), Rule("definition")
        records: dict[int, Record] = {}
        for variable in queue:
            if len(queue) > MOST_VARIABLES:
                return None
            clauses = self._clauses.get(variable, [])
            fresh = [r for r in self._records.get(variable, ()) if id(r) not in records]
            definitions.clauses += clauses
            records.update((id(record), record) for record in fresh)
            for part in (*clauses, *fresh):
                unseen = [other for other in _variables(part) if other not in seen]
                seen.update(unseen)
                queue += unseen
        definitions.records += records.values()
        cells = {cell for rule in rules for cell in rule.cells}
        inner = [
            rule
            for cell in sorted(cells)
            for rule in self._general[cell]
            if cells.issuperset(rule.cells) and all(v in seen for v in _rule_variables(rule))
        ]
        rules = list(dict.fromkeys(rules + inner))
        parts = [part for rule in rules for part in (*rule.clauses, *rule.records)]
        if len(parts) == 1 and not isinstance(parts[0], Sum) and not definitions.clauses:
            return None  # propagation finds all there is
        answers = [lit for var in sorted(seen) if var in self._answers for lit in (var, -var)]
        return _Place(tuple(rules), definitions, answers)

    def find(
        self, trail: Sequence[int], true: Sequence[bool], goals: Container[int], clued: bool
    ) -> Cases | None:
        """The smallest place whose cases agree on a new mark; if `clued`, only a clue's."""
        if not clued and not self._has_general_places:
            self._has_general_places = True
            self._add(self._general_places())
        for literal in trail[self._seen :]:
            for index in self._tried.intersection(self._watching.get(literal, ())):
                self._tried.remove(index)
                heapq.heappush(self._untried, index)
        self._seen = len(trail)
        while self._untried and not (clued and self._untried[0] >= self._clue_places):
            index = heapq.heappop(self._untried)
            self._tried.add(index)
            place = self._places[index]
            premises = [literal for literal in place.answers if true[literal]]
            wanted = [literal for literal in place.answers if literal in goals]
            if cases := self._agreed(place, premises, wanted):
                return cases
        return None

    def _agreed(self, place: _Place, premises: list[int], wanted: list[int]) -> Cases | None:
        ways = [way for way in self._ways.get(place.rules, ()) if way.isdisjoint(premises)]
        self._ways[place.rules] = ways
        left = set(wanted).difference(*ways)
        if not left:
            return None
        prover = self._prover(place)
        forced, found = prover.forced(premises, wanted, left, CONFLICTS)
        ways += found
        return Cases(place.rules[0], forced, premises, prover) if forced else None

    def _prover(self, place: _Place) -> Prover:
        if place.rules not in self._provers:
            if len(self._provers) == MOST_PROVERS:
                self._provers.pop(next(iter(self._provers))).close()
            prover = Prover(self._model, place.rules, place.definitions, graphs=False)
            self._provers[place.rules] = prover
        return self._provers[place.rules]

    def close(self) -> None:
        while self._provers:
            self._provers.popitem()[1].close()

"""The constraint model of one puzzle: its variables, its rules and its answer."""

import copy
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from .answer import Marks
from .constraints import FALSE, TRUE, ClueKey, Rule
from .deadline import Deadline
from .grid import Cell, Edge

Key = TypeVar("Key", bound=Hashable)

BATCH = 128  # uses of rules between looks at the clock
VARIABLE_BATCH = 4096


class Model:
    """Encoders fill it in; back ends read it.

    A `plain` model is only solved as it stands, so its encoder may fold clues together for speed.
    In any other, leaving out a clue's rules must give exactly the puzzle without that clue.
    """

    def __init__(self, deadline: Deadline | None = None, plain: bool = False) -> None:
        self.deadline = deadline or Deadline()
        self.plain = plain
        self.search_heavy = False  # set where search outweighs loading even on easy puzzles
        self.holds_twin = False  # a tighter copy of its answer, which looks near by would upset
        self.has_sketch = False  # the genre can also fill in a `Sketch`
        self.apart: list[Mapping[Cell, int]] = []  # if plain: marks of which no two share a side
        # Rough answers, whole or in part, near which the search for a first solution begins.
        self.guesses: Callable[[], Iterator[Marks]] | None = None
        # Sets of literals, likeliest first, under which a solution is far quicker to find.
        self.bets: Sequence[Sequence[int]] = ()
        self.top = TRUE
        # What variables mean, as opposed to what the puzzle demands. Never switched off.
        self.definitions = Rule("definition")
        self.definitions.clause(TRUE)
        self.rules: list[Rule] = []
        self._uses = 0
        self._pool = Rule("pool")

        # The answer. Two solutions differ only if one of these literals does.
        self.cells: dict[Cell, Mapping[str, int]] = {}  # exactly one token's literal holds
        self.lines: dict[Edge, Sequence[int]] = {}  # at least one strand, at least two, ...
        self.borders: dict[Edge, int] = {}

    def new(self) -> int:
        self.top += 1
        if not self.top % VARIABLE_BATCH:
            self.deadline.check()
        return self.top

    def new_for(self, keys: Iterable[Key]) -> dict[Key, int]:
        """A new variable for each key."""
        listed = list(keys)
        first = self.top + 1
        self.top += len(listed)
        return dict(zip(listed, range(first, self.top + 1), strict=True))

    def one_of(self, values: Iterable[Key]) -> dict[Key, int]:
        """A literal for each value, of which exactly one holds."""
        literals = self.new_for(values)
        self.definitions.exactly(1, literals.values())
        return literals

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that holds exactly when one of these does."""
        options = [literal for literal in literals if literal != FALSE]
        if TRUE in options:
            return TRUE
        if len(options) < 2:
            return options[0] if options else FALSE
        result = self.new()
        self.definitions.clauses.append([-result, *options])
        self.definitions.clauses += [(-option, result) for option in options]
        return result

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def differ(self, one: int, other: int) -> int:
        """A literal that holds when exactly one of the two does."""
        if TRUE in (abs(one), abs(other)):
            return -one * other
        result = self.new()
        self.definitions.clauses += [
            (-result, one, other),
            (-result, -one, -other),
            (result, -one, other),
            (result, one, -other),
        ]
        return result

    def rule(
        self,
        name: str,
        cells: Iterable[Cell] = (),
        clue: ClueKey | None = None,
        about: str = "",
        implied: bool = False,
    ) -> Rule:
        """Begin one use of a rule; add its constraints to the result. `cells` is a collection.

        Nothing asks a plain model which rule is which, so there uses share nameless pools.
        """
        if self._uses % BATCH == 0:
            self.deadline.check()
            if self.plain:
                self._pool = Rule("pool")
                self.rules.append(self._pool)
        self._uses += 1
        if self.plain:
            return self._pool
        self.rules.append(Rule(name, cells, clue, about, implied))
        return self.rules[-1]

    def deferrable_rule(self, name: str, cells: Iterable[Cell] = ()) -> Rule:
        """The same as `rule`. Genres written against an earlier release may call it."""
        return self.rule(name, cells)

    def bare(self, rules: Iterable[Rule]) -> "Model":
        """A copy with just these rules and no time limit, fit to be sent to another process."""
        model = copy.copy(self)
        model.deadline, model.guesses = Deadline(), None
        model.rules = []
        for rule in rules:
            model.rules.append(copy.copy(rule))
            model.rules[-1].cells = ()
        return model

    def all_rules(self) -> Iterator[Rule]:
        yield self.definitions
        yield from self.rules

    def switched(
        self, key_of: Callable[[Rule], Key | None], implied: bool = True
    ) -> tuple["Model", dict[Key, int]]:
        """A copy in which each key's rules hold only under its own literal, and those literals.

        Rules whose key is None stay on. Keep the `implied` rules only when switching whole clues.
        """
        if self.plain:
            raise ValueError("the rules of a plain model cannot be switched")
        model = copy.copy(self)
        model.definitions = Rule("definition")
        model.definitions.clauses += self.definitions.clauses
        model.definitions.records += self.definitions.records
        model.rules = []
        switches: dict[Key, int] = {}
        for rule in self.rules:
            if rule.implied and not implied:
                continue
            key = key_of(rule)
            if key is not None and key not in switches:
                switches[key] = model.new()
            model.rules.append(rule if key is None else rule.guarded(switches[key]))
        return model, switches

    def answer_literals(self, true: Container[int]) -> list[int]:
        """The literals that, all together, say "the answer is this one"."""
        held = [lit for tokens in self.cells.values() for lit in tokens.values() if lit in true]
        drawn = chain(chain.from_iterable(self.lines.values()), self.borders.values())
        held += [lit if lit in true else -lit for lit in drawn]
        distinct = dict.fromkeys(held)
        distinct.pop(TRUE, None)
        return list(distinct)

    def marks(self, true: Container[int]) -> Marks:
        """What a set of true literals settles. Given a whole solution, that is everything."""
        marks = Marks()
        cells = self.cells.items()
        marks.cells = {cell: it for cell, tokens in cells for it in tokens if tokens[it] in true}
        if len(marks.cells) < len(self.cells):
            for cell in self.cells.keys() - marks.cells.keys():
                if out := {token for token, lit in self.cells[cell].items() if -lit in true}:
                    marks.ruled_out[cell] = out
        lines = marks.lines
        for pair, strands in self.lines.items():
            count = 0
            for literal in strands:
                if literal not in true:
                    if -literal in true:
                        lines[pair] = count
                    break
                count += 1  # noqa: SIM113 (twice as fast as enumerate on one strand)
            else:
                lines[pair] = count
        for pair, literal in self.borders.items():
            if literal in true or -literal in true:
                marks.borders[pair] = literal in true
        return marks

    def literals(self, marks: Marks) -> list[int]:
        """The literals that the marks assert. A mark that this model cannot make gives FALSE."""
        held = [
            self.cells[cell].get(token, FALSE)
            for cell, token in marks.cells.items()
            if cell in self.cells
        ]
        for cell, tokens in marks.ruled_out.items():
            held += [-lit for token, lit in self.cells.get(cell, {}).items() if token in tokens]
        for pair, count in marks.lines.items():
            strands = self.lines.get(pair, ())
            held += [lit if index < count else -lit for index, lit in enumerate(strands)]
            if count > len(strands):
                held.append(FALSE)
        held += [
            self.borders[pair] if drawn else -self.borders[pair]
            for pair, drawn in marks.borders.items()
            if pair in self.borders
        ]
        return [literal for literal in held if literal != TRUE]

"""Constraint records, and the rule that each comes from. A literal is a signed integer."""

from collections.abc import Collection, ItemsView, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from operator import neg
from typing import Any, NamedTuple

from .grid import Cell, Edge, Grid

TRUE = 1  # every model's first variable is fixed
FALSE = -TRUE

ClueKey = Cell | str  # a clue in the grid goes by its cell, any other by a name such as "left3:B"
Node = Any  # anything hashable: a cell, or a corner between cells


class Count(NamedTuple):
    """From `low` to `high` of the literals hold, if all of `when` do."""

    literals: Sequence[int]
    low: int
    high: int
    when: tuple[int, ...] = ()


class Sum(NamedTuple):
    """The weights of the (literal, weight) terms that hold add up to between `low` and `high`."""

    terms: Sequence[tuple[int, int]]
    low: int
    high: int
    when: tuple[int, ...] = ()


class Sides(Mapping[Edge, int]):
    """The links of cells that join across their sides, which allow faster cuts than other links.

    `dense` promises that every cell of the grid is a node, that it has two rows and columns at
    least, and that other constraints make one of any two neighbours hold.
    """

    def __init__(self, grid: Grid, cells: Collection[Cell], dense: bool = False) -> None:
        self.grid, self._cells, self.dense = grid, cells, dense

    @cached_property
    def _listed(self) -> dict[Edge, int]:
        cells = self._cells
        return {pair: TRUE for pair in self.grid.edges if pair[0] in cells and pair[1] in cells}

    def __getitem__(self, pair: Edge) -> int:
        return self._listed[pair]

    def __iter__(self) -> Iterator[Edge]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def items(self) -> ItemsView[Edge, int]:
        return self._listed.items()


class Connected(NamedTuple):
    """The nodes that hold are all joined, or with `roots` are each joined to a root that holds.

    A link joins two nodes when they and its own literal hold. No nodes at all is connected.
    """

    nodes: Mapping[Node, int]
    links: Mapping[tuple[Node, Node], int]
    roots: Mapping[Node, int] | None = None
    when: tuple[int, ...] = ()


class Loop(NamedTuple):
    """The links that hold form no second piece beside one loop, or one path between `ends`.

    Other constraints must give two links to each node that holds (one to an end) and none to the
    rest, so that back ends may treat this as a circuit. `dense` promises that they also make one
    of any two linked nodes hold, which shortens cuts. `grid` promises that the nodes are its cells
    and the links its edges, which speeds them up.
    """

    nodes: Mapping[Node, int]
    links: Mapping[tuple[Node, Node], int]
    ends: tuple[Node, Node] | None = None
    when: tuple[int, ...] = ()
    dense: bool = False
    grid: Grid | None = None

    def as_connected(self) -> Connected:
        roots = None if self.ends is None else {self.ends[0]: TRUE}
        return Connected(self.nodes, self.links, roots, self.when)


class Sized(NamedTuple):
    """The links that hold join the nodes into pieces; the rest lie between pieces of unequal size.

    `sizes[node][k]`, where it is listed, holds exactly when that node's piece has k nodes.
    """

    sizes: Mapping[Node, Mapping[int, int]]
    links: Mapping[tuple[Node, Node], int]
    when: tuple[int, ...] = ()


Graph = Connected | Loop | Sized  # too large as clauses, so a back end may check them lazily
Record = Count | Sum | Graph


class Rule:
    """One use of a rule, such as "row 3 holds one target", and the constraints that say it.

    `name` is a key of the genre's rule sheet, `about` the subject in words where the cells do not
    say it ("row 3"), and `clue` the clue without which it would not hold. An `implied` rule only
    speeds up search: it follows from the rules that have no clue, together with its own clue.
    """

    __slots__ = ("about", "cells", "clauses", "clue", "implied", "name", "records")

    def __init__(
        self,
        name: str,
        cells: Iterable[Cell] = (),
        clue: ClueKey | None = None,
        about: str = "",
        implied: bool = False,
    ) -> None:
        self.name = name
        self.cells = cells
        self.clue = clue
        self.about = about
        self.implied = implied
        self.clauses: list[Sequence[int]] = []
        self.records: list[Record] = []

    def __repr__(self) -> str:
        return f"Rule({self.name!r}, {self.about or self.cells!r}, clue={self.clue!r})"

    def clause(self, *literals: int) -> None:
        """At least one of the literals holds."""
        self.clauses.append(literals)

    def count(self, literals: Iterable[int], low: int, high: int, when: Iterable[int] = ()) -> None:
        self.records.append(Count(list(literals), low, high, tuple(when)))

    def exactly(self, number: int, literals: Iterable[int], when: Iterable[int] = ()) -> None:
        self.records.append(Count(list(literals), number, number, tuple(when)))

    def exactly_of_few(self, number: int, literals: Sequence[int]) -> None:
        """As clauses, which for up to four literals are quicker to load than a count."""
        if number > len(literals):
            self.clause(FALSE)
            return
        self.clauses += combinations(map(neg, literals), number + 1)
        self.clauses += combinations(literals, len(literals) - number + 1)

    def at_most(self, number: int, literals: Iterable[int], when: Iterable[int] = ()) -> None:
        self.records.append(Count(list(literals), 0, number, tuple(when)))

    def at_least(self, number: int, literals: Iterable[int], when: Iterable[int] = ()) -> None:
        listed = list(literals)
        self.records.append(Count(listed, number, len(listed), tuple(when)))

    def sum(
        self, terms: Iterable[tuple[int, int]], low: int, high: int, when: Iterable[int] = ()
    ) -> None:
        self.records.append(Sum(list(terms), low, high, tuple(when)))

    def guarded(self, switch: int) -> "Rule":
        """This rule, in force only while the literal `switch` holds."""
        rule = Rule(self.name, self.cells, self.clue, self.about, self.implied)
        rule.clauses = [(*clause, -switch) for clause in self.clauses]
        rule.records = [record._replace(when=(*record.when, switch)) for record in self.records]
        return rule

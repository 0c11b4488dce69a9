"""A division of the grid into regions of any sizes, no two neighbours alike."""

from collections.abc import Collection, Iterator, Mapping

from ...model.constraints import TRUE, Sized
from ...model.grid import Cell, Grid, edge, grouped
from ...model.model import Model
from .islands import island, within_reach

OTHER_SIZE = "+"  # the mark of a cell whose region has none of the sizes that have a literal there
SMALL_SIZES = range(1, 4)  # have a literal in every open cell of a plain model
ONE_DIGIT = range(1, 10)  # and these, with all the givens, in any other model

Reaches = dict[Cell, dict[Cell, int]]  # `within_reach` of each given


class _Tokens(Mapping[str, int]):
    """A cell's literals by answer token. Every number without one of its own is OTHER_SIZE."""

    def __init__(self, listed: dict[str, int]) -> None:
        self._listed = listed

    def __getitem__(self, token: str) -> int:
        unlisted = token not in self._listed and token.isdecimal()
        return self._listed[OTHER_SIZE if unlisted else token]

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)


def polyominoes(
    model: Model,
    grid: Grid,
    givens: Mapping[Cell, int],
    size_rule: str = "size",
    unequal_rule: str = "unequal",
    given_rule: str = "given",
) -> Mapping[Cell, Mapping[int, int]]:
    """Make the answer a division into regions, of which no two of one size share a side.

    Each of the `givens` is a clue to its region's size. The result has a literal for the likely
    sizes of each cell's region; any other size is allowed too, and is marked OTHER_SIZE.
    """
    reaches = _reaches(model, grid, givens)
    common = {*SMALL_SIZES} if model.plain else {*ONE_DIGIT, *givens.values()}
    listed = {cell: set(common) for cell in grid.cells}
    if model.plain:
        listed.update({cell: {number} for cell, number in givens.items()})
    for start, reach in reaches.items():
        for cell in reach:
            listed[cell].add(givens[start])
    size = {cell: _one_size(model, cell, listed[cell]) for cell in grid.cells}
    model.borders.update(model.new_for(grid.edges))
    joined = {pair: -model.borders[pair] for pair in grid.edges}
    model.rule(size_rule).records.append(Sized(size, joined))
    _consequences(model, grid, size, size_rule, unequal_rule)
    _grow_givens(model, grid, givens, size, reaches, given_rule)
    return size


def _reaches(model: Model, grid: Grid, givens: Mapping[Cell, int]) -> Reaches:
    """Where each given's region may lie.

    A plain model grows a region only from the first given in it, so that one keeps clear of the
    givens before it, and is left out if that leaves it too little room.
    """
    reaches = {}
    for number, starts in grouped(givens).items():
        barred = {cell for cell in givens if model.plain and givens[cell] != number}
        for start in starts:
            model.deadline.check()
            if start not in barred:
                reach = within_reach(grid, start, number, barred)
                if len(reach) >= number > 0:
                    reaches[start] = reach
            if model.plain:
                barred.update([start, *grid.neighbours(start)])
    return reaches


def _one_size(model: Model, cell: Cell, listed: Collection[int]) -> dict[int, int]:
    model.deadline.check()
    size = model.new_for(sorted(listed))
    tokens = {str(number): held for number, held in size.items()} | {OTHER_SIZE: model.new()}
    model.definitions.exactly(1, tokens.values())
    model.cells[cell] = _Tokens(tokens)
    return size


def _consequences(
    model: Model,
    grid: Grid,
    size: Mapping[Cell, Mapping[int, int]],
    size_rule: str,
    unequal_rule: str,
) -> None:
    """What the Sized record means for neighbouring cells, which search and hints both need."""
    border = model.borders
    for pair in grid.edges:
        drawn, one, other = border[pair], size[pair[0]], size[pair[1]]
        both = [(held, other[number]) for number, held in one.items() if number in other]
        model.rule(unequal_rule, pair).clauses += [(-drawn, -a, -b) for a, b in both]
        model.rule(size_rule, pair).clauses += [
            clause for a, b in both for clause in ((drawn, -a, b), (drawn, a, -b))
        ]
    for cell in grid.cells:
        ways = [-border[edge(cell, near)] for near in grid.neighbours(cell)]
        rule = model.rule(size_rule, (cell,))
        if alone := size[cell].get(1):
            rule.clause(alone, *ways)
            rule.clauses += [(-alone, -way) for way in ways]
        if domino := size[cell].get(2):
            rule.at_most(1, ways, when=[domino])
    for a, b, c, d in grid.squares:  # no border ends in the open
        meeting = [border[a, b], border[c, d], border[a, c], border[b, d]]
        model.rule(unequal_rule, (a, b, c, d)).clauses += [
            [-each if each == lone else each for each in meeting] for lone in meeting
        ]


def _grow_givens(
    model: Model,
    grid: Grid,
    givens: Mapping[Cell, int],
    size: Mapping[Cell, Mapping[int, int]],
    reaches: Reaches,
    given_rule: str,
) -> None:
    having: dict[int, dict[Cell, int]] = {number: {} for number in givens.values()}
    for cell, literals in size.items():
        for number in having.keys() & literals:
            having[number][cell] = literals[number]
    owners: dict[Cell, list[int]] = {cell: [] for cell in grid.cells}
    for start, number in givens.items():
        rule = model.rule(given_rule, reaches.get(start, (start,)), clue=start)
        rule.clause(size[start][number])
        first = -model.any_of(owners[start]) if model.plain else TRUE
        if start not in reaches:
            rule.clause(-first)
            continue
        members = island(model, rule, grid, having[number], number, reaches[start], first)
        for cell, member in members.items():
            owners[cell].append(member)
            for near in grid.neighbours(cell):
                if near not in having[number]:
                    rule.clause(-member, model.borders[edge(cell, near)])
    if model.plain:
        for rivals in owners.values():
            if len(rivals) > 1:
                model.rule(given_rule, implied=True).at_most(1, rivals)

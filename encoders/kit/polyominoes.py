"""A division of the grid into regions of any sizes, no two neighbours alike."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from ...model.constraints import FALSE, TRUE, Sized
from ...model.grid import Cell, Grid, edge, grouped, sides
from ...model.model import Model
from .islands import island, within_reach
from .polyomino_survey import Survey

OTHER_SIZE = "+"  # the mark of a cell whose region has none of the sizes that have a literal there
SMALL_SIZES = range(1, 4)  # have a literal in every open cell of a plain model
ONE_DIGIT = range(1, 10)  # and these, with all the givens, in any other model
# With so many cells to a given, one of them so large, guessing comes before search.
SPARSE, LARGE = 10, 20
CROWDED = 6  # givens of one number that can reach the average cell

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
    if model.plain:
        survey = Survey(grid, givens, model.deadline)
        is_sparse = SPARSE * len(givens) <= len(grid.cells)
        givens = dict(sorted(survey.numbers.items()))
        if is_sparse and max(givens.values(), default=0) >= LARGE:
            from .polyomino_guess import guesses

            model.guesses = partial(guesses, grid, givens, model.deadline)
        reaches = _first_reaches(model, grid, givens, survey)
    else:
        reaches = _reaches(model, grid, givens)
    common = {*SMALL_SIZES} if model.plain else {*ONE_DIGIT, *givens.values()}
    listed = {cell: set(common) for cell in grid.cells}
    if model.plain:
        listed.update({cell: {number} for cell, number in givens.items()})
    for start, reach in reaches.items():
        for cell in reach:
            listed[cell].add(givens[start])
    known = givens if model.plain else {}
    size = {cell: _one_size(model, cell, listed[cell], cell in known) for cell in grid.cells}
    for one, other in grid.edges:
        if one in known and other in known:
            model.borders[one, other] = FALSE if known[one] == known[other] else TRUE
        else:
            model.borders[one, other] = model.new()
    joined = {pair: -model.borders[pair] for pair in grid.edges}
    model.rule(size_rule).records.append(Sized(size, joined))
    _consequences(model, grid, size, size_rule, unequal_rule)
    left_to_cuts = _crowded(givens, reaches) if model.plain else ()
    grown = {cell: number for cell, number in givens.items() if number not in left_to_cuts}
    _grow_givens(model, grid, grown, size, reaches, given_rule)
    return size


def _crowded(givens: Mapping[Cell, int], reaches: Reaches) -> Collection[int]:
    """Large numbers that are given all over the same ground. Growing a region from each of them
    costs more than it helps, and the Sized record demands as much."""
    large = grouped({start: givens[start] for start in reaches if givens[start] >= LARGE})
    claims = {n: [cell for start in large[n] for cell in reaches[start]] for n in large}
    return {n for n, cells in claims.items() if len(cells) >= CROWDED * len(set(cells))}


def _reaches(model: Model, grid: Grid, givens: Mapping[Cell, int]) -> Reaches:
    """Where each given's region may lie, whatever the others are."""
    reaches = {}
    for start, number in givens.items():
        model.deadline.check()
        if len(reach := within_reach(grid, start, number)) >= number > 0:
            reaches[start] = reach
    return reaches


def _first_reaches(model: Model, grid: Grid, givens: Mapping[Cell, int], survey: Survey) -> Reaches:
    """The same for a plain model, which grows a region only from the first given in it.

    So that one keeps clear of the givens before it, and is left out if it then lacks room.
    """
    reaches = {}
    spare = len(grid.cells) - sum(set(givens.values()))
    for number, starts in grouped(givens).items():
        passed = set[Cell]()
        for start in starts if number <= spare else starts[:1]:
            model.deadline.check()
            if passed.isdisjoint(patch := survey.patch(start)):
                room = {*patch, *survey.room(start)} - passed
                fence = {near for cell in room for near in sides(cell)} - room
                if len(reach := within_reach(grid, start, number, fence)) >= number > 0:
                    reaches[start] = reach
                passed.update(patch, *map(sides, patch))
    return reaches


def _one_size(model: Model, cell: Cell, listed: Collection[int], known: bool) -> dict[int, int]:
    if known:
        (number,) = listed
        model.cells[cell] = _Tokens({str(number): TRUE, OTHER_SIZE: FALSE})
        return {number: TRUE}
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
        if abs(drawn) == TRUE:
            continue
        both = [(held, other[number]) for number, held in one.items() if number in other]
        model.rule(unequal_rule, pair).clauses += [(-drawn, -a, -b) for a, b in both]
        model.rule(size_rule, pair).clauses += [
            clause for a, b in both for clause in ((drawn, -a, b), (drawn, a, -b))
        ]
    for cell in grid.cells:
        if size[cell].keys().isdisjoint((1, 2)):
            continue
        ways = [-border[edge(cell, near)] for near in grid.neighbours(cell)]
        rule = model.rule(size_rule, (cell,))
        if alone := size[cell].get(1):
            rule.clause(alone, *ways)
            rule.clauses += [(-alone, -way) for way in ways]
        if domino := size[cell].get(2):
            rule.at_most(1, ways, when=[domino])
    for a, b, c, d in grid.squares:  # no border ends in the open
        meeting = [border[a, b], border[c, d], border[a, c], border[b, d]]
        if meeting.count(TRUE) > 1 or {TRUE, FALSE}.issuperset(meeting):
            continue
        model.rule(unequal_rule, (a, b, c, d)).clauses += [
            [-meeting[lone], *meeting[:lone], *meeting[lone + 1 :]] for lone in range(4)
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
    leading: dict[int, dict[Cell, int]] = {}  # the region of each number's first given
    for start, number in givens.items():
        rule = model.rule(given_rule, reaches.get(start, (start,)), clue=start)
        rule.clause(size[start][number])
        first = -model.any_of(owners[start]) if model.plain else TRUE
        if start not in reaches or first == FALSE:
            rule.clause(-first)
            continue
        members = island(model, rule, grid, having[number], number, reaches[start], first)
        leading.setdefault(number, members)
        for cell, member in members.items():
            owners[cell].append(member)
            for near in grid.neighbours(cell):
                if near not in having[number]:
                    rule.clause(-member, model.borders[edge(cell, near)])
    if model.plain:
        for rivals in owners.values():
            if len(rivals) > 1:
                model.rule(given_rule, implied=True).at_most(1, rivals)
        _share_out(model, grid, givens, leading, having, given_rule)


def _share_out(
    model: Model,
    grid: Grid,
    givens: Mapping[Cell, int],
    leading: Mapping[int, Mapping[Cell, int]],
    having: Mapping[int, Mapping[Cell, int]],
    given_rule: str,
) -> None:
    """Each given number has a `leading` region. If these nearly fill the grid, little else fits."""
    spare = len(grid.cells) - sum(set(givens.values()))
    if not givens or spare >= max(givens.values()):
        return
    rule = model.rule(given_rule, implied=True)
    for number, members in leading.items():
        if number > spare:
            rule.clauses += [(-it, members.get(cell, FALSE)) for cell, it in having[number].items()]
    taken = ([it[cell] for it in leading.values() if cell in it] for cell in grid.cells)
    rule.at_most(spare, [-model.any_of(members) for members in taken])

"""Regions that are known by their seeds: each cell has a literal for every seed that may own it."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise

from ...model.constraints import Connected
from ..kit import FALSE, TRUE, Cell, Violation, cell_name, counted, sides
from ..parts import Board, Encoding, Genre, Regions

COUNTED_STEPS = 12

Members = Mapping[Cell, int]  # a literal for each cell that may lie in one region


def divide(encoding: Encoding, name: str, regions: Sequence[Members]) -> None:
    """Every cell in play is in one of the regions, and the borders are just those between them."""
    cells, blocked = encoding.grid.cells, encoding.puzzle.blocked
    owners: dict[Cell, dict[Hashable, int]] = {cell: {} for cell in cells if cell not in blocked}
    for index, region in enumerate(regions):
        for cell, member in region.items():
            owners[cell][index] = member
    for cell, literals in owners.items():
        encoding.rule(name, (cell,)).exactly(1, literals.values())
    for pair, border in encoding.model.borders.items():
        if border != TRUE:
            encoding.model.deadline.check()  # each edge has clauses for every region
            clauses, (ours, theirs) = (
                encoding.rule(name, pair).clauses,
                map(owners.__getitem__, pair),
            )
            for seed, one in ours.items():
                if other := theirs.get(seed):
                    clauses += (border, -one, other), (border, one, -other), (-border, -one, -other)
                else:
                    clauses.append((border, -one))
            clauses += [(border, -other) for seed, other in theirs.items() if seed not in ours]


def in_one_piece(encoding: Encoding, name: str, region: Members) -> None:
    """The region is connected. Its first cell is its seed."""
    seed, *others = region
    rule = encoding.rule(name, list(region), about=f"the region at {cell_name(seed)}")
    for cell in others:
        rule.clause(-region[cell], *[region.get(near, FALSE) for near in sides(cell)])
    links = {(a, b): TRUE for a in region for b in sides(a) if a < b and b in region}
    rule.records.append(Connected(region, links, {seed: TRUE}))


def lead_home(encoding: Encoding, name: str, homes: Mapping[Cell, int]) -> None:
    """For speed: each of these cells is so many steps, across no border, from one that holds.

    Cells that are further than `COUNTED_STEPS` only need a neighbour to step to.
    """
    model, rule = encoding.model, encoding.rule(name, implied=True)
    within = {at: [it, *model.new_for(range(COUNTED_STEPS)).values()] for at, it in homes.items()}
    steps = model.new_for((cell, near) for cell in homes for near in sides(cell) if near in homes)
    for cell, home in homes.items():
        rule.clause(home, *[steps[cell, near] for near in sides(cell) if near in homes])
        rule.clauses += [(-fewer, more) for fewer, more in pairwise(within[cell])]
    for (cell, near), step in steps.items():
        border = encoding.border(cell, near)
        rule.clauses += (-step, -border), (-step, -homes[cell]), (-step, -steps[near, cell])
        for ours, theirs in zip(within[cell][1:], within[near], strict=False):
            rule.clauses += (-step, -ours, theirs), (border, ours, -theirs)
    for a, b, c, d in filter(set(homes).issuperset, encoding.grid.squares):
        for ring in (a, b, d, c, a), (a, c, d, b, a):
            rule.clause(*[-steps[pair] for pair in pairwise(ring)])


def spread(starts: Collection[Cell], is_open: Callable[[Cell], bool]) -> list[Cell]:
    """The starts, and then all the open cells that can be reached from them."""
    cells, seen = list(starts), set(starts)
    for cell in cells:
        for near in sides(cell):
            if near not in seen:
                seen.add(near)
                if is_open(near):
                    cells.append(near)
    return cells


class Seeded(Regions):
    """Every region holds exactly one of the clues in the grid."""

    def allows(self, seed: Cell, token: str, cell: Cell) -> bool:
        """For speed: whether a clue, by itself, lets its region reach a cell."""
        return True

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        puzzle, model, regions = encoding.puzzle, encoding.model, members(encoding)
        given = puzzle.given["grid"]
        for seed in _seeds(puzzle):
            empty = set(puzzle.grid.cells) - given.keys()
            if model.plain:
                empty = {cell for cell in empty if self.allows(seed, given[seed], cell)}
            regions[seed] = {seed: TRUE} | model.new_for(spread([seed], empty.__contains__)[1:])
            in_one_piece(encoding, self.name, regions[seed])
        divide(encoding, self.name, list(regions.values()))
        homes = {cell: TRUE if cell in regions else FALSE for it in regions.values() for cell in it}
        lead_home(encoding, self.name, homes)

    def faults(self, board: Board) -> Iterator[Violation]:
        seeds = set(_seeds(board.puzzle))
        for region in board.regions:
            if (held := len(seeds.intersection(region))) != 1:
                text = f"the region at {cell_name(region[0])} holds {counted(held, 'clue')}"
                yield Violation(self.name, region, text)


def _seeds(puzzle: Genre) -> list[Cell]:
    return [cell for cell in puzzle.given["grid"] if cell not in puzzle.blocked]


def members(encoding: Encoding) -> dict[Cell, Members]:
    """The region of each clue of a `Seeded` answer."""
    return encoding.once("members", dict)

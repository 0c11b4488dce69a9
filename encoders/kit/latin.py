"""Every digit once in each row, column or region.

A plain model spares the solver the digits that a person would fill in at a glance. There, sets of
cells are bit masks, so that one operation strikes a value from all of a cell's peers.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import or_

from ...model.constraints import FALSE, Rule
from ...model.grid import Cell, Grid
from ...model.model import Model
from .digits import Digits, Houses, all_different, digits, givens, places_of


def latin(
    model: Model,
    grid: Grid,
    values: Collection[int],
    rules: Mapping[str, Houses],
    clues: Mapping[Cell, int],
    given_rule: str = "given",
) -> Digits:
    """Make the answer a value in each cell, such that each rule's houses hold every value once."""
    sizes = {len(cells) for houses in rules.values() for cells in houses.values()}
    if model.plain and sizes == {len(values)}:
        options, open_cells = _options(model, grid, values, rules.values(), clues)
        digit = digits(model, grid, options)
        for name, houses in rules.items() if open_cells else ():
            _fill(model.rule(name), digit, houses, open_cells)
    else:
        digit = digits(model, grid, dict.fromkeys(grid.cells, values))
        for name, houses in rules.items():
            all_different(model, name, digit, houses, complete=values)
    givens(model, given_rule, digit, clues)
    return digit


def _fill(rule: Rule, digit: Digits, houses: Houses, open_cells: set[Cell]) -> None:
    """Each house's open cells take the values that it still lacks."""
    for house in houses.values():
        cells = [cell for cell in house if cell in open_cells]
        places = places_of(digit, cells)
        if len(places) < len(cells):
            rule.clause(FALSE)
        for literals in places.values():
            if len(literals) == 2:  # the commonest case, and cheaper as clauses
                rule.clauses += literals, (-literals[0], -literals[1])
            else:
                rule.exactly(1, literals)


def _options(
    model: Model,
    grid: Grid,
    values: Collection[int],
    kinds: Iterable[Houses],
    clues: Mapping[Cell, int],
) -> tuple[dict[Cell, Collection[int]], set[Cell]]:
    """The values left to each cell once all singles are placed, and the cells still open."""
    cells, width = grid.cells, grid.width
    peers = [0] * len(cells)
    every_house: list[int] = []
    for houses in kinds:
        masks, mates = _masks(grid.height, width, tuple(map(tuple, houses.values())))
        peers = list(map(or_, peers, mates))
        every_house += masks

    unsettled = (1 << len(cells)) - 1
    room = dict.fromkeys(values, unsettled)  # the cells that each value may still take
    lacking = dict.fromkeys(values, (0, every_house))
    options: dict[Cell, Collection[int]] = {}
    found = [(row * width + col, value) for (row, col), value in clues.items() if value in room]
    while found:
        model.deadline.check()
        for at, value in found:
            if (bit := 1 << at) & room[value] & unsettled:
                options[cells[at]] = (value,)
                unsettled ^= bit
                room[value] &= ~peers[at]
        found = _last_values(room, unsettled) or _last_places(room, unsettled, lacking)
    open_cells = set()
    while unsettled:
        at = unsettled.bit_length() - 1
        unsettled ^= (bit := 1 << at)
        options[cells[at]] = [value for value, mask in room.items() if mask & bit]
        open_cells.add(cells[at])
    return options, open_cells


@lru_cache(maxsize=16)
def _masks(
    height: int, width: int, houses: tuple[tuple[Cell, ...], ...]
) -> tuple[Sequence[int], Sequence[int]]:
    """Each house, and for each cell all that share a house with it."""
    masks, mates = [], [0] * (height * width)
    for house in houses:
        places = [row * width + col for row, col in house]
        masks.append(mask := sum([1 << at for at in places]))
        for at in places:
            mates[at] |= mask
    return masks, mates


def _last_values(room: Mapping[int, int], unsettled: int) -> list[tuple[int, int]]:
    """The cells that have one value left."""
    once = twice = 0
    for mask in room.values():
        twice |= once & mask
        once |= mask
    alone = unsettled & once & ~twice
    found = []
    for value, mask in room.items() if alone else ():
        mask &= alone
        while mask:
            found.append((at := mask.bit_length() - 1, value))
            mask ^= 1 << at
    return found


def _last_places(
    room: Mapping[int, int], unsettled: int, lacking: dict[int, tuple[int, list[int]]]
) -> list[tuple[int, int]]:
    """The values that have one place left in a house.

    `lacking` keeps, for each value, its cells at the last look and the houses where it had several.
    """
    found = []
    for value, (before, houses) in lacking.items():
        mask = room[value] & unsettled
        if mask and mask != before:
            several = []
            for house in filter(mask.__and__, houses):
                if (places := mask & house) & places - 1:
                    several.append(house)
                else:
                    found.append((places.bit_length() - 1, value))
            lacking[value] = mask, several
    return found

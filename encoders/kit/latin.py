"""Every digit once in each row, column or region.

A plain model spares the solver the digits that a person would fill in at a glance. There, sets of
cells are bit masks, so that one operation strikes a value from all of a cell's peers.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import or_

from ...model.bitboard import places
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
        homes = places_of(digit, cells)
        if len(homes) < len(cells):
            rule.clause(FALSE)
        for literals in homes.values():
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

    singles = _Singles(values, peers, every_house)
    for (row, col), value in clues.items():
        if value in singles.room:
            singles.place(row * width + col, value)
    while singles.open and (singles.place_last_values() or singles.place_last_places()):
        model.deadline.check()
    options: dict[Cell, Collection[int]] = {cells[at]: (it,) for at, it in singles.placed}
    left: dict[int, list[int]] = {at: [] for at in places(singles.open)}
    for value, mask in singles.room.items() if left else ():
        for at in places(mask & singles.open):
            left[at].append(value)
    open_cells = {cells[at]: values for at, values in left.items()}
    return options | open_cells, set(open_cells)


@lru_cache(maxsize=16)
def _masks(
    height: int, width: int, houses: tuple[tuple[Cell, ...], ...]
) -> tuple[Sequence[int], Sequence[int]]:
    """Each house, and for each cell all that share a house with it."""
    masks, mates = [], [0] * (height * width)
    for house in houses:
        members = [row * width + col for row, col in house]
        masks.append(mask := sum([1 << at for at in members]))
        for at in members:
            mates[at] |= mask
    return masks, mates


class _Singles:
    def __init__(self, values: Collection[int], peers: Sequence[int], houses: list[int]) -> None:
        self._peers = peers
        self.open = (1 << len(peers)) - 1
        self.room = dict.fromkeys(values, self.open)  # the cells that each value may still take
        self.placed: list[tuple[int, int]] = []
        # For each value, its cells at the last look and the houses where it had several.
        self._lacking = dict.fromkeys(values, (0, houses))

    def place(self, at: int, value: int) -> None:
        """Unless it no longer fits, which leaves the solver a contradiction to find."""
        if (bit := 1 << at) & self.room[value] & self.open:
            self.placed.append((at, value))
            self.open ^= bit
            self.room[value] &= ~self._peers[at]

    def place_last_values(self) -> bool:
        """Fill the cells that have one value left."""
        once = twice = 0
        for mask in self.room.values():
            twice |= once & mask
            once |= mask
        if alone := self.open & once & ~twice:
            for value, mask in self.room.items():
                for at in places(mask & alone) if mask & alone else ():
                    self.place(at, value)
        return bool(alone)

    def place_last_places(self) -> bool:
        """Place the values that have one place left in a house."""
        before = self.open
        for value, (seen, houses) in self._lacking.items():
            mask = self.room[value] & self.open
            while mask and mask != seen:
                seen, several = mask, []
                for house in houses:
                    if (left := mask & house).bit_count() > 1:
                        several.append(house)
                    elif left:
                        self.place(left.bit_length() - 1, value)
                        mask &= self.room[value]
                houses = several
                self._lacking[value] = seen, houses
        return self.open != before

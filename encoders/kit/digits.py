"""A digit in each cell, and the rules that such puzzles share."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ...model.answer import Marks, Violation
from ...model.constraints import FALSE, TRUE
from ...model.grid import Cell, Grid, cell_name, grouped
from ...model.model import Model

Digits = Mapping[Cell, Mapping[int, int]]  # a literal for each digit that a cell may hold
Houses = Mapping[str, Sequence[Cell]]  # rows, columns or regions by name: "row 3"


def digits(
    model: Model, grid: Grid, options: Mapping[Cell, Collection[int]], rest: str = "."
) -> Digits:
    """Make the answer one of its `options` in each of those cells, and `rest` in all others."""
    digit = {}
    for cell in grid.cells:
        if cell not in options:
            model.cells[cell] = {rest: TRUE}
            continue
        values = options[cell]
        if len(values) == 1:
            [value] = values
            digit[cell], model.cells[cell] = {value: TRUE}, {str(value): TRUE}
        else:
            model.deadline.check()
            digit[cell] = model.one_of(values)
            model.cells[cell] = {str(value): literal for value, literal in digit[cell].items()}
    return digit


def digits_of(model: Model) -> Digits:
    """The digits of an answer that is already declared, as a variant needs them."""
    return {
        cell: held
        for cell, tokens in model.cells.items()
        if (held := {int(token): lit for token, lit in tokens.items() if token.isdecimal()})
    }


def digit_options(
    model: Model, values: Collection[int], clues: Mapping[Cell, int], houses: Houses
) -> dict[Cell, Collection[int]]:
    """The `values` for each cell of the houses. A plain model drops those that givens rule out.

    The genre must still state the `givens`, and that the houses are `all_different`.
    """
    if not model.plain:
        return {cell: values for cells in houses.values() for cell in cells}
    # Sets of cells are bit masks, so that one operation strikes a value from all a cell's peers.
    cells = list(dict.fromkeys(chain(*houses.values(), clues)))
    bits = {cell: 1 << index for index, cell in enumerate(cells)}
    peers = dict.fromkeys(cells, 0)
    lacking = []  # the houses that must hold every value
    for house in houses.values():
        mask = sum(map(bits.__getitem__, house))
        lacking += [mask] * (len(house) == len(values))
        for cell in house:
            peers[cell] |= mask
    unsettled = (1 << len(cells)) - 1
    room = dict.fromkeys(values, unsettled)
    options: dict[Cell, Collection[int]] = {}
    found = list(clues.items())
    while found:
        model.deadline.check()
        for cell, value in found:
            if room.get(value, 0) & bits[cell] & unsettled:
                options[cell] = (value,)
                unsettled ^= bits[cell]
                room[value] &= ~peers[cell]
        lacking = [mask for mask in lacking if mask & unsettled]
        found = [(cells[at], value) for at, value in _singles(room, unsettled, lacking)]
    for cell in bits.keys() - options.keys():
        options[cell] = [value for value, mask in room.items() if mask & bits[cell]]
    return options


def _singles(
    room: Mapping[int, int], unsettled: int, houses: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Each cell with one value left or, failing those, each value with one place in a house."""
    once = twice = 0
    for mask in room.values():
        twice |= once & mask
        once |= mask
    alone = unsettled & once & ~twice
    for value, mask in room.items():
        if alone:
            places = mask & alone
            while places:
                yield (at := places.bit_length() - 1), value
                places ^= 1 << at
        elif mask := mask & unsettled:
            for house in houses:
                if (places := mask & house).bit_count() == 1:
                    yield places.bit_length() - 1, value


def givens(model: Model, rule: str, digit: Digits, clues: Mapping[Cell, int]) -> None:
    """Each of these cells holds its digit. Each is a clue."""
    for cell, value in clues.items():
        if (literal := digit[cell].get(value, FALSE)) != TRUE:
            model.rule(rule, (cell,), clue=cell).clause(literal)


def all_different(
    model: Model, rule: str, digit: Digits, houses: Houses, complete: Collection[int] = ()
) -> None:
    """No digit is twice in one house, and each digit of `complete` is in every house."""
    fixed = {cell: v for cell, held in digit.items() for v in held if held[v] == TRUE}
    for name, cells in houses.items():
        held = set(map(fixed.get, cells))
        if len(held) == len(cells) and None not in held and held.issuperset(complete):
            continue
        places = places_of(digit, cells)
        for value in complete:
            if (literals := places.pop(value, [])) != [TRUE]:
                model.rule(rule, cells, about=name).exactly(1, literals)
        for literals in places.values():
            if len(literals) > 1:
                model.rule(rule, cells, about=name).at_most(1, literals)


def places_of(digit: Digits, cells: Iterable[Cell]) -> dict[int, list[int]]:
    """The literals that put each value in one of the cells."""
    places = defaultdict(list)
    for cell in cells:
        for value, literal in digit[cell].items():
            places[value].append(literal)
    return places


def repeats(rule: str, marks: Marks, houses: Houses) -> Iterator[Violation]:
    """The solver-free check of `all_different`."""
    for name, cells in houses.items():
        if len({marks.cells[cell] for cell in cells}) < len(cells):
            for token, places in grouped({cell: marks.cells[cell] for cell in cells}).items():
                if len(places) > 1:
                    where = " and ".join(map(cell_name, places))
                    yield Violation(rule, places, f"{name} repeats {token}, at {where}")

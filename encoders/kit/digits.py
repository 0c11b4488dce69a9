"""A digit in each cell, and the rules that such puzzles share."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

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
    digit: dict[Cell, Mapping[int, int]] = {}
    blank = {rest: TRUE}
    for cell in grid.cells:
        values = options.get(cell)
        if values is None:
            model.cells[cell] = blank
        elif len(values) == 1:
            (value,) = values
            digit[cell], model.cells[cell] = _certain(value)
        else:
            model.deadline.check()
            digit[cell] = held = model.one_of(values)
            model.cells[cell] = {str(value): literal for value, literal in held.items()}
    return digit


@cache
def _certain(value: int) -> tuple[Mapping[int, int], Mapping[str, int]]:
    return {value: TRUE}, {str(value): TRUE}


def digits_of(model: Model) -> Digits:
    """The digits of an answer that is already declared, as a variant needs them."""
    return {
        cell: held
        for cell, tokens in model.cells.items()
        if (held := {int(token): lit for token, lit in tokens.items() if token.isdecimal()})
    }


def givens(model: Model, rule: str, digit: Digits, clues: Mapping[Cell, int]) -> None:
    """Each of these cells holds its digit. Each is a clue."""
    for cell, value in clues.items():
        if (literal := digit[cell].get(value, FALSE)) != TRUE:
            model.rule(rule, (cell,), clue=cell).clause(literal)


def all_different(
    model: Model, rule: str, digit: Digits, houses: Houses, complete: Collection[int] = ()
) -> None:
    """No digit is twice in one house, and each digit of `complete` is in every house."""
    for name, cells in houses.items():
        places = places_of(digit, cells)
        for value in complete:
            model.rule(rule, cells, about=name).exactly(1, places.pop(value, ()))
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
        if len(set(map(marks.cells.get, cells))) < len(cells):
            for token, places in grouped({cell: marks.cells[cell] for cell in cells}).items():
                if len(places) > 1:
                    where = " and ".join(map(cell_name, places))
                    yield Violation(rule, places, f"{name} repeats {token}, at {where}")

"""A digit in each cell, and the rules that such puzzles share."""

from collections.abc import Collection, Iterator, Mapping, Sequence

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
            digit[cell] = dict.fromkeys(values, TRUE)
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
    """The `values` for each cell of the houses. A plain model drops those that givens rule out."""
    if not model.plain:
        return {cell: values for cells in houses.values() for cell in cells}
    left: dict[Cell, set[int]] = {}
    for cells in houses.values():
        unused = set(values).difference(map(clues.get, cells))
        for cell in cells:
            left[cell] = left[cell] & unused if cell in left else unused
    return {**left, **{cell: {value}.intersection(values) for cell, value in clues.items()}}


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
        places: dict[int, list[int]] = {value: [] for value in complete}
        for cell in cells:
            for value, literal in digit[cell].items():
                places.setdefault(value, []).append(literal)
        for value, literals in places.items():
            least = int(value in complete)
            if literals != [TRUE] and (least or len(literals) > 1):
                use = model.rule(rule, cells, about=f"the {value} of {name}")
                use.count(literals, least, 1)


def repeats(rule: str, marks: Marks, houses: Houses) -> Iterator[Violation]:
    """The solver-free check of `all_different`."""
    for name, cells in houses.items():
        if len({marks.cells[cell] for cell in cells}) < len(cells):
            for token, places in grouped({cell: marks.cells[cell] for cell in cells}).items():
                if len(places) > 1:
                    where = " and ".join(map(cell_name, places))
                    yield Violation(rule, places, f"{name} repeats {token}, at {where}")

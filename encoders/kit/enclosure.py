"""The inside and the outside of a loop through the centres of cells."""

from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise

from ...model.answer import Marks, Violation
from ...model.constraints import FALSE
from ...model.grid import Cell, Grid, cell_name
from ...model.model import Model

OUTSIDE_RULE = "Every shaded cell lies outside the loop."
OUTSIDE_LABEL = "shaded cells lie outside the loop"


def enclosure(model: Model, rule: str, grid: Grid) -> dict[Cell, list[int]]:
    """For each cell, literals that all tell whether the loop goes round its lower right corner.

    A cell that is off the loop lies on the same side as its corners. Draw the loop first.
    """
    inside = dict.fromkeys(grid.cells, FALSE) | model.new_for(it[0] for it in grid.squares)
    clauses = model.rule(rule, implied=True).clauses
    for ((row, col), other), strands in model.lines.items():
        before = (row - 1, col) if other[0] == row else (row, col - 1)
        a, b, line = inside[row, col], inside.get(before, FALSE), strands[0] if strands else FALSE
        clauses += (-line, a, b), (-line, -a, -b), (line, -a, b), (line, a, -b)
    if model.plain:
        return {cell: [literal] for cell, literal in inside.items()}
    # That follows from the loop's having no end, so a hint would blame it on the wrong rule. Hints
    # count the lines between a corner and each side of the frame.
    counts: dict[Cell, list[int]] = {cell: [] for cell in grid.cells}
    for lines in grid.rows, grid.columns:
        for cells, beside in pairwise(lines):
            crossed = [(*model.lines[it], FALSE)[0] for it in zip(cells, beside, strict=True)]
            forwards = accumulate(crossed[:-1], model.differ)
            backwards = reversed([*accumulate(crossed[:0:-1], model.differ)])
            for cell, *both in zip(cells[:-1], forwards, backwards, strict=True):
                counts[cell] += both
                for count in both:
                    clauses += (count, -inside[cell]), (-count, inside[cell])
    return {cell: literals or [FALSE] for cell, literals in counts.items()}


def is_enclosed(marks: Marks, cell: Cell) -> bool:
    """Whether a cell off the loop is inside it: an odd number of lines lie to its left."""
    row, col = cell
    return sum("S" in marks.exits((row, left)) for left in range(col)) % 2 == 1


def keep_outside(model: Model, rule: str, grid: Grid, shaded: Mapping[Cell, int]) -> None:
    """The loop goes round no shaded cell."""
    inside = enclosure(model, rule, grid)
    for cell, literal in shaded.items():
        model.rule(rule, (cell,)).clauses += [(-literal, -it) for it in inside[cell]]


def outside_faults(rule: str, marks: Marks, shaded: set[Cell]) -> Iterator[Violation]:
    """The solver-free check of `keep_outside`."""
    for cell in sorted(shaded):
        if is_enclosed(marks, cell):
            yield Violation(rule, [cell], f"the shaded cell {cell_name(cell)} is inside the loop")

"""One polyomino, placed anywhere among some cells."""

from collections.abc import Mapping
from functools import cache

from ...model.constraints import Rule
from ...model.grid import Cell, Step
from ...model.model import Model


def one_shape(
    model: Model, rule: Rule, marked: Mapping[Cell, int], shapes: Mapping[str, str]
) -> dict[Cell, dict[str, int]]:
    """The marked cells form one of the named shapes, such as {"T": "###/.#."}, turned or flipped.

    For each cell the result has a literal for each shape that it may be part of.
    """
    choices = []
    covering: dict[Cell, dict[str, list[int]]] = {cell: {} for cell in marked}
    for name, drawing in shapes.items():
        for steps in orientations(drawing):
            model.deadline.check()
            fits = list(marked)
            for down, right in steps[1:]:
                fits = [(row, col) for row, col in fits if (row + down, col + right) in marked]
            for (row, col), chosen in model.new_for(fits).items():
                choices.append(chosen)
                for down, right in steps:
                    covering[row + down, col + right].setdefault(name, []).append(chosen)
    rule.exactly(1, choices)
    part_of = {}
    for cell, options in covering.items():
        part_of[cell] = {name: model.any_of(chosen) for name, chosen in options.items()}
        rule.clause(-marked[cell], *part_of[cell].values())
        rule.clauses += [(-part, marked[cell]) for part in part_of[cell].values()]
    return part_of


@cache
def orientations(drawing: str) -> list[tuple[Step, ...]]:
    """Each way to turn or flip a shape, as the steps from its first cell to all of its cells."""
    lines = drawing.split("/")
    cells = [(r, c) for r, line in enumerate(lines) for c, sign in enumerate(line) if sign == "#"]
    found = set()
    for turn in range(8):
        cells = sorted((col, -row) if turn % 4 else (col, row) for row, col in cells)
        top, left = cells[0]
        found.add(tuple((row - top, col - left) for row, col in cells))
    return sorted(found)

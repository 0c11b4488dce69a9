"""Akari's lighting rules in bulk, for a model in which no rule needs a tag.

They are the constraints that `Attacks` gives a rook, but made from lists of literals instead of
cell by cell, which saves a tenth of the time on published puzzles.
"""

from collections.abc import Mapping
from itertools import combinations
from operator import neg

from ..kit import Cell, Grid, Model
from .attacks import LONG_LINE, SHORT_LINE, chains


def light_every_cell(model: Model, grid: Grid, bulbs: Mapping[Cell, int]) -> None:
    """Each run of cells between walls holds one bulb at most, and each cell is in a lit run."""
    rows = [list(map(bulbs.get, row)) for row in grid.rows]
    sources: dict[int, list[int]] = {}
    for step in (0, 1), (1, 0):
        for run in chains(rows, step):
            rule = model.rule("cover")
            lit = run
            if len(run) > SHORT_LINE:
                rule.at_most(1, run)
                if len(run) > LONG_LINE:
                    lit = [model.any_of(run)]
            elif len(run) > 1:
                rule.clauses += combinations(map(neg, run), 2)
            if step == (0, 1):
                for bulb in run:
                    sources[bulb] = lit
            else:
                rule.clauses += [sources[bulb] + lit for bulb in run]

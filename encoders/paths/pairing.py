"""Numberlink's paths as constraints."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from ..kit import FALSE, TRUE, Cell, Edge, Grid, Model, edge
from ..kit.loops import two_or_none

BAND = 8  # rows or columns; an answer that its setter overlooked leaves few cells empty


def paired(
    model: Model,
    grid: Grid,
    ends: Mapping[Cell, str],
    visited: Mapping[Cell, int],
    lines: Mapping[Edge, int],
) -> None:
    """The lines are paths between equal ends, and perhaps loops. Cells are labelled in binary."""
    codes = {token: code for code, token in enumerate(dict.fromkeys(ends.values()))}
    places, labels = range(max(len(codes) - 1, 0).bit_length()), {}
    for cell in grid.cells:
        rule = model.rule("path", (cell,))
        exits = [lines[edge(cell, near)] for near in grid.neighbours(cell)]
        if cell in ends:
            labels[cell] = [TRUE if codes[ends[cell]] >> place & 1 else FALSE for place in places]
            rule.exactly(1, exits)
        else:
            labels[cell] = [model.new() for _ in places]
            two_or_none(rule, visited[cell], exits)
    for pair, line in lines.items():
        rule = model.rule("pair", pair)
        for one, other in zip(labels[pair[0]], labels[pair[1]], strict=True):
            rule.clauses += (-line, -one, other), (-line, one, -other)


def _bands(grid: Grid) -> Iterator[set[Cell]]:
    """Where to expect the empty cells: nowhere, or in a large grid within a few rows or columns."""
    yield set()
    for first in range(0, max(grid.height, grid.width), BAND // 2):
        for lines in grid.rows, grid.columns:
            if len(lines) > max(2 * BAND, first + BAND // 2):
                yield {cell for line in lines[first : first + BAND] for cell in line}


def taut_twin(
    model: Model, grid: Grid, ends: Mapping[Cell, str], lines: Mapping[Edge, int]
) -> None:
    """For speed: an answer pulled taut is an answer too, and is far easier to search for.

    Pulling cuts every U-turn short, and drops every upper corner into an empty cell. If it moves
    anything it leaves a cell empty, so a twin that fills the grid is the answer itself.
    """
    twin, model.holds_twin = model.new_for(grid.edges), True
    visited = dict.fromkeys(ends, TRUE) | model.new_for(c for c in grid.cells if c not in ends)
    paired(model, grid, ends, visited, twin)
    slack, clauses = model.new(), model.definitions.clauses  # the answer may differ from its twin
    clauses.append([-slack, *(-it for it in visited.values())])
    model.bets = [
        [-slack, *(held for cell, held in visited.items() if cell not in band)]
        for band in _bands(grid)
    ]
    for pair, line in twin.items():
        clauses += (slack, -line, lines[pair]), (slack, line, -lines[pair])
    for upper, lower in pairwise(grid.rows):
        sag = FALSE  # a line has come down from the upper row, and runs on below empty cells
        for (a, b), (c, d) in zip(pairwise(upper), pairwise(lower), strict=True):
            top, bottom, left, right = twin[a, b], twin[c, d], twin[a, c], twin[b, d]
            for upright, inner in (left, d), (right, c):
                clauses += (-top, -upright, visited[inner]), (-top, -upright, -bottom)
            before, sag = sag, model.new()
            clauses += (-left, -bottom, sag), (-before, visited[a], -bottom, sag)
            clauses += (-sag, -right), (-top, -left, -right)

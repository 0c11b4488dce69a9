"""Numberlink's paths as constraints."""

from collections.abc import Mapping

from ..kit import FALSE, TRUE, Cell, Edge, Grid, Model, edge
from ..kit.loops import two_or_none

Labels = dict[Cell, dict[str, int]]


def paired(
    model: Model,
    grid: Grid,
    ends: Mapping[Cell, str],
    visited: Mapping[Cell, int],
    lines: Mapping[Edge, int],
) -> Labels:
    """The lines are paths between equal ends, and perhaps loops. Gives the number of each cell."""
    tokens, labels = dict.fromkeys(ends.values()), {}
    for cell in grid.cells:
        exits = [lines[edge(cell, near)] for near in grid.neighbours(cell)]
        if cell in ends:
            labels[cell] = {ends[cell]: TRUE}
            model.rule("path", (cell,)).exactly(1, exits)
        else:
            labels[cell] = model.new_for(tokens)
            model.rule("pair", (cell,)).exactly(1, [-visited[cell], *labels[cell].values()])
            two_or_none(model.rule("path", (cell,)), visited[cell], exits)
    for pair, line in lines.items():
        clauses = model.rule("pair", pair).clauses
        for one, other in pair, pair[::-1]:
            theirs = labels[other].get
            clauses += [(-line, -it, theirs(token, FALSE)) for token, it in labels[one].items()]
    return labels


def taut_twin(
    model: Model, grid: Grid, ends: Mapping[Cell, str], lines: Mapping[Edge, int]
) -> None:
    """For speed: the answer pulled taut is an answer too, and is far easier to search for.

    Pulling takes every short cut, and drops every upper corner into an empty cell. If it moves
    anything it leaves a cell empty, so a twin that fills the grid is the answer itself.
    """
    twin = model.new_for(grid.edges)
    visited = model.new_for(cell for cell in grid.cells if cell not in ends)
    labels = paired(model, grid, ends, visited, twin)
    slack, clauses = model.any_of(-it for it in visited.values()), model.definitions.clauses
    for (one, other), line in twin.items():
        model.deadline.check()
        clauses += (slack, -line, lines[one, other]), (slack, line, -lines[one, other])
    times = {token: [*ends.values()].count(token) for token in ends.values()}
    for (one, other), line in twin.items():
        for token, held in labels[one].items():
            if times[token] == 2 and token in labels[other]:
                clauses.append((line, -held, -labels[other][token]))
    for a, b, c, d in grid.squares:
        top, bottom, left, right = twin[a, b], twin[c, d], twin[a, c], twin[b, d]
        for upright, inner in (left, d), (right, c):
            clauses.append((-top, -upright, visited.get(inner, TRUE)))
            clauses.append((-top, -upright, -bottom))
        clauses += (-left, -right, -top), (-left, -right, -bottom)

"""Regions as other tools draw them, with walls, and as puzzle files hold them, with labels."""

from collections.abc import Iterable, Mapping

from ..model.answer import Rows, by_cell
from ..model.errors import PuzzleError, quoted
from ..model.grid import Cell, Edge, Grid, areas, cell_name, edge, grouped

HOLE = "#"


def named_edges(grid: Grid, names: Iterable[str]) -> set[Edge]:
    """The edges that a puzzle file writes as "r1c1-r1c2"."""
    return {edge(*map(grid.cell, name.split("-"))) for name in names}


def walls_between(grid: Grid, labels: Mapping[Cell, str]) -> set[Edge]:
    return {pair for pair in grid.edges if labels[pair[0]] != labels[pair[1]]}


def whole_regions(rows: Rows) -> dict[Cell, str]:
    """Each cell's label, provided that walls alone can show the regions."""
    labels = by_cell(rows)
    for label, cells in grouped(labels).items():
        if label == HOLE:
            raise PuzzleError(f"it has no holes, and {cell_name(cells[0])} is one")
        if len(areas(cells)) > 1:
            raise PuzzleError(
                f"its regions are connected, and region {quoted(label)} is in several pieces"
            )
    return labels

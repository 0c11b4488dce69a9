"""Regions as other tools draw them, with walls, and as puzzle files hold them, with labels."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from ..model.answer import Rows, by_cell
from ..model.errors import PuzzleError, quoted
from ..model.exchange import label_regions
from ..model.grid import Cell, Edge, Grid, areas, cell_name, edge, grouped

HOLE = "#"


def edges_in_reading_order(grid: Grid) -> tuple[list[Edge], list[Edge]]:
    """The pairs of left and right neighbours, and those of upper and lower ones."""
    cells, width = grid.cells, grid.width
    across = [pair for pair in zip(cells, cells[1:], strict=False) if pair[1][1]]
    return across, list(zip(cells, cells[width:], strict=False))


def edge_name(pair: Edge) -> str:
    return "-".join(map(cell_name, pair))


def named_edges(grid: Grid, names: Iterable[str]) -> set[Edge]:
    """The edges that a puzzle file writes as "r1c1-r1c2"."""
    return {edge(*map(grid.cell, name.split("-"))) for name in names}


def label_rows(grid: Grid, walls: Collection[Edge], warnings: list[str]) -> list[list[str]]:
    labels = label_regions(grid, walls, warnings)
    return [[labels[cell] for cell in row] for row in grid.rows]


def walls_between(grid: Grid, labels: Mapping[Cell, str]) -> set[Edge]:
    return {pair for pair in grid.edges if labels[pair[0]] != labels[pair[1]]}


def whole_regions(rows: Rows) -> dict[Cell, str]:
    """Each cell's label, provided that walls alone can show the regions."""
    labels = by_cell(rows)
    if holes := [cell for cell, label in labels.items() if label == HOLE]:
        raise PuzzleError(f"it has no holes, and {cell_name(holes[0])} is one")
    if split := [label for label, cells in grouped(labels).items() if len(areas(cells)) > 1]:
        raise PuzzleError(
            f"its regions are connected, and region {quoted(split[0])} is in several pieces"
        )
    return labels


def in_rows(tokens: Sequence[str], width: int) -> list[Sequence[str]]:
    return [tokens[start : start + width] for start in range(0, len(tokens), width)]

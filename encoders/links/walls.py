"""Regions as other tools draw them, with walls, and as puzzle files hold them, with labels.

Walls come as two strings with a 1 or a 0 for each edge, in reading order: those between left and
right neighbours, and those between upper and lower ones.
"""

from collections.abc import Iterable, Mapping

from ...model.answer import Rows, by_cell
from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell, Edge, Grid, areas, cell_name, edge, edge_name, grouped, region_label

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


def label_regions(width: int, across: str, down: str, warnings: list[str]) -> list[str]:
    """Each cell's region in reading order, labelled a, b, ... by first appearance."""
    # Give the frame its walls too, so that bit i belongs to cell i and no step leaves the grid.
    below = down + "1" * width
    each = width - 1
    right = "".join([across[r * each : (r + 1) * each] + "1" for r in range(len(below) // width)])
    labels = [""] * len(below)
    regions = 0
    for first, seen in enumerate(labels):
        if seen:
            continue
        label, regions, waiting = region_label(regions), regions + 1, [first]
        for at in waiting:
            if not labels[at]:
                labels[at] = label
                if right[at] == "0":
                    waiting.append(at + 1)
                if right[at - 1] == "0":
                    waiting.append(at - 1)
                if below[at] == "0":
                    waiting.append(at + width)
                if below[at - width] == "0":
                    waiting.append(at - width)
    for step, bits in (1, right), (width, below):
        for at, (bit, one, other) in enumerate(zip(bits, labels, labels[step:], strict=False)):
            if bit == "1" and one == other and (bits is below or (at + 1) % width):
                name = edge_name(divmod(end, width) for end in (at, at + step))
                warnings.append(f"the wall {name} has one region on both sides, and is ignored")
                return labels
    return labels

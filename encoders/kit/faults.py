"""Solver-free checks of the rules that shading genres share. `noun` is plural: "shaded cells"."""

from collections.abc import Callable, Collection, Iterable, Iterator

from ...model.answer import Violation
from ...model.grid import Cell, Edge, Grid, areas, cell_name, is_one_area


def connected_faults(
    rule: str, cells: Iterable[Cell], noun: str, joined: Callable[[Edge], object] | None = None
) -> Iterator[Violation]:
    """Every piece of `cells` but the largest."""
    cells = set(cells)
    for piece in () if is_one_area(cells, joined) else sorted(areas(cells, joined), key=len)[:-1]:
        text = f"the {noun} are in several pieces: {cell_name(piece[0])} is cut off"
        yield Violation(rule, piece, text)


def square_faults(rule: str, grid: Grid, cells: set[Cell], noun: str) -> Iterator[Violation]:
    """Every 2x2 block within `cells`."""
    for square in filter(cells.issuperset, grid.squares):
        yield Violation(rule, square, f"{noun} fill the 2x2 block at {cell_name(square[0])}")


def adjacent_faults(
    rule: str, grid: Grid, cells: Collection[Cell], noun: str
) -> Iterator[Violation]:
    """Every two of `cells` that share a side."""
    if not any((row + 1, col) in cells or (row, col + 1) in cells for row, col in cells):
        return
    for one, other in grid.edges:
        if one in cells and other in cells:
            text = f"the {noun} at {cell_name(one)} and {cell_name(other)} are adjacent"
            yield Violation(rule, [one, other], text)

"""Grid geometry. Cells are (row, column) from 0 in code, and from 1 wherever a user sees them."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from itertools import chain, pairwise, product
from typing import TypeVar

from .errors import PuzzleError, quoted

Cell = tuple[int, int]
Step = tuple[int, int]
Edge = tuple[Cell, Cell]  # two orthogonal neighbours, the upper or left one first

COMPASS: dict[str, Step] = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
ARROWS: dict[str, Step] = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}
OPPOSITE = dict(zip("NESW^>v<", "SWNEv<^>", strict=True))  # of a compass letter or an arrow
ORTHOGONAL: tuple[Step, ...] = tuple(COMPASS.values())
DIAGONAL: tuple[Step, ...] = ((-1, -1), (-1, 1), (1, 1), (1, -1))

Label = TypeVar("Label", bound=Hashable)


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def edge_name(pair: Iterable[Cell]) -> str:
    return "-".join(map(cell_name, pair))


def cells_json(cells: Iterable[Cell]) -> list[list[int]]:
    return [[row + 1, col + 1] for row, col in cells]


def edge(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


def moved(cell: Cell, step: Step) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def sides(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four cells beside a cell, whether or not they are in the grid."""
    row, col = cell
    return (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)


def areas(
    cells: Iterable[Cell], joined: Callable[[Edge], object] | None = None
) -> list[list[Cell]]:
    """Split cells into orthogonally connected areas, crossing only the edges that are `joined`."""
    ordered = sorted(cells)
    left = set(ordered)
    return [sorted(_take_area(first, left, joined)) for first in filter(left.__contains__, ordered)]


def is_one_area(cells: Iterable[Cell], joined: Callable[[Edge], object] | None = None) -> bool:
    """Whether `areas` would find one at most. It is quicker, since nothing is sorted."""
    left = set(cells)
    if left:
        _take_area(next(iter(left)), left, joined)
    return not left


def _take_area(first: Cell, left: set[Cell], joined: Callable[[Edge], object] | None) -> list[Cell]:
    """Remove from `left` the area that holds a cell."""
    left.remove(first)
    area = [first]
    for cell in area:
        row, col = cell
        for near in (row - 1, col), (row, col - 1):
            if near in left and (joined is None or joined((near, cell))):
                left.remove(near)
                area.append(near)
        for near in (row, col + 1), (row + 1, col):
            if near in left and (joined is None or joined((cell, near))):
                left.remove(near)
                area.append(near)
    return area


def grouped(labels: Mapping[Cell, Label]) -> dict[Label, list[Cell]]:
    """The cells that carry each label, labels in order of first appearance."""
    groups: dict[Label, list[Cell]] = {}
    for cell, label in labels.items():
        groups.setdefault(label, []).append(cell)
    return groups


def region_label(index: int) -> str:
    """a, b, ... z, aa, ab, ..."""
    letter = chr(ord("a") + index % 26)
    return letter if index < 26 else region_label(index // 26 - 1) + letter


class Grid:
    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.cells: list[Cell] = list(product(range(height), range(width)))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @cached_property
    def rows(self) -> list[list[Cell]]:
        width = self.width
        return [self.cells[start : start + width] for start in range(0, len(self.cells), width)]

    @cached_property
    def columns(self) -> list[list[Cell]]:
        return [self.cells[col :: self.width] for col in range(self.width)]

    @cached_property
    def lines(self) -> dict[str, list[Cell]]:
        """Every row and column by its name: "row 1", "column 3"."""
        named = {f"row {number}": cells for number, cells in enumerate(self.rows, 1)}
        return named | {f"column {number}": cells for number, cells in enumerate(self.columns, 1)}

    @cached_property
    def edges(self) -> list[Edge]:
        return list(chain(*map(pairwise, self.rows + self.columns)))

    @cached_property
    def squares(self) -> list[tuple[Cell, Cell, Cell, Cell]]:
        """Every 2x2 block, its cells in reading order."""
        return [
            square
            for upper, lower in zip(self.rows, self.rows[1:], strict=False)
            for square in zip(upper, upper[1:], lower, lower[1:], strict=False)
        ]

    def neighbours(self, cell: Cell, steps: Iterable[Step] = ORTHOGONAL) -> list[Cell]:
        row, col = cell
        return [
            (row + down, col + right)
            for down, right in steps
            if 0 <= row + down < self.height and 0 <= col + right < self.width
        ]

    def touching(self, cell: Cell) -> list[Cell]:
        return self.neighbours(cell, ORTHOGONAL + DIAGONAL)

    def ray(self, cell: Cell, step: Step) -> list[Cell]:
        """The cells from the one after `cell` to the grid's edge."""
        down, right = step
        row, col = cell[0] + down, cell[1] + right
        cells = []
        while 0 <= row < self.height and 0 <= col < self.width:
            cells.append((row, col))
            row += down
            col += right
        return cells

    def cell(self, name: object) -> Cell:
        """The cell that a user calls "r3c5"."""
        found = re.fullmatch(r"r([0-9]{1,4})c([0-9]{1,4})", str(name).strip().lower())
        if not found:
            raise PuzzleError(f'{quoted(name)} is not a cell: write it like "r3c5"')
        cell = int(found[1]) - 1, int(found[2]) - 1
        if cell not in self:
            raise PuzzleError(f"{cell_name(cell)} is outside the {self.height}x{self.width} grid")
        return cell

"""What is written on a grid: a finished answer, or marks on the way to one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, compress, product, repeat
from operator import ne
from typing import Any, NamedTuple

from .errors import PuzzleError
from .grid import Cell, Edge, Grid, areas, cell_name, cells_json, sides

Rows = tuple[tuple[str, ...], ...]

UNSETTLED = "?"
ON_LINE = "o"  # the mark of a cell that the line visits; answers show its exits instead


class Answer(NamedTuple):
    """One token a cell, and region labels where the solver finds the regions."""

    grid: Rows
    regions: Rows | None = None

    def to_json(self) -> dict[str, list[list[str]]]:
        parts = {"grid": self.grid, "regions": self.regions}
        return {key: [list(row) for row in rows] for key, rows in parts.items() if rows is not None}

    @classmethod
    def from_json(cls, data: Any) -> "Answer":
        if not isinstance(data, Mapping) or "grid" not in data:
            raise PuzzleError('an answer is a JSON object with a "grid" of tokens')
        regions = None if data.get("regions") is None else _rows_of(data, "regions")
        return cls(_rows_of(data, "grid"), regions)


def _rows_of(data: Mapping[str, Any], key: str) -> Rows:
    rows = data[key]
    if not isinstance(rows, list | tuple) or not all(isinstance(r, list | tuple) for r in rows):
        raise PuzzleError(f'the answer\'s "{key}" must be a list of rows, each a list of tokens')
    for row, tokens in enumerate(rows):
        for col, token in enumerate(tokens):
            if type(token) not in (str, int):
                raise PuzzleError(f'{cell_name((row, col))} of the answer\'s "{key}" is no token')
    return tuple(tuple(map(str, row)) for row in rows)


@dataclass
class Marks:
    """What is known of an answer. Anything absent is still open."""

    cells: dict[Cell, str] = field(default_factory=dict)
    lines: dict[Edge, int] = field(default_factory=dict)  # strands between two centres; 0 is none
    borders: dict[Edge, bool] = field(default_factory=dict)
    ruled_out: dict[Cell, set[str]] = field(default_factory=dict)

    def holding(self, *tokens: str) -> set[Cell]:
        return {cell for cell, token in self.cells.items() if token in tokens}

    def exits(self, cell: Cell) -> str:
        """The compass letters of the lines that leave a cell, one for each strand."""
        row, col = cell
        strands = self.lines.get
        return (
            "N" * strands(((row - 1, col), cell), 0)
            + "E" * strands((cell, (row, col + 1)), 0)
            + "S" * strands((cell, (row + 1, col)), 0)
            + "W" * strands(((row, col - 1), cell), 0)
        )

    def all_exits(self) -> dict[Cell, str]:
        """The `exits` of every cell that has any, found in one pass."""
        tally: dict[Cell, int] = defaultdict(int)  # 16 bits for each way's strands
        for (one, other), strands in compress(self.lines.items(), self.lines.values()):
            if one[0] == other[0]:
                tally[one] += strands << 16
                tally[other] += strands << 48
            else:
                tally[one] += strands << 32
                tally[other] += strands
        return dict(zip(tally, map(_exit_letters, tally.values()), strict=True))

    def linked(self, cell: Cell) -> list[Cell]:
        """The cells that a line joins to this one."""
        strands = self.lines.get
        return [it for it in sides(cell) if strands((cell, it) if cell < it else (it, cell))]

    def divided_by_tokens(self, grid: Grid) -> "Marks":
        """These cells, with a border between every two that differ."""
        return Marks(self.cells, borders=differences(grid, as_rows(grid, self.cells, UNSETTLED)))

    def regions(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """The areas that the borders leave among `cells`. An open edge counts as a border."""
        return areas(
            cells, {pair for pair, drawn in self.borders.items() if not drawn}.__contains__
        )


@lru_cache(maxsize=256)
def _exit_letters(tally: int) -> str:
    return "".join(way * (tally >> 16 * at & 0xFFFF) for at, way in enumerate("NESW"))


class Violation(NamedTuple):
    """A rule that an answer breaks, and where."""

    rule: str
    cells: Iterable[Cell]
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"rule": self.rule, "cells": cells_json(self.cells), "text": self.text}


def as_rows(grid: Grid, tokens: Mapping[Cell, str], otherwise: str) -> Rows:
    return tuple([tuple(map(tokens.get, row, repeat(otherwise))) for row in grid.rows])


def by_cell(rows: Rows) -> dict[Cell, str]:
    width = len(rows[0]) if rows else 0
    return dict(zip(product(range(len(rows)), range(width)), chain(*rows), strict=True))


def differences(grid: Grid, rows: Rows) -> dict[Edge, bool]:
    """For each edge, whether the tokens on its two sides differ."""
    lines = [*rows, *zip(*rows, strict=True)]
    unequal = chain(*[map(ne, line, line[1:]) for line in lines])
    return dict(zip(grid.edges, unequal, strict=True))


def differing_cells(one: Marks, other: Marks) -> list[Cell]:
    """The cells whose token, or one of whose lines or borders, is not the same in both."""
    cells = {cell for cell, _ in one.cells.items() ^ other.cells.items()}
    for pair, _ in (one.lines.items() ^ other.lines.items()) | (
        one.borders.items() ^ other.borders.items()
    ):
        cells.update(pair)
    return sorted(cells)

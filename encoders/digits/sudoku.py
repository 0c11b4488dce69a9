"""Sudoku and Jigsaw Sudoku: each digit once in every row, column and region."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from math import isqrt
from random import Random
from typing import Any, ClassVar

from ...companions.exchange import Sketch
from .. import links
from ..kit import (
    Cell,
    Companion,
    Fields,
    Houses,
    Link,
    Marks,
    Picture,
    PuzzleError,
    areas,
    by_cell,
    cell_name,
    counted,
    grouped,
    label_token,
    numbers,
    quoted,
)
from ..parts import Cells, Genre, Givens, LatinSquare, Number, Rooms
from ..parts.layers import Keys


@cache
def _boxes(height: int, width: int) -> Houses:
    side = height * width
    corners = product(range(0, side, height), range(0, side, width))
    return {
        f"box {number}": tuple(product(range(top, top + height), range(left, left + width)))
        for number, (top, left) in enumerate(corners, 1)
    }


class WithRegions(LatinSquare):
    def houses(self, puzzle: Any) -> Mapping[str, Houses]:
        return {"line": puzzle.grid.lines, "region": puzzle.regions}


class Sudoku(Genre):
    genre, display_name, inventor = "sudoku", "Sudoku", "Howard Garns"
    aliases, penpa_tag = ("number place",), "classic"
    gives: ClassVar[Sequence[Any]] = (Cells(Number()),)
    finds = WithRegions(region="Every box holds each digit once.")
    sheet = (Givens(),)
    keys = ("boxes", "grid")
    square, max_side, usual_side, usual_symmetry = True, 49, 9, "180"
    link = Link(
        ("sudoku",), (links.Square((1, 4, 6, 9, 16, 25)), links.Cells()), answer=(links.Digits(),)
    )
    spellings = Companion(".dialects", "SudokuDialect")
    tatham = Companion("..tatham", "SOLO")

    @classmethod
    def traced(cls, sketch: Sketch) -> Keys:
        box = areas(sketch.grid.cells, lambda pair: pair not in sketch.walls)[0]
        rows, columns = box[-1][0] + 1, box[-1][1] + 1
        is_box = "boxes" in cls.keys and len(box) == rows * columns == sketch.grid.height
        return {"boxes": f"{rows}x{columns}"} if is_box else {}

    def read_grid(self, fields: Fields) -> None:
        super().read_grid(fields)
        if "." not in self.tokens.values():  # then 0 can only stand for an empty cell
            self.tokens = by_cell(fields.rows("grid", lambda it: self.token(it).lstrip("0") or "."))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.values, self.givens = range(1, self.grid.height + 1), numbers(self.tokens)
        for cell, value in self.givens.items():
            if value not in self.values:
                digits = f"the digits are 1 to {self.grid.height}"
                raise PuzzleError(f"grid: {cell_name(cell)}: {digits}, not {value}")
        self.regions = self.read_regions(fields)

    def read_regions(self, fields: Fields) -> Houses:
        """The cells of each region, by its name."""
        side = self.grid.height
        height = max(rows for rows in range(1, isqrt(side) + 1) if side % rows == 0)
        if "boxes" in fields:
            shape = re.fullmatch(
                r"([0-9]{1,3}) *x *([0-9]{1,3})", str(fields.take("boxes")).strip().lower()
            )
            if not shape or int(shape[1]) * int(shape[2]) != side:
                raise PuzzleError(
                    f'boxes: write rows x columns of a box of {side} cells, like "{height}x'
                    f'{side // height}", not {quoted(fields["boxes"])}'
                )
            if int(shape[1]) != height or height == 1:
                height = int(shape[1])
                fields.clean["boxes"] = f"{height}x{side // height}"
        elif height == 1 < side:
            raise PuzzleError(
                f"grid: a side of {side} does not divide into boxes: "
                f'use jigsaw-sudoku, or boxes = "1x{side}" for a Latin square'
            )
        return _boxes(height, side // height)

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.outline({cell: name for name, cells in self.regions.items() for cell in cells})
        picture.label_split({name.split()[-1]: cells for name, cells in self.regions.items()})
        super().draw(picture, marks)


class Jigsaw(Rooms):
    """Regions by their labels alone, so that one may lie in several pieces."""

    keys = ("regions",)

    def read(self, puzzle: Genre, fields: Fields) -> None:
        labels = by_cell(fields.rows(self.key, label_token, puzzle.grid))
        puzzle.given[self.key] = puzzle.labels = labels
        puzzle.rooms = grouped(labels)
        puzzle.borders = {(a, b) for a, b in puzzle.grid.edges if labels[a] != labels[b]}

    def divided(self, grid: Any, borders: Any) -> Keys:
        return {self.key: super().divided(grid, borders)[self.key]}

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """From the rows, by trading cells between neighbours so that both stay in one piece."""
        grid = puzzle.grid
        owner = {cell: cell[0] for cell in grid.cells}
        regions = [set(row) for row in grid.rows]
        for one, near in rng.choices(grid.edges, k=30 * len(grid.edges)) if grid.edges else ():
            mine, theirs = regions[owner[one]], regions[owner[near]]
            rim = sorted(cell for cell in theirs if not mine.isdisjoint(grid.neighbours(cell)))
            if mine is not theirs:
                trade = {one, other := rng.choice(rim)}
                if len(areas(mine ^ trade)) == len(areas(theirs ^ trade)) == 1:
                    mine ^= trade
                    theirs ^= trade
                    owner[one], owner[other] = owner[other], owner[one]
        return self.divided(grid, {(a, b) for a, b in grid.edges if owner[a] != owner[b]})

    def edits(self, puzzle: Genre, cell: Cell) -> Any:
        return ()


class JigsawSudoku(Sudoku):
    genre, display_name = "jigsaw-sudoku", "Jigsaw Sudoku"
    aliases, penpa_tag = ("irregular sudoku",), "irregular"
    gives = Cells(Number()), Jigsaw()
    finds = WithRegions(region="Every region holds each digit once.")
    tatham = Companion("..tatham", "SOLO_JIGSAW")

    def read_regions(self, fields: Fields) -> Houses:
        return {f"region {label}": cells for label, cells in self.rooms.items()}

    def impossibility(self) -> str | None:
        for name, cells in self.regions.items():
            if len(cells) != len(self.values):
                has = counted(len(cells), "cell")
                return f"There are {len(self.values)} digits, but {name} has {has}."
        return None

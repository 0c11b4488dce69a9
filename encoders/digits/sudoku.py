"""Sudoku and Jigsaw Sudoku: each digit once in every row, column and region."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import product
from math import isqrt

from ..kit import (
    Cell,
    Fields,
    Houses,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    PuzzleError,
    Text,
    Violation,
    by_cell,
    cell_name,
    counted,
    grouped,
    label_token,
    latin,
    numbers,
    quoted,
    repeats,
)


@cache
def _boxes(height: int, width: int) -> Houses:
    side = height * width
    corners = product(range(0, side, height), range(0, side, width))
    return {
        f"box {number}": tuple(product(range(top, top + height), range(left, left + width)))
        for number, (top, left) in enumerate(corners, 1)
    }


class Sudoku(Puzzle):
    genre = "sudoku"
    display_name = "Sudoku"
    aliases = ("number place",)
    inventor = "Howard Garns"
    rules = {
        "given": "A given digit stays where it is.",
        "line": "Every row and column holds each digit once.",
        "region": "Every box holds each digit once.",
    }
    keys = ("boxes", "grid")
    max_side = 49
    link = Link(("sudoku",), ("number16",))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        side = self.grid.height
        if self.grid.width != side:
            raise PuzzleError(f"grid: it is {side}x{self.grid.width}, but it must be square")
        if "." not in self.tokens.values():  # then 0 can only stand for an empty cell
            self.tokens = by_cell(
                fields.rows("grid", lambda text: self.token(text).lstrip("0") or ".")
            )
        self.values = range(1, side + 1)
        self.givens = numbers(self.tokens)
        for cell, value in self.givens.items():
            if value not in self.values:
                raise PuzzleError(
                    f"grid: {cell_name(cell)}: the digits are 1 to {side}, not {value}"
                )
        self.regions = self.read_regions(fields)
        self._answer_tokens = frozenset(map(str, self.values))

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

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return self._answer_tokens

    def encode(self, model: Model) -> None:
        houses = {"line": self.grid.lines, "region": self.regions}
        latin(model, self.grid, self.values, houses, self.givens)

    def check(self, marks: Marks) -> Iterator[Violation]:
        for cell, value in self.givens.items():
            if int(marks.cells[cell]) != value:
                yield Violation("given", [cell], f"{cell_name(cell)} must hold its given {value}")
        yield from repeats("line", marks, self.grid.lines)
        yield from repeats("region", marks, self.regions)
        for name, cells in self.regions.items():
            if len(cells) < len(self.values):
                yield Violation("region", cells, f"{name} is too small to hold every digit")

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.outline({cell: name for name, cells in self.regions.items() for cell in cells})
        picture.label_split({name.split()[-1]: cells for name, cells in self.regions.items()})
        for cell in self.grid.cells:
            if cell in self.givens or cell not in marks.cells:
                if self.tokens[cell] != ".":
                    picture.add(Text(cell, self.tokens[cell]))
            else:
                picture.add(Text(cell, marks.cells[cell], given=False))


class JigsawSudoku(Sudoku):
    genre = "jigsaw-sudoku"
    display_name = "Jigsaw Sudoku"
    aliases = ("irregular sudoku",)
    rules = Sudoku.rules | {"region": "Every region holds each digit once."}
    keys = ("grid", "regions")

    def read_regions(self, fields: Fields) -> Houses:
        labels = by_cell(fields.rows("regions", label_token, self.grid))
        return {f"region {label}": cells for label, cells in grouped(labels).items()}

    def impossibility(self) -> str | None:
        for name, cells in self.regions.items():
            if len(cells) != len(self.values):
                has = counted(len(cells), "cell")
                return f"There are {len(self.values)} digits, but {name} has {has}."
        return None

"""The regions of a Sudoku: boxes, drawn ones, and random ones."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import isqrt
from random import Random
from typing import Any

from ..kit import (
    Cell,
    Companion,
    Fields,
    Grid,
    Houses,
    Picture,
    PuzzleError,
    areas,
    by_cell,
    grouped,
    label_token,
    quoted,
)
from ..parts import Genre, Rooms
from ..parts.layers import Keys, Layer

NO_BOXES = "none"


@cache
def boxes(height: int, width: int) -> Houses:
    side = height * width
    corners = product(range(0, side, height), range(0, side, width))
    return {
        f"box {number}": tuple(product(range(top, top + height), range(left, left + width)))
        for number, (top, left) in enumerate(corners, 1)
    }


def box_height(side: int) -> int:
    """Of the squarest boxes, which are wider than tall. 1 where there can be none."""
    return max(rows for rows in range(1, isqrt(side) + 1) if side % rows == 0)


def read_boxes(fields: Fields, side: int) -> Houses:
    height = box_height(side)
    if "boxes" in fields:
        written = str(fields.take("boxes")).strip().lower()
        if written == NO_BOXES:
            fields.clean["boxes"] = NO_BOXES
            return {}
        shape = re.fullmatch(r"([0-9]{1,3}) *x *([0-9]{1,3})", written)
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
            f'use jigsaw-sudoku, or boxes = "{NO_BOXES}" for a Latin square'
        )
    return boxes(height, side // height)


def read_drawn(fields: Fields, grid: Grid) -> Houses:
    if "boxes" in fields:
        raise PuzzleError("boxes: leave it out, since the regions replace them")
    labels = by_cell(fields.rows("regions", label_token, grid))
    return {f"region {label}": cells for label, cells in grouped(labels).items()}


class Boxes(Layer):
    """Sets `puzzle.regions`: boxes of some shape, none, or drawn regions in their stead."""

    key, keys = "boxes", ("boxes", "regions")
    pen = Companion("..variants.pen", "BoxPen")

    def read(self, puzzle: Any, fields: Fields) -> None:
        puzzle.regions = puzzle.read_regions(fields)

    def kinds(self) -> tuple[()]:
        return ()

    def draw(self, puzzle: Any, picture: Picture) -> None:
        regions = puzzle.regions.items()
        picture.outline({cell: name for name, cells in regions for cell in cells})
        picture.label_split({name.split()[-1]: cells for name, cells in regions})


class Jigsaw(Rooms):
    """Regions by their labels alone, so that one may lie in several pieces."""

    keys = ("regions",)

    def read(self, puzzle: Any, fields: Fields) -> None:
        labels = by_cell(fields.rows(self.key, label_token, puzzle.grid))
        puzzle.given[self.key] = puzzle.labels = labels
        puzzle.rooms = grouped(labels)
        puzzle.regions = puzzle.read_regions(fields)

    def draw(self, puzzle: Genre, picture: Picture) -> None:
        Boxes().draw(puzzle, picture)

    def divided(self, grid: Any, borders: Any) -> Keys:
        return {self.key: super().divided(grid, borders)[self.key]}

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        grid = puzzle.grid
        owner = {cell: at for at, cells in enumerate(random_regions(grid, rng)) for cell in cells}
        return self.divided(grid, {(a, b) for a, b in grid.edges if owner[a] != owner[b]})

    def edits(self, puzzle: Genre, cell: Cell) -> Any:
        return ()


def random_regions(grid: Grid, rng: Random) -> list[set[Cell]]:
    """From the rows, by trading cells between neighbours so that both stay in one piece."""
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
    return regions

"""Sudoku and Jigsaw Sudoku: each digit once in every row, column and region, and any `clues`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from ...companions.exchange import Sketch
from .. import links
from ..kit import Companion, Edge, Fields, Houses, Link, areas, counted
from ..parts import Cells, Givens, LatinSquare, Number
from ..parts.layers import Keys
from ..variants.genre import ClueList, Listed, VariantGenre
from .regions import Boxes, Jigsaw, read_boxes, read_drawn


class WithRegions(LatinSquare):
    def houses(self, puzzle: Any) -> Mapping[str, Houses]:
        return {"line": puzzle.grid.lines, "region": puzzle.regions}


class Sudoku(VariantGenre):
    """In a grid with no `.`, 0 is an empty cell. A `?` demands nothing. `boxes = "3x2"` gives boxes
    of three rows and two columns, and `"none"` a Latin square; `regions` draws them instead.
    `clues` lists [cages, lines and dots](../variant-sudoku.md).
    """

    genre, display_name, inventor = "sudoku", "Sudoku", "Howard Garns"
    aliases: ClassVar[tuple[str, ...]] = ("number place", "variant sudoku")
    penpa_tag = "classic"
    gives: ClassVar[Sequence[Any]] = Cells(Number()), Boxes(), ClueList()
    finds = WithRegions(region="Every box holds each digit once.")
    sheet = Givens(), Listed()
    keys = ("boxes", "grid", "regions", "clues")
    max_side, usual_side, usual_symmetry = 49, 9, "180"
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

    def read_regions(self, fields: Fields) -> Houses:
        """The cells of each region, by its name."""
        if self.shares("regions") and "regions" in fields:
            vars(self)["rules"] = {**self.rules, **JigsawSudoku.finds.says}
            return read_drawn(fields, self.grid)
        return read_boxes(fields, self.grid.height)

    def impossibility(self) -> str | None:
        for name, cells in self.regions.items():
            if len(cells) != len(self.values):
                has = counted(len(cells), "cell")
                return f"There are {len(self.values)} digits, but {name} has {has}."
        return None


class JigsawSudoku(Sudoku):
    """Cells with the same label are one region, whether or not they touch."""

    genre, display_name = "jigsaw-sudoku", "Jigsaw Sudoku"
    aliases, penpa_tag = ("irregular sudoku",), "irregular"
    gives = Cells(Number()), Jigsaw(), ClueList()
    finds = WithRegions(region="Every region holds each digit once.")
    tatham = Companion("..tatham", "SOLO_JIGSAW")
    impossibility = Sudoku.impossibility

    @cached_property
    def borders(self) -> set[Edge]:  # type: ignore[override]
        return {(a, b) for a, b in self.grid.edges if self.labels[a] != self.labels[b]}

    def read_regions(self, fields: Fields) -> Houses:
        return {f"region {label}": cells for label, cells in self.rooms.items()}

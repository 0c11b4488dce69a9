"""Chaos Construction: a Sudoku whose regions are left to the solver."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..kit import Division, Fields, Marks, Picture, Violation, division_faults
from ..parts import Board, Cells, Encoding, Genre, Givens, LatinSquare, Number
from ..parts.lines import region_wishes
from ..variants.genre import DIVISION, ClueList, Listed, VariantGenre
from .regions import random_regions


class DividedSquare(LatinSquare):
    task = f"{LatinSquare.task} Draw the borders of the regions."
    finds_regions = True

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        puzzle: Any = encoding.puzzle
        encoding.once(DIVISION, lambda: Division(encoding.model, puzzle.grid, puzzle.symbols))

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle: Any = board.puzzle
        yield from super().faults(board)
        yield from division_faults(board.marks, puzzle.symbols)

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        super().draw(puzzle, picture, marks)
        if len(marks.borders) < len(puzzle.grid.edges):
            picture.crosses.update(pair for pair, drawn in marks.borders.items() if not drawn)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        regions = random_regions(puzzle.grid, rng)
        return region_wishes(puzzle, regions) + super().wishes(puzzle, rng)


class ChaosConstruction(VariantGenre):
    genre, display_name = "chaos-construction", "Chaos Construction"
    gives = Cells(Number()), ClueList()
    finds = DividedSquare(
        region="The grid divides into connected regions that hold each digit once."
    )
    sheet = (
        Givens(),
        Listed("sight", "same-region-count", "same-region", "cage", "arrow-sum", "x-sum"),
    )
    token_pattern, token_help = r"\.|[1-9][0-9]?", "a number from 1, or ."
    max_side, usual_side = 16, 6
    usual_types = "sight", "same-region-count", "same-region"

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.symbols = tuple(map(str, self.values))

"""Shikaku: rectangles, each round one number that gives its area."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from random import Random

from .. import links
from ..kit import (
    Cell,
    Companion,
    Link,
    Marks,
    Picture,
    Violation,
    cell_name,
    counted,
    numbers,
    rectangles,
)
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Number, Regions
from ..parts.lines import region_wishes
from ..parts.rooms import random_boxes
from .numbering import NumberedRectangles


class Rectangles(Regions):
    says = {"rectangle": "The grid divides into rectangles that each hold one number."}
    finds_regions = False  # the answer's grid numbers them

    def encode(self, encoding: Encoding) -> None:
        given = encoding.puzzle.given["grid"]
        seeds = {cell: None if token == "?" else int(token) for cell, token in given.items()}
        rectangles(encoding.model, "rectangle", "area", encoding.grid, seeds)

    def faults(self, board: Board) -> Iterator[Violation]:
        is_clue = board.puzzle.given["grid"].__contains__
        for region in board.regions:
            (top, left), (bottom, right) = region[0], region[-1]
            held = sum(map(is_clue, region))
            is_box = region == list(product(range(top, bottom + 1), range(left, right + 1)))
            if held != 1 or not is_box:
                fault = f"holds {held} numbers" if is_box else "is no rectangle"
                yield Violation(
                    "rectangle", region, f"the region at {cell_name(region[0])} {fault}"
                )

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        """The borders say it all."""

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        boxes = [box for _ in range(6) for box in random_boxes(puzzle.grid, rng, 2, 12)]
        fitting = [box for box in boxes if len(puzzle.given["grid"].keys() & box) == 1]
        return region_wishes(puzzle, rng.sample(fitting, len(fitting)))


class Areas(ClueLaw):
    says = {"area": "A number is the area of its rectangle."}

    def shows(self, board: Board, cell: Cell) -> str:
        return str(len(board.region(cell)))

    def encode(self, encoding: Encoding) -> None:
        """The answer layer has chosen among the rectangles of each area."""

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is in a region of {counted(len(board.region(cell)), 'cell')}"

    def flaw(self, board: Board) -> str | None:
        singles = sum(len(region) == 1 for region in board.regions)
        return "it had several 1s" if singles > 1 and len(board.cells) > 20 else None


class Shikaku(NumberedRectangles):
    """Answers number the rectangles from 1 in reading order; `verify` takes them in any order.

    In `forced`, a rectangle shows `?` if it is unsettled, or if unsettled ones may come before it.
    """

    genre, display_name, inventor = "shikaku", "Shikaku", "Yoshinao Anpuku"
    aliases = ("sikaku", "rectangles")
    gives = (Cells(Number(leaves="?", density=0.18)),)
    finds = Rectangles()
    sheet = (Areas(),)
    max_side = 100
    link = Link(("shikaku",), (links.Cells(),), answer=(links.Borders(),))
    tutor = Companion(".shikaku_tutor", "ShikakuTutor")
    spellings = {"0": "."}
    tatham = Companion("..tatham", "RECTANGLES")

    @cached_property
    def areas(self) -> dict[Cell, int]:
        return numbers(self.given["grid"])

    @cached_property
    def seeds(self) -> dict[Cell, int | None]:
        return {cell: self.areas.get(cell) for cell in self.given["grid"]}

    def impossibility(self) -> str | None:
        total, unknown = sum(self.areas.values()), len(self.seeds) - len(self.areas)
        spare = len(self.grid.cells) - total
        if spare < unknown or (spare and not unknown):
            besides = f" beside {counted(unknown, 'unknown one')}" if unknown else ""
            has = counted(len(self.grid.cells), "cell")
            return f"The numbers add up to {total}{besides}, but the grid has {has}."
        return None

"""Fillomino: regions whose cells hold their size, with no two of one size side by side."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...model.places import cells_at, place_name
from .. import links
from ..kit import (
    OTHER_SIZE,
    Answer,
    Cell,
    Companion,
    Edge,
    Link,
    Marks,
    Picture,
    Violation,
    areas,
    cell_name,
    counted,
    grouped,
    numbers,
    polyominoes,
)
from ..parts import Board, Cells, Digits, Encoding, Genre, Givens, Law, Number, Option, Walls
from ..parts.common import WallsHold
from ..parts.lines import region_wishes
from ..parts.rooms import random_rooms


class Sizes(Digits):
    says = {
        "size": "The grid divides into regions, and every cell holds the size of its region.",
        "unequal": "No two regions of one size share a side.",
    }
    words = {OTHER_SIZE: "in a region of some other size"}
    lattice = "dashed"
    controls = Companion(".fillomino_controls", "SizeControls")

    def encode(self, encoding: Encoding) -> None:
        polyominoes(encoding.model, encoding.grid, numbers(encoding.puzzle.tokens))

    def faults(self, board: Board) -> Iterator[Violation]:
        for token, cells in grouped(board.cells).items():
            for region in areas(cells):
                if len(region) != int(token):
                    text = f"the area of {token}s at {cell_name(region[0])} has "
                    rule = "size" if len(region) % int(token) else "unequal"
                    yield Violation(rule, region, text + counted(len(region), "cell"))

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        super().draw(puzzle, picture, _numbered(puzzle, marks))

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        regions = random_rooms(puzzle.grid, rng, 1, 8)
        return region_wishes(puzzle, sorted(regions, key=len, reverse=True))


def _numbered(puzzle: Genre, marks: Marks) -> Marks:
    """With the number in place of OTHER_SIZE where its region is closed, and else with no mark."""
    known = {cell: token for cell, token in marks.cells.items() if token != OTHER_SIZE}
    if len(known) < len(marks.cells):
        unsure = {cell for pair in puzzle.grid.edges if pair not in marks.borders for cell in pair}
        for region in filter(unsure.isdisjoint, marks.regions(puzzle.grid.cells)):
            known.update({cell: str(len(region)) for cell in region if cell not in known})
    return replace(marks, cells=known)


class GivenSizes(Givens):
    says = {
        "given": "A given number is the size of its region. A region may hold any number of them."
    }

    def encode(self, encoding: Encoding) -> None:
        """The answer layer has grown a region from each."""


class Small(Law):
    says = {"small": "No region has more than three cells."}

    def encode(self, encoding: Encoding) -> None:
        for cell, sizes in encoding.model.cells.items():
            small = [literal for size, literal in sizes.items() if size in ("1", "2", "3")]
            encoding.rule("small", (cell,)).clause(*small)

    def faults(self, board: Board) -> Iterator[Violation]:
        for region in board.regions:
            if len(region) > 3:
                yield Violation(
                    "small", region, f"the region at {cell_name(region[0])} is too large"
                )


class Fillomino(Genre):
    """A region with no given may have any size. Above three cells, `forced` numbers it only once
    its whole outline is forced.
    """

    genre, display_name, inventor = "fillomino", "Fillomino", "Nikoli"
    aliases = ("allied occupation", "polyominous")
    gives = Cells(Number()), Walls(), Option("small", "no region is larger than 3")
    finds = Sizes(lambda puzzle, cell: range(1, len(puzzle.grid.cells) + 1))
    sheet = GivenSizes(), WallsHold(), Small().when("small")
    usual_side, usual_symmetry = 7, "180"
    link = Link(
        ("fillomino", "fillomino01"),
        (links.Cells(), links.Walls(optional=True)),
        file=(links.Cells(), links.Digits(), links.Borders(walls=True), links.Sizes()),
        flags={"t": "small"},
    )
    spellings = {"0": "."}
    tatham = Companion("..tatham", "FILLING")

    @property
    def givens(self) -> dict[Cell, int]:
        return numbers(self.tokens)

    @property
    def walls(self) -> dict[str, Edge]:
        return {place_name(at): (cells_at(at)[0], cells_at(at)[1]) for at in self.given["walls"]}

    def answer(self, marks: Marks) -> Answer:
        return super().answer(_numbered(self, marks))

    def marks(self, answer: Answer) -> Marks:
        return super().marks(answer).divided_by_tokens(self.grid)

"""Fillomino: regions whose cells hold their size, with no two of one size side by side."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Self

from ..kit import (
    OTHER_SIZE,
    Answer,
    Cell,
    Clue,
    ClueKey,
    Edge,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    PuzzleError,
    Violation,
    areas,
    cell_name,
    counted,
    edge,
    grouped,
    numbers,
    polyominoes,
    quoted,
)


class Fillomino(Puzzle):
    genre = "fillomino"
    display_name = "Fillomino"
    aliases = ("allied occupation", "polyominous")
    inventor = "Nikoli"
    rules = {
        "size": "The grid divides into regions, and every cell holds the size of its region.",
        "unequal": "No two regions of one size share a side.",
        "given": "A given number is the size of its region. A region may hold any number of them.",
        "wall": "A given wall lies between two regions.",
    }
    words = {OTHER_SIZE: "in a region of some other size"}
    keys = ("grid", "walls")
    link = Link(("fillomino", "fillomino01"), ("number16", "walls"))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.givens = numbers(self.tokens)
        written = fields.take("walls", ())
        if not isinstance(written, list | tuple):
            raise PuzzleError('walls: write it as a list, such as ["r1c1-r1c2"]')
        pairs = sorted(set(map(self._wall, written)))
        self.walls = {"-".join(map(cell_name, pair)): pair for pair in pairs}
        if self.walls:
            fields.clean["walls"] = tuple(self.walls)

    def _wall(self, text: object) -> Edge:
        try:
            cells = [self.grid.cell(name) for name in str(text).split("-")]
        except PuzzleError as error:
            raise PuzzleError(f"walls: {error}") from None
        if len(cells) != 2 or cells[1] not in self.grid.neighbours(cells[0]):
            raise PuzzleError(
                f'walls: {quoted(text)} must name two neighbours, as "r1c1-r1c2" does'
            )
        return edge(*cells)

    @cached_property
    def _sizes(self) -> Collection[str]:
        return dict.fromkeys(str(size + 1) for size in range(len(self.grid.cells)))

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return self._sizes

    def encode(self, model: Model) -> None:
        polyominoes(model, self.grid, self.givens)
        for name, pair in self.walls.items():
            model.rule("wall", pair, clue=name).clause(model.borders[pair])

    def check(self, marks: Marks) -> Iterator[Violation]:
        for token, cells in grouped(marks.cells).items():
            for region in areas(cells):
                if len(region) != int(token):
                    text = f"the area of {token}s at {cell_name(region[0])} has "
                    yield Violation("size", region, text + counted(len(region), "cell"))
        for cell, number in self.givens.items():
            if marks.cells[cell] != str(number):
                text = f"{cell_name(cell)} holds {marks.cells[cell]}, not the given {number}"
                yield Violation("given", [cell], text)
        for name, (one, other) in self.walls.items():
            if marks.cells[one] == marks.cells[other]:
                yield Violation(
                    "wall", [one, other], f"the wall {name} has one number on both sides"
                )

    def answer(self, marks: Marks) -> Answer:
        return super().answer(replace(marks, cells=self._numbers(marks)))

    def _numbers(self, marks: Marks) -> dict[Cell, str]:
        """The marked numbers, and those of the other sizes whose regions are closed."""
        known = {cell: token for cell, token in marks.cells.items() if token != OTHER_SIZE}
        if len(known) < len(marks.cells):
            unsure = {
                cell for pair in self.grid.edges if pair not in marks.borders for cell in pair
            }
            for region in filter(unsure.isdisjoint, marks.regions(self.grid.cells)):
                known.update({cell: str(len(region)) for cell in region if cell not in known})
        return known

    def marks(self, answer: Answer) -> Marks:
        marks = super().marks(answer)
        marks.borders = {(a, b): marks.cells[a] != marks.cells[b] for a, b in self.grid.edges}
        return marks

    def clues(self) -> list[Clue]:
        walls = [Clue(name, pair, f"the wall {name}") for name, pair in self.walls.items()]
        return super().clues() + walls

    def without(self, clues: Iterable[ClueKey]) -> Self:
        gone = set(clues)
        return super().without(gone).edited(walls=[name for name in self.walls if name not in gone])

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = "dashed"
        picture.borders.update(self.walls.values())
        super().draw(picture, replace(marks, cells=self._numbers(marks)))

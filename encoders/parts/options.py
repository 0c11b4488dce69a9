"""Printed layers with no one place: settings, banks of shapes, and figures through cells."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ...model.errors import PuzzleError, quoted
from ...model.fields import Fields
from ...model.grid import Cell, Grid, areas, cell_name
from ...model.picture import Picture, Shape
from ...model.puzzle import Companion
from .layers import Keys, Layer

if TYPE_CHECKING:
    from .genre import Genre

MOST_LISTED = 1000


class Option(Layer):
    """A switch, or with `choices` a whole number. `puzzle.options[key]` is its value."""

    pen = Companion(".editor", "OptionPen")

    def __init__(self, key: str, label: str, default: int = False, choices: range = range(0)):
        self.key, self.label, self.default, self.choices = key, label, default, choices

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        if self.choices:
            value = fields.integer(self.key, self.default, self.choices[0], self.choices[-1])
        else:
            value = fields.switch(self.key, bool(self.default))
        puzzle.options[self.key] = value

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        value = puzzle.options[self.key]
        if self.choices or value:
            picture.legend.append(f"{self.label}: {value}" if self.choices else self.label)


class Bank(Layer):
    """Shapes to place, drawn like "###/.#." or named as one of the `sets`, the usual one first.

    `puzzle.bank` holds the drawings.
    """

    pen = Companion(".editor", "BankPen")

    def __init__(self, sets: Mapping[str, Sequence[str]], key: str = "shapes") -> None:
        self.key, self.sets = key, {name: tuple(shapes) for name, shapes in sets.items()}

    def blank(self, grid: Grid) -> Keys:
        return {self.key: next(iter(self.sets))}

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        written = fields.take(self.key)
        shapes = self.sets.get(written.lower(), written) if isinstance(written, str) else written
        if not isinstance(shapes, list | tuple) or len(shapes) > MOST_LISTED:
            names = ", ".join(map(quoted, self.sets))
            raise PuzzleError(f'{self.key}: write a list like ["###/.#."], or one of {names}')
        for shape in shapes:
            rows = str(shape).split("/")
            cells = [(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == "#"]
            if not re.fullmatch(r"[#./]{1,400}", str(shape)) or len(areas(cells)) != 1:
                raise PuzzleError(f'{self.key}: {quoted(shape)} is not one piece, like "###/.#."')
        puzzle.bank = tuple(shapes)
        named = (name for name, known in self.sets.items() if known == puzzle.bank)
        fields.clean[self.key] = next(named, puzzle.bank)

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        picture.bank += puzzle.bank


class Figures(Layer):
    """Runs of neighbouring cells, each written "r1c1 r1c2". They are in `puzzle.figures[key]`."""

    pen = Companion(".editor", "FigurePen")

    def __init__(self, key: str, noun: str, shapes: Callable[[Sequence[Cell]], Iterable[Shape]]):
        self.key, self.noun, self.shapes = key, noun, shapes

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        written, grid = fields.take(self.key, ()), puzzle.grid
        if not isinstance(written, list | tuple) or len(written) > MOST_LISTED:
            raise PuzzleError(f'{self.key}: write it as a list, such as ["r1c1 r1c2"]')
        figures = puzzle.figures[self.key] = []
        for number, text in enumerate(written, 1):
            try:
                cells = tuple(map(grid.cell, str(text).replace(",", " ").split() or [text]))
                joined = all(b in grid.neighbours(a) for a, b in pairwise(cells))
                if not joined or len(set(cells)) < len(cells):
                    raise PuzzleError("list each cell once, and beside the one before it")
            except PuzzleError as error:
                raise PuzzleError(f"{self.key}: {self.noun} {number}: {error}") from None
            figures.append(cells)
        if figures:
            fields.clean.update(self.spelled(figures))

    def spelled(self, figures: Iterable[Sequence[Cell]]) -> Keys:
        return {
            self.key: tuple(
                " ".join(map(cell_name, cells)) for cells in sorted(map(tuple, figures))
            )
        }

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        for cells in puzzle.figures[self.key]:
            picture.add(*self.shapes(cells))

"""Genres whose layout follows from their answer, so that a new puzzle is laid piece by piece."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar, NamedTuple, Self

from ...model.answer import Marks
from ...model.grid import Cell, areas, sides
from .genre import Derived, Genre
from .layers import Entries


class Piece(NamedTuple):
    """A region or a path, with the part of the layout that it needs."""

    cells: Sequence[Cell]
    printed: Entries = {}
    line: Sequence[tuple[Cell, Cell]] = ()  # the neighbours that its line joins
    tokens: Mapping[Cell, str] = {}  # those of the answer that are not plain from the rest


Laid = Mapping[Cell, Piece]


class Piecemeal(Genre):
    composer = Derived(".piece_composer", "PieceComposer")
    even: ClassVar[bool] = False  # the number of cells must be

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        """A random piece in the free cells that covers `start`. None if this try found none."""
        raise NotImplementedError

    def pieces(self, answer: Marks) -> list[list[Cell]]:
        """The cells of each piece of an answer."""
        if self.draws_lines:
            return areas(self.grid.cells, answer.lines.get)
        return answer.regions(self.grid.cells)

    def nudges(self, cell: Cell) -> Iterable[Entries]:
        """Small changes of layout at a cell, for a repair that may settle for another answer."""
        return ()

    def tidied(self) -> Self:
        """The same puzzle as it would be printed."""
        return self


def blob(start: Cell, size: int, free: set[Cell], rng: Random) -> list[Cell]:
    """Up to `size` connected free cells round `start`."""
    cells = [start]
    while len(cells) < size:
        rim = [near for cell in cells for near in sides(cell) if near in free and near not in cells]
        if not rim:
            break
        cells.append(rng.choice(rim))
    return cells

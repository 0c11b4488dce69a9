"""Rooms that a loop visits once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..kit import Cell, Edge, Violation, cell_name, edge
from ..parts import Board, Encoding, Genre, Law


class Room(NamedTuple):
    cells: Sequence[Cell]
    doors: Sequence[Edge]  # the borders that it can be entered or left by


class VisitedOnce(Law):
    """If they are `optional`, rooms may also go unvisited."""

    says = {"once": "The loop enters and leaves every room exactly once."}

    def __init__(self, optional: bool = False, /, **says: str) -> None:
        super().__init__(**says)
        self.optional = optional

    def rooms(self, puzzle: Genre) -> list[Room]:
        """A wall inside a room is listed twice: to cross it is to leave and to enter."""
        around = puzzle.grid.neighbours
        return [
            Room(
                cells,
                [it for a in cells for b in around(a) if (it := edge(a, b)) in puzzle.borders],
            )
            for cells in puzzle.rooms.values()
        ]

    def _least(self, rooms: Sequence[Room]) -> int:
        return 0 if self.optional or len(rooms) == 1 else 2

    def encode(self, encoding: Encoding) -> None:
        rooms = self.rooms(encoding.puzzle)
        for cells, doors in rooms:
            lines = [line for door in doors for line in encoding.model.lines[door]]
            rule = encoding.rule(self.name, cells, about=f"the room at {cell_name(cells[0])}")
            if len(set(lines)) == len(lines):
                rule.count(lines, self._least(rooms), 2)
            else:
                rule.sum(Counter(lines).items(), self._least(rooms), 2)

    def faults(self, board: Board) -> Iterator[Violation]:
        rooms = self.rooms(board.puzzle)
        for cells, doors in rooms:
            crossed = sum(board.marks.lines[door] for door in doors)
            if not self._least(rooms) <= crossed <= 2:
                how = "more than once" if crossed > 2 else "and left" if crossed else "at all"
                verb = "is entered" if crossed > 2 else "is not entered"
                yield Violation(self.name, cells, f"the room at {cell_name(cells[0])} {verb} {how}")

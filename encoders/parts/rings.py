"""Clues that list the lengths of some runs in the ring of eight cells round them."""

from collections import Counter
from typing import TYPE_CHECKING

from ...model.grid import Cell
from .common import CluesAre
from .views import Board

if TYPE_CHECKING:
    from .genre import Genre

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class RingClues(CluesAre):
    """Its signs are `NumberList`s. `shows` gives the lengths in rising order, or 0 for none."""

    def scope(self, puzzle: "Genre", cell: Cell) -> list[Cell]:
        return [cell, *puzzle.grid.touching(cell)]

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        shown = self.shows(board, cell) or ""
        if "?" not in token:
            return shown == "".join(sorted(token))
        unmatched = Counter(token) - Counter(shown)
        return len(shown) == len(token) and shown != "0" and set(unmatched) <= {"?"}


def lists(clue: str, lengths: str) -> bool:
    """For constraints: whether a clue, "" for 0, lists just these lengths."""
    known = clue.replace("?", "")
    return len(lengths) == len(clue) and all(known.count(n) <= lengths.count(n) for n in known)

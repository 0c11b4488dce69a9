"""Ayeheya: Heyawake in which every room looks the same upside down."""

from collections.abc import Iterator

from ..kit import FALSE, Link, Violation
from ..parts import Board, Encoding, Genre, Law, RoomNumbers, Rooms, Shading, each_room
from .heyawake import Heyawake
from .laws import NUMBERED_ROOMS, SHADED


class HalfTurn(Law):
    says = {"symmetry": "Every room, with its shaded cells, looks the same after a half turn."}

    def encode(self, encoding: Encoding) -> None:
        shaded = encoding.holding("#")
        for name, room in each_room(encoding.puzzle).items():
            cells = sorted(room)
            pairs = list(zip(cells, reversed(cells), strict=True))
            if len({(a[0] + b[0], a[1] + b[1]) for a, b in pairs}) > 1:  # it has no centre
                encoding.rule("symmetry", cells, about=name).clause(FALSE)
            for one, other in pairs[: len(pairs) // 2]:
                rule = encoding.rule("symmetry", (one, other), about=name)
                rule.clauses += (-shaded[one], shaded[other]), (shaded[one], -shaded[other])

    def faults(self, board: Board) -> Iterator[Violation]:
        for name, cells in each_room(board.puzzle).items():
            height, width = (min(axis) + max(axis) for axis in zip(*cells, strict=True))
            seen = {cell: board.cells[cell] for cell in cells}
            if seen != {(height - row, width - col): it for (row, col), it in seen.items()}:
                yield Violation("symmetry", cells, f"{name} is not the same after a half turn")


class Ayeheya(Genre):
    genre, display_name = "ayeheya", "Ayeheya"
    gives = Rooms(sizes=(2, 12), boxes=True), RoomNumbers()
    finds = Shading(density=0.7)
    sheet = *Heyawake.sheet, HalfTurn()
    link = Link(("ayeheya",), NUMBERED_ROOMS, answer=SHADED)

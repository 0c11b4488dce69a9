"""Nanro: connected numbers, each of which counts the numbers in its room."""

from collections.abc import Iterator

from .. import links
from ..kit import Violation, by_cell, counted, grouped
from ..parts import (
    Board,
    Cells,
    Connected,
    Digits,
    Encoding,
    Genre,
    Law,
    No2x2,
    Number,
    Rooms,
    each_room,
    its_room,
)
from ..parts.views import NUMBERED
from .laws import GivenNumbers, Unequal


class RoomCounts(Law):
    says = {"count": "Every room has numbers, and each of them says how many."}

    def encode(self, encoding: Encoding) -> None:
        for name, cells in each_room(encoding.puzzle).items():
            rule = encoding.rule("count", cells, about=name)
            numbered = [encoding.holds(cell, NUMBERED) for cell in cells]
            for count, chosen in encoding.model.one_of(range(1, len(cells) + 1)).items():
                rule.exactly(count, numbered, when=[chosen])
                for cell in cells:
                    held = encoding.digits[cell][count]
                    rule.clauses += (-held, chosen), (-chosen, held, encoding.holds(cell, "."))

    def faults(self, board: Board) -> Iterator[Violation]:
        for name, cells in each_room(board.puzzle).items():
            numbers = [board.cells[cell] for cell in cells if board.cells[cell] != "."]
            if set(numbers) != {str(len(numbers))}:
                text = f"{name} has {counted(len(numbers), 'number')}: {' '.join(numbers)}"
                yield Violation("count", cells, text.rstrip(": "))


class UnknownsCount(links.Codec):
    """On the site a player need not write over a ?: it stands for its room's count."""

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        tokens, marks = by_cell(board.data["grid"]), board.marks.cells
        for room in grouped(by_cell(board.data["regions"])).values():
            numbered = [cell for cell in room if cell in marks or tokens[cell] == "?"]
            marks.update({cell: str(len(numbered)) for cell in numbered if cell not in marks})


class Nanro(Genre):
    genre, display_name, inventor = "nanro", "Nanro", "Nikoli"
    gives = Rooms(sizes=(3, 7)), Cells(Number(zero=False))
    finds = Digits(lambda puzzle, cell: range(1, len(its_room(puzzle, cell)) + 1), ".")
    sheet = (
        RoomCounts(),
        Unequal(lambda puzzle: puzzle.borders, unequal="Equal numbers never meet across a border."),
        No2x2(NUMBERED),
        Connected(NUMBERED),
        GivenNumbers(),
    )
    max_side, usual_side = 50, 8
    link = links.Link(
        ("nanro",), (links.Rooms(), links.Cells()), answer=(links.Digits(), UnknownsCount())
    )

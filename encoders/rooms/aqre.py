"""Aqre: one shaded area, and never four cells alike in a row."""

from collections.abc import Iterator
from itertools import groupby
from random import Random

from ..kit import Link, Violation, cell_name
from ..parts import Board, Connected, Encoding, Genre, Law, Option, RoomNumbers, Rooms, Shading
from .laws import NUMBERED_ROOMS, ROOM_COUNT, SHADED
from .layouts import with_rooms


class NoFourInLine(Law):
    says = {"run": "No four cells in a line are all shaded, or all unshaded."}

    def encode(self, encoding: Encoding) -> None:
        shaded = encoding.holding("#")
        for line in encoding.grid.lines.values():
            for four in (line[start : start + 4] for start in range(len(line) - 3)):
                rule = encoding.rule("run", four)
                rule.clauses += [shaded[c] for c in four], [-shaded[c] for c in four]

    def faults(self, board: Board) -> Iterator[Violation]:
        for line in board.grid.lines.values():
            for token, (first, *rest) in groupby(line, board.cells.__getitem__):
                if len(rest) > 2:
                    ends = f"{cell_name(first)} to {cell_name(rest[-1])}"
                    text = f"all the cells from {ends} are {Shading.words[token]}"
                    yield Violation("run", [first, *rest], text)


class OneSideShaded(Law):
    says = {"border": "Every border has a shaded cell on one side, and on one only."}
    fitted = True

    def fit(self, board: Board, rng: Random) -> Genre:
        """Some unshaded areas become rooms of their own, within one that holds all the rest."""
        apart = [area for area in board.areas(".") if rng.random() < 0.5]
        return with_rooms(board.puzzle, {cell: area[0] for area in apart for cell in area})

    def encode(self, encoding: Encoding) -> None:
        shaded = encoding.holding("#")
        for pair in sorted(encoding.puzzle.borders):
            encoding.rule("border", pair).exactly(1, [shaded[cell] for cell in pair])

    def faults(self, board: Board) -> Iterator[Violation]:
        for one, other in sorted(board.puzzle.borders):
            if (token := board.cells[one]) == board.cells[other]:
                text = f"{cell_name(one)} and {cell_name(other)} are both {Shading.words[token]}"
                yield Violation("border", [one, other], text)


class Aqre(Genre):
    genre, display_name, inventor = "aqre", "Aqre", "Eric Fox"
    gives = (
        Rooms(sizes=(2, 6)),
        RoomNumbers(),
        Option("one_side", "every border has one shaded side"),
    )
    finds = Shading()
    sheet = ROOM_COUNT, NoFourInLine(), Connected("#"), OneSideShaded().when("one_side")
    usual_side = 8
    link = Link(("aqre",), NUMBERED_ROOMS, answer=SHADED, flags={"b": "one_side"})

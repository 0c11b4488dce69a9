"""Heyawake: shade cells in rooms, so that no unshaded line crosses two borders."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ..kit import Link, Violation, cell_name
from ..parts import Apart, Board, Connected, Encoding, Genre, Law, RoomNumbers, Rooms, Shading
from .laws import NUMBERED_ROOMS, ROOM_COUNT, SHADED


class ShortSpans(Law):
    says = {"span": "No straight line of unshaded cells crosses two room borders."}

    def encode(self, encoding: Encoding) -> None:
        shaded, borders = encoding.holding("#"), encoding.puzzle.borders
        for line in encoding.grid.lines.values():
            crossings = [at for at, pair in enumerate(pairwise(line)) if pair in borders]
            for first, second in pairwise(crossings):
                span = line[first : second + 2]
                encoding.rule("span", span).clause(*[shaded[cell] for cell in span])

    def faults(self, board: Board) -> Iterator[Violation]:
        for line in board.grid.lines.values():
            for run in (list(run) for token, run in groupby(line, board.cells.get) if token == "."):
                if (crossed := len(board.puzzle.borders.intersection(pairwise(run)))) > 1:
                    ends = f"{cell_name(run[0])} to {cell_name(run[-1])}"
                    text = f"the unshaded line from {ends} crosses {crossed} borders"
                    yield Violation("span", run, text)


class Heyawake(Genre):
    """Rooms need not be rectangles. A wall that ends inside a room is a border too."""

    genre, display_name, inventor = "heyawake", "Heyawake", "Nikoli"
    gives = Rooms(sizes=(2, 12), boxes=True), RoomNumbers()
    finds = Shading(density=0.7)
    sheet = (ROOM_COUNT, Apart("#"), ShortSpans(), Connected("."))
    link = Link(("heyawake", "heyawacky"), NUMBERED_ROOMS, answer=SHADED)

"""Slant: a diagonal in every cell, and no loop among them."""

from collections import Counter
from collections.abc import Iterator

from ...model.constraints import Connected
from ...model.places import Place, cells_at
from .. import links
from ..kit import TRUE, Cell, Companion, Marks, Picture, Rule, Symbol, Violation, cell_name
from ..parts import Board, Cells, ClueLaw, Corners, Encoding, Genre, Law, Number, Objects

FALLING, RISING = "\\", "/"
TOWARDS = FALLING, RISING, RISING, FALLING  # the corner amid four cells


def _ends(cell: Cell, token: str) -> tuple[Place, Place]:
    lean = 0.5 if token == FALLING else -0.5
    return (cell[0] - 0.5, cell[1] - lean), (cell[0] + 0.5, cell[1] + lean)


class Diagonals(Objects):
    def __init__(self) -> None:
        kinds = {
            FALLING: ("a falling diagonal", "falling"),
            RISING: ("a rising diagonal", "rising"),
        }
        super().__init__(kinds, full=True)
        self.task = "Draw one diagonal across every cell."

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        """Beneath the numbers."""
        picture.shapes[:0] = [Symbol(at, self.glyphs[it], it) for at, it in marks.cells.items()]


class Meeting(ClueLaw):
    says = {"number": "A number counts the diagonals that end at it."}
    on = "corners"

    def shows(self, board: Board, place: Place) -> str:
        cells = self.scope(board.puzzle, place)
        return str(sum(place in _ends(cell, board.cells[cell]) for cell in cells))

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        rule.exactly(int(token), map(encoding.holds, cells_at(place), TOWARDS))


class NoLoop(Law):
    says = {"loop": "The diagonals form no loop."}

    def encode(self, encoding: Encoding) -> None:
        """A loop would cut the corners inside it off from the frame."""
        grid = encoding.grid
        lines = {_ends(at, it): encoding.holds(at, it) for at in grid.cells for it in TOWARDS[:2]}
        corners = {corner: TRUE for ends in lines for corner in ends}
        frame = {it: TRUE for it in corners if not all(cell in grid for cell in cells_at(it))}
        encoding.rule("loop").records.append(Connected(corners, lines, frame))
        for square in grid.squares:
            encoding.rule("loop", square).clause(*map(encoding.holds, square, TOWARDS))

    def faults(self, board: Board) -> Iterator[Violation]:
        """Loose ends are taken away until none is left."""
        lines = {cell: _ends(cell, token) for cell, token in board.cells.items()}
        meeting = Counter(corner for ends in lines.values() for corner in ends)
        loose = [corner for corner, count in meeting.items() if count == 1]
        for corner in loose:
            for cell in (it for it in cells_at(corner) if corner in lines.get(it, ())):
                meeting.subtract(ends := lines.pop(cell))
                loose += [end for end in ends if meeting[end] == 1]
        if lines:
            text = f"the diagonals form a loop through {cell_name(min(lines))}"
            yield Violation("loop", sorted(lines), text)


class Slant(Genre):
    """`grid` is empty, and gives the size. `corners` has one row and one column more."""

    genre, display_name, inventor = "slant", "Slant", "Nikoli"
    aliases = ("gokigen",)
    gives = Cells(), Corners(Number(4, glyph="ring"))
    finds = Diagonals()
    sheet = Meeting(), NoLoop()
    usual_side = 8
    tatham = Companion("..tatham", "SLANT")
    link = links.Link(
        ("gokigen",),
        (links.Formerly("d", links.Corners(links.SINGLES), links.Corners(links.FOUR_CELL)),),
        answer=(links.Entries({"1": FALLING, "2": RISING}),),
    )

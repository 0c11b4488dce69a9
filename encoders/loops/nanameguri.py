"""Nanameguri: one loop that visits each room once, where diagonals are borders too."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from ...model.grid import OPPOSITE
from ...model.picture import Shape, Stroke
from ...model.places import Place
from .. import links
from ..kit import COMPASS, ON_LINE, Cell, Edge, Link, Violation, cell_name, edge, moved
from ..parts import Board, Cells, Encoding, Genre, Law, Loop, Mark, Rooms
from ..parts.genre import Derived
from ..parts.layers import Entries
from .visits import Room, VisitedOnce
from .walks import circuit

Part = tuple[Cell, str]  # a cell, or the half of it that has these sides

# The sides of each part of a cell, by its token.
PARTS = {".": ("NESW",), "\\": ("NE", "SW"), "/": ("NW", "ES")}
DIAGONALS, DOORS = 0.8, 0.4  # in a new puzzle, the chances of one at a turn and at a step


class CutRooms(Rooms):
    def edits(self, puzzle: Genre, cell: Cell) -> Iterator[Entries]:
        """None: labels know nothing of half cells."""
        return iter(())


ROOMS = CutRooms()


class Diagonal(Mark):
    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        (row, col), slope = place, 0.5 if token == "\\" else -0.5
        ends = (row - slope, col - 0.5), (row + slope, col + 0.5)
        yield Stroke(ends, token, width=0.07)


class Diagonals(Law):
    says = {"diagonal": "The loop visits every cell with a diagonal, and does not cross that."}

    def encode(self, encoding: Encoding) -> None:
        for cell, token in encoding.puzzle.given["grid"].items():
            rule = encoding.rule(self.name, (cell,))
            rule.clause(encoding.holds(cell, ON_LINE))
            one, other = ([encoding.line(cell, way) for way in part] for part in PARTS[token])
            rule.clauses += [it for a in one for b in other for it in ((a, b), (-a, -b))]

    def faults(self, board: Board) -> Iterator[Violation]:
        for cell, token in board.puzzle.given["grid"].items():
            if board.exits(cell) not in PARTS[token]:
                text = f"the loop does not turn beside the diagonal at {cell_name(cell)}"
                yield Violation(self.name, [cell], text)

    fitted = True

    def fit(self, board: Board, rng: Random) -> Genre:
        grid, writing = board.grid, dict.fromkeys(board.grid.cells, ".")
        for cell, token in product(grid.cells, PARTS):
            if board.exits(cell) in PARTS[token] and rng.random() < DIAGONALS:
                writing[cell] = token
        return board.puzzle.rewritten(writing)

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        return ({cell: token} for token, parts in PARTS.items() if board.exits(cell) in parts)


class CutRoomsVisitedOnce(VisitedOnce):
    def rooms(self, puzzle: Genre) -> list[Room]:
        """The areas that borders and diagonals leave. As on puzz.link, a door is listed once."""
        across = _across(puzzle)
        left, rooms = set(across), []
        for first in filter(left.__contains__, across):
            left.remove(first)
            area, doors = [first], set()
            for part in area:
                for pair, beyond in across[part].items():
                    if pair in puzzle.borders:
                        doors.add(pair)
                    elif beyond in left:
                        left.remove(beyond)
                        area.append(beyond)
            rooms.append(Room(sorted({cell for cell, _ in area}), sorted(doors)))
        return rooms

    fitted = True

    def fit(self, board: Board, rng: Random) -> Genre:
        """Cut the loop into stretches, and grow a room round each. A diagonal in the way goes."""
        puzzle, route = board.puzzle, circuit(board.marks, min(board.holding(ON_LINE)))
        across, room_of, room = _across(puzzle), {}, 0
        for cell in route:
            part = next(it for it in PARTS[puzzle.tokens[cell]] if board.exits(cell)[0] in it)
            room += rng.random() < DOORS
            room_of[cell, part] = room
        rim = list(room_of)
        while rim:
            grown = rim.pop(rng.randrange(len(rim)))
            for beyond in across[grown].values():
                if beyond not in room_of:
                    room_of[beyond] = room_of[grown]
                    rim.append(beyond)
        if stranded := [cell for cell, _ in across.keys() - room_of.keys()]:
            return self.fit(Board(puzzle.rewritten({min(stranded): "."}), board.marks), rng)
        borders = {
            pair
            for one, sides in across.items()
            for pair, other in sides.items()
            if room_of[one] != room_of[other]
        }
        return puzzle.edited(**ROOMS.divided(board.grid, borders))


def _across(puzzle: Genre) -> dict[Part, dict[Edge, Part]]:
    """For each part of each cell, the part that lies across each of its sides."""
    parts = [(cell, part) for cell, token in puzzle.tokens.items() for part in PARTS[token]]
    part_at = {(cell, way): (cell, part) for cell, part in parts for way in part}
    return {
        (cell, part): {
            edge(cell, near): part_at[near, OPPOSITE[way]]
            for way in part
            if (near := moved(cell, COMPASS[way])) in puzzle.grid
        }
        for cell, part in parts
    }


class Nanameguri(Genre):
    """A border that only a diagonal completes is one of the `walls`.

    TOML takes a lone backslash only between single quotes.
    """

    genre, display_name, inventor = "nanameguri", "Nanameguri", "Nikoli"
    gives = (
        Cells(
            Diagonal("\\", "falling diagonal", leaves=None),
            Diagonal("/", "rising diagonal", leaves=None),
        ),
        ROOMS,
    )
    finds = Loop(density=1)
    sheet = (
        Diagonals(),
        CutRoomsVisitedOnce(
            once="Borders and diagonals make rooms, and the loop enters and leaves each once."
        ),
    )
    usual_side = 8
    composer = Derived(".composer", "ImpatientComposer")
    link = Link(
        ("nanameguri",),
        (links.Rooms(since=0, outer=True), links.Cells(links.TRITS, {"1": "\\", "2": "/"})),
        answer=(links.Lines(outer=True),),
    )

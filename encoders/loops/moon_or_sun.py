"""Moon or Sun: one loop through the rooms, taking by turns all of a room's moons or its suns."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random

from .. import links
from ..kit import ON_LINE, Cell, Link, Violation, cell_name
from ..parts import Board, Cells, Encoding, Genre, Law, Loop, Mark, Rooms
from ..parts.layers import Entries, Keys
from .visits import VisitedOnce
from .walks import circuit

SUN, MOON = "s", "m"
OTHER = {SUN: MOON, MOON: SUN}
MARKED = 0.3  # of the cells of a new puzzle, before its rivals are ruled out


class EvenRooms(Rooms):
    """Moons and suns can take turns only in an even number of rooms."""

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        for _ in range(10):
            keys = super().scattered(puzzle, rng, orbits)
            if len(puzzle.edited(**keys).rooms) % 2 == 0:
                break
        return keys


class Phases(Law):
    says = {
        "phase": "In each room the loop visits all the moons and no sun, or all the suns and no "
        "moon, and it visits at least one.",
        "alternate": "After a room of moons it goes to a room of suns, and after suns to moons.",
    }
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        puzzle, is_sunny = encoding.puzzle, dict[str, int]()
        signs = puzzle.given["grid"]
        for label, cells in puzzle.rooms.items():
            visits = {cell: encoding.holds(cell, ON_LINE) for cell in cells if cell in signs}
            rule = encoding.rule("phase", cells, about=f"the room at {cell_name(cells[0])}")
            rule.clause(*visits.values())
            for cell, visit in visits.items():
                sunny = visit if signs[cell] == SUN else -visit
                first = is_sunny.setdefault(label, sunny)
                rule.clauses += [(first, -sunny), (-first, sunny)] if first != sunny else []
        for pair in sorted(puzzle.borders):
            one, other = (is_sunny.get(puzzle.labels[cell]) for cell in pair)
            if one and other and one != other:
                (line,) = encoding.model.lines[pair]
                encoding.rule("alternate", pair).clauses += (
                    (-line, one, other),
                    (-line, -one, -other),
                )

    def _taken(self, board: Board, cell: Cell) -> set[str]:
        """The kinds of sign that the loop visits in a cell's room."""
        signs, room = board.puzzle.given["grid"], board.puzzle.rooms[board.puzzle.labels[cell]]
        return {signs[it] for it in room if it in signs and board.exits(it)}

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle = board.puzzle
        for cells in puzzle.rooms.values():
            taken = self._taken(board, cells[0])
            missed = {puzzle.tokens[cell] for cell in cells if not board.exits(cell)}
            if len(taken) != 1 or taken & missed:
                text = f"the room at {cell_name(cells[0])} has neither just its moons nor its suns"
                yield Violation("phase", cells, f"{text} on the loop")
        for one, other in filter(board.marks.lines.get, sorted(puzzle.borders)):
            is_door = puzzle.labels[one] != puzzle.labels[other]
            if is_door and self._taken(board, one) & self._taken(board, other):
                text = f"the loop takes the same sign in the rooms of {cell_name(one)} and"
                yield Violation("alternate", [one, other], f"{text} {cell_name(other)}")

    def _sign(self, board: Board, cell: Cell, taken: str) -> str:
        return taken if board.exits(cell) else OTHER[taken]

    def fit(self, board: Board, rng: Random) -> Genre:
        puzzle, old = board.puzzle, board.puzzle.given["grid"]
        route = circuit(board.marks, min(board.holding(ON_LINE)))
        labels = list(dict.fromkeys(map(puzzle.labels.__getitem__, route)))
        marked = set(old) or {cell for cell in board.grid.cells if rng.random() < MARKED}
        for _, stay in groupby(sorted(route, key=puzzle.labels.__getitem__), puzzle.labels.get):
            if marked.isdisjoint(cells := list(stay)):
                marked.add(rng.choice(cells))
        options = [
            {
                cell: self._sign(board, cell, turns[labels.index(puzzle.labels[cell]) % 2])
                for cell in sorted(marked)
            }
            for turns in ((SUN, MOON), (MOON, SUN))
        ]
        return puzzle.rewritten(max(options, key=lambda new: len(new.items() & old.items())))

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        for taken in sorted(self._taken(board, cell)) if board.puzzle.tokens[cell] == "." else ():
            yield {cell: self._sign(board, cell, taken)}


class MoonOrSun(Genre):
    genre, display_name, inventor = "moon-or-sun", "Moon or Sun", "Nikoli"
    gives = (
        Cells(
            Mark(SUN, "sun", "☼", glyph="sun", leaves=None),
            Mark(MOON, "moon", "☾", glyph="moon", leaves=None),
        ),
        EvenRooms(sizes=(3, 8)),
    )
    finds = Loop(density=0.7)
    sheet = VisitedOnce(), Phases()
    link = Link(
        ("moonsun",),
        (links.Rooms(since=2), links.Cells(links.CIRCLES, {"w": SUN, "b": MOON})),
        answer=(links.Lines(), links.Notes()),
    )

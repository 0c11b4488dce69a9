"""A printed division into rooms, and a number for each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, product
from random import Random
from typing import TYPE_CHECKING, Any

from ...model.answer import by_cell
from ...model.constraints import ClueKey
from ...model.errors import PuzzleError
from ...model.fields import Fields
from ...model.grid import Cell, Edge, Grid, areas, cell_name, edge_name, region_label
from ...model.picture import Picture
from ...model.places import Place
from ...model.puzzle import Companion
from ..kit.shaded import rooms
from ..kit.tokens import label_token
from .layers import Cells, Entries, Keys, Writing
from .outskirts import Walls
from .signs import BLOCKED, Number, Sign

if TYPE_CHECKING:
    from .genre import Genre


class Label(Sign):
    def __init__(self) -> None:
        super().__init__(leaves=None)


class Rooms(Cells):
    """Labels in `key`, and in `walls` any border that ends inside a room.

    It sets `labels`, `rooms` and `borders`. New rooms have about `sizes` cells, and are `boxes`
    or of any shape.
    """

    pen = Companion(".editor", "RoomPen")

    def __init__(
        self, key: str = "regions", sizes: tuple[int, int] = (3, 8), boxes: bool = False
    ) -> None:
        super().__init__(Label(), key=key)
        self.sizes, self.boxes = sizes, boxes

    @property
    def keys(self) -> tuple[str, ...]:
        return self.key, _WALLS.key

    def token(self, text: str) -> str:
        return label_token(text)

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        grid = puzzle.grid
        is_grid = self.key == "grid"
        labels = puzzle.tokens if is_grid else by_cell(fields.rows(self.key, label_token, grid))
        puzzle.given[self.key] = puzzle.labels = labels
        holes = puzzle.blocked if is_grid else ()
        if is_grid and not holes and BLOCKED in labels.values():
            cell = cell_name(next(cell for cell in labels if labels[cell] == BLOCKED))
            raise PuzzleError(f"grid: {cell}: {BLOCKED} marks a hole, and {puzzle.genre} has none")
        in_play = {cell: it for cell, it in labels.items() if cell not in holes}
        puzzle.rooms = rooms(self.key, in_play)
        puzzle.borders |= {pair for pair in grid.edges if labels[pair[0]] != labels[pair[1]]}
        _WALLS.read(puzzle, fields)

    def blank(self, grid: Grid) -> Keys:
        return self.spelled(grid, dict.fromkeys(grid.cells, "a"))

    def rewritten(self, puzzle: "Genre", writing: Writing) -> Keys:
        return self.spelled(puzzle.grid, {**puzzle.given[self.key], **writing})

    def divided(self, grid: Grid, borders: Collection[Edge]) -> Keys:
        """The keys of the rooms that some borders make."""
        found = areas(grid.cells, lambda pair: pair not in borders)
        labels = {cell: region_label(index) for index, room in enumerate(found) for cell in room}
        inner = [pair for pair in sorted(borders) if labels[pair[0]] == labels[pair[1]]]
        writing: Mapping[Any, str] = labels
        return self.spelled(grid, writing) | {_WALLS.key: list(map(edge_name, inner)) or None}

    def kinds(self) -> tuple[str]:
        return ("region",)

    def told(self, puzzle: "Genre", key: ClueKey, old: str | None, new: str | None) -> str:
        (cell,) = self.cells_of(puzzle.grid, key)
        return f"moved {cell_name(cell)} from region {old} to region {new}"

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        picture.borders |= puzzle.borders

    def scattered(self, puzzle: "Genre", rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        grid = puzzle.grid
        found = (random_boxes if self.boxes else random_rooms)(grid, rng, *self.sizes)
        room_of = {cell: index for index, room in enumerate(found) for cell in room}
        return self.divided(grid, {(a, b) for a, b in grid.edges if room_of[a] != room_of[b]})

    def edits(self, puzzle: "Genre", cell: Cell) -> Iterator[Entries]:
        """A cell goes over to the room next door, or a room of boxes is cut in two."""
        grid, labels = puzzle.grid, puzzle.labels
        room = puzzle.rooms.get(labels[cell], [cell])  # a hole is in none
        if self.boxes:
            new = next(it for it in map(region_label, count()) if it not in puzzle.rooms)
            for axis, first in product((0, 1), (0, 1)):
                part = [each for each in room if each[axis] >= cell[axis] + first]
                if 1 < len(part) < len(room) - 1:
                    yield {self.key_at(grid, each): new for each in part}
        elif len(room) > self.sizes[0] and len(areas(set(room) - {cell})) == 1:
            for label in dict.fromkeys(labels[near] for near in grid.neighbours(cell)):
                if (
                    label != labels[cell]
                    and 0 < len(puzzle.rooms.get(label, ())) < 2 * self.sizes[1]
                ):
                    yield {self.key_at(grid, cell): label}


_WALLS = Walls()


def random_boxes(grid: Grid, rng: Random, least: int, most: int) -> list[list[Cell]]:
    """A division into rectangles, laid one by one so that no cut need cross the whole grid."""
    free, found = set(grid.cells), []
    for top, left in grid.cells:
        if (top, left) in free:
            shapes = product(range(1, most + 1), repeat=2)
            boxes = [
                list(product(range(top, top + height), range(left, left + width)))
                for height, width in shapes
                if height * width <= most
            ]
            boxes = list(filter(free.issuperset, boxes))
            weights = [
                (len(box) >= least or 0.01) / _elongation(box) ** 1.5 * len(box) ** 0.5
                for box in boxes
            ]
            (box,) = rng.choices(boxes, weights)
            free.difference_update(box)
            found.append(box)
    return found


def _elongation(box: Sequence[Cell]) -> float:
    short, long = sorted(box[-1][axis] - box[0][axis] + 1 for axis in (0, 1))
    return long / short


def random_rooms(grid: Grid, rng: Random, least: int, most: int) -> list[list[Cell]]:
    """A division into connected rooms. One that stays too small joins its smallest neighbour."""
    room_of: dict[Cell, list[Cell]] = {}
    found = []
    for start in grid.cells:
        if start in room_of:
            continue
        room = room_of[start] = [start]
        for _ in range(rng.randint(least, most) - 1):
            rim = [near for cell in room for near in grid.neighbours(cell) if near not in room_of]
            if rim:
                room.append(cell := rng.choice(rim))
                room_of[cell] = room
        beside = [room_of.get(near, room) for cell in room for near in grid.neighbours(cell)]
        others = [other for other in beside if other is not room]
        if len(room) < least and others:
            host = min(others, key=len)
            host += room
            room_of.update(dict.fromkeys(room, host))
        else:
            found.append(room)
    return found


class RoomNumbers(Cells):
    """At most one token a room, in any of its cells. List it after `Rooms`."""

    def __init__(self, *signs: Sign, complete: bool = False) -> None:
        super().__init__(*(signs or (Number(),)), complete=complete)

    def places(self, puzzle: "Genre") -> Sequence[Place]:
        written = puzzle.given[self.key]
        return [max(room, key=written.__contains__) for room in puzzle.rooms.values()]

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        super().read(puzzle, fields)
        first: dict[str, Cell] = {}
        for cell in puzzle.given[self.key]:
            if (other := first.setdefault(puzzle.labels[cell], cell)) != cell:
                raise PuzzleError(
                    f"grid: {cell_name(cell)}: its room already has a number, at {cell_name(other)}"
                )


def chambers(puzzle: "Genre") -> dict[str, list[Cell]]:
    """The rooms by name, where black cells are in none, and with its walls may cut one in two."""
    cells = set(puzzle.grid.cells) - puzzle.blocked
    found = areas(cells, lambda pair: pair not in puzzle.borders)
    return {f"the room at {cell_name(room[0])}": room for room in found}

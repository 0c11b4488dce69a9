"""Nuri-Maze: shade whole tiles to leave a maze, whose way through passes every circle."""

from collections.abc import Iterator, Sequence
from random import Random

from .. import links
from ..kit import (
    DIAGONAL,
    ORTHOGONAL,
    TRUE,
    Cell,
    Rule,
    Violation,
    cell_name,
    sides,
)
from ..parts import (
    Board,
    ClueLaw,
    CluesAre,
    Connected,
    Encoding,
    Genre,
    Law,
    Mark,
    No2x2,
    Rooms,
    Shading,
    each_room,
)
from ..parts.areas import reaching_frame
from ..parts.landmarks import Landmarks, landmark
from ..parts.layers import Entries, Keys, Writing
from .laws import SHADED, pieces
from .layouts import with_rooms

ENDS = "s", "g"
LARGEST_TILE = 5  # that generating makes
TOKENS = {"1": "s", "2": "g", "3": "o", "4": "t"}
SIGNS = links.Code("[1-4]", list, str, "56789abcdefghijklmnopqrstuvwxyz")


class Signposts(Landmarks):
    single = ENDS

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        cells, third = puzzle.grid.cells, len(puzzle.grid.cells) // 3 or 1
        ends: Writing = {rng.choice(cells[:third]): "s", rng.choice(cells[-third:]): "g"}
        return self.spelled(puzzle.grid, ends)


class WholeTiles(Law):
    says = {"tile": "Every room is all shaded, or all unshaded."}
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        labels = encoding.puzzle.labels
        for one, other in encoding.grid.edges:
            if labels[one] == labels[other]:
                a, b = encoding.holds(one, "#"), encoding.holds(other, "#")
                encoding.rule("tile", (one, other)).clauses += (-a, b), (a, -b)

    def faults(self, board: Board) -> Iterator[Violation]:
        for name, cells in each_room(board.puzzle).items():
            if len({board.cells[cell] for cell in cells}) > 1:
                yield Violation("tile", cells, f"{name} is partly shaded")

    def fit(self, board: Board, rng: Random) -> Genre:
        tiles = [it for token in "#." for it in pieces(board.puzzle, board.holding(token))]
        return with_rooms(board.puzzle, {cell: tile[0] for tile in tiles for cell in tile})

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        """Two tiles become one."""
        puzzle, layer = board.puzzle, board.puzzle.layers["regions"]
        assert isinstance(layer, Rooms)
        tile = puzzle.rooms[puzzle.labels[cell]]
        for near in board.grid.neighbours(cell):
            label, is_alike = puzzle.labels[near], board.cells[near] == board.cells[cell]
            if is_alike and near not in tile and len(tile + puzzle.rooms[label]) <= LARGEST_TILE:
                yield {layer.key_at(board.grid, each): label for each in tile}


class NoLoops(Law):
    says = {"loop": "The unshaded cells form no loop round a shaded one."}

    def encode(self, encoding: Encoding) -> None:
        """A loop would part some shaded cells from the frame, even by way of corners."""
        grid, shaded = encoding.grid, encoding.holding("#")
        reaching_frame(encoding.rule("loop"), grid, shaded, ORTHOGONAL + DIAGONAL)
        for cell in (cell for cell in shaded if len(grid.neighbours(cell)) == 4):
            around = grid.touching(cell)
            rule = encoding.rule("loop", (cell, *around))
            rule.clause(-shaded[cell], *[encoding.holds(it, "#") for it in around])

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas("."):
            cells = set(area)
            steps = sum(near in cells for cell in area for near in sides(cell)) // 2
            blocks = sum(map(cells.issuperset, board.grid.squares))
            if steps - blocks >= len(area):  # by Euler's formula, it has a hole
                text = f"the unshaded area at {cell_name(area[0])} has a loop"
                yield Violation("loop", area, text)


def _ends(puzzle: Genre) -> list[Cell]:
    return sorted(landmark(puzzle, token) for token in ENDS)


def _walked(board: Board) -> set[Cell]:
    start, goal = _ends(board.puzzle)
    ways, queue = {start: {start}}, [start]
    for cell in queue:
        for near in sorted(board.holding(".").intersection(sides(cell)).difference(ways)):
            ways[near] = ways[cell] | {near}
            queue.append(near)
    return ways.get(goal, set())


def _route(encoding: Encoding) -> dict[Cell, int]:
    """In a maze with no loops, only the way between the ends has no other dead end."""
    grid, ends = encoding.grid, _ends(encoding.puzzle)
    on_route = encoding.model.new_for(grid.cells) | dict.fromkeys(ends, TRUE)
    for cell, held in on_route.items():
        near = grid.neighbours(cell)
        rule = encoding.rule("route", (cell, *near))
        rule.clause(-held, encoding.holds(cell, "."))
        rule.exactly(1 if cell in ends else 2, [on_route[it] for it in near], when=[held])
    return on_route


class Route(ClueLaw):
    says = {"route": "The way from S to G passes every circle, and no triangle."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        if board.cells[cell] == "#" or cell in board.once("ends", lambda: _ends(board.puzzle)):
            return None
        return "o" if cell in board.once("route", lambda: _walked(board)) else "t"

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return (cell in board.once("route", lambda: _walked(board))) == (token == "o")

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        on_route = encoding.once("route", lambda: _route(encoding))[cell]
        rule.clause(on_route if token == "o" else -on_route)

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is {'off' if board.puzzle.tokens[cell] == 'o' else 'on'} the way from S to G"

    def flaw(self, board: Board) -> str | None:
        is_short = 4 * len(_walked(board)) < len(board.cells)
        return "the way from S to G was short" if is_short else None


class NuriMaze(Genre):
    genre, display_name, inventor = "nurimaze", "Nuri-Maze", "Nikoli"
    gives = (
        Rooms(sizes=(3, 6)),
        Signposts(
            Mark("s", "start", leaves=None),
            Mark("g", "goal", leaves=None),
            Mark("o", "circle", "○", glyph="ring"),
            Mark("t", "triangle", "△", glyph="triangle"),
        ),
    )
    finds = Shading(density=0.45)
    sheet = (
        WholeTiles(),
        CluesAre(".", clue="S, G, circles and triangles are unshaded."),
        Connected("."),
        NoLoops(),
        No2x2("#"),
        No2x2(".", clearing="No 2x2 block is all unshaded cells."),
        Route().sparingly(),
    )
    link = links.Link(
        ("nurimaze",),
        (links.Rooms(since=None), links.Cells(SIGNS, TOKENS, in_file={it: it for it in "sgot"})),
        answer=SHADED,
    )

"""Shakashaka: blacken half cells, until every white area is a rectangle, upright or tilted."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from .. import links
from ..kit import (
    FALSE,
    TRUE,
    Cell,
    Edge,
    Marks,
    Picture,
    Symbol,
    Violation,
    areas,
    cell_name,
    moved,
)
from ..parts import Board, Cells, Count, Encoding, Genre, Law, Number, Objects, Wall, beside
from ..parts.layers import Keys
from ..parts.views import NUMBERED

CORNERS = {"nw": (-1, -1), "ne": (-1, 1), "sw": (1, -1), "se": (1, 1)}
LOOKS = dict(zip(CORNERS, "◤◥◣◢", strict=True))
# Clockwise round a point of the grid: each cell, and its two sides that end there.
AROUND = ((0, 0), "se"), ((0, 1), "ws"), ((1, 1), "nw"), ((1, 0), "en")
TILTED = (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2)  # sides, to plant


class Triangles(Objects):
    def __init__(self) -> None:
        super().__init__(
            {it: (f"a triangle to the {it.upper()}", f"half {it}") for it in CORNERS}, 0.9
        )
        self.task = "Blacken half of some cells, as a triangle in one corner."

    def encode(self, encoding: Encoding) -> None:
        """A triangle's white sides face open cells, and no hint need say so."""
        free = set(encoding.grid.cells) - encoding.puzzle.blocked
        for row, col in free:
            fitting = (
                token
                for token, (down, right) in CORNERS.items()
                if (row - down, col) in free and (row, col - right) in free
            )
            encoding.narrowed[row, col] = (*fitting, ".")
        super().encode(encoding)

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        for cell in sorted(marks.holding(*CORNERS)):
            token = marks.cells[cell]
            picture.add(Symbol(cell, self.glyphs[token], LOOKS[token], paint="shade"))
        puzzle.draw_unshaded(picture, marks)

    def plural(self, token: str) -> str:
        return "empty cells" if token == "." else "triangles"


class WhiteRectangles(Law):
    """They are, if every white angle at every point is right, straight or full."""

    says = {"rectangle": "Every white area is a rectangle, upright or turned by 45 degrees."}

    def encode(self, encoding: Encoding) -> None:
        grid, model = encoding.grid, encoding.model
        black = {
            (cell, side): model.any_of(encoding.holds(cell, it) for it in CORNERS if side in it)
            for cell in encoding.holding(".")
            for side in "nesw"
        }
        for point in product(range(-1, grid.height), range(-1, grid.width)):
            eighths = [(moved(point, step), side) for step, pair in AROUND for side in pair]
            ring = [black.get(eighth, TRUE) for eighth in eighths] * 2
            rule = encoding.rule("rectangle", [cell for cell, _ in eighths[::2] if cell in grid])
            for at in range(8):
                before, first, second, third, fourth, fifth = ring[at : at + 6]
                if before != FALSE and first != TRUE:  # a white angle may begin here
                    rule.clauses += [
                        (-before, first, *rest)
                        for rest in ((-second,), (third, -fourth), (third, fifth))
                        if TRUE not in rest
                    ]

    def faults(self, board: Board) -> Iterator[Violation]:
        def joined(pair: Edge) -> bool:
            out, back = "ew" if pair[0][0] == pair[1][0] else "sn"
            return out not in board.cells[pair[0]] and back not in board.cells[pair[1]]

        for area in areas(board.cells.keys() - board.puzzle.blocked, joined):
            points = [
                (2 * row + down, 2 * col + right)
                for row, col in area
                for token, (down, right) in CORNERS.items()
                if token != board.cells[row, col]
            ]
            size = sum(4 if board.cells[cell] == "." else 2 for cell in area)
            if size != _box(points) and 2 * size != _box([(y + x, y - x) for y, x in points]):
                text = f"the white area at {cell_name(area[0])} is no rectangle"
                yield Violation("rectangle", area, text)

    def flaw(self, board: Board) -> str | None:
        is_bare = 3 * len(board.holding(NUMBERED)) < len(board.cells) > 25
        return "there were too few triangles" if is_bare else None


def _box(points: Sequence[Cell]) -> int:
    height, width = (max(axis) - min(axis) for axis in zip(*points, strict=True))
    return int(height * width)


class Blocks(Cells):
    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """Leave room for tilted rectangles, and cut what remains into upright ones."""
        grid, free = puzzle.grid, set(puzzle.grid.cells)
        images = {cell: orbit for orbit in orbits for cell in orbit}
        for top, left in rng.choices(grid.cells, k=2 * len(free)):
            long, wide = rng.choice(TILTED)
            tilted = {
                (top + down, left + right)
                for down, right in product(range(long + wide), range(-wide, long))
                if 0 <= down + right + 1 <= 2 * long and 0 <= down - right <= 2 * wide
            }
            if (
                tilted <= free
                and len(both := {it for c in tilted for it in images[c]}) % len(tilted) == 0
            ):
                free -= both
        blocks: set[Cell] = set()
        while bends := [it for it in map(free.intersection, grid.squares) if len(it) == 3]:
            blocks.update(images[rng.choice(sorted(rng.choice(bends)))])
            free -= blocks
        blocks.update(*(it for it in orbits if free.issuperset(it) and rng.random() < 0.25))
        return self.spelled(grid, dict.fromkeys(blocks, "#"))


class Shakashaka(Genre):
    """In an answer, `nw`, `ne`, `sw` and `se` name the corner that a triangle fills."""

    genre, display_name, inventor = "shakashaka", "Shakashaka", "Nikoli"
    gives = (Blocks(Wall(density=0.2), Number(4, leaves="#", blocks=True, fill="wall")),)
    finds = Triangles()
    sheet = (
        WhiteRectangles(),
        Count(NUMBERED, beside, number="A number counts the triangles in the cells beside it."),
    )
    link = links.Link(
        ("shakashaka",),
        (links.Cells(links.FOUR_CELL, in_file={"5": "#"}),),
        unknown="#",
        answer=(links.Entries({"2": "sw", "3": "se", "4": "ne", "5": "nw"}),),
    )

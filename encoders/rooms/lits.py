"""LITS: one tetromino in each region, all of them joined, and no two alike touching."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from .. import links
from ..kit import (
    FALSE,
    TRUE,
    Cell,
    Link,
    Marks,
    Picture,
    Violation,
    cell_name,
    connected,
    one_shape,
    sides,
)
from ..parts import Board, Connected, Encoding, Genre, Law, No2x2, Rooms, Shading
from .laws import pieces

HOLE = "#"
TETROMINOES = {"L": "###/#..", "I": "####", "T": "###/.#.", "S": "##./.##"}


class Tetrominoes(Law):
    token, shapes = "#", TETROMINOES
    says = {
        "tetromino": "In every region, four connected cells are shaded, and no others.",
        "twins": "No two tetrominoes of one shape, turned or flipped, share a side.",
    }

    def encode(self, encoding: Encoding) -> None:
        puzzle, held = encoding.puzzle, encoding.holding(self.token)
        part_of: dict[Cell, dict[str, int]] = {}
        for label, cells in puzzle.rooms.items():
            rule = encoding.rule("tetromino", cells, about=f"region {label}")
            part_of |= one_shape(encoding.model, rule, {c: held[c] for c in cells}, self.shapes)
        for one, other in filter(puzzle.blocked.isdisjoint, sorted(puzzle.borders)):
            if puzzle.labels[one] == puzzle.labels[other]:  # no tetromino is joined across a wall
                around = part_of[one].get("O", FALSE)  # a square's cells are joined both ways
                encoding.rule("tetromino", (one, other)).clause(-held[one], -held[other], around)
                continue
            rule = encoding.rule("twins", (one, other))
            for shape in sorted(part_of[one].keys() & part_of[other].keys()):
                rule.clause(-part_of[one][shape], -part_of[other][shape])
        for a, b, c, d in encoding.grid.squares if "O" in self.shapes else ():
            walls = puzzle.borders.intersection([(a, b), (c, d), (a, c), (b, d)])
            if len(walls) > 1 and len({puzzle.labels[cell] for cell in (a, b, c, d)}) == 1:
                encoding.rule("tetromino", (a, b, c, d)).clause(*[-held[it] for it in (a, b, c, d)])

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle, shapes = board.puzzle, dict[Cell, str]()
        for label, cells in puzzle.rooms.items():
            piece = board.holding(self.token).intersection(cells)
            if len(piece) == 4 and len(pieces(puzzle, piece)) == 1:
                shapes.update(dict.fromkeys(piece, _letter(piece)))
            else:
                noun = puzzle.finds.plural(self.token)
                text = f"the {noun} of region {label} are not one tetromino"
                yield Violation("tetromino", cells, text)
        for one, other in sorted(puzzle.borders):
            apart = puzzle.labels[one] != puzzle.labels[other]
            if apart and one in shapes and shapes[one] == shapes.get(other):
                text = f"two {shapes[one]} shapes meet at {cell_name(one)} and {cell_name(other)}"
                yield Violation("twins", [one, other], text)


def _letter(piece: set[Cell]) -> str:
    """The name of a tetromino, told by how many of its cells lie in each row and column."""
    rows, columns = (Counter(axis).values() for axis in zip(*piece, strict=True))
    profile = "".join(map(str, sorted([*rows, *columns])))
    if profile == "11123":
        return "LT"[max(len(piece.intersection(sides(cell))) for cell in piece) == 3]
    return {"11114": "I", "11222": "S", "2222": "O"}[profile]


class RoomsConnected(Connected):
    """The same law, far quicker where each room's shaded cells are one piece that it stands for."""

    def encode(self, encoding: Encoding) -> None:
        puzzle, model, shaded = encoding.puzzle, encoding.model, encoding.holding(self.token)
        if not model.plain:
            return super().encode(encoding)
        meetings: dict[tuple[Cell, Cell], list[int]] = {}
        for pair in filter(puzzle.blocked.isdisjoint, sorted(puzzle.borders)):
            one, other = sorted(puzzle.rooms[puzzle.labels[cell]][0] for cell in pair)
            if one != other:
                meetings.setdefault((one, other), []).append(model.all_of(shaded[c] for c in pair))
        links = {pair: model.any_of(places) for pair, places in meetings.items()}
        firsts = {cells[0]: TRUE for cells in puzzle.rooms.values()}
        connected(model, self.name, encoding.grid, firsts, links)


class Lits(Genre):
    """`grid` holds the regions' labels, and `#` for a hole. No tetromino crosses a wall."""

    genre, display_name, inventor = "lits", "LITS", "Naoki Inaba"
    aliases = ("nuruomino",)
    gives = (Rooms("grid", sizes=(5, 8)),)
    finds = Shading()
    sheet = Tetrominoes(), No2x2("#"), RoomsConnected("#")
    link = Link(
        ("lits",),
        (links.Formerly("d", links.RoomLabels("grid"), links.Rooms("grid")),),
        answer=(links.Shaded(),),
    )
    spellings = {"@": HOLE}

    @cached_property
    def blocked(self) -> set[Cell]:
        return {cell for cell, label in self.tokens.items() if label == HOLE}

    def draw(self, picture: Picture, marks: Marks) -> None:
        super().draw(picture, marks)
        picture.fill(self.blocked, "void")

    @property
    def regions(self) -> dict[str, list[Cell]]:
        return self.rooms

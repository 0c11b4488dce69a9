"""School Trip: lay out futons round the pillars, and leave one aisle that reaches them all."""

from collections.abc import Collection, Iterator
from itertools import chain
from random import Random

from .. import links
from ..kit import (
    ARROWS,
    Cell,
    Companion,
    Marks,
    Picture,
    Rule,
    Symbol,
    Violation,
    cell_name,
    edge,
    moved,
    sides,
)
from ..parts import (
    Board,
    Cells,
    ClueLaw,
    Connected,
    Encoding,
    Genre,
    Law,
    Mark,
    No2x2,
    Number,
    Shading,
)

FOOT = "f"
PILLOWS = {way: ARROWS[way] for way in "^<>"}  # by the way to the futon's foot
PILLARS = links.Code(
    "[0-5]",
    lambda it: it.replace("5", "?"),
    lambda it: it.replace("?", "5"),
    links.codes.DIGITS[6:],
)


def _futons(marks: Marks) -> list[tuple[Cell, Cell]]:
    """Each pillow, and where its foot should be."""
    return [(at, moved(at, PILLOWS[it])) for at, it in sorted(marks.cells.items()) if it in PILLOWS]


class Futons(Shading):
    words = {
        "^": "a lower pillow",
        ">": "a left pillow",
        "<": "a right pillow",
        FOOT: "a futon's foot",
        "#": "shaded",
    }
    glyphs = {"^": "^", ">": ">", "<": "<", FOOT: "square"}  # of the player's tools
    task = "Lay futons of two cells, each with a pillow in one, and shade all other free cells."
    controls = Companion("..objects.controls", "FutonControls")

    def tokens(self, puzzle: Genre, cell: Cell) -> Collection[str]:
        return self.words.keys()

    def encode(self, encoding: Encoding) -> None:
        """No futon reaches over a pillar or the frame, and no hint need say so."""
        free = set(encoding.grid.cells) - encoding.puzzle.blocked
        for cell in free:
            ways = (way for way, step in PILLOWS.items() if moved(cell, step) in free)
            encoding.narrowed[cell] = ("#", *ways, FOOT)
        super().encode(encoding)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        cells = rng.sample(puzzle.grid.cells, len(puzzle.grid.cells))
        return [Marks({cell: rng.choice("^^<>#")}) for cell in cells]

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        picture.fill(marks.holding("#"), "shade")
        futons = _futons(marks)
        for futon in futons:
            inside = [cell for cell in futon if cell in puzzle.grid]
            rim = [(cell, near) for cell in inside for near in puzzle.grid.neighbours(cell)]
            picture.borders.update(edge(*pair) for pair in rim if pair[1] not in futon)
            picture.add(Symbol(futon[0], "pillow", "o"))
        for cell in sorted(marks.holding(FOOT).difference(*futons)):
            picture.add(Symbol(cell, "dot", FOOT))


class Laid(Law):
    says = {
        "futon": "A futon covers two cells side by side, and its pillow is never the upper one.",
        "aisle": "Every futon shares a side with a shaded cell.",
    }

    def encode(self, encoding: Encoding) -> None:
        holds, pillows = encoding.holds, dict[Cell, list[int]]()
        for way, step in PILLOWS.items():
            for cell, held in encoding.holding(way).items():
                foot = moved(cell, step)
                pillows.setdefault(foot, []).append(held)
                futon = [it for it in (cell, foot) if it in encoding.grid]
                encoding.rule("futon", futon).clause(-held, holds(foot, FOOT))
                rim = [it for it in chain(*map(encoding.grid.neighbours, futon)) if it not in futon]
                encoding.rule("aisle", futon + rim).clause(-held, *[holds(it, "#") for it in rim])
        for cell, held in encoding.holding(FOOT).items():
            rule = encoding.rule("futon", (cell, *encoding.grid.neighbours(cell)))
            rule.exactly(1, [-held, *pillows.get(cell, ())])

    def faults(self, board: Board) -> Iterator[Violation]:
        unclaimed = set(board.holding(FOOT))
        for pillow, foot in _futons(board.marks):
            if foot not in unclaimed:
                yield Violation(
                    "futon", [pillow], f"the pillow at {cell_name(pillow)} has no futon"
                )
            elif board.holding("#").isdisjoint([*sides(pillow), *sides(foot)]):
                text = f"no aisle reaches the futon at {cell_name(pillow)}"
                yield Violation("aisle", [pillow, foot], text)
            unclaimed.discard(foot)
        for foot in sorted(unclaimed):
            yield Violation("futon", [foot], f"the futon at {cell_name(foot)} has no pillow")


class OneAisle(Connected):
    def encode(self, encoding: Encoding) -> None:
        """One cell serves four futons at most, and two serve six: saying so spares many cuts."""
        super().encode(encoding)
        shaded = encoding.holding("#")
        if encoding.model.plain and len(shaded) > 2 + 2 * 6:
            for area in *([cell] for cell in shaded), *encoding.grid.edges:
                if all(cell in shaded for cell in area):
                    rim = [
                        it for cell in area for it in sides(cell) if it in shaded and it not in area
                    ]
                    rule = encoding.rule(self.name, implied=True)
                    rule.clause(*[-shaded[it] for it in area], *[shaded[it] for it in rim])


class PillowCount(ClueLaw):
    says = {"number": "A number counts the pillows in the cells beside its pillar."}

    def scope(self, puzzle: Genre, cell: Cell) -> Collection[Cell]:
        return puzzle.grid.neighbours(cell)

    def shows(self, board: Board, cell: Cell) -> str:
        return str(sum(board.cells.get(near) in PILLOWS for near in sides(cell)))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        ways = ([encoding.holds(near, way) for way in PILLOWS] for near in sides(cell))
        rule.exactly(int(token), map(encoding.model.any_of, ways))


class Bedding(links.Entries):
    """A file gives each half of a futon the way to its other half."""

    def __init__(self) -> None:
        unlaid = {"a": "half a futon", "f": "half a futon", "c": "v"}
        super().__init__(
            {"#": "#", "b": "^", "d": "<", "e": ">"} | dict.fromkeys("ghij", FOOT) | unlaid
        )

    def texts(self, board: links.Board) -> list[str]:
        feet = {
            foot: {"^": "h", "<": "j", ">": "i"}[board.marks.cells[pillow]]
            for pillow, foot in _futons(board.marks)
        }
        return list(map(feet.get, board.grid.cells, super().texts(board)))


class SchoolTrip(Genre):
    """In an answer, a pillow is `^`, `<` or `>`, and points at its futon's other cell, `f`."""

    genre, display_name, inventor = "school-trip", "School Trip", "Nikoli"
    aliases = ("shugaku",)
    gives = (
        Cells(
            Mark("o", "pillar", blocks=True, glyph="ring", density=0.2),
            Number(4, leaves="o", blocks=True, glyph="ring"),
        ),
    )
    finds = Futons()
    sheet = Laid(), PillowCount(), OneAisle("#"), No2x2("#")
    usual_side = 7
    link = links.Link(
        ("shugaku",),
        (links.Cells(PILLARS),),
        file=(links.Together(links.Cells(PILLARS, in_file={"5": "o"}), Bedding()),),
        unknown="o",
    )

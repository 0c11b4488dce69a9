"""Double Choco: regions made of a white half and a grey half of the same shape."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from ...model.rows import in_rows
from .. import links
from ..kit import (
    FALSE,
    Cell,
    ClueKey,
    Link,
    Rule,
    Violation,
    areas,
    cell_name,
    counted,
    island,
    moved,
    numbers,
    sides,
    within_reach,
)
from ..parts import Board, Cells, ClueLaw, Encoding, Mark, Number, Regions
from ..parts.directed import Tally, carry
from ..parts.pieces import Laid, Piece, Piecemeal, blob
from ..parts.postures import free_shape, postures
from .choco_halves import halves

HALF_SIZES = {1: 1, 2: 3, 3: 6, 4: 6, 5: 4, 6: 2}  # and how often a new puzzle tries each


def _halves(board: Board, region: list[Cell]) -> list[list[Cell]]:
    grey = board.puzzle.given["grey"]
    return areas(region, lambda pair: (pair[0] in grey) == (pair[1] in grey))


class Bars(Regions):
    says = {
        "halves": "Every region is one white area and one grey area of the same shape, which may "
        "be turned or flipped."
    }

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        puzzle = encoding.puzzle
        sizes = numbers(puzzle.tokens) if encoding.model.plain else {}
        halves(encoding, "halves", puzzle.given["grey"].keys(), sizes)

    def faults(self, board: Board) -> Iterator[Violation]:
        for region in board.regions:
            name, parts = f"the region at {cell_name(region[0])}", _halves(board, region)
            if len(parts) != 2:
                text = f"{name} has {counted(len(parts), 'area')} of one colour, not 2"
                yield Violation("halves", region, text)
            elif free_shape(parts[0]) != free_shape(parts[1]):
                yield Violation("halves", region, f"the halves of {name} differ in shape")


class HalfSizes(ClueLaw):
    says = {"size": "A number is the size of the half that it stands in."}
    opening_share = 0.3

    def shows(self, board: Board, cell: Cell) -> str:
        return str(next(len(half) for half in _halves(board, board.region(cell)) if cell in half))

    def _sizes(self, encoding: Encoding) -> dict[Cell, Tally]:
        """For hints: a number holds for all the cells that are joined to it."""
        model, told = encoding.model, sorted({int(it) for _, it in self.told(encoding.puzzle)})
        sizes: dict[Cell, Tally] = {cell: model.new_for(told) for cell in encoding.grid.cells}
        for tally in sizes.values():
            model.definitions.at_most(1, tally.values())
        for pair, border in model.borders.items():
            carry(encoding.rule(self.name, pair), (-border,), sizes[pair[0]], sizes[pair[1]])
        return sizes

    def demand(self, encoding: Encoding, rule: Rule, start: Cell, token: str) -> None:
        model, grid, puzzle = encoding.model, encoding.grid, encoding.puzzle
        grey = puzzle.given["grey"]
        if not model.plain:
            rule.clause(encoding.once("sizes", lambda: self._sizes(encoding))[start][int(token)])
        alike = {cell for cell in grid.cells if (cell in grey) == (start in grey)}
        others = [cell for cell, it in self.told(puzzle) if it != token and model.plain]
        reach = within_reach(grid, start, int(token), {*grid.cells} - alike | {*others})
        if not 0 < int(token) <= len(reach):
            return rule.clause(FALSE)
        half = island(model, rule, grid, model.new_for(reach), int(token), reach)
        for cell, member in half.items():
            for near in filter(alike.__contains__, sides(cell)):
                border, other = encoding.border(cell, near), half.get(near, FALSE)
                rule.clauses += (-member, border, other), (-member, -border, -other)
        return None

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is in a half of {counted(int(self.shows(board, cell)), 'cell')}"


class Shades(links.Cells):
    """`grey`. A file has it with the numbers: a minus marks a grey cell, and 0 is a ?."""

    respelled = ("grey",)
    _numbers = links.Cells(in_file={"0": "?"})

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        texts = lines.tokens(self.widths(board))
        board.data["grey"] = in_rows(["#" if it[0] == "-" else "." for it in texts], board.width)
        self._numbers.put_texts(board, [text.removeprefix("-") or "." for text in texts])

    def save(self, board: links.Board) -> list[str]:
        pairs = zip(self.get(board), self._numbers.texts(board), strict=True)
        texts = ["-" + text.strip(".") if shade == "#" else text for shade, text in pairs]
        return links.spaced(texts, self.widths(board))


_SHADES = Shades(links.BITS, {"1": "#"}, key="grey")


class DoubleChoco(Piecemeal):
    """`grey` is a second grid, with # in the grey cells."""

    genre, display_name, inventor = "double-choco", "Double Choco", "Nikoli"
    gives = (
        Cells(Number(zero=False)),
        Cells(Mark("#", "grey cell", fill="grey", leaves=None), key="grey"),
    )
    finds = Bars()
    sheet = (HalfSizes(),)
    even = True
    usual_side = 6
    max_side = 30
    link = Link(("dbchoco",), (_SHADES, links.Cells()), file=(_SHADES, links.Borders()))

    def impossibility(self) -> str | None:
        grey = len(self.given["grey"])
        if (white := len(self.grid.cells) - grey) != grey:
            return f"The colours must balance, but there are {white} white and {grey} grey cells."
        return None

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        (size,) = rng.choices(list(HALF_SIZES), list(HALF_SIZES.values()))
        one = blob(start, size, free, rng)
        room, shape = free.difference(one), rng.choice(list(postures(one)))
        rim = [near for cell in one for near in sides(cell) if near in room]
        firsts = [(row - down, col - right) for row, col in rim for down, right in shape]
        fits = [it for at in firsts if room.issuperset(it := [moved(at, step) for step in shape])]
        if not fits:
            return None
        other = rng.choice(fits)

        def grey_beside(half: list[Cell]) -> float:
            beside = [it for it in chain(*map(sides, half)) if it in laid]
            return sum((_key(it) in laid[it].printed) - 0.5 for it in beside) + rng.random()

        return Piece(one + other, dict.fromkeys(map(_key, max(one, other, key=grey_beside)), "#"))


def _key(cell: Cell) -> ClueKey:
    return f"{cell_name(cell)}:grey"

"""Snake: one shaded path that never touches itself, with counts for the rows and columns."""

from collections.abc import Iterator
from itertools import product

from .. import links
from ..kit import Cell, Rule, Violation, cell_name
from ..parts import (
    Board,
    Cells,
    ClueLaw,
    Connected,
    Count,
    Encoding,
    Genre,
    Law,
    Margins,
    Mark,
    No2x2,
    Number,
    Shading,
)
from ..parts.areas import no_checkerboard

NEIGHBOURS = {"b": 1, "w": 2}
CIRCLES, OUTSIDE = links.Cells(links.CIRCLES), links.Outside("top", "left")


def _neighbours(board: Board, cell: Cell) -> int:
    return len(board.holding("#").intersection(board.grid.neighbours(cell)))


class Path(Law):
    says = {"path": "They make a path with two ends, which never touches itself, even at a corner."}

    def encode(self, encoding: Encoding) -> None:
        model, ends = encoding.model, []
        for cell, held in encoding.holding("#").items():
            around = [encoding.holds(near, "#") for near in encoding.grid.neighbours(cell)]
            ends.append(end := model.new())
            rule = encoding.rule("path", [cell, *encoding.grid.neighbours(cell)])
            rule.clause(-end, held)
            rule.at_most(1, around, when=[end])
            rule.exactly(2, around, when=[held, -end])
        encoding.rule("path").count(ends, 1, 2)
        no_checkerboard(encoding, "path", "#")

    def faults(self, board: Board) -> Iterator[Violation]:
        shaded = board.holding("#")
        if all(_neighbours(board, cell) > 1 for cell in shaded):
            yield Violation("path", sorted(shaded), "the snake has no end")
        for cell in sorted(shaded):
            if _neighbours(board, cell) > 2:
                yield Violation("path", [cell], f"the snake branches at {cell_name(cell)}")
        for a, b, c, d in board.grid.squares:
            if shaded & {a, b, c, d} in ({a, d}, {b, c}):
                yield Violation("path", (a, b, c, d), f"the snake touches itself by {cell_name(d)}")

    def flaw(self, board: Board) -> str | None:
        return "the snake was short" if 3 * len(board.holding("#")) < len(board.cells) else None


class Circles(ClueLaw):
    says = {
        "circle": "A black circle is an end of the snake, and a white one another of its cells."
    }

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return board.cells[cell] == "#" and _neighbours(board, cell) == NEIGHBOURS[token]

    def shows(self, board: Board, cell: Cell) -> str | None:
        return next((token for token in NEIGHBOURS if self.met(board, cell, token)), None)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(encoding.holds(cell, "#"))
        rule.exactly(
            NEIGHBOURS[token], [encoding.holds(it, "#") for it in encoding.grid.neighbours(cell)]
        )


class CirclesAndMarks(links.Together):
    """A file adds up a cell's circle and its mark in one number."""

    def put_texts(self, board: links.Board, texts: list[str]) -> None:
        parts = {str(c + 4 * m): (".12"[c], ".#+"[m]) for c, m in product(range(3), repeat=2)}
        circles, marks = zip(*(parts.get(text, (text, ".")) for text in texts), strict=True)
        self._clues.put_texts(board, list(circles))
        self._marks.put_texts(board, list(marks))

    def texts(self, board: links.Board) -> list[str]:
        pairs = zip(self._clues.texts(board), self._marks.texts(board), strict=True)
        return [str(".12".index(circle) + 4 * (mark == "#")) for circle, mark in pairs]


class Snake(Genre):
    genre, display_name = "snake", "Snake"
    gives = (
        Cells(
            Mark("w", "white circle", "○", glyph="ring"),
            Mark("b", "black circle", "●", glyph="disc"),
        ),
        Margins(Number(), sides=("top", "left")),
    )
    finds = Shading(density=0.8)
    sheet = (
        Connected("#"),
        Path(),
        No2x2("#"),
        Circles().sparingly(),
        Count("#", on="margins", number="A number counts the shaded cells of its line."),
    )
    usual_side = 8
    link = links.Link(
        ("snake",),
        (CIRCLES, OUTSIDE),
        file=(links.Framed(OUTSIDE, CirclesAndMarks(CIRCLES, links.Shaded())),),
    )

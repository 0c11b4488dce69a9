"""Tasquare: shaded squares, with numbers that add up those beside them."""

from collections.abc import Iterator
from itertools import product, zip_longest
from random import Random

from .. import links
from ..kit import FALSE, ORTHOGONAL, Cell, Marks, Rule, Violation, cell_name, sight_line
from ..parts import Board, Cells, CluesAre, Connected, Encoding, Genre, Number, Shading
from ..parts.areas import Rectangular, ShortRuns
from .laws import AreasBeside


def _run(encoding: Encoding, cells: list[Cell]) -> list[int]:
    longest = min(encoding.grid.height, encoding.grid.width) + 1
    return sight_line(encoding.model, [encoding.holds(cell, "#") for cell in cells[:longest]])


class Squares(Rectangular):
    says = {"square": "Every area of shaded cells is a square."}

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        for (row, col), held in encoding.holding("#").items():
            elsewhere = (
                -held,
                encoding.holds((row - 1, col), "#"),
                encoding.holds((row, col - 1), "#"),
            )
            rays = [encoding.grid.ray((row, col), step) for step in ((0, 1), (1, 0))]
            rule = encoding.rule("square", [(row, col), *rays[0], *rays[1]])
            for across, down in zip_longest(*(_run(encoding, it) for it in rays), fillvalue=FALSE):
                rule.clauses += (*elsewhere, -across, down), (*elsewhere, across, -down)

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas("#"):
            rows, columns = map(set, zip(*area, strict=True))
            if not len(rows) ** 2 == len(columns) ** 2 == len(area):
                yield Violation("square", area, f"the area at {cell_name(area[0])} is no square")


class SquaresBeside(AreasBeside):
    says = {"sum": "A clue has squares beside it, and a number is their total size."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token != "."

    def shows(self, board: Board, cell: Cell) -> str | None:
        return total if (total := super().shows(board, cell)) != "0" else None

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return (total := self.shows(board, cell)) is not None and token in ("?", total)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        """A square beside the clue is as wide as it is deep."""
        runs = [_run(encoding, encoding.grid.ray(cell, step)) for step in ORTHOGONAL]
        rule.clause(*(run[0] for run in runs if run))
        if token != "?":
            terms = [(seen, 2 * depth + 1) for run in runs for depth, seen in enumerate(run)]
            rule.sum(terms, int(token), int(token))


class Blocks(Shading):
    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        cells = puzzle.grid.cells
        corners = [(rng.choice(cells), side) for side in (3, 2, 2, 2) for _ in cells[::30]]
        squares = [product(range(r, r + side), range(c, c + side)) for (r, c), side in corners]
        return [Marks(dict.fromkeys(it, "#")) for it in squares] + super().wishes(puzzle, rng)


class Tasquare(Genre):
    genre, display_name, inventor = "tasquare", "Tasquare", "Nikoli"
    gives = (Cells(Number(zero=False, glyph="square")),)
    finds = Blocks(density=0.7)
    sheet = Squares("#"), CluesAre("."), SquaresBeside(), Connected(".")
    taste, usual_side = (ShortRuns("#", 3),), 8
    link = links.Link(
        ("tasquare",), (links.Cells(),), file=(links.Together(links.Cells(), links.Shaded()),)
    )

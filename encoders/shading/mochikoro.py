"""Mochikoro: unshaded rectangles that hang together by their corners."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from .. import links
from ..kit import Cell, Rule, Violation, cell_name
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Law, No2x2, Number, Shading
from ..parts.areas import ConnectedByCorners, Rectangular, ShortRuns, sized_rectangle


class OneClueAtMost(Law):
    says = {"clue": "A clue is unshaded, and no rectangle holds two."}
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        for pair in combinations(encoding.puzzle.settled, 2):
            rows, columns = (range(min(it), max(it) + 1) for it in zip(*pair, strict=True))
            box = list(product(rows, columns))
            if len(encoding.puzzle.settled.keys() & box) == 2:
                encoding.rule("clue", box).clause(*(encoding.holds(cell, "#") for cell in box))

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas("."):
            if len(board.puzzle.settled.keys() & area) > 1:
                yield Violation("clue", area, f"the area at {cell_name(area[0])} has several clues")

    def fit(self, board: Board, rng: Random) -> Genre:
        """Most large rectangles get a clue, where one stood before if any did."""
        old, writing = board.puzzle.settled, dict.fromkeys(board.cells, ".")
        for area in board.areas("."):
            if (kept := [cell for cell in area if cell in old]) or rng.random() < len(area) / 4:
                writing[rng.choice(kept or area)] = "?"
        return board.puzzle.rewritten(writing)


class Sizes(ClueLaw):
    says = {"size": "A number is the size of its rectangle."}

    def shows(self, board: Board, cell: Cell) -> str:
        return str(len(board.area(cell)))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        sized_rectangle(encoding, rule, ".", cell, int(token))


class Mochikoro(Genre):
    genre, display_name, inventor = "mochikoro", "Mochikoro", "Nikoli"
    gives = (Cells(Number(zero=False, fixes=".", density=0.02, apart=True)),)
    finds = Shading(density=0.15)
    sheet = Rectangular("."), OneClueAtMost(), Sizes(), No2x2("#"), ConnectedByCorners(".")
    taste, usual_side = (ShortRuns(".", 4),), 8
    link = links.Link(("mochikoro",), (links.Cells(),), answer=(links.Shaded(),))

"""Pentominous: pentominoes, with no two of one shape side by side."""

from functools import cache
from itertools import chain

from .. import links
from ..kit import Cell, Link, Step, areas, cell_name, edge
from ..kit.shapes import orientations
from ..parts import Board, Letter, Walls
from ..parts.common import WallsHold
from ..parts.postures import Posture, free_shape
from .tiling import PENTOMINOES, Floor, Shape, ShapeClue, Tiled, Tiling, Unlike

CODES = {str(index): letter for index, letter in enumerate(PENTOMINOES)}


@cache
def _letters() -> dict[Posture, str]:
    return {free_shape(orientations(drawing)[0]): letter for letter, drawing in PENTOMINOES.items()}


class Letters(ShapeClue):
    says = {"letter": "A letter names the shape of its region, which may hold any number of them."}
    opening_share = 0.35

    def on_shape(self, shape: Shape, step: Step) -> str:
        return shape.name

    def shows(self, board: Board, cell: Cell) -> str | None:
        return _letters().get(free_shape(board.region(cell) or [cell]))

    def fault(self, board: Board, cell: Cell) -> str:
        return "is in a region of another shape"


class LettersOrBorders(links.Borders):
    """On the site a player may write letters, which stand for the borders round them."""

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        grid, borders = board.grid, board.marks.borders
        links.Entries(CODES).load(board, lines)
        written, board.marks.cells = board.marks.cells, {}
        super().load(board, lines)
        given = zip(grid.cells, chain(*board.data["grid"]), strict=True)
        letter = written | {cell: token for cell, token in given if token != "."}
        lettered = [(a, b) for a, b in borders if a in letter and b in letter]
        borders.update({(a, b): True for a, b in lettered if letter[a] != letter[b]})
        for group in areas(letter, lambda pair: not borders[pair]):
            rim = [(c, n) for c in group for n in grid.neighbours(c) if n not in group]
            borders.update({edge(*pair): True for pair in rim if len(group) == 5})
        for region in board.marks.regions(cell for cell in grid.cells if letter.get(cell) != "#"):
            for cell in written.keys() & region:
                if written[cell] != _letters().get(free_shape(region)):
                    board.fault([cell], f"the letter at {cell_name(cell)} is not its region's")

    def save(self, board: links.Board) -> list[str]:
        return links.Notes(".").save(board) + super().save(board)


class Pentominous(Tiled):
    genre, display_name = "pentominous", "Pentominous"
    gives = Floor(Letter("".join(PENTOMINOES)), 5), Walls()
    finds = Tiling(PENTOMINOES, size="Every region has five cells.")
    sheet = (
        Unlike(True, unlike="Regions that share a side differ in shape, even turned or flipped."),
        Letters(),
        WallsHold(),
    )
    usual_side = 7
    link = Link(
        ("pentominous",),
        (links.Cells(tokens=CODES | {"12": "#"}), links.Walls(optional=True)),
        file=(links.Cells(tokens=CODES, in_file={"*": "#"}), LettersOrBorders(walls=True)),
    )

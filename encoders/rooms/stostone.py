"""Stostone: a stone in every room, and when they fall they fill half of the grid."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from ..kit import Cell, Fields, Link, PuzzleError, Violation
from ..kit.tally import tallies
from ..parts import Board, Encoding, Genre, Law, Number, RoomNumbers, Rooms, Shading, each_room
from .laws import NUMBERED_ROOMS, ROOM_COUNT, SHADED, OneBlockEach
from .layouts import grown, with_rooms


class Stones(OneBlockEach):
    fitted = True

    def fit(self, board: Board, rng: Random) -> Genre:
        return with_rooms(board.puzzle, grown(board.puzzle, board.areas("#"), rng))

    def flaw(self, board: Board) -> str | None:
        is_heap = max(map(len, board.areas("#"))) > 2 * board.grid.height
        return "one stone was too large" if is_heap else None


def _equal(one: list[int], other: list[int], *unless: int) -> Iterator[tuple[int, ...]]:
    for left, right in zip(one, other, strict=True):
        if left != right:
            yield from ((*unless, -left, right), (*unless, left, -right))


class Falling(Law):
    """They fill it if each column is half shaded, and all the cells of a stone fall equally far."""

    says = {
        "fall": "If the blocks fell straight down, keeping their shapes, they would exactly fill "
        "the lower half of the grid."
    }

    def encode(self, encoding: Encoding) -> None:
        grid, shaded, half = encoding.grid, encoding.holding("#"), encoding.grid.height // 2
        drop: dict[Cell, list[int]] = {}
        for number, column in enumerate(grid.columns, 1):
            rule = encoding.rule("fall", column, about=f"column {number}")
            rule.exactly(half, [shaded[cell] for cell in column])
            gaps = tallies(encoding.model, [-shaded[cell] for cell in column[:0:-1]], half)
            drop.update(zip(column[::-1], gaps, strict=True))
        for cells in each_room(encoding.puzzle).values():  # its stone is one, even before any cuts
            fall = [encoding.model.new() for _ in range(half)]
            rule = encoding.rule("fall", cells, implied=True)
            for cell in cells:
                rule.clauses += _equal(drop[cell][1:], fall, -shaded[cell])
        if encoding.model.plain:
            return
        for one, other in (pair for row in grid.rows for pair in pairwise(row)):
            below = [*grid.ray(one, (1, 0)), *grid.ray(other, (1, 0))]
            rule = encoding.rule("fall", (one, other, *below))
            rule.clauses += _equal(drop[one], drop[other], -shaded[one], -shaded[other])

    def faults(self, board: Board) -> Iterator[Violation]:
        grid, falling = board.grid, board.areas("#")
        ground = {(grid.height, col) for col in range(grid.width)}
        while falling:
            landed = [it for it in falling if any((row + 1, col) in ground for row, col in it)]
            ground.update(*landed)
            falling = [
                [(row + (not landed), col) for row, col in it] for it in falling if it not in landed
            ]
        for number, column in enumerate(grid.columns, 1):
            if [cell for cell in column if cell in ground] != column[grid.height // 2 :]:
                text = f"the fallen blocks do not fill just the lower half of column {number}"
                yield Violation("fall", column, text)


class Stostone(Genre):
    genre, display_name, inventor = "stostone", "Stostone", "Nikoli"
    gives = Rooms(), RoomNumbers(Number(zero=False))
    finds = Shading()
    sheet = Stones(), ROOM_COUNT, Falling()
    usual_side = 8
    link = Link(("stostone",), NUMBERED_ROOMS, answer=SHADED)

    def read(self, fields: Fields) -> None:
        super().read(fields)
        if self.grid.height % 2:
            raise PuzzleError(f"grid: its height is {self.grid.height}, but it must be even")

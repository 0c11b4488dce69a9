"""Chocona: shade rectangles, which pay no heed to the rooms that count them."""

from itertools import product
from random import Random

from ..kit import Link, Marks
from ..parts import Genre, RoomNumbers, Rooms, Shading
from ..parts.areas import Rectangular
from .laws import NUMBERED_ROOMS, ROOM_COUNT, SHADED


class Bars(Shading):
    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """Whole rectangles, since single cells would soon run together into one."""
        wishes = []
        for top, left in rng.choices(puzzle.grid.cells, k=len(puzzle.grid.cells)):
            rows, columns = (range(it, it + rng.choice((1, 1, 2, 2, 3, 4))) for it in (top, left))
            bar = [cell for cell in product(rows, columns) if cell in puzzle.grid]
            rim = {near: "." for cell in bar for near in puzzle.grid.neighbours(cell)}
            wishes.append(Marks(rim | dict.fromkeys(bar, "#")))
        return wishes


class Chocona(Genre):
    genre, display_name = "chocona", "Chocona"
    gives = Rooms(sizes=(2, 6)), RoomNumbers()
    finds = Bars()
    sheet = ROOM_COUNT, Rectangular("#")
    usual_side = 8
    link = Link(("chocona",), NUMBERED_ROOMS, answer=SHADED)

"""What steers a directed path: its way in and out of the grid, and arrows across edges."""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model.grid import edge_name
from ...model.picture import Shape
from ...model.places import INWARDS, Place, between, cells_at, side_of
from ..kit import ARROWS, COMPASS, Cell, Grid, PuzzleError, Symbol, moved
from ..parts import Dots, Genre, Margins, Mark
from ..parts.layers import Keys, Writing

if TYPE_CHECKING:
    from ...companions.exchange import Sketch

IN, OUT = "in", "out"
FORWARD, BACKWARD = "+", "-"  # right or down, and left or up


class Gate(NamedTuple):
    place: Cell  # in the margin
    cell: Cell
    inwards: str


def gate(puzzle: Genre, token: str) -> Gate | None:
    """None unless there is exactly one."""
    places = [place for place, it in puzzle.given["margins"].items() if it == token]
    if len(places) != 1:
        return None
    step = INWARDS[side_of(puzzle.grid, places[0])]
    return Gate(places[0], moved(places[0], step), next(w for w in COMPASS if COMPASS[w] == step))


class Gates(Margins):
    def __init__(self) -> None:
        super().__init__(Mark(IN, "way in", leaves=None), Mark(OUT, "way out", leaves=None))

    def blank(self, grid: Grid) -> Keys:
        return self.spelled(grid, {(-1, 0): IN, (grid.height, grid.width - 1): OUT})

    def traced(self, sketch: "Sketch") -> None:
        """Authors draw an arrow across the frame, with or without the word."""
        for place in self.everywhere(sketch.grid):
            step = INWARDS[side_of(sketch.grid, place)]
            threshold: Any = between(place, moved(place, step))
            if way := ARROWS.get(sketch.arrows.get(threshold, "")):
                word = {step: IN, (-step[0], -step[1]): OUT}.get(way)
                if word and sketch.texts.setdefault(place, word.upper()).lower() == word:
                    del sketch.arrows[threshold]

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        start, goal = rng.sample(self.everywhere(puzzle.grid), 2)
        return self.spelled(puzzle.grid, {start: IN, goal: OUT})


class _Arrow(Mark):
    def noun(self, token: str) -> str:
        return "arrow"

    def shapes(self, place: Place, token: str) -> Iterator[Shape]:
        index = 2 * (place[0] % 1 > 0) + (token == FORWARD)
        size = 2.6 if len(cells_at(place)) > 1 else 1
        yield Symbol(place, "<>^v"[index], "←→↑↓"[index], given=True, size=size)


class EdgeArrows(Dots):
    """A list of arrows, each from its first cell to its second: ["r1c2-r1c1"]."""

    _none = ()

    def __init__(self) -> None:
        signs = _Arrow(FORWARD, "right or down arrow"), _Arrow(BACKWARD, "left or up arrow")
        super().__init__(*signs, on=("edges",), key="arrows")

    def _named(self, written: object) -> Mapping[Any, Any]:
        if not isinstance(written, list | tuple):
            raise PuzzleError('write it as a list, such as ["r1c2-r1c1"]')
        numbers = {it: list(map(int, re.findall("[0-9]{1,4}", it))) for it in map(str, written)}
        return {name: FORWARD if it[:2] < it[2:] else BACKWARD for name, it in numbers.items()}

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        ends = (cells_at(at)[:: 1 if it == FORWARD else -1] for at, it in writing.items())
        return {self.key: tuple(map(edge_name, ends)) or None}

"""What a hand does on a board, in grid terms."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ..model.grid import ARROWS, Cell, Edge, edge, moved

Point = tuple[float, float]  # down and across, in cells from the grid's upper left corner

STICKINESS = 0.12  # how far a drag must reach into the next cell to count as there


class Gesture(NamedTuple):
    """A click, a drag, or a key pressed on the chosen cell."""

    tool: str
    path: Sequence[Point]
    button: Literal["left", "right", "middle"] = "left"
    device: Literal["mouse", "touch", "keyboard"] = "mouse"
    key: str = ""
    follows_digit: bool = False  # the gesture before it typed a digit in the same cell
    follows_comma: bool = False  # or a comma, which leaves nothing in a puzzle to tell by

    @property
    def cell(self) -> Cell:
        down, across = self.path[0]
        return math.floor(down), math.floor(across)

    @property
    def cells(self) -> list[Cell]:
        """The cells that it visits, each next to the one before."""
        return _walk(self.path)

    @property
    def is_click(self) -> bool:
        return len(self.cells) == 1

    @property
    def way(self) -> str:
        """The arrow in which a drag leaves its first cell. Nothing for a click."""
        onward = self.cells[1:2]
        return "".join(way for way, step in ARROWS.items() if moved(self.cell, step) in onward)

    @property
    def crossed(self) -> list[Edge]:
        """The edges between the cells that it visits."""
        return [edge(*pair) for pair in pairwise(self.cells)]

    @property
    def followed(self) -> list[Edge]:
        """The edges that it runs along, from corner to corner."""
        corners = _walk((down + 0.5, across + 0.5) for down, across in self.path)
        # A corner has the name of the cell to its lower right.
        return [
            (moved(first, (-1, 0) if first[0] == last[0] else (0, -1)), first)
            for first, last in map(sorted, pairwise(corners))
        ]

    def nearest_edge(self, within: float = 0.5) -> list[Edge]:
        """The edge nearest to where it begins, if that is near enough."""
        down, across = (part % 1 for part in self.path[0])
        gaps = {(-1, 0): down, (1, 0): 1 - down, (0, -1): across, (0, 1): 1 - across}
        step = min(gaps, key=gaps.__getitem__)
        return [edge(self.cell, moved(self.cell, step))] if gaps[step] <= within else []

    def number(self, before: int | None, most: int) -> int:
        """The number that a digit key leaves: 1 then 2 make 12, where 12 is possible."""
        longer = 10 * (before or 0) + int(self.key)
        return longer if self.follows_digit and longer <= most else int(self.key)


def _walk(points: Iterable[Point]) -> list[Cell]:
    """Going back over the last step takes it away."""
    trail: list[Cell] = []
    for y, x in points:
        trail = trail or [(math.floor(y), math.floor(x))]
        while True:
            down, right = y - trail[-1][0] - 0.5, x - trail[-1][1] - 0.5
            if max(abs(down), abs(right)) <= 0.5 + STICKINESS:
                break
            step = (_sign(down), 0) if abs(down) > abs(right) else (0, _sign(right))
            ahead = moved(trail[-1], step)
            if ahead in trail[-2:]:
                trail.pop()
            else:
                trail.append(ahead)
    return trail


def _sign(distance: float) -> int:
    return 1 if distance > 0 else -1

"""Long arrows through the cells, no two of which meet."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import chain, pairwise
from random import Random

from ...model.picture import Stroke
from .. import links
from ..kit import ORTHOGONAL, Cell, Fields, PuzzleError, cell_name, moved, sides
from ..parts import Figures, Genre
from ..parts.layers import Keys

COVER = 0.33  # of a new layout's cells


def _drawn(cells: Sequence[Cell]) -> Iterable[Stroke]:
    yield Stroke(cells, "arrow: " + " → ".join(map(cell_name, cells)), head=len(cells) > 1)


class Arrows(Figures):
    def __init__(self) -> None:
        super().__init__("arrows", "arrow", _drawn)

    def read(self, puzzle: Genre, fields: Fields) -> None:
        super().read(puzzle, fields)
        arrows = puzzle.figures[self.key]
        if short := next((arrow for arrow in arrows if len(arrow) < 2), None):
            raise PuzzleError(f"arrows: the arrow at {cell_name(short[0])} needs a second cell")
        for cell, count in Counter(chain(*arrows)).items():
            if count > 1:
                raise PuzzleError(f"arrows: two arrows meet at {cell_name(cell)}")

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        grid, arrows = puzzle.grid, list[list[Cell]]()
        free, taken = set(grid.cells), 0
        for start in rng.sample(grid.cells, len(grid.cells)):
            arrow, step = [start], rng.choice(ORTHOGONAL)
            for _ in range(rng.randint(2, 7)):
                step = step if rng.random() < 0.7 else rng.choice(ORTHOGONAL)
                ahead = moved(arrow[-1], step)
                if (
                    ahead in free
                    and len(set(arrow).intersection(sides(ahead))) == 1
                    and ahead not in arrow
                ):
                    arrow.append(ahead)
            if start in free and len(arrow) > 2 and taken < COVER * len(grid.cells):
                arrows.append(arrow)
                free.difference_update(arrow, *map(sides, arrow[1:-1]))
                taken += len(arrow)
        return self.spelled(arrows)


class ArrowPaths(links.EdgeArrows):
    """The site has each step of an arrow by itself."""

    respelled = ("arrows",)

    def _ways(self, board: links.Board) -> list[str]:
        stepwise, arrows = copy(board), board.data.get("arrows", ())
        stepwise.data = {
            "arrows": ["-".join(step) for it in arrows for step in pairwise(it.split())]
        }
        return super()._ways(stepwise)

    def _put(self, board: links.Board, ways: Collection[str]) -> None:
        super()._put(board, ways)
        steps = [step.split("-") for step in board.data["arrows"]]
        onward, heads = dict(steps), {head for _, head in steps}
        arrows = [[tail] for tail in onward if tail not in heads]
        for arrow in arrows:
            while arrow[-1] in onward:
                arrow.append(onward.pop(arrow[-1]))
        if sum(len(arrow) - 1 for arrow in arrows) < len(steps):
            raise PuzzleError("an arrow forks, or runs in a circle")
        board.data["arrows"] = list(map(" ".join, arrows))

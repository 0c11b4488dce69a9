"""Ring-ring: rectangular loops, which may cross, through every white cell."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from .. import links
from ..kit import FALSE, ON_LINE, Cell, Edge, Link, Marks, Rule, Violation, cell_name, edge, sides
from ..parts import Board, Cells, Encoding, Genre, Law, Nowhere, Wall
from .arms import Arm
from .crossings import CrossingLines, exits
from .walks import curves

MOST_BLACK = 0.2  # of the cells of a generated puzzle, but for a small one's first two
LONGEST_WISHED = 6  # steps along a side of a planted rectangle


def outline(first: Cell, last: Cell) -> set[Edge]:
    """The lines of the rectangle between two opposite corners."""
    (top, left), (bottom, right) = first, last
    level = [[(row, col) for col in range(left, right + 1)] for row in (top, bottom)]
    upright = [[(row, col) for row in range(top, bottom + 1)] for col in (left, right)]
    return {pair for side in level + upright for pair in pairwise(side)}


class Rings(CrossingLines):
    says = {"passing": "Loops may cross, but never branch, end, or share a side or a corner."}
    task = "Draw rectangular loops through the centres of cells."
    noun = "loop"

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        grid, rings = puzzle.grid, []
        for top, left in rng.sample(grid.cells, len(grid.cells) // 5):
            last = top + rng.randint(1, LONGEST_WISHED), left + rng.randint(1, LONGEST_WISHED)
            if last in grid:
                rings.append(Marks(lines=dict.fromkeys(sorted(outline((top, left), last)), 1)))
        return rings + [Marks({cell: ON_LINE}) for cell in rng.sample(grid.cells, len(grid.cells))]


class Rectangles(Law):
    says = {"rectangle": "Every loop is a rectangle."}

    def encode(self, encoding: Encoding) -> None:
        model, cells = encoding.model, encoding.holding(ON_LINE)
        # For each line: whether its stretch turns down, or if it is upright, to the right.
        bends = model.new_for(pair for pair, strands in model.lines.items() if strands)
        rungs: dict[tuple[Cell, int], int] = {}
        for cell in cells:
            rule = encoding.rule(self.name, (cell,))
            north, east, south, west = exits(encoding, cell)
            up, right, down, left = (bends.get(edge(cell, near), FALSE) for near in sides(cell))
            _bend_alike(rule, (west, left), (east, right), south)
            _bend_alike(rule, (north, up), (south, down), east)
            self._close(encoding, rule, cell, rungs)

    def _close(
        self, encoding: Encoding, rule: Rule, cell: Cell, rungs: dict[tuple[Cell, int], int]
    ) -> None:
        """A rung holds where a rectangle so wide has its left side go down from the cell."""
        (row, col), across = cell, Arm(encoding, cell, "E")
        north, _, south, west = exits(encoding, cell)
        for width in range(1, encoding.grid.width - col):
            far, above = (row, col + width), rungs.get(((row - 1, col), width), FALSE)
            far_south, is_wide = encoding.line(far, "S"), across.reaches(width)
            if above == is_wide == FALSE:
                continue
            rung = FALSE if FALSE in (south, far_south) else encoding.model.new()
            rungs[cell, width] = rung
            rule.clauses += (-rung, south), (-rung, far_south)
            rule.clause(north, west, -is_wide, encoding.line(far, "E"), rung)
            if above != FALSE:
                rule.clauses += (-above, -south, rung), (-above, -far_south, rung)
                rule.clauses += (-above, south, is_wide), (-rung, -north, above)

    def faults(self, board: Board) -> Iterator[Violation]:
        for curve in curves(board.marks):
            cells = sorted({cell for pair in curve for cell in pair})
            if curve != outline(cells[0], cells[-1]):
                text = f"the line through {cell_name(cells[0])} is no rectangle"
                yield Violation(self.name, cells, text)


def _bend_alike(rule: Rule, one: tuple[int, int], other: tuple[int, int], aside: int) -> None:
    """A stretch turns to the same side at both its ends. Each pair is a line and its bend."""
    for (line, bend), (opposite, its_bend) in (one, other), (other, one):
        rule.clause(-line, -opposite, -bend, its_bend)
        rule.clauses += (-line, opposite, -bend, aside), (-line, opposite, bend, -aside)


class EveryWhiteCell(Nowhere):
    """A new puzzle gets its black cells wherever the planted answer does not go."""

    token = "."
    fitted = True

    def fit(self, board: Board, rng: Random) -> Genre:
        return board.puzzle.rewritten(dict.fromkeys(board.holding(self.token), "#"))

    def flaw(self, board: Board) -> str | None:
        is_crowded = len(board.puzzle.blocked) > 2 + MOST_BLACK * len(board.grid.cells)
        return "too many black cells were needed" if is_crowded else None


class RingRing(Genre):
    genre, display_name, inventor = "ring-ring", "Ring-ring", "Nikoli"
    gives = (Cells(Wall(density=0.04, apart=True)),)
    finds = Rings()
    sheet = Rectangles(), EveryWhiteCell(full="Every white cell is on a loop, and no black one.")
    usual_side = 8
    link = Link(
        ("ringring",), (links.Cells(links.SPARSE, {"1": "#"}, blank="0"),), answer=(links.Lines(),)
    )

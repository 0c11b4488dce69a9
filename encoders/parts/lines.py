"""Answer layers that are drawn through the centres of cells, or along their sides."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING

from ...model.answer import ON_LINE, Marks, Violation
from ...model.constraints import FALSE, TRUE
from ...model.grid import Cell
from ...model.picture import Lattice, Picture, Symbol
from ...model.puzzle import Companion
from .. import kit
from .fillings import AnswerLayer, same_everywhere
from .signs import BLANK
from .views import Board, Encoding

if TYPE_CHECKING:
    from .genre import Genre


class Lines(AnswerLayer):
    """Lines between neighbouring cells, of any form: the laws say how many may meet.

    A cell with a line has the token ON_LINE, and any other has `off`, which "#" shades. A planted
    answer tries to visit `density` of the cells.
    """

    task = "Draw lines through the centres of cells."
    lattice: Lattice = "dashed"
    draws_lines = True
    strands = 1  # between two cells, at most
    controls = Companion(".edge_controls", "LineControls")
    noun = "line"

    def __init__(self, off: str = BLANK, density: float = 0.8) -> None:
        self.off, self.density = off, density
        unused = "shaded" if off == "#" else f"off the {self.noun}"
        self.words = {ON_LINE: f"on the {self.noun}", off: unused}

    @same_everywhere
    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        return ON_LINE, self.off

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        model, visited = encoding.model, encoding.holding(ON_LINE)
        for one, other in encoding.grid.edges:
            model.lines[one, other] = (model.new(),) if one in visited and other in visited else ()
        for cell, held in visited.items():
            exits = [encoding.line(cell, way) for way in "NESW"]
            model.definitions.clause(-held, *exits)
            model.definitions.clauses += [(held, -way) for way in exits if way != FALSE]

    def faults(self, board: Board) -> Iterator[Violation]:
        if max(board.marks.lines.values(), default=0) <= self.strands:
            return
        for (one, other), strands in board.marks.lines.items():
            if strands > self.strands:
                text = f"too many lines join {kit.cell_name(one)} and {kit.cell_name(other)}"
                yield Violation("answer", [one, other], text)

    def draw(self, puzzle: "Genre", picture: Picture, marks: Marks) -> None:
        grid = puzzle.grid
        picture.fill(marks.holding("#"), "shade")
        if len(marks.cells) < len(grid.cells) or len(marks.lines) < len(grid.edges):
            picture.fill(marks.holding(BLANK) - picture.fills.keys(), "grey")
            picture.crosses.update(pair for pair, strands in marks.lines.items() if not strands)
            for cell in sorted(marks.holding(ON_LINE).difference(puzzle.given.get("grid", ()))):
                if not marks.exits(cell):
                    picture.add(Symbol(cell, "dot", "o"))

    def wishes(self, puzzle: "Genre", rng: Random) -> list[Marks]:
        """Some short straight stretches come first, or the line would turn in nearly every cell."""
        grid = puzzle.grid
        cells = rng.sample(grid.cells, len(grid.cells))
        stretches = []
        for cell in cells[: len(cells) // 4]:
            run = [cell, *grid.ray(cell, rng.choice(((0, 1), (1, 0))))[: rng.randint(1, 3)]]
            stretches.append(Marks(lines=dict.fromkeys(pairwise(run), 1)))
        visits = [Marks({c: ON_LINE if rng.random() < self.density else self.off}) for c in cells]
        return stretches + visits


class Loop(Lines):
    says = {
        "passing": "The loop joins the centres of cells, and never branches, ends or crosses.",
        "single": "There is exactly one loop.",
    }
    task = "Draw one loop through the centres of cells."
    noun = "loop"

    def encode(self, encoding: Encoding) -> None:
        AnswerLayer.encode(self, encoding)
        kit.loop(encoding.model, encoding.grid, encoding.holding(ON_LINE))

    def faults(self, board: Board) -> Iterator[Violation]:
        return kit.loop_faults(board.marks)


class Regions(AnswerLayer):
    """Borders that divide the cells in play.

    The laws must see to it that every border has a different region on each side, as any that
    places whole pieces or labels the regions does. Only the shortest dead ends are ruled out here.
    """

    task = "Divide the grid into regions along its lines."
    lattice = "dashed"
    finds_regions = True
    controls = Companion(".edge_controls", "BorderControls")

    @same_everywhere
    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        return (BLANK,)

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        model, blocked = encoding.model, encoding.puzzle.blocked
        for pair in encoding.grid.edges:
            model.borders[pair] = model.new() if blocked.isdisjoint(pair) else TRUE
        for a, b, c, d in encoding.grid.squares:
            meeting = [model.borders[pair] for pair in ((a, b), (c, d), (a, c), (b, d))]
            for lone in range(4):
                signs = [-1 if at == lone else 1 for at in range(4)]
                model.definitions.clause(*(x * y for x, y in zip(signs, meeting, strict=True)))

    def draw(self, puzzle: "Genre", picture: Picture, marks: Marks) -> None:
        if len(marks.borders) < len(puzzle.grid.edges):
            picture.crosses.update(pair for pair, drawn in marks.borders.items() if not drawn)

    def wishes(self, puzzle: "Genre", rng: Random) -> list[Marks]:
        edges = rng.sample(puzzle.grid.edges, len(puzzle.grid.edges))
        return [Marks(borders={pair: rng.random() < 0.3}) for pair in edges]


def region_wishes(puzzle: "Genre", regions: Iterable[Collection[Cell]]) -> list[Marks]:
    """A wish for each region: no border within it, and one all round it."""
    return [
        Marks(
            borders={
                kit.edge(cell, near): near not in region
                for cell in region
                for near in puzzle.grid.neighbours(cell)
            }
        )
        for region in regions
    ]

"""Kakuro's printed layer: blocks, each with a sum down and a sum across.

The grid is that of the answer. The file's top row and left column are its row and column -1.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from random import Random
from typing import Any, NamedTuple

from ...companions.exchange import GREYS, Element, Sketch
from ...model.places import Place, cells_at
from ..kit import (
    Cell,
    ClueKey,
    Companion,
    Fields,
    Grid,
    Picture,
    Puzzle,
    PuzzleError,
    Symbol,
    Text,
    areas,
    cell_name,
)
from ..parts import Genre, Mark, Number
from ..parts.layers import Keys, Placed, Writing

WHITE, BLOCK = ".", "#"
WAYS = {"down": (1, 0), "across": (0, 1)}
LONGEST_RUN = 6  # in a new layout


class Run(NamedTuple):
    """The white cells that follow a block, and their sum if it gives one."""

    block: Cell
    way: str
    cells: list[Cell]
    total: int | None

    @property
    def key(self) -> str:
        return f"{self._start}:{self.way}"

    @property
    def name(self) -> str:
        return f"the run {self.way} from {self._start}"

    @property
    def _start(self) -> str:
        (row, col), (down, right) = self.block, WAYS[self.way]
        return cell_name((row + down, col + right))


def runs_of(puzzle: Genre) -> Iterator[Run]:
    tokens = puzzle.tokens
    for block, token in tokens.items():
        if token == WHITE:
            continue
        totals = ("", "") if token == BLOCK else token.split("/")
        for (way, (down, right)), total in zip(WAYS.items(), totals, strict=True):
            cells = []
            cell = block[0] + down, block[1] + right
            while tokens.get(cell) == WHITE:
                cells.append(cell)
                cell = cell[0] + down, cell[1] + right
            if cells or total:
                yield Run(block, way, cells, int(total) if total else None)


def place_of_sum(block: Cell, way: str) -> Place:
    """A sum stands on the edge between its block and its run."""
    row, col = block
    return (row + 0.5, col) if way == "down" else (row, col + 0.5)


class Blocks(Placed):
    pen = Companion(".kakuro_pen", "SumPen")

    def __init__(self) -> None:
        block = Mark(BLOCK, "block", blocks=True, fill="wall")
        super().__init__(Number(), block, key="grid", complete=True)

    def parsed(self, puzzle: Genre, fields: Fields) -> Writing:
        Puzzle.read(puzzle, fields)
        framed, tokens = puzzle.grid, puzzle.tokens
        if min(framed.height, framed.width) < 2:
            raise PuzzleError("grid: it needs more than its top row and left column of clues")
        for cell in framed.rows[0] + framed.columns[0]:
            if tokens[cell] == WHITE:
                place = cell_name(cell)
                raise PuzzleError(
                    f"grid: {place}: the top row and left column hold only # and sums"
                )
        puzzle.grid = Grid(framed.height - 1, framed.width - 1)
        puzzle.tokens = {(row - 1, col - 1): token for (row, col), token in tokens.items()}
        writing: dict[Place, str] = {}
        for cell, token in puzzle.tokens.items():
            if token != WHITE and min(cell) >= 0:
                writing[cell] = BLOCK
            for way, total in zip(WAYS, token.split("/"), strict=True) if "/" in token else ():
                if total:
                    writing[place_of_sum(cell, way)] = total
        return writing

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        def token(cell: Cell) -> str:
            if cell in grid and cell not in writing:
                return WHITE
            return "/".join(writing.get(place_of_sum(cell, way), "") for way in WAYS)

        rows = range(-1, grid.height)
        return {"grid": [[token((row, col)) for col in range(-1, grid.width)] for row in rows]}

    def everywhere(self, grid: Grid) -> Sequence[Place]:
        framed = product(range(-1, grid.height), range(-1, grid.width), WAYS)
        return [*grid.cells, *(place_of_sum((row, col), way) for row, col, way in framed)]

    def places(self, puzzle: Genre) -> Sequence[Place]:
        return [place_of_sum(run.block, run.way) for run in runs_of(puzzle)]

    def key_at(self, grid: Grid, place: Place) -> ClueKey:
        block, *first = cells_at(place)
        return f"{cell_name(first[0])}:{'down' if place[0] % 1 else 'across'}" if first else block

    def where(self, grid: Grid, place: Place) -> str:
        start, _, way = str(self.key_at(grid, place)).partition(":")
        return f"for the run {way} from {start}" if way else super().where(grid, place)

    def cells(self, grid: Grid, place: Place, token: str = "") -> Sequence[Cell]:
        return cells_at(place)[:1]

    def draw(self, puzzle: Genre, picture: Picture) -> None:
        picture.fill([cell for cell, token in puzzle.tokens.items() if token != WHITE], "wall")
        for block, token in puzzle.tokens.items():
            if "/" in token:
                picture.add(Symbol(block, "diagonal", "\\", given=True))
                down, across = token.split("/")
                halves = (
                    Text(block, down, spot="lower-left"),
                    Text(block, across, spot="upper-right"),
                )
                picture.add(*(half for half in halves if half.text))

    def traced(self, sketch: Sketch) -> Keys:
        crossed: set[Any] = {at for at, name in sketch.symbols.items() if name == "diagonal"}
        blocks = sketch.shaded(GREYS) | crossed
        # Most authors draw the top row and the left column inside the frame.
        first = -1 if any(min(cell) < 0 for cell in blocks) else 0

        def token(cell: Cell) -> str:
            if cell not in blocks:
                return WHITE
            sketch.erase([Element("shades", cell), *[Element("symbols", cell)] * (cell in crossed)])
            halves = (sketch.asides.pop((cell, it), "") for it in ("lower-left", "upper-right"))
            return "/".join(halves)

        sketch.missing = set()
        sketch.drop_outlines(blocks)
        rows, columns = range(first, sketch.grid.height), range(first, sketch.grid.width)
        return {"grid": [[token((row, col)) for col in columns] for row in rows]}

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """Blocks are added while a run is too long, so long as none is left with a single cell."""
        grid, blocks = puzzle.grid, set[Cell]()
        orbit_of = {cell: orbit for orbit in orbits for cell in orbit}

        def runs(dark: set[Cell]) -> list[list[Cell]]:
            parts = (
                part for line in grid.lines.values() for part in groupby(line, dark.__contains__)
            )
            return [list(cells) for is_dark, cells in parts if not is_dark]

        for _ in grid.cells:
            long = [
                cell
                for run in runs(blocks)
                if len(run) > rng.randint(4, LONGEST_RUN)
                for cell in run
            ]
            trial, adding = set(blocks), long and [rng.choice(long)]
            while adding:
                trial.update(cell for added in adding for cell in orbit_of[added])
                adding = [run[0] for run in runs(trial) if len(run) == 1]
            if len(trial - blocks) <= 6 and len(areas(set(grid.cells) - trial)) == 1:
                blocks = trial
        writing: Any = dict.fromkeys(blocks, BLOCK)
        return self.spelled(grid, writing)

"""The answer layer of a loop along the grid's lines, known by the cells inside it."""

from collections.abc import Iterator
from itertools import product
from random import Random

from ...model.grid import is_one_area
from ..kit import (
    ORTHOGONAL,
    Cell,
    Companion,
    Marks,
    Picture,
    Symbol,
    Violation,
    areas,
    cell_name,
    connected_faults,
    edge,
    moved,
    outline_loop,
    shading,
)
from ..parts import Board, Encoding, Genre, Shading

INSIDE = "#"


class Fence(Shading):
    says = {
        "passing": "The loop runs along grid lines, and never branches, ends or touches itself.",
        "single": "There is exactly one loop.",
    }
    words = {INSIDE: "inside the loop", ".": "outside the loop", "border": "line"}
    task = "Draw one loop along the lines of the grid, from dot to dot."
    lattice = "corners"
    controls = Companion(".fence_controls", "FenceControls")
    tutor = Companion(".fence_tutor", "FenceTutor")

    def encode(self, encoding: Encoding) -> None:
        self.sides(encoding)

    def sides(self, encoding: Encoding) -> dict[Cell, list[int]]:
        """For each of a cell's four sides, whether it is on the loop."""
        model, grid = encoding.model, encoding.grid
        return encoding.once(
            self, lambda: outline_loop(model, grid, shading(model, grid, grid.cells, yes=INSIDE))
        )

    def faults(self, board: Board) -> Iterator[Violation]:
        inside, grid = board.holding(INSIDE), board.grid
        if not inside:
            yield Violation("single", [], "there is no loop at all")
        for square in grid.squares:
            a, b, c, d = square
            if (a in inside) == (d in inside) != (b in inside) == (c in inside):
                text = f"the loop touches itself at the lower right of {cell_name(square[0])}"
                yield Violation("passing", square, text)
        yield from connected_faults("single", inside, "cells inside the loop")
        outside = set(product(range(-1, grid.height + 1), range(-1, grid.width + 1))) - inside
        for hole in () if is_one_area(outside) else areas(outside)[1:]:
            yield Violation("single", hole, f"a second loop runs round {cell_name(hole[0])}")

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        picture.fill(marks.holding(INSIDE), "lit")
        for cell, side in marks.cells.items():
            for near in (moved(cell, step) for step in ORTHOGONAL):
                if (marks.cells.get(near, side) if near in puzzle.grid else ".") != side:
                    picture.borders.add(edge(cell, near))
        if len(marks.cells) < len(puzzle.grid.cells):
            picture.crosses.update(pair for pair, drawn in marks.borders.items() if not drawn)
            outside = sorted(marks.holding(".").difference(puzzle.given["grid"]))
            picture.add(*(Symbol(cell, "dot", "-") for cell in outside))

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """The inside grows as a tree, a cell at a time, so that the loop winds through the grid."""
        grid = puzzle.grid
        inside, rim = set[Cell](), [rng.choice(grid.cells)]
        while rim:
            cell = rim.pop(rng.randrange(max(0, len(rim) - 8), len(rim)))
            around = inside.intersection(grid.touching(cell))
            if len(areas(around)) < 2 and len(around) <= rng.choice((2, 3, 3, 4)):
                rim += [near for near in grid.neighbours(cell) if cell not in inside]
                inside.add(cell)
        cells = rng.sample(grid.cells, len(grid.cells))
        return [Marks({cell: INSIDE if cell in inside else "."}) for cell in cells]

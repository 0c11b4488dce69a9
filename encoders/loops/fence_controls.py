"""Playing a loop along the grid's lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ...companions.controls import (
    ERASER,
    Palette,
    Sheet,
)
from ...model.answer import Marks
from ...model.grid import Edge, edge, sides
from ..parts.controls import LayerControls
from ..parts.edge_controls import BORDER, CROSS, BorderControls
from ..parts.signs import BLANK


class FenceControls(BorderControls):
    def palette(self, marks: Marks) -> Palette:
        guide = "Click between two dots, or drag from dot to dot. Right click crosses out a way."
        return Palette([BORDER._replace(label="Loop"), CROSS, ERASER], guide)

    def drawable(self, pairs: Iterable[Edge]) -> list[Edge]:
        return [pair for pair in pairs if any(cell in self.puzzle.grid for cell in pair)]

    def completions(self, marks: Marks) -> Iterable[Marks]:
        """A cell is inside if an odd number of lines lie to its left."""
        grid = self.puzzle.grid
        rim = [(c, n) for c in marks.holding("#") for n in sides(c) if n not in grid]
        marks = replace(marks, borders={edge(*pair): True for pair in rim} | marks.borders)
        ends = Counter(
            corner
            for (one, other), drawn in marks.borders.items()
            for corner in (
                other,
                (other[0] + (one[0] == other[0]), other[1] + (one[1] == other[1])),
            )
            if drawn
        )
        if set(ends.values()) == {2}:
            cells = {}
            for row in self.puzzle.grid.rows:
                inside = False
                for cell in row:
                    inside ^= marks.borders.get(((cell[0], cell[1] - 1), cell), False)
                    cells[cell] = "#" if inside else BLANK
            yield Marks(cells)
        elif len(marks.cells) == len(self.puzzle.grid.cells):
            yield Marks(marks.cells)

    def solution(self, sheet: Sheet) -> Marks | None:
        return LayerControls.solution(self, sheet)

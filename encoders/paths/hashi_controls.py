"""Playing Hashi: a drag lays a whole bridge."""

from itertools import pairwise

from ...companions.controls import (
    ERASE,
    ERASER,
    Palette,
    Sheet,
    Tool,
    put,
    symbol_icon,
    toggle,
)
from ...companions.gesture import Gesture
from ...model.answer import Marks
from ...model.grid import ARROWS, Cell, Edge
from ..parts.edge_controls import CROSS, LineControls


class BridgeControls(LineControls):
    def palette(self, marks: Marks) -> Palette:
        line = Tool("line", "Bridge", symbol_icon("thread"), strikes=False)
        guide = "Drag from an island towards another for a bridge, again for two, again for none."
        return Palette([line, CROSS, ERASER], guide)

    def _span(self, cell: Cell, way: str) -> list[Edge]:
        """The edges from the island at or behind a cell to the next one ahead."""
        grid, islands = self.puzzle.grid, self.puzzle.given["grid"]
        down, right = ARROWS[way]
        halves = [cell, *grid.ray(cell, (-down, -right))], grid.ray(cell, (down, right))
        stops = [next((at for at, it in enumerate(half) if it in islands), -1) for half in halves]
        cells = sorted(halves[0][: stops[0] + 1] + halves[1][: stops[1] + 1])
        return list(pairwise(cells)) if min(stops) >= 0 else []

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        lines, cell = sheet.marks.lines, gesture.cell
        if cell not in self.puzzle.grid:
            return
        if gesture.tool == ERASE:
            put(lines, [pair for way in ARROWS for pair in self._span(cell, way)], None)
            return
        is_water = cell not in self.puzzle.given["grid"]
        ways = gesture.way or (">v" if is_water else "")
        spans = [span for way in ways if (span := self._span(cell, way))]
        if span := max(spans, key=lambda span: lines.get(span[0], 0), default=[]):
            if gesture.button == "right" or gesture.tool == CROSS.name:
                toggle(lines, span, 0)
            else:
                put(lines, span, (lines.get(span[0], 0) + 1) % 3 or None)

"""Setting a Kakuro."""

from collections.abc import Collection, Sequence

from ...companions.controls import (
    ORIGIN,
    Tool,
    icon,
)
from ...companions.gesture import Gesture
from ...model.grid import ARROWS, Cell, moved
from ...model.picture import Text
from ...model.places import Place, between
from ..parts.editor import SignPen
from ..parts.layers import Keys
from ..parts.signs import BLANK


class SumPen(SignPen):
    """For sums that stand on the edge after their block."""

    guide = "Click blocks in. Choose Down or Across, then a block, and type its sum."

    def tools(self) -> Sequence[Tool]:
        return [
            Tool("#", "Block", icon(fill="wall")),
            Tool("v", "Down", icon(Text(ORIGIN, "4", spot="lower-left"), fill="wall")),
            Tool(">", "Across", icon(Text(ORIGIN, "4", spot="upper-right"), fill="wall")),
        ]

    def characters(self) -> str:
        return "0123456789"

    def margin(self) -> Collection[Cell]:
        return [cell for cell in self.puzzle.tokens if cell not in self.grid]

    def edit(self, tool: str, gesture: Gesture) -> Keys:
        cells = [cell for cell in gesture.cells if cell in self.grid and tool == "#"]
        return self._put(cells, BLANK if gesture.cell in self.written else "#")

    def _sums(self, cell: Cell) -> dict[str, Place]:
        is_block = self.puzzle.tokens.get(cell, BLANK) != BLANK
        return {way: between(cell, moved(cell, ARROWS[way])) for way in "v>" if is_block}

    def typed(self, tool: str, gesture: Gesture) -> Keys:
        place = self._sums(gesture.cell).get(tool if tool in ARROWS else "v")
        before = int(self.written.get(place, 0))
        return self._put([place], str(gesture.number(before, 45))) if place else {}

    def erased(self, gesture: Gesture) -> Keys:
        sums = [at for at in self._sums(gesture.cell).values() if at in self.written]
        return self._put(sums or [cell for cell in gesture.cells if cell in self.written], BLANK)

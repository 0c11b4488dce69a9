"""Playing the genres whose clues settle cells, or whose cells are never empty."""

from collections.abc import Iterable
from dataclasses import replace

from ...companions.controls import Palette
from ...companions.gesture import Gesture
from ..kit import ARROWS, Cell, Marks, moved
from ..parts import CluesAre
from ..parts.controls import FillingControls


class GivenControls(FillingControls):
    """What a clue says of its own cell need not be marked again."""

    def _given(self) -> dict[Cell, str]:
        laws = [law for law in self.puzzle.laws if isinstance(law, CluesAre)]
        return {cell: law.token for law in laws for cell, _ in law.told(self.puzzle)}

    def open_cells(self, gesture: Gesture) -> list[Cell]:
        given = self._given()
        return [cell for cell in super().open_cells(gesture) if cell not in given]

    def understood(self, marks: Marks) -> Marks:
        placed = {cell: token for cell, token in self._given().items() if token != "."}
        return replace(marks, cells=marks.cells | placed)


class FutonControls(FillingControls):
    def palette(self, marks: Marks) -> Palette:
        guide = "Click a pillow in: its arrow points along the futon. Right click to shade a cell."
        return super().palette(marks)._replace(guide=guide)

    def understood(self, marks: Marks) -> Marks:
        """A pillow brings its futon with it."""
        feet = [moved(cell, ARROWS[way]) for cell, way in marks.cells.items() if way in ARROWS]
        free = [it for it in feet if it in self.puzzle.grid and it not in self.puzzle.blocked]
        return replace(marks, cells=dict.fromkeys(free, "f") | marks.cells)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        return [self.filled(marks, "#")]

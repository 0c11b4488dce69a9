"""Playing Fillomino, by its numbers or by its borders."""

from collections.abc import Iterable

from ...companions.controls import (
    ERASER,
    Palette,
    Sheet,
)
from ...companions.gesture import Gesture
from ...model.answer import Marks
from ...model.picture import Picture
from ..parts.controls import DigitControls
from ..parts.edge_controls import BORDER, BorderControls


class SizeControls(DigitControls):
    """Numbers that are the sizes of regions: writing them all will do, or drawing the borders."""

    def palette(self, marks: Marks) -> Palette:
        tools, guide, keys = super().palette(marks)[:3]
        return Palette(
            [tools[0], BORDER, ERASER], f"{guide.partition('.')[0]}, or draw borders.", keys
        )

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        if gesture.tool == BORDER.name and not gesture.key:
            BorderControls(self.puzzle).act(sheet, gesture)
        else:
            super().act(sheet, gesture)

    def picture(self, marks: Marks) -> Picture:
        picture, cells = super().picture(marks), marks.cells
        both = [(a, b) for a, b in self.puzzle.grid.edges if a in cells and b in cells]
        picture.borders.update((a, b) for a, b in both if cells[a] != cells[b])
        return picture

    def completions(self, marks: Marks) -> Iterable[Marks]:
        grid = self.puzzle.grid
        if len(marks.cells) == len(grid.cells):
            yield marks.divided_by_tokens(grid)
        drawn = dict.fromkeys(grid.edges, False) | marks.borders
        drawn |= dict.fromkeys(self.picture(marks).borders, True)
        regions = Marks(borders=drawn).regions(grid.cells)
        sizes = {cell: str(len(region)) for region in regions for cell in region}
        if marks.cells.items() <= sizes.items():
            yield Marks(sizes, borders=drawn)

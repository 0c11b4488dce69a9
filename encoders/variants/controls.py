"""Playing a genre with listed clues."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from ...companions.controls import ERASE, Palette, Sheet
from ...companions.gesture import Gesture
from ...model.answer import Marks
from ...model.picture import Picture
from ..parts import Genre
from ..parts.controls import DigitControls
from ..parts.edge_controls import BORDER, CROSS, BorderControls
from ..parts.editor import LayerEditor
from .solved import Solved


class VariantControls(DigitControls):
    puzzle: Any

    @staticmethod
    @cache
    def of(genre: type[Genre]) -> type["VariantControls"]:
        base = DivisionControls if genre.finds_regions else VariantControls
        return type(base.__name__, (base,), {"editor": LayerEditor.of(genre)})

    def remark(self, picture: Picture, marks: Marks) -> str:
        """A clue that is filled in and false clashes, though no one constraint of it may."""
        solved = Solved(self.puzzle.listed, marks)
        for clue in self.puzzle.listed.values():
            is_judged = "regions" not in clue.needs or self.puzzle.regions
            if is_judged and marks.cells.keys() >= set(clue.scope()) and not clue.is_met(solved):
                picture.badge(clue.violation(solved).cells, "clash")
        return super().remark(picture, marks)


class DivisionControls(VariantControls):
    """Digits, and the borders of regions."""

    def palette(self, marks: Marks) -> Palette:
        (*tools, eraser), guide, keys = super().palette(marks)
        tools += BORDER, CROSS._replace(label="Join", shortcut="")
        guide += " With Border, click a grid line or drag along the lines."
        return Palette([*tools, eraser], guide, keys)

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        if gesture.tool in (BORDER.name, CROSS.name, ERASE) and not gesture.key:
            BorderControls(self.puzzle).act(sheet, gesture)
        super().act(sheet, gesture)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        """Some players draw the borders, and others join the cells."""
        for filled in super().completions(marks):
            for rest in False, True:
                borders = dict.fromkeys(self.puzzle.grid.edges, rest) | marks.borders
                yield Marks(filled.cells, borders=borders)

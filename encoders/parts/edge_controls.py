"""Playing a declared genre whose answer is lines or borders."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...companions.controls import (
    ERASE,
    ERASER,
    Palette,
    Sheet,
    Tool,
    put,
    symbol_icon,
    toggle,
    trace,
)
from ...companions.gesture import Gesture
from ...model.answer import ON_LINE, Marks
from ...model.grid import Edge, edge, sides
from .controls import LayerControls
from .signs import BLANK

NEAR_AN_EDGE = 0.25
CROSS = Tool("cross", "Cross", symbol_icon("cross"), "x", strikes=False)
BORDER = Tool("border", "Border", symbol_icon("border"), strikes=False)


class LineControls(LayerControls):
    def palette(self, marks: Marks) -> Palette:
        finds: Any = self.puzzle.finds
        line = Tool("line", finds.noun.capitalize(), symbol_icon("thread"), strikes=False)
        others = [token for token in finds.words if len(token) == 1 and token != ON_LINE]
        guide = (
            f"Drag through cells to draw the {finds.noun}, or along it to rub it out. Right drag "
            f"crosses out a way. Click a cell to mark it {finds.words[finds.off]}."
        )
        return Palette([line, *self.token_tools(others), CROSS, ERASER], guide)

    def _links(self, pairs: Iterable[Edge]) -> list[Edge]:
        puzzle = self.puzzle
        return [
            pair
            for pair in pairs
            if all(cell in puzzle.grid and ON_LINE in puzzle.answer_tokens(cell) for cell in pair)
        ]

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        finds: Any = self.puzzle.finds
        marks, cells = sheet.marks, self.open_cells(gesture)
        crossing = gesture.button == "right" or gesture.tool == CROSS.name
        around = self._links(edge(cell, near) for cell in cells for near in sides(cell))
        if gesture.tool == ERASE:
            sheet.write(cells, None)
            put(marks.lines, around, None)
        elif gesture.is_click and crossing:
            toggle(marks.lines, self._links(gesture.nearest_edge()), 0)
        elif not gesture.is_click and (crossing or gesture.tool == "line"):
            links, drawn = self._links(gesture.crossed), int(not crossing)
            trace(marks.lines, links, drawn)
            sheet.write([cell for pair in links for cell in pair if drawn], None)
        else:
            token = finds.off if gesture.tool == "line" else gesture.tool
            free = [
                c for c in cells if not marks.exits(c) and token in self.puzzle.answer_tokens(c)
            ]
            toggle(marks.cells, free, token)

    def understood(self, marks: Marks) -> Marks:
        passed = {cell: ON_LINE for pair, drawn in marks.lines.items() if drawn for cell in pair}
        return replace(marks, cells=marks.cells | passed)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        finds: Any = self.puzzle.finds
        lines = dict.fromkeys(self.puzzle.grid.edges, 0) | marks.lines
        cells = {c: it for c, it in marks.cells.items() if it != ON_LINE or marks.exits(c)}
        return [self.filled(Marks(cells, lines), finds.off)]


class BorderControls(LayerControls):
    def palette(self, marks: Marks) -> Palette:
        join = Tool(CROSS.name, "Join", symbol_icon("cross"), strikes=False)
        guide = (
            "Click a grid line, or drag along the lines, to draw a border. "
            "Right drag through cells to mark them as one region."
        )
        return Palette([BORDER, join, ERASER], guide)

    def drawable(self, pairs: Iterable[Edge]) -> list[Edge]:
        puzzle = self.puzzle
        return [p for p in pairs if all(c in puzzle.grid and c not in puzzle.blocked for c in p)]

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        borders = sheet.marks.borders
        along = gesture.followed or gesture.nearest_edge(NEAR_AN_EDGE)
        if gesture.tool == ERASE:
            put(borders, [edge(cell, near) for cell in gesture.cells for near in sides(cell)], None)
        elif gesture.button == "right" or gesture.tool == CROSS.name:
            trace(borders, self.drawable(gesture.crossed or gesture.nearest_edge()), False)
        else:
            trace(borders, self.drawable(along), True)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        """Some players draw the borders, and others join the cells."""
        puzzle = self.puzzle
        fixed = dict.fromkeys(puzzle.borders if "wall" in puzzle.rules else (), True)
        fixed |= {pair: True for pair in puzzle.grid.edges if puzzle.blocked.intersection(pair)}
        for rest in False, True:
            borders = dict.fromkeys(puzzle.grid.edges, rest) | marks.borders | fixed
            yield self.filled(replace(marks, borders=borders), BLANK)

    def solution(self, sheet: Sheet) -> Marks | None:
        """A border that ends inside a region is no part of an answer, so it must not be left."""
        found = super().solution(sheet)
        is_tidy = found and sheet.marks.borders.items() <= found.borders.items()
        return found if is_tidy else None

"""Playing a declared genre: one class for each answer layer that has lines or borders."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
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
from ...model.grid import ARROWS, Cell, Edge, edge, sides
from ...model.picture import Picture
from .controls import DigitControls, LayerControls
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

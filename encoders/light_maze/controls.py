"""Playing a Light Maze."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from ...companions.controls import (
    ERASE,
    ERASER,
    Controls,
    Palette,
    Sheet,
    Tool,
    put,
    symbol_icon,
    toggle,
)
from ...companions.gesture import Gesture
from ...model.grid import Edge, edge
from ..kit import Cell, Marks, Picture, Text
from .editor import LightMazeEditor, symbol_keys
from .genre import LightMaze
from .light import COLOURS, FILTERS, SumClue, beam, shine

ON_A_LINE = 0.06  # a mouse this near to a grid line draws borders, whatever the tool


class LightMazeControls(Controls[LightMaze]):
    editor = LightMazeEditor

    def palette(self, marks: Marks) -> Palette:
        tools = (
            Tool("write", "Write", symbol_icon("pen"), "w", strikes=False),
            Tool("pencil", "Pencil", symbol_icon("notes"), "p", strikes=False),
            Tool("border", "Border", symbol_icon("border"), "e", strikes=False),
            Tool("join", "Join", symbol_icon("cross"), "j", strikes=False),
            ERASER,
        )
        guide = (
            "Choose a cell and type a digit or R, G, B. A thick line parts two regions: click a "
            "grid line, or drag along it. A cross joins two cells in one region: drag across. "
            "Point at a clue for its light."
        )
        return Palette(tools, guide, symbol_keys(self.puzzle))

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        puzzle, borders, tool = self.puzzle, sheet.marks.borders, gesture.tool
        before = set(borders)
        on_a_line = gesture.device == "mouse" and gesture.nearest_edge(ON_A_LINE)
        if gesture.key:
            if gesture.cell in puzzle.grid and gesture.cell not in puzzle.givens:
                self._type(sheet, gesture.cell, gesture.key, tool == "pencil")
        elif tool == ERASE and on_a_line:
            put(borders, gesture.followed or gesture.nearest_edge(), None)
        elif tool == ERASE:
            self._erase(sheet, [cell for cell in gesture.cells if cell in puzzle.grid])
        elif gesture.device == "keyboard":
            toggle(borders, self._inner(gesture.crossed), tool == "border")
        elif gesture.button == "left" and (tool == "border" or (on_a_line and tool != "join")):
            toggle(borders, self._inner(gesture.followed or gesture.nearest_edge()), True)
        else:
            clicked = gesture.nearest_edge() if on_a_line or tool == "join" else []
            toggle(borders, self._inner(gesture.crossed or clicked), False)
        # A filter's own borders hide whatever is marked there.
        hidden = self._round_filters(sheet.marks)
        put(borders, [pair for pair in hidden if not borders.get(pair) or pair not in before], None)

    def _inner(self, edges: Iterable[Edge]) -> list[Edge]:
        grid = self.puzzle.grid
        return [(one, other) for one, other in edges if one in grid and other in grid]

    def _type(self, sheet: Sheet, cell: Cell, token: str, in_pencil: bool) -> None:
        if in_pencil:
            if cell not in sheet.marks.cells:
                tokens = self.candidates(sheet, cell) ^ {token}
                sheet.write([cell], None)
                put(sheet.pencil, [cell], tokens or None)
        elif sheet.marks.cells.get(cell) == token:
            del sheet.marks.cells[cell]  # its pencil marks come back
        else:
            sheet.write([cell], token)

    def _erase(self, sheet: Sheet, cells: list[Cell]) -> None:
        """What is written goes first, and the lines round an empty cell next."""
        written = {*sheet.marks.cells, *sheet.marks.ruled_out, *sheet.pencil}
        if written.isdisjoint(cells):
            around = [
                edge(cell, near) for cell in cells for near in self.puzzle.grid.neighbours(cell)
            ]
            put(sheet.marks.borders, around, None)
        sheet.write(cells, None)

    def _round_filters(self, marks: Marks) -> list[Edge]:
        cells, neighbours = marks.cells | self.puzzle.givens, self.puzzle.grid.neighbours
        filters = [cell for cell, token in cells.items() if token in FILTERS]
        return [edge(cell, near) for cell in filters for near in neighbours(cell)]

    def understood(self, marks: Marks) -> Marks:
        """A filter is in no region, so it brings its own borders."""
        borders = marks.borders | dict.fromkeys(self._round_filters(marks), True)
        return replace(marks, cells=marks.cells | self.puzzle.givens, borders=borders)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        """Regions may be shown by their borders, or by joining their cells."""
        grid = self.puzzle.grid
        return [
            replace(marks, borders=dict.fromkeys(grid.edges, unmarked) | marks.borders)
            for unmarked in (False, True)
            if len(marks.cells) == len(grid.cells)
        ]

    def picture(self, marks: Marks) -> Picture:
        puzzle = self.puzzle
        picture, inside = puzzle.picture(marks), set(puzzle.grid.cells)
        # Without their colours, a player's digits can be told from the given ones.
        picture.shapes = [
            shape._replace(paint=None)
            if isinstance(shape, Text) and shape.cell in inside
            else shape
            for shape in picture.shapes
        ]
        picture.badge((cell for cell, token in puzzle.givens.items() if token in FILTERS), "lock")
        return picture

    def _light(self, marks: Marks, clue: SumClue) -> tuple[dict[Cell, str], int]:
        """The colours along a clue's line, and the sum of the digits in the clue's."""
        cells = beam(self.puzzle.grid, clue.side, clue.line)
        colours = zip(cells, shine(marks.cells.get(cell, "") for cell in cells), strict=True)
        lit = {cell: colour for cell, colour in colours if colour}
        return lit, sum(int(marks.cells.get(c, 0)) for c in lit if lit[c] == clue.colour)

    def remark(self, picture: Picture, marks: Marks) -> str:
        puzzle = self.puzzle
        for cells in puzzle.grid.lines.values():
            times = Counter(marks.cells[cell] for cell in cells if cell in marks.cells)
            picture.badge([cell for cell in cells if times[marks.cells.get(cell, "")] > 1], "clash")
        for clue, place in puzzle.margins().items():
            if all(cell in marks.cells for cell in beam(puzzle.grid, clue.side, clue.line)):
                met = self._light(marks, clue)[1] == clue.total
                picture.badge([place], "tick" if met else "clash")
        if len(marks.cells) == len(puzzle.grid.cells) and "clash" not in picture.badges.values():
            return "Every cell is filled. Now finish the regions."
        return ""

    def pointable(self) -> Collection[Cell]:
        return self.puzzle.margins().values()

    def point(self, picture: Picture, marks: Marks, cell: Cell) -> str:
        clue = next(clue for clue, place in self.puzzle.margins().items() if place == cell)
        lit, total = self._light(marks, clue)
        for at, colour in lit.items():
            picture.fill([at], COLOURS[colour])
            picture.badge([at], colour)
        picture.highlights = {at for at, colour in lit.items() if colour == clue.colour}
        return f"So far, the digits lit {COLOURS[clue.colour]} add up to {total}."

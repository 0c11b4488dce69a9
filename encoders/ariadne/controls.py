"""Playing and setting Ariadne's Lament and Yajilin."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import digits

from ...companions.controls import (
    ERASE,
    ERASER,
    ORIGIN,
    Controls,
    Editor,
    Key,
    Palette,
    Setting,
    Sheet,
    Tool,
    icon,
    put,
    symbol_icon,
    toggle,
    trace,
)
from ...companions.gesture import Gesture
from ...model.grid import Edge, areas, edge
from ..kit import ARROWS, ON_LINE, Arrow, Cell, Marks, Picture, PuzzleError, Symbol, Text
from ..kit.enclosure import OUTSIDE_LABEL
from .genre import MISSING, PIT, Yajilin
from .signs import Sign

DOT = "."
NEAR_AN_EDGE = 0.2


class AriadneEditor(Editor[Yajilin]):
    def palette(self) -> Palette:
        ends = [
            Tool(end, label, icon(Symbol(ORIGIN, "ring", ""), Text(ORIGIN, end)), end.lower())
            for end, label in zip(self.puzzle.end_tokens, ("Start", "Finish"), strict=False)
        ]
        tools = (
            Tool("sign", "Sign", icon(Text(ORIGIN, "2"), Arrow(ORIGIN, ">"), fill="grey")),
            Tool(MISSING, "Block", icon(fill="void"), MISSING),
            *ends,
            ERASER,
        )
        keys = [Key(name, name, icon(Text(ORIGIN, name))) for name in (*digits, "?")]
        keys += [Key(way, f"arrow {way}", symbol_icon(way)) for way in ARROWS]
        guide = "Choose a cell and type a number to make a sign. Drag from it to aim its arrow."
        return Palette(tools, guide, keys)

    def settings(self) -> Sequence[Setting]:
        if "outside" not in self.puzzle.keys:
            return ()
        value, choices = str(self.puzzle.outside).lower(), {"false": "No", "true": "Yes"}
        return [Setting("outside", OUTSIDE_LABEL.capitalize(), value, choices)]

    def configured(self, name: str, value: str) -> Yajilin:
        return self.puzzle.edited(outside=value)

    def edit(self, gesture: Gesture) -> Yajilin:
        puzzle, cell = self.puzzle, gesture.cell
        if cell not in puzzle.grid:
            return puzzle
        if gesture.key or gesture.tool == "sign":
            changes = self._sign(gesture)
        elif gesture.tool in puzzle.end_tokens:  # the two ends change places if they meet
            old = puzzle.ends[puzzle.end_tokens.index(gesture.tool)]
            left = puzzle.tokens[cell] if cell in puzzle.ends else DOT
            return puzzle.with_tokens({old: left, cell: gesture.tool})
        else:
            clears = gesture.tool == ERASE or puzzle.tokens[cell] == MISSING
            changes = dict.fromkeys(self.cells(gesture), DOT if clears else MISSING)
        kept = {at: token for at, token in changes.items() if at not in puzzle.ends}
        if changes and not kept:
            raise PuzzleError(f"the {puzzle.tokens[cell]} is here: move it to another cell first")
        return puzzle.with_tokens(kept)

    def _sign(self, gesture: Gesture) -> dict[Cell, str]:
        grid, cell, key = self.puzzle.grid, gesture.cell, gesture.key or gesture.way
        longest_view = max(ARROWS, key=lambda way: len(grid.ray(cell, ARROWS[way])))
        number, arrow = self.puzzle.signs.get(cell, Sign(0, longest_view))
        if key in ARROWS:
            arrow = key
        elif key:
            most = max(grid.height, grid.width) // 2
            number = None if key == "?" else gesture.number(number, most)
        return {cell: str(Sign(number, arrow))} if key else {}


class AriadneControls(Controls[Yajilin]):
    editor = AriadneEditor

    def palette(self, marks: Marks) -> Palette:
        line, pit = ("thread", "pit") if self.puzzle.ends else ("loop", "shade")
        tools = (
            Tool("line", line.title(), symbol_icon("thread"), line[0], strikes=False),
            Tool(PIT, pit.title(), icon(fill="shade"), pit[0]),
            Tool(ON_LINE, "Open", symbol_icon("open"), "o"),
            Tool("cross", "Cross", symbol_icon("cross"), "x", strikes=False),
            ERASER,
        )
        guide = (
            f"Drag to draw the {line}; a drag that keeps to it rubs it out. Click for a "
            f"{self.puzzle.noun}; click again, or right click, for a ring: the {line} passes here. "
            "Right drag crosses out a way."
        )
        return Palette(tools, guide)

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        puzzle, marks = self.puzzle, sheet.marks
        cells = [
            cell for cell in gesture.cells if cell in puzzle.grid and cell not in puzzle.blocked
        ]
        free = set(cells) - marks.holding(PIT)
        links = [pair for pair in gesture.crossed if free.issuperset(pair)]
        dots = [cell for cell in cells if cell not in puzzle.ends]
        is_right = gesture.button == "right"
        if gesture.tool == ERASE:
            sheet.write(cells, None)
            put(marks.lines, self._around(cells), None)
        elif not gesture.is_click and (is_right or gesture.tool in ("line", "cross")):
            trace(marks.lines, links, int(gesture.tool == "line" and not is_right))
        elif gesture.tool == "cross" or (is_right and gesture.nearest_edge(NEAR_AN_EDGE)):
            toggle(
                marks.lines, [it for it in gesture.nearest_edge() if it in self._around(cells)], 0
            )
        elif is_right or gesture.tool == ON_LINE:
            toggle(marks.cells, dots, ON_LINE)
        elif gesture.tool == PIT:
            toggle(marks.cells, dots, PIT)
            put(marks.lines, self._around(marks.holding(PIT).intersection(dots)), None)
        elif dots and not marks.exits(dots[0]):
            sheet.write(dots, {None: PIT, PIT: ON_LINE}.get(marks.cells.get(dots[0])))

    def _around(self, cells: Iterable[Cell]) -> list[Edge]:
        grid, blocked = self.puzzle.grid, self.puzzle.blocked
        return [edge(c, near) for c in cells for near in grid.neighbours(c) if near not in blocked]

    def understood(self, marks: Marks) -> Marks:
        passed = {cell: ON_LINE for pair, drawn in marks.lines.items() if drawn for cell in pair}
        return replace(marks, cells=passed | marks.cells)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        lines = dict.fromkeys(self.puzzle.grid.edges, 0) | marks.lines
        return [replace(self.filled(marks, PIT), lines=lines)]

    def picture(self, marks: Marks) -> Picture:
        puzzle, pits = self.puzzle, marks.holding(PIT)
        picture = puzzle.picture(replace(marks, cells=dict.fromkeys(pits, PIT)))
        waiting = [cell for cell in sorted(marks.holding(ON_LINE)) if not marks.exits(cell)]
        picture.add(*(Symbol(cell, "open", "o") for cell in waiting if cell not in puzzle.ends))
        # A cross says nothing beside a cell that can take no more of the line.
        crossed = [pair for pair, strands in marks.lines.items() if not strands]
        done = {cell for pair in crossed for cell in pair if self._spare_exits(marks, cell) <= 0}
        done |= pits | puzzle.blocked
        picture.crosses = {pair for pair in crossed if done.isdisjoint(pair)}
        return picture

    def _spare_exits(self, marks: Marks, cell: Cell) -> int:
        return (1 if cell in self.puzzle.ends else 2) - len(marks.exits(cell))

    def remark(self, picture: Picture, marks: Marks) -> str:
        puzzle, grid, pits = self.puzzle, self.puzzle.grid, marks.holding(PIT)
        for cell, sign in puzzle.signs.items():
            if sign.number is not None:
                ray = set(grid.ray(cell, ARROWS[sign.arrow])) - puzzle.blocked
                seen, unmarked = len(ray & pits), len(ray.difference(marks.cells))
                if not seen <= sign.number <= seen + unmarked:
                    picture.badge([cell], "clash")
                elif seen == sign.number and (seen or not unmarked):
                    picture.badge([cell], "tick")
        picture.badge([pit for pit in pits if pits.intersection(grid.neighbours(pit))], "clash")
        picture.badge([cell for cell in marks.cells if self._spare_exits(marks, cell) < 0], "clash")
        if loop := self._separate_loop(marks):
            picture.badge(loop, "clash")
            rest = "the thread runs from S to F" if puzzle.ends else "other cells are on it too"
            return f"This loop is closed, but {rest}."
        return ""

    def _separate_loop(self, marks: Marks) -> list[Cell]:
        """The shortest closed loop, unless it may be the answer's one loop."""
        drawn = {pair for pair, strands in marks.lines.items() if strands}
        pieces = areas(marks.holding(ON_LINE), drawn.__contains__)
        loops = [it for it in pieces if all(len(marks.exits(cell)) == 2 for cell in it)]
        return min(loops, key=len, default=[]) if self.puzzle.ends or len(pieces) > 1 else []

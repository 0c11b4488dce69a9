"""Playing a declared genre: one class for each answer layer whose marks are in cells."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from ...companions.controls import (
    ERASE,
    ERASER,
    ORIGIN,
    Controls,
    Key,
    Palette,
    Sheet,
    Tool,
    icon,
    symbol_icon,
    toggle,
)
from ...companions.gesture import Gesture
from ...model.answer import Marks
from ...model.grid import Cell
from ...model.picture import Picture, Text
from .editor import LayerEditor
from .genre import Genre
from .remarks import MOST_CELLS, clashes, met_clues
from .signs import BLANK


class LayerControls(Controls[Genre]):
    @staticmethod
    @cache
    def of(genre: type[Genre]) -> type["LayerControls"]:
        controls = genre.finds.controls
        return type(controls.__name__, (controls,), {"editor": LayerEditor.of(genre)})

    def open_cells(self, gesture: Gesture) -> list[Cell]:
        puzzle = self.puzzle
        return [c for c in gesture.cells if c in puzzle.grid and c not in puzzle.settled]

    def token_tools(self, tokens: Iterable[str]) -> list[Tool]:
        """A tool for each token, with the picture that the genre draws for it."""
        puzzle, tools = self.puzzle, []
        for token in tokens:
            glyph = getattr(puzzle.finds, "glyphs", {}).get(token, "dot")
            picture = icon(fill="shade") if token == "#" and glyph == "dot" else symbol_icon(glyph)
            label = puzzle.words.get(token, token).removeprefix("a ").removeprefix("an ")
            tools.append(Tool(token, label.capitalize(), picture))
        return tools

    def remark(self, picture: Picture, marks: Marks) -> str:
        if len(self.puzzle.grid.cells) <= MOST_CELLS:
            for completed in list(self.completions(marks))[:1]:
                picture.badge(met_clues(self.puzzle, marks, completed), "tick")
            picture.badge(clashes(self.puzzle, marks), "clash")
        return ""


class FillingControls(LayerControls):
    def palette(self, marks: Marks) -> Palette:
        tools = self.token_tools(self.puzzle.finds.words)
        guide = (
            "Click or drag to mark cells, and again to clear them. "
            f"Right click to mark a cell as {self.puzzle.words[tools[-1].name]}."
        )
        return Palette([*tools, ERASER], guide)

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        token, cells = (
            [*self.puzzle.finds.words][-1] if gesture.button == "right" else gesture.tool,
            self.open_cells(gesture),
        )
        if gesture.tool == ERASE:
            sheet.write(cells, None)
        else:
            toggle(
                sheet.marks.cells,
                [c for c in cells if token in self.puzzle.answer_tokens(c)],
                token,
            )

    def completions(self, marks: Marks) -> Iterable[Marks]:
        """Some players mark what is shaded, and others what is not."""
        return [self.filled(marks, token) for token in reversed(list(self.puzzle.finds.words))]


class DigitControls(LayerControls):
    def _values(self) -> list[str]:
        puzzle = self.puzzle
        sets = {id(tokens): tokens for tokens in map(puzzle.answer_tokens, puzzle.grid.cells)}
        return list(dict.fromkeys(t for tokens in sets.values() for t in tokens if t.isalnum()))

    def _others(self) -> str:
        finds: Any = self.puzzle.finds
        return str(finds.others)

    def palette(self, marks: Marks) -> Palette:
        characters = sorted({character for value in self._values() for character in value})
        keys = [Key(it, it.upper(), icon(Text(ORIGIN, it.upper(), False))) for it in characters]
        tools = [
            Tool("write", "Write", icon(Text(ORIGIN, characters[0] if keys else "1", False))),
            Tool("pencil", "Pencil", icon(Text(ORIGIN, "123", False, spot="pencil"))),
            *self.token_tools(self._others()),
        ]
        guide = "Choose a cell and type. With Pencil, a key notes a candidate or takes it away."
        return Palette([*tools, ERASER], guide, keys)

    def _printed(self, cell: Cell) -> bool:
        puzzle = self.puzzle
        token = puzzle.tokens.get(cell, BLANK)
        return "given" in puzzle.rules and token != BLANK and token in puzzle.answer_tokens(cell)

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        cells = [cell for cell in self.open_cells(gesture) if not self._printed(cell)]
        if gesture.key and cells:
            self._type(sheet, cells[0], gesture)
        elif gesture.tool == ERASE:
            sheet.write(cells, None)
        elif (token := BLANK if gesture.button == "right" else gesture.tool) in self._others():
            toggle(sheet.marks.cells, cells, token)

    def _type(self, sheet: Sheet, cell: Cell, gesture: Gesture) -> None:
        allowed, key = self.puzzle.answer_tokens(cell), gesture.key
        if gesture.tool == "pencil":
            if key in allowed and cell not in sheet.marks.cells:
                sheet.pencil[cell] = self.candidates(sheet, cell) ^ {key}
                sheet.marks.ruled_out.pop(cell, None)
            return
        before = sheet.marks.cells.get(cell, "") if gesture.follows_digit else ""
        begun = "" if before[:-1] in allowed else before[:-1]
        # Where 1 cannot stand but 12 can, the 1 writes a number that the next key puts right.
        longer = [token for token in allowed if token.isdecimal() and token.startswith(key)]
        for token in before + key, begun + key, key, *longer:
            if token in allowed:
                return sheet.write([cell], token)

    def understood(self, marks: Marks) -> Marks:
        puzzle = self.puzzle
        printed = {cell: puzzle.tokens[cell] for cell in puzzle.grid.cells if self._printed(cell)}
        return Marks(marks.cells | printed, marks.lines, marks.borders, marks.ruled_out)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        if self._others():
            return [self.filled(marks, token) for token in self._others()]
        puzzle = self.puzzle  # no hint fills a cell that has only one possible number
        unmarked = (cell for cell in puzzle.grid.cells if cell not in marks.cells)
        if any(len(puzzle.answer_tokens(cell)) != 1 for cell in unmarked):
            return []
        return [self.filled(Marks(marks.cells | puzzle.settled), BLANK)]

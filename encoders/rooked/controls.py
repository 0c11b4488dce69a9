"""Playing and setting Totally Rooked and Akari."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ...companions.controls import (
    ERASE,
    ERASER,
    ORIGIN,
    Controls,
    Editor,
    Palette,
    Setting,
    Sheet,
    Tool,
    icon,
    symbol_icon,
)
from ...companions.gesture import Gesture
from ..kit import Cell, Marks, Picture, Symbol, Text
from .genre import WALL, TotallyRooked
from .pieces import ANY, PIECES, Piece

DOT = OPEN = "."
NUMERALS = "01234"
MOST_OF_A_KIND = 30
ADD, REMOVE = "+", "-"


class RookedEditor(Editor[TotallyRooked]):
    def palette(self) -> Palette:
        tools = (
            Tool(WALL, "Wall", icon(fill="wall"), WALL),
            *(Tool(n, "Numeral", icon(Text(ORIGIN, n), fill="wall"), n) for n in NUMERALS),
            ERASER,
        )
        guide = "Click or drag to build walls. Right click counts up through the numerals."
        return Palette(tools, guide)

    def edit(self, gesture: Gesture) -> TotallyRooked:
        cells = self.cells(gesture)
        if not cells:
            return self.puzzle
        token, first = gesture.tool, self.puzzle.tokens[cells[0]]
        if token == ERASE:
            token = OPEN
        elif gesture.button == "right":
            token = (NUMERALS + WALL)[NUMERALS.find(first) + 1]
        elif token == first:
            token = self.puzzle.blanked(first) if first in NUMERALS else OPEN
        return self.puzzle.with_tokens(
            dict.fromkeys(cells[:1] if token in NUMERALS else cells, token)
        )

    def settings(self) -> Sequence[Setting]:
        if "pieces" not in self.puzzle.keys:
            return ()
        stock, settings = self.puzzle.data["pieces"], []
        numbers = {ANY: "any number"} | {str(n): str(n) for n in range(MOST_OF_A_KIND + 1)}
        for name, quantity in stock.items():
            choices = numbers | ({REMOVE: "remove"} if len(stock) > 1 else {})
            choices.setdefault(str(quantity), str(quantity))
            settings.append(Setting(name, name.capitalize(), str(quantity), choices))
        known = (*PIECES, *self.puzzle.data.get("custom", ()))
        others = {name: name for name in known if name not in stock}
        return [*settings, Setting(ADD, "Add a piece", "", {"": "choose…"} | others)]

    def configured(self, name: str, value: str) -> TotallyRooked:
        stock = self.puzzle.data["pieces"] | ({value: ANY} if name == ADD else {name: value})
        return self.puzzle.edited(pieces={it: n for it, n in stock.items() if it and n != REMOVE})


class RookedControls(Controls[TotallyRooked]):
    editor = RookedEditor

    def palette(self, marks: Marks) -> Palette:
        noun, placed = self.puzzle.noun, Counter(marks.cells.values())
        tools = [self._tool(piece, placed[piece.letter]) for piece in self.puzzle.stock]
        guide = f"Click to place a {noun} or lift it. Right click or drag for dots: no {noun} here."
        return Palette([*tools, Tool(DOT, "Dot", symbol_icon("dot"), DOT), ERASER], guide)

    def _tool(self, piece: Piece, placed: int) -> Tool:
        symbol, quantity = self._symbol(piece), self.puzzle.stock[piece]
        if quantity is None:
            note = "any number"
        else:
            note = (
                f"{quantity - placed} left"
                if placed <= quantity
                else f"{placed - quantity} too many"
            )
        shortcut = piece.letter if symbol.name == piece.name else symbol.name[0]
        return Tool(
            piece.letter, symbol.name.capitalize(), icon(symbol), shortcut.lower(), note=note
        )

    def _symbol(self, piece: Piece) -> Symbol:
        """A piece as the genre draws it."""
        name = piece.name if "pieces" in self.puzzle.keys else self.puzzle.noun
        return Symbol(ORIGIN, name, piece.letter)

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        puzzle, held = self.puzzle, sheet.marks.cells
        cells = [cell for cell in gesture.cells if puzzle.tokens.get(cell) == OPEN]
        if not cells:
            return
        token = DOT if gesture.button == "right" or not gesture.is_click else gesture.tool
        if gesture.tool == ERASE:
            sheet.write(cells, None)
        else:
            spared = [cell for cell in cells if gesture.is_click or held.get(cell, DOT) == DOT]
            sheet.write(spared, None if held.get(cells[0]) == token else token)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        return [self.filled(marks, DOT)]

    def picture(self, marks: Marks) -> Picture:
        pieces = {cell: piece.letter for cell, piece in self.puzzle.standing(marks).items()}
        picture = self.puzzle.picture(replace(marks, cells=pieces))
        picture.add(*(Symbol(cell, "dot", "·") for cell in sorted(marks.holding(DOT))))
        lit = {cell for cell, paint in picture.fills.items() if paint == "lit"}
        picture.textured = lit.difference(pieces)
        return picture

    def pencilled(self, cell: Cell, tokens: Collection[str]) -> str:
        if DOT in tokens:
            return "no " + super().pencilled(cell, self.puzzle.pieces.keys() - tokens)
        return super().pencilled(cell, tokens)

    def remark(self, picture: Picture, marks: Marks) -> str:
        puzzle, standing = self.puzzle, self.puzzle.standing(marks)
        lit = picture.textured | marks.holding(DOT)
        for wall, token in puzzle.walls.items():
            if token != WALL:
                beside = [cell for cell in puzzle.grid.neighbours(wall) if cell not in puzzle.walls]
                picture.badge([wall], _standing_of(int(token), beside, set(standing), lit))
        clashes = [
            fault
            for fault in puzzle.check(self.filled(marks, DOT))
            if fault.rule in ("peace", "kind")
        ]
        picture.badge({cell for fault in clashes for cell in fault.cells}, "clash")
        return f"Clash: {clashes[0].text}." if clashes else ""


def _standing_of(numeral: int, beside: list[Cell], taken: set[Cell], barred: set[Cell]) -> str:
    placed = len(taken.intersection(beside))
    if placed == numeral:
        return "tick"
    return "" if placed < numeral <= len(set(beside) - barred) else "clash"

"""Setting a Light Maze: givens, arrows, region labels, and the sums in its margins."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import count
from string import digits

from ...companions.controls import (
    ERASE,
    ERASER,
    ORIGIN,
    Editor,
    Key,
    Palette,
    Setting,
    Tool,
    icon,
    put,
    symbol_icon,
    toggle,
)
from ...companions.gesture import Gesture
from ...model.grid import region_label
from ..kit import ARROWS, Cell, Picture, PuzzleError, Symbol, Text
from .genre import LightMaze
from .light import COLOURS, FILTERS, SIDES, SumClue, margin

LONGEST_NUMBER = 99
SLOTS = 2  # offered at each end of a line


def symbol_keys(puzzle: LightMaze) -> list[Key]:
    keys = [Key(digit, digit, icon(Text(ORIGIN, digit))) for digit in puzzle.digit_tokens]
    return keys + [
        Key(it, f"{COLOURS[it]} filter", icon(Symbol(ORIGIN, "filter", it, paint=COLOURS[it])))
        for it in FILTERS
    ]


class LightMazeEditor(Editor[LightMaze]):
    sides = range(6, 14)  # a smaller grid has no solution
    square = True

    def palette(self) -> Palette:
        tools = (
            Tool("write", "Write", symbol_icon("pen")),
            Tool("label", "Region", icon(Text(ORIGIN, "a")), "l"),
            ERASER,
        )
        keys = symbol_keys(self.puzzle)
        keys += [Key(way, f"arrow {way}", symbol_icon(way)) for way in ARROWS]
        keys += [
            Key(letter, name, icon(Text(ORIGIN, letter, paint=name)), "margin")
            for letter, name in COLOURS.items()
        ]
        keys += [Key(digit, digit, icon(Text(ORIGIN, digit)), "margin") for digit in digits]
        guide = (
            "Choose a cell and type a digit, a filter or an arrow. For a sum, choose a ring in the "
            "margin and type a colour and a number. With Region, click for a new label, or drag "
            "from one to the cell that shares it."
        )
        return Palette(tools, guide, keys)

    @cached_property
    def _slots(self) -> dict[Cell, tuple[str, int]]:
        """The margin's clues, and the next free place at each end of each line."""
        grid, used = self.puzzle.grid, self.puzzle.margins()
        slots = {cell: (clue.side, clue.line) for clue, cell in used.items()}
        for side in SIDES:
            for line in range(grid.height):
                depth = sum((clue.side, clue.line) == (side, line) for clue in used)
                if depth < SLOTS:
                    slots[margin(grid, side, line, depth)] = side, line
        return slots

    def margin(self) -> Collection[Cell]:
        return self._slots

    def annotate(self, picture: Picture) -> None:
        free = sorted(self._slots.keys() - self.puzzle.margins().values())
        picture.add(*(Symbol(cell, "slot", "") for cell in free))
        far = self.puzzle.grid.height - 1 + SLOTS
        picture.reserved = {(-SLOTS, -SLOTS), (far, far)}

    def edit(self, gesture: Gesture) -> LightMaze:
        puzzle, cell, key = self.puzzle, gesture.cell, gesture.key
        sums, arrows = list(puzzle.sums), set(puzzle.arrows)
        givens, labels = dict(puzzle.givens), dict(puzzle.labels)
        if gesture.tool == ERASE:
            cells = gesture.cells
            return puzzle.without(it.key for it in puzzle.clues() if set(it.cells[:1]) & set(cells))
        if cell in self._slots and key:
            sums = self._typed_sum(gesture)
        elif cell not in puzzle.grid:
            return puzzle
        elif key in puzzle.symbols:
            toggle(givens, [cell], key)
            arrows = {arrow for arrow in arrows if arrow[0] != cell or key not in FILTERS}
        elif gesture.tool == "label" and not key:
            self._label(labels, self.cells(gesture))
        elif (way := key or gesture.way) in ARROWS:
            arrows ^= {(cell, way)}
            if givens.get(cell) in FILTERS:
                del givens[cell]
        return puzzle.with_clues(sums, givens, arrows, labels)

    def _typed_sum(self, gesture: Gesture) -> list[SumClue]:
        puzzle = self.puzzle
        clues = {cell: clue for clue, cell in puzzle.margins().items()}
        clue = clues.get(gesture.cell) or SumClue(*self._slots[gesture.cell], "W", 0)
        if gesture.key in COLOURS:
            clues[gesture.cell] = clue._replace(colour=gesture.key)
        elif gesture.key in digits:
            total, most = gesture.number(clue.total, LONGEST_NUMBER), sum(puzzle.digits)
            if total > most:
                raise PuzzleError(f"no sum can be {total}: all the digits together make {most}")
            clues[gesture.cell] = clue._replace(total=total)
        return list(clues.values())

    def _label(self, labels: dict[Cell, str], cells: list[Cell]) -> None:
        used = {label.lower() for label in labels.values()}
        fresh = next(label for label in map(region_label, count()) if label not in used)
        if len(cells) == 1 and cells[0] in labels:
            del labels[cells[0]]
        else:
            put(labels, [cells[0], cells[-1]], labels.get(cells[0], fresh))

    def settings(self) -> Sequence[Setting]:
        span = len(self.puzzle.digits) - 1
        ranges = {f"{low}-{low + span}": f"{low} to {low + span}" for low in range(10 - span)}
        return [Setting("digits", "Digits", self.puzzle.data["digits"], ranges)]

    def configured(self, name: str, value: str) -> LightMaze:
        """Given digits move with the range."""
        puzzle = self.puzzle
        shift = int(value[0]) - puzzle.digits[0]
        moved = str.maketrans({str(digit): str(digit + shift) for digit in puzzle.digits})
        grid = [[token.translate(moved) for token in row] for row in puzzle.data["grid"]]
        return puzzle.edited(digits=value, grid=grid)

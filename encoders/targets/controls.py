"""Playing and setting Targets and Star Battle."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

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
from ...companions.steps import Technique
from ...model.grid import areas, region_label
from ..kit import Cell, Marks, Picture, Symbol, Text
from .algorithms import ALGORITHMS, worded
from .genre import HOLE, StarBattle

STAR, DASH = "*", "."
MOST_STARS = 7


def _label_regions(puzzle: StarBattle, picture: Picture) -> None:
    crowded = {it.cell for it in picture.shapes if isinstance(it, Symbol) and it.text == STAR}
    crowded.update(*picture.badges)
    for label, cells in puzzle.regions.items():
        for area in areas(cells):
            picture.add(Text(min(area, key=crowded.__contains__), label, spot="corner"))


class TargetsEditor(Editor[StarBattle]):
    sides = range(4, 31)
    square = True

    def palette(self) -> Palette:
        tools = (
            Tool("grow", "Extend", symbol_icon("brush"), "e", strikes=False),
            Tool("new", "New region", symbol_icon("plus"), "n", strikes=False),
            Tool("hole", "Hole", icon(fill="void"), "#"),
        )
        guide = "Drag from a region to extend it. Drag with the right button to make a new one."
        return Palette(tools, guide)

    def edit(self, gesture: Gesture) -> StarBattle:
        puzzle, cells = self.puzzle, self.cells(gesture)
        if not cells:
            return puzzle
        label = puzzle.tokens[cells[0]]
        if gesture.tool == "hole" and label != HOLE:
            label = HOLE
        elif gesture.tool in ("hole", ERASE):
            cells = [cell for cell in cells if cell in puzzle.holes]
            around = [puzzle.tokens[near] for c in cells for near in puzzle.grid.neighbours(c)]
            label = next((it for it in around if it != HOLE), self._unused())
        elif gesture.tool == "new" or gesture.button == "right":
            label = self._unused()
        return puzzle.with_tokens(dict.fromkeys(cells, label))

    def _unused(self) -> str:
        used = {label.lower() for label in self.puzzle.regions}
        return next(label for label in map(region_label, count()) if label not in used)

    def settings(self) -> Sequence[Setting]:
        puzzle = self.puzzle
        numbers = {str(n): str(n) for n in sorted({*range(1, MOST_STARS + 1), puzzle.stars})}
        return [Setting("stars", f"{puzzle.noun.title()}s in each", str(puzzle.stars), numbers)]

    def configured(self, name: str, value: str) -> StarBattle:
        return self.puzzle.edited(stars=int(value))

    def annotate(self, picture: Picture) -> None:
        _label_regions(self.puzzle, picture)


class TargetsControls(Controls[StarBattle]):
    switches = {"strip": "Autofill strip", "polyomino": "Autofill polyomino"}
    editor = TargetsEditor

    def palette(self, marks: Marks) -> Palette:
        puzzle, noun = self.puzzle, self.puzzle.noun
        left = puzzle.stars * puzzle.grid.height - len(marks.holding(STAR))
        note = f"{left} left" if left >= 0 else f"{-left} too many"
        tools = (
            Tool("dash", "Dash", icon(Symbol(ORIGIN, "dash", "-")), "-"),
            Tool("star", noun.title(), symbol_icon(noun), noun[0], note=note),
            ERASER,
        )
        guide = (
            f"Thick lines bound the regions. A dash means no {noun} here. Click or tap for a dash; "
            f"right click, or tap again, for a {noun}."
        )
        return Palette(tools, guide)

    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        puzzle, held = self.puzzle, sheet.marks.cells
        cells = [cell for cell in gesture.cells if cell in puzzle.grid and cell not in puzzle.holes]
        if not cells:
            return
        first = held.get(cells[0])
        if gesture.tool == ERASE:
            sheet.write(cells, None)
        elif gesture.tool == "star" or gesture.button == "right":
            sheet.write(cells[:1], None if first == STAR else STAR)
        elif gesture.is_click and gesture.device != "mouse":
            sheet.write(cells, {None: DASH, DASH: STAR}.get(first))
        else:
            spared = [cell for cell in cells if gesture.is_click or held.get(cell) != STAR]
            sheet.write(spared, None if first == DASH else DASH)

    def _houses(self, kinds: Collection[str]) -> Iterator[list[Cell]]:
        if "strip" in kinds:
            yield from self.puzzle.grid.lines.values()
        if "polyomino" in kinds:
            yield from self.puzzle.regions.values()

    def understood(self, marks: Marks) -> Marks:
        """Autofilled dashes are not written down, so they go when their target does."""
        stars = marks.holding(STAR)
        dashes = {
            cell: DASH
            for cells in self._houses(self.switched_on)
            if len(stars.intersection(cells)) >= self.puzzle.stars
            for cell in cells
        }
        return replace(marks, cells=dashes | marks.cells)

    def completions(self, marks: Marks) -> Iterable[Marks]:
        return [self.filled(marks, DASH)]

    def picture(self, marks: Marks) -> Picture:
        picture = self.puzzle.picture(Marks(dict.fromkeys(marks.holding(STAR), STAR)))
        dashed = sorted(marks.holding(DASH) - self.puzzle.holes)
        picture.add(*(Symbol(cell, "dash", "-") for cell in dashed))
        return picture

    def remark(self, picture: Picture, marks: Marks) -> str:
        puzzle, stars = self.puzzle, marks.holding(STAR)
        clashing = {star for star in stars if stars.intersection(puzzle.grid.touching(star))}
        for cells in self._houses(self.switches):
            if len(held := stars.intersection(cells)) > puzzle.stars:
                clashing |= held
        picture.badge(clashing, "clash")
        return ""

    def algorithms(self) -> Sequence[Technique]:
        return [worded(technique, self.puzzle) for technique in ALGORITHMS]

    def name_places(self, picture: Picture) -> None:
        _label_regions(self.puzzle, picture)

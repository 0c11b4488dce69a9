"""Drawing listed clues in set mode."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from ...companions.controls import ORIGIN, Setting, Tool, icon
from ...companions.gesture import Gesture
from ...model.errors import PuzzleError
from ...model.grid import DIAGONAL, Cell, Grid
from ...model.limits import MAX_NUMBER
from ...model.picture import Picture, Stroke, Symbol, Text
from ..digits.regions import NO_BOXES, box_height
from ..parts.editor import NEAR_AN_EDGE, Pen
from ..parts.layers import Keys
from . import clue_type, type_names
from .cages import Patch
from .clue import ClueType
from .dots import Dot
from .frame import Frame
from .listing import LARGEST_SIDE
from .outside import Outside

REACH = 0.42  # how near its centre a drag must pass to visit a cell, so that it can go diagonally
SAMPLES = ((1, 0), (0, 0), (0, 1), (1, 1)), ((0, 0), (0, 1)), ((0, 0), (1, 1)), ((0, 0),)


def _visited(gesture: Gesture) -> list[Cell]:
    """Going back over the last step takes it away."""
    cells = [gesture.cell]
    for start, end in pairwise(gesture.path):
        steps = min(math.ceil(8 * math.dist(start, end)), 200) or 1
        for step in range(1, steps + 1):
            y, x = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            cell = math.floor(y), math.floor(x)
            if math.dist((y % 1, x % 1), (0.5, 0.5)) <= REACH and cell != cells[-1]:
                cells[-1:] = [] if cell in cells[-2:] else [cells[-1], cell]
    return cells


@cache
def _icon(name: str) -> Picture:
    """The first sample that makes a clue of this type, on a grid of two by two."""
    frame = Frame(Grid(2, 2), range(1, 3), finds_regions=True)
    picture, kind = Picture(frame.grid), clue_type(name)
    if issubclass(kind, Outside):  # an icon has no margin
        badge = [Symbol(ORIGIN, kind.badge, "", True, "steel")] * bool(kind.badge)
        slant = [Stroke([(0.2, 0.2), (0.42, 0.42)], head=True)] * (kind.steps == DIAGONAL)
        return icon(*badge, *slant, Text(ORIGIN, "3"))
    for cells in SAMPLES:
        with suppress(PuzzleError):
            if keys := kind.traced(frame, cells[:3] if issubclass(kind, Patch) else cells):
                kind.read({"type": kind.type, **keys}, frame).draw(picture)
                break
    picture.legend.clear()
    return picture


class CluePen(Pen):
    guide = (
        "With a clue's tool, drag through its cells, from the bulb or from the edge of the grid. "
        "Then type its number on one of them."
    )
    puzzle: Any

    def _kinds(self) -> Iterator[type[ClueType]]:
        """The genre's own types first."""
        names = dict.fromkeys([*self.puzzle.usual_types, *type_names()])
        kinds = map(clue_type, names if self.grid.height <= LARGEST_SIDE else ())
        return (kind for kind in kinds if self.puzzle.listed.frame.has(kind.needs))

    def tools(self) -> Sequence[Tool]:
        return [
            Tool(
                kind.type, kind.type.replace("-", " ").capitalize(), _icon(kind.type), strikes=False
            )
            for kind in self._kinds()
            if not kind.switches()
        ]

    def characters(self) -> str:
        return "0123456789"

    def _with(self, added: Sequence[Any] = (), gone: Sequence[ClueType] = ()) -> Keys:
        return {"clues": [*self.puzzle.listed.written({clue.key for clue in gone}), *added]}

    def edit(self, tool: str, gesture: Gesture) -> Keys:
        """A click on a clue with a number only chooses it. Drawing a clue again erases it."""
        kind, listed = clue_type(tool), self.puzzle.listed
        cells = gesture.cells if issubclass(kind, Patch) else _visited(gesture)
        if issubclass(kind, Dot) and gesture.is_click:
            cells = [cell for pair in gesture.nearest_edge(NEAR_AN_EDGE) for cell in pair]
        cells = [cell for cell in cells if cell in self.grid]
        cells = list(dict.fromkeys(cells)) if issubclass(kind, Patch) else cells
        is_choice = len(cells) == 1 and "cells" in kind.takes and "cell" not in kind.takes
        is_choice = is_choice and not (issubclass(kind, Patch) or "digits" in kind.takes)
        if not cells or is_choice or (len(cells) == 1 and self._under(cells[0], tool, True)):
            return {}
        if not (keys := kind.traced(listed.frame, tuple(cells))):
            return {}
        clue = listed.frame.clue({"type": tool, **keys})
        if clue.key in listed:
            return self._with(gone=[clue])
        room = set(clue.room()) if issubclass(kind, Patch | Dot) else set()
        return self._with([clue.written()], [it for it in listed.of(tool) if room & {*it.room()}])

    def _under(self, cell: Cell, tool: str = "", typed_on: bool = False) -> list[ClueType]:
        """The clues on a cell, those that begin there last, and among equals the newest."""
        clues = self.puzzle.listed.of(tool) if tool else self.puzzle.listed.values()
        clues = [it for it in clues if cell in it.places and (not typed_on or it.typed(1, 1))]
        return sorted(clues, key=lambda clue: clue.places[0] == cell)

    def typed(self, tool: str, gesture: Gesture) -> Keys:
        clues = self._under(gesture.cell, tool, True) if tool and gesture.key.isdecimal() else []
        if not clues:
            return {}
        clue = clues[-1]
        before = getattr(clue, clue.number) if clue.number else 1
        keys = clue.typed(gesture.number(before, MAX_NUMBER), int(gesture.key))
        return self._with([clue.written() | keys], [clue])

    def erased(self, gesture: Gesture) -> Keys:
        clues = self._under(gesture.cell)
        return self._with(gone=clues[-1:]) if clues else {}

    def _switches(self) -> dict[str, ClueType]:
        frame = self.puzzle.listed.frame
        clues = (kind(frame, **keys) for kind in self._kinds() for keys in kind.switches())
        return {clue.key: clue for clue in clues}

    def settings(self) -> Sequence[Setting]:
        return [
            Setting(
                f"{self.layer.key}:{key}",
                key.replace(":", ", ").capitalize(),
                str(key in self.puzzle.listed).lower(),
                {"false": "No", "true": "Yes"},
            )
            for key in self._switches()
        ]

    def chosen(self, name: str, value: str) -> Keys:
        clue = self._switches()[name]
        return self._with([clue.written()] * (value == "true"), [clue])


class BoxPen(Pen):
    def settings(self) -> Sequence[Setting]:
        side, data = self.grid.height, self.puzzle.data
        shapes = [f"{rows}x{side // rows}" for rows in range(2, side) if side % rows == 0]
        usual = "drawn" if "regions" in data else f"{box_height(side)}x{side // box_height(side)}"
        value = data.get("boxes", usual)
        return [Setting("boxes", "Boxes", value, {it: it for it in (*shapes, NO_BOXES, value)})]

    def configured(self, value: str) -> Keys:
        return {} if value == "drawn" else {"boxes": value, "regions": None}

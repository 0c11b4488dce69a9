"""What the readers of these links share: checked access to JSON, and the puzzle being gathered."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ...encoders.digits.regions import NO_BOXES, box_height, boxes
from ...encoders.registry import find_genre
from ...encoders.variants.keys import names
from ...encoders.variants.listing import LARGEST_SIDE, MOST_CLUES
from ...model.errors import PuzzleError, quoted
from ...model.fields import whole_number
from ...model.grid import Cell, Grid, Step, cell_name, grouped, region_label
from ...model.places import INWARDS, side_of
from ..draft import Parsed, Reading
from ..structured import load_json
from .lzstring import unpack

RULES_TEXT = (
    "the link has a rules text, which is kept as `notes` but not understood: "
    "the verdict covers the listed clues only"
)
# The key of an outside clue's number, where it is not `value`.
NUMBER_KEYS = {"little-killer": "sum", "sandwich": "sum", "x-sum": "sum"}


def unpacked_table(packed: str) -> dict[str, Any]:
    return table(load_json(unpack(packed)), "the link")


def table(value: object, place: str, known: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise PuzzleError(f"{place} is damaged: it should hold a table")
    for key in value if known is not None else ():
        if key not in (known or ()) and value[key] not in (None, False, "", []):
            raise PuzzleError(f"{place} has {quoted(key)}, which is not read")
    return value


def items(value: object, place: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise PuzzleError(f"{place} is damaged: it should hold a list")
    return value or []


class Gathering:
    def __init__(self, side: object, reading: Reading) -> None:
        self.side = whole_number(side, "the size", 1, LARGEST_SIDE)
        self.grid, self._reading = Grid(self.side, self.side), reading
        self.givens: dict[Cell, int] = {}
        self.regions: list[Sequence[Cell]] = []
        self.clues: list[dict[str, Any]] = []
        self.credits: dict[str, str] = {}
        self.warnings: list[str] = []

    def boxes(self) -> list[Sequence[Cell]]:
        """The usual ones. A prime size has none."""
        height = box_height(self.side)
        return list(boxes(height, self.side // height).values()) if height > 1 else []

    def credit(self, title: object, author: object, rules: object) -> None:
        written = {"title": title, "author": author, "notes": rules}
        self.credits = {key: str(it).strip() for key, it in written.items() if it}
        self.warnings += [RULES_TEXT] * bool(self.credits.get("notes"))

    def drawing(self, what: str) -> None:
        """A shape that the link gives no meaning, and that a rules text usually does."""
        if not self._reading.ignore_drawings:
            raise PuzzleError(
                f"the link has {what}, only drawn and with no logic. If that is decoration, or to "
                "judge the other clues alone, add --ignore-drawings"
            )
        self.warnings.append(f"left out {what}: the verdict covers the listed clues only")

    def give(self, cell: Cell, values: Sequence[object]) -> None:
        digits = [whole_number(it, cell_name(cell), 1, self.side) for it in values]
        if len(digits) != 1 or self.givens.setdefault(cell, digits[0]) != digits[0]:
            self.add("candidates", cell=cell_name(cell), digits=digits)

    def add(self, kind: str, cells: Iterable[Cell] | None = None, **keys: object) -> None:
        if len(self.clues) >= MOST_CLUES:
            raise PuzzleError(f"the link is past the limit of {MOST_CLUES} clues")
        keys |= {} if cells is None else {"cells": names(list(cells))}
        self.clues.append(
            {"type": kind, **{k: it for k, it in keys.items() if it not in (None, "")}}
        )

    def mark(self, kind: str, cells: Iterable[Cell], **keys: Any) -> None:
        for cell in cells:
            self.add(kind, cell=cell_name(cell), **keys)

    def line(self, kind: str, cells: Sequence[Cell], **keys: object) -> None:
        if len(cells) > 1:
            self.add(kind, cells, **keys)
        else:
            self.warnings.append(f"left out a {kind} line of one cell")

    def arrow(self, bulb: Sequence[Cell], lines: Sequence[Sequence[Cell]]) -> None:
        """Each line starts on the bulb."""
        if not any(line[1:] for line in lines):
            self.warnings.append("left out a circle with no arrow")
        for line in (line for line in lines if line[1:]):
            shaft = line[1:] if line[0] in bulb else line
            if len(bulb) == 1:
                self.add("arrow-sum", shaft, cell=cell_name(bulb[0]))
            else:
                self.add("pill-arrow", shaft, pill=names(bulb))

    def outside(self, kind: str, place: Cell, value: object, step: Step | None = None) -> None:
        if place in self.grid:
            raise PuzzleError(f"a {kind} clue stands inside the grid, at {cell_name(place)}")
        if value in (None, ""):
            self.warnings.append(f"left out a {kind} clue with no number")
        else:
            cells = self.grid.ray(place, step or INWARDS[side_of(self.grid, place)])
            self.add(kind, cells, **{NUMBER_KEYS.get(kind, "value"): value})

    def divide(self, labels: Mapping[Cell, int]) -> None:
        self.regions += grouped(labels).values()

    def _division(self) -> tuple[str, dict[str, Any]]:
        """The first regions that divide the grid are drawn. Any others become clues."""
        side, first = self.side, self.regions[: self.side]
        covered = {cell for region in first if len(region) == side for cell in region}
        drawn = first if len(covered) == side * side else []
        for region in self.regions[len(drawn) :]:
            self.add("all-different", region)
        for height in (rows for rows in range(1, side + 1) if side % rows == 0):
            if {*map(frozenset, drawn)} == {
                *map(frozenset, boxes(height, side // height).values())
            }:
                return "sudoku", {
                    "boxes": f"{height}x{side // height}" if 1 < height < side else NO_BOXES
                }
        if not drawn:
            return "sudoku", {"boxes": NO_BOXES}
        label = {
            it: region_label(at) for at, cells in enumerate(sorted(drawn, key=min)) for it in cells
        }
        rows = [[label[cell] for cell in row] for row in self.grid.rows]
        return "sudoku" if self._wants_sudoku() else "jigsaw-sudoku", {"regions": rows}

    def _wants_sudoku(self) -> bool:
        return self._reading.genre is not None and "boxes" in find_genre(self._reading.genre).keys

    def parsed(self) -> Parsed:
        genre, division = self._division()
        grid = [[self.givens.get(cell, ".") for cell in row] for row in self.grid.rows]
        data = {**self.credits, "grid": grid, **division, "clues": self.clues}
        return Parsed(find_genre(genre), data, list(dict.fromkeys(self.warnings)))

"""Reading the addresses of the Interactive Sudoku Solver: ".Cage~10~R1C1~R1C2.~R5C5_7"."""

import re
from collections.abc import Sequence
from itertools import combinations, product
from urllib.parse import unquote

from ...encoders.digits.regions import box_height
from ...encoders.variants.keys import names
from ...model.errors import PuzzleError, quoted
from ...model.fields import whole_number
from ...model.grid import Cell, grouped, moved
from ..draft import Parsed, Reading
from .gathering import Gathering

_LINES = {
    "Thermo": "thermo", "Renban": "renban", "Palindrome": "palindrome", "Between": "between",
    "RegionSumLine": "region-sum", "Zipper": "zipper", "Entropic": "entropic",
    "DoubleArrow": "double-arrow",
}  # fmt: skip
_NUMBERED_LINES = {
    "Whisper": ("whisper", "gap"),
    "Lockout": ("lockout", "gap"),
    "Modular": ("modular", "modulus"),
}
_DOTS: dict[str, tuple[str, dict[str, int]]] = {
    "WhiteDot": ("difference", {}),
    "BlackDot": ("ratio", {}),
    "X": ("xv", {"sum": 10}),
    "V": ("xv", {"sum": 5}),
}
_SWITCHES: dict[str, list[dict[str, str]]] = {
    "AntiKnight": [{"type": "anti-knight"}],
    "AntiKing": [{"type": "anti-king"}],
    "AntiConsecutive": [{"type": "negative-difference", "unless": "never"}],
    "StrictKropki": [{"type": "negative-difference"}, {"type": "negative-ratio"}],
    "StrictXV": [{"type": "negative-xv"}],
    "NoBoxes": [],
}
_BOTH_ENDS = {"XSum": "x-sum", "Skyscraper": "skyscraper", "NumberedRoom": "numbered-room"}


def read_iss(query: str, reading: Reading) -> Parsed:
    items = [item.split("~") for item in "".join(unquote(query).split()).split(".") if item]
    if not items:
        raise PuzzleError("the link holds no puzzle")
    shapes = {"~".join(rest).rstrip("~") for name, *rest in items if name == "Shape"} or {"9x9"}
    shape = re.fullmatch(r"([0-9]{1,3})x\1(?:~(?:1-)?\1)?", min(shapes))
    if not shape or len(shapes) > 1:
        raise PuzzleError(f"the shape is {quoted(max(shapes))}: only N by N with 1 to N is read")
    reader = _Reader(Gathering(shape[1], reading), {name for name, *_ in items})
    for name, *arguments in items:
        try:
            reader.read(name, arguments)
        except PuzzleError as error:
            raise PuzzleError(f"{quoted(name or 'Given')}: {error}") from None
    return reader.found.parsed()


class _Reader:
    def __init__(self, found: Gathering, used: set[str]) -> None:
        self.found, self.grid, self.side = found, found.grid, found.side
        self.has_boxes = "NoBoxes" not in used
        found.regions += found.boxes() * self.has_boxes

    def cell(self, name: str) -> Cell:
        if not re.fullmatch("r[1-9a-g]c[1-9a-g]", name.lower()):
            raise PuzzleError(f"{quoted(name)} is no cell")
        return self.grid.cell(f"r{int(name[1], 17)}c{int(name[3], 17)}")

    def cells(self, written: Sequence[str]) -> list[Cell]:
        return list(map(self.cell, written))

    def line(self, name: str) -> list[Cell]:
        """The row "R3" or the column "C3"."""
        cell = self.cell(f"{name}c1" if name[:1] in "Rr" else f"r1{name}")
        return self.grid.rows[cell[0]] if name[0] in "Rr" else self.grid.columns[cell[1]]

    def read(self, name: str, arguments: list[str]) -> None:
        found, (first, *rest) = self.found, arguments or [""]
        if name in ("", "Given"):
            for cell, *values in (it.split("_") for it in arguments if it):
                found.give(self.cell(cell), values)
        elif name in _SWITCHES and not arguments:
            found.clues += _SWITCHES[name]
        elif name in _LINES:
            found.line(_LINES[name], self.cells(arguments))
        elif name == "Whisper" and not first.isdecimal():
            found.line("whisper", self.cells(arguments), gap=5)
        elif name in _NUMBERED_LINES:
            kind, key = _NUMBERED_LINES[name]
            found.line(kind, self.cells(rest), **{key: whole_number(first, key)})
        elif name in _DOTS:
            pairs = list(combinations(self.cells(arguments[:17]), 2))
            beside = [(a, b) for a, b in pairs if b in self.grid.neighbours(a)]
            if not beside or arguments[17:]:
                raise PuzzleError("it needs a few cells that share sides")
            for pair in beside:
                found.add(_DOTS[name][0], pair, **_DOTS[name][1])
        elif name in _BOTH_ENDS and len(rest) < 3:
            cells = self.line(first)
            for value, way in zip(rest, (cells, cells[::-1]), strict=False):
                if value:
                    found.add(
                        _BOTH_ENDS[name], way, **{"sum" if name == "XSum" else "value": value}
                    )
        elif name != "Shape":
            self._read_other(name, first, rest)

    def _read_other(self, name: str, first: str, rest: list[str]) -> None:
        found = self.found
        match name, rest:
            case "Cage", _:
                cells, total = self.cells(rest), whole_number(first, "the sum") or None
                once = list(dict.fromkeys(cells))
                found.add("cage", once, sum=total if once == cells else None)
                if total and once != cells:  # a cell that is listed twice counts twice
                    found.add("sum", cells, sum=total)
            case "Sum", _ if "_" not in first:
                found.add("sum", self.cells(rest), sum=first)
            case "Sum", _:
                raise PuzzleError("coefficients are not read")
            case "AllDifferent", _:
                found.add("all-different", self.cells([first, *rest]))
            case "GreaterThan", _:
                found.add("greater-than", self.cells([first, *rest]))
            case "Arrow", [_, *_]:
                found.arrow([self.cell(first)], [self.cells([first, *rest])])
            case "PillArrow", _:
                size, cells = whole_number(first, "the pill's size", 2, 3), self.cells(rest)
                found.add("pill-arrow", cells[size:], pill=names(cells[:size]))
            case "SameValues", [_, _, *_] if first == str(len(rest)):
                for twin in self.cells(rest[1:]):
                    found.add("clone", self.cells(rest[:1]), twins=names([twin]))
            case "Quad", _:
                square = (moved(self.cell(first), step) for step in product((0, 1), (0, 1)))
                found.add("quadruple", square, digits=[whole_number(it, "a digit") for it in rest])
            case "Indexing", _ if first in ("R", "C"):
                found.mark("indexer", self.cells(rest), of=first)
            case "Diagonal", [] if first in ("1", "-1"):
                found.add("diagonal", slope="rising" if first == "1" else "falling")
            case "Sandwich", [line]:
                found.add("sandwich", self.line(line), sum=first)
            case "LittleKiller", [cell]:
                self._little_killer(self.cell(cell), first)
            case "Jigsaw", [] | [_]:
                self._jigsaw([first, *rest][-1])
            case "DisjointSets", [] if self.has_boxes and not first:
                found.add("disjoint-groups")
            case "Windoku", [] if not first:
                self._windoku()
            case _:
                raise PuzzleError("this constraint, or this form of it, is not read")

    def _little_killer(self, cell: Cell, total: str) -> None:
        """Its first cell says which way it runs, by the edge that it is on."""
        (row, col), last = cell, self.side - 1
        edges = {
            (1, 1): col == 0 and row < last,
            (1, -1): row == 0,
            (-1, -1): col == last and row < last,
            (-1, 1): row == last and 0 < col < last,
        }
        if not (step := next((step for step, is_on in edges.items() if is_on), None)):
            raise PuzzleError(f"no diagonal starts at {names([cell])}")
        self.found.add("little-killer", [cell, *self.grid.ray(cell, step)], sum=total)

    def _jigsaw(self, layout: str) -> None:
        """The cells that are in no region share one label."""
        if len(layout) != len(self.grid.cells):
            raise PuzzleError("its layout does not fit the grid")
        pieces = list(grouped(dict(zip(self.grid.cells, layout, strict=True))).values())
        if (
            sum(len(piece) != self.side for piece in pieces) > 1
            or min(map(len, pieces)) < self.side
        ):
            raise PuzzleError(f"regions that do not have {self.side} cells are not read")
        self.found.regions += [piece for piece in pieces if len(piece) == self.side]

    def _windoku(self) -> None:
        height = box_height(self.side)
        width = self.side // height
        tops, lefts = (range(1, self.side - size, size + 1) for size in (height, width))
        for top, left in product(tops, lefts):
            window = product(range(top, top + height), range(left, left + width))
            self.found.add("all-different", window)

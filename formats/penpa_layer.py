"""A Penpa+ puzzle layer, which keys everything by numbered points, as a sketch."""

import re
from collections.abc import Iterable
from math import floor
from typing import Any

from ..companions.exchange import GREYS, Figure, Sketch
from ..model.errors import PuzzleError
from ..model.grid import Grid
from ..model.limits import check_size
from ..model.places import Place
from . import penpa_board as penpa
from .penpa_board import Board, Layer

_SHADES = {number: name for name, number in penpa.SHADES.items()}
_SYMBOLS = {(it[0], style): name for name, it in penpa.SYMBOLS.items() for style in it[1:]}
_SYMBOLS |= {("battleship_B", style): name for style, name in penpa.SHIP_PARTS.items()}
_LINES = {style: name for name, style in penpa.LINES.items()} | {21: "black", 4: "black"}
_FIGURES = {name: kind for kind, name in penpa.FIGURES.items()}
_FIGURES |= {"thermo": "thermometer", "nobulbthermo": "thermometer with no bulb"}
_PAINTS = {colour: paint for paint, colour in penpa.COLOURS.items()}
_CIRCLED = {6: "ring", 7: "disc", 11: "red disc"}  # inks that draw a circle too
_HINTS = re.compile(r"(?:[^\W\d_]{3}.*){2}")  # in a margin, this much writing is a remark


def read_layer(board: Board, points: Iterable[int], layer: Layer, colours: Layer) -> Sketch:
    """The sketch on the cells with these points. `colours` has the author's custom ones.

    A mark that no sketch has a name for is kept as a figure, so that it can be refused.
    """
    cells = {board.place(point) for point in points}
    if not cells:
        raise PuzzleError("the drawing has no cells")
    rows, columns = zip(*cells, strict=True)
    board = board._replace(top=min(rows), left=min(columns))
    size = max(rows) - board.top + 1, max(columns) - board.left + 1
    check_size(*size)
    sketch = Sketch(Grid(*size))
    sketch.missing = {
        cell
        for cell in sketch.grid.cells
        if (cell[0] + board.top, cell[1] + board.left) not in cells
    }
    _Reader(sketch, board, colours).read(layer)
    return sketch


class _Reader:
    def __init__(self, sketch: Sketch, board: Board, colours: Layer) -> None:
        self.sketch, self.board, self.colours = sketch, board, colours
        self.caged: set[Place] = set()

    def read(self, layer: Layer) -> None:
        for name, kind in _FIGURES.items():
            for points in filter(None, layer.get(name, ())):
                self.figure(kind, tuple(map(self.board.place, points)))
        readers = {
            "surface": self.shade, "symbol": self.symbol, "number": self.text,
            "numberS": self.small_text, "lineE": self.wall, "freelineE": self.wall,
            "line": self.line, "freeline": self.line, "cage": self.cage, "deletelineE": self.gap,
        }  # fmt: skip
        for name, read in readers.items():
            # In the order of the points, as captions must be.
            for key in sorted(layer.get(name, ()), key=lambda key: (len(key), key)):
                if mark := layer[name][key]:
                    read(key, mark)
        for name in sorted(layer.keys() - {*readers, *_FIGURES, *penpa.HISTORY}):
            for mark in filter(None, layer[name]):
                first = mark[0] if isinstance(mark, list) else mark.partition(",")[0]
                self.other(f"mark of the kind {name[:20]!r}", self.board.place(first))

    def other(self, noun: str, place: Place) -> None:
        self.sketch.figures.add(Figure(noun, (place,)))

    def figure(self, kind: str, points: tuple[Place, ...]) -> None:
        self.caged.update(points if kind == "cage" else ())
        self.sketch.figures.add(Figure(kind, tuple(sorted(points)) if kind == "cage" else points))

    def shade(self, key: str, colour: Any) -> None:
        cell, (first, *more) = self.board.place(key), colour if type(colour) is list else [colour]
        name = _custom(self.colours, "surface", key) or _SHADES.get(first)
        if more or not name or cell[0] % 1 or cell[1] % 1:
            self.other("shading of several colours", cell)
        elif name != "white":
            self.sketch.shades[cell] = name

    def symbol(self, key: str, mark: Any) -> None:
        sketch, place, style, family = self.sketch, self.board.place(key), mark[0], str(mark[1])
        if isinstance(style, list):
            flags = next((it for name, it in penpa.FLAGS.items() if family.startswith(name)), "")
            ways = [way for way, flag in zip(flags.ljust(99, "?"), style, strict=False) if flag]
            if "?" not in ways:
                self.arrows(place, ways)
                return
        elif family.startswith("arrow_") and style in penpa.SINGLE_ARROWS:
            self.arrows(place, penpa.SINGLE_ARROWS[style])
            return
        elif family == "star":
            sketch.stars.add(place)
            return
        elif family == "kakuro" and style in penpa.BLOCKS:
            shade, is_crossed = penpa.BLOCKS[style]
            sketch.shades |= {place: shade} if shade else {}
            sketch.symbols |= {place: "diagonal"} if is_crossed else {}
            return
        elif name := _SYMBOLS.get((re.sub("(?<=_)(LL?|M|SS?)$", "", family), style)):
            sketch.symbols[place] = _recoloured(name, _custom(self.colours, "symbol", key))
            return
        if style:
            self.other(f"symbol {family[:20]!r}", place)

    def arrows(self, place: Any, ways: Iterable[str]) -> None:
        if both := {*ways, *self.sketch.arrows.get(place, "")}:
            self.sketch.arrows[place] = "".join(sorted(both))

    def text(self, key: str, mark: Any) -> None:
        sketch, place = self.sketch, self.board.place(key)
        text, ink, kind = str(mark[0]).strip(), mark[1], str(mark[2])
        if kind == penpa.PENCIL_MARKS:
            if any(mark[0]):
                self.other("list of candidates", place)
            return
        is_outside = place not in sketch.grid
        if text and kind == penpa.LONG and place[0] >= sketch.grid.height:
            sketch.captions.append(text)
            return
        if is_outside and _HINTS.search(text[:80]):
            sketch.captions.append(text)
            return
        is_backed = sketch.shades.get(place) or place in sketch.symbols
        # A black circle does not show on a dark cell, and Penpa draws none for an empty text.
        is_hidden = ink == 7 and sketch.shades.get(place) in GREYS
        if ink in _CIRCLED and mark[0] != "" and kind != penpa.WITH_ARROW and not is_hidden:
            sketch.symbols.setdefault(place, _CIRCLED[ink])
        if text[-2:] in penpa.TEXT_ARROWS:
            self.arrows(place, penpa.TEXT_ARROWS[text[-2:]])
            text = text[:-2].strip()
        if text and ink == penpa.WHITE_INK and not is_backed:
            self.other("text in white on white", place)
        elif text:
            sketch.texts[place] = " ".join(text.replace(" ", "")) if kind == penpa.LISTED else text

    def small_text(self, key: str, mark: Any) -> None:
        if text := str(mark[0]).strip():
            cell, spot = self.board.spot(key)
            if spot == "corner":
                self.sketch.corners[cell] = text
            else:
                self.sketch.asides[cell, spot] = text

    def _parted(self, key: str) -> list[Any] | None:
        """The pairs of cells that a line along the grid's own lines passes between."""
        ends = sorted(map(self.board.place, key.split(",")))
        if len(ends) != 2 or not all(map(penpa.is_corner, ends)):
            return None
        (top, left), (bottom, right) = ((floor(row), floor(col)) for row, col in ends)
        if left == right:
            return [((row, left), (row, left + 1)) for row in range(top + 1, bottom + 1)]
        if top == bottom:
            return [((top, col), (top + 1, col)) for col in range(left + 1, right + 1)]
        return None

    def wall(self, key: str, style: Any) -> None:
        sketch, pairs = self.sketch, self._parted(key)
        if pairs is None:
            self.line(key, style)
        for pair in pairs or ():
            inside = sum(cell in sketch.grid for cell in pair)
            if inside and style in penpa.WALL_STYLES:
                (sketch.walls if inside == 2 else sketch.rim).add(pair)
            elif inside == 2:
                self.line(key, style)

    def line(self, key: str, style: Any) -> None:
        ends = tuple(sorted(map(self.board.place, key.split(","))))
        if len(ends) == 2:
            colour = _custom(self.colours, "line", key) or _custom(self.colours, "lineE", key)
            kind, usual = ("band", "grey") if style == penpa.BAND else ("line", _LINES.get(style))
            paint = _PAINTS.get(colour or "", colour) or usual or "other"
            self.sketch.figures.add(Figure(kind, ends, paint))
        else:
            self.other("cross", ends[0])

    def cage(self, key: str, style: Any) -> None:
        """The outline of a cage that is listed says nothing more."""
        cell = self.board.spot(key.partition(",")[0])[0]
        if cell not in self.caged:
            self.other("cage drawn by hand", cell)

    def gap(self, key: str, style: Any) -> None:
        """An erased line of the grid makes one cell of two, unless they are out of play."""
        sketch = self.sketch
        for pair in self._parted(key) or ():
            is_open = (it not in sketch.shades and it not in sketch.missing for it in pair)
            if all(is_open) and all(cell in sketch.grid for cell in pair):
                self.other("gap in the grid's lines", pair[0])


def _custom(colours: Layer, table: str, key: str) -> str | None:
    """The shade of a custom colour if it is a grey, and else the colour as it is written."""
    written = colours.get(table, {}).get(key)
    if not written:
        return None
    if re.fullmatch("#[0-9a-fA-F]{6}", written[:7]):
        parts = list(bytes.fromhex(written[1:7]))
    else:
        parts = [int(part) for part in re.findall("[0-9]{1,3}", written)[:3]]
    if len(parts) < 3 or max(parts) - min(parts) > 16:
        return str(written)[:30]
    greys = {"black": 32, "charcoal": 110, "grey": 180, "silver": 245, "white": 999}
    return next(name for name, lightest in greys.items() if parts[0] <= lightest)


def _recoloured(name: str, shade: str | None) -> str:
    for white, black in ("ring", "disc"), ("square", "block"):
        if shade and name in (white, black, f"grey {black}"):
            greys = {"white": white, "black": black, "charcoal": black}
            return greys.get(shade, f"{'grey' if shade in GREYS else 'coloured'} {black}")
    return name

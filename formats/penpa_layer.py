"""A Penpa+ puzzle layer, which keys everything by numbered points, to and from a sketch."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..companions.exchange import DARK, Sketch
from ..model.errors import PuzzleError
from ..model.grid import Cell, Edge, Grid
from ..model.limits import check_size

Layer = dict[str, Any]

_SHADES = {
    "charcoal": 1, "green": 2, "silver": 3, "black": 4, "cyan": 5, "red": 6,
    "yellow": 7, "grey": 8, "magenta": 9, "orange": 10, "purple": 11, "brown": 12,
}  # fmt: skip
_WALL_STYLES = (2, 21, 3, 4, 5, 6, 8, 9, 13, 30)  # the thick ones; the first is written
_TEXT_ARROWS = {"_0": "^", "_1": "<", "_2": ">", "_3": "v"}
_EDGE_ARROWS = ">v<^<^>v"  # by the flags of the symbol arrow_fouredge
_BLACK_INK, _WHITE_INK = 1, 4
_NORMAL, _WITH_ARROW, _LONG = "1", "2", "8"  # kinds of text
_PENCIL_MARKS = "7"
_CAPTION_LETTERS_A_CELL = 3.5

_CENTRE, _VERTEX, _BELOW, _RIGHT, _QUARTER = range(5)  # kinds of point, in Penpa's order
_HISTORY = ("command_redo", "command_undo", "command_replay")
_TABLES = (
    "surface", "number", "numberS", "symbol", "freeline", "freelineE", "line", "lineE", "wall",
    "cage", "deletelineE",
)  # fmt: skip
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")


class Board(NamedTuple):
    """Penpa's canvas, margins included, and where the grid's first cell lies on it."""

    columns: int
    rows: int
    top: int = 0
    left: int = 0

    @property
    def _plane(self) -> int:
        return (self.columns + 4) * (self.rows + 4)  # two unseen cells lie all round

    def point(self, cell: Cell, kind: int = _CENTRE) -> int:
        """A cell's centre, its bottom right vertex, or its top left quarter."""
        centre = (cell[0] + self.top + 2) * (self.columns + 4) + cell[1] + self.left + 2
        return kind * self._plane + centre * (4 if kind == _QUARTER else 1)

    def place(self, point: int) -> tuple[int, Cell]:
        kind, centre = divmod(point, self._plane)
        if _QUARTER <= kind < 2 * _QUARTER:
            kind, centre = _QUARTER, point // 4 - self._plane
        row, col = divmod(centre, self.columns + 4)
        return kind, (row - self.top - 2, col - self.left - 2)

    @property
    def middle(self) -> int:
        """The point that Penpa puts at the centre of the canvas."""
        kind = ((_VERTEX, _RIGHT), (_BELOW, _CENTRE))[self.columns % 2][self.rows % 2]
        cell = (self.rows - 1) // 2 - self.top, (self.columns - 1) // 2 - self.left
        return self.point(cell, kind)


def empty_layer() -> Layer:
    layer: Layer = {name: {"__a": []} for name in _HISTORY}
    return layer | {name: {} for name in _TABLES} | {name: [] for name in _LISTS}


def draw_layer(sketch: Sketch) -> tuple[Board, Layer]:
    used = [*sketch.shades, *sketch.texts, *sketch.stars, (0, 0), sketch.grid.cells[-1]]
    rows, columns = zip(*used, strict=True)
    captions = {(row, 0): text for row, text in enumerate(sketch.captions, max(rows) + 1)}
    longest = max(map(len, sketch.captions), default=0) / _CAPTION_LETTERS_A_CELL
    top, left = -min(rows), -min(columns)
    width = left + max(max(columns) + 1, math.ceil(longest))
    board = Board(width, top + max(rows) + 1 + len(captions), top, left)

    layer = empty_layer()
    point = board.point
    layer["surface"] = {point(cell): _SHADES[name] for cell, name in sorted(sketch.shades.items())}
    arrows = dict(sketch.arrows)
    suffixes = {way: suffix for suffix, way in _TEXT_ARROWS.items()}
    for cell, text in sorted(sketch.texts.items()):
        ink = _WHITE_INK if sketch.shades.get(cell) in DARK else _BLACK_INK
        suffix = suffixes[arrows.pop(cell)] if arrows.get(cell) in suffixes else ""
        layer["number"][point(cell)] = [text + suffix, ink, _WITH_ARROW if suffix else _NORMAL]
    for cell, text in captions.items():
        layer["number"][point(cell)] = [text, _BLACK_INK, _LONG]
    for cell, text in sorted(sketch.corners.items()):
        layer["numberS"][point(cell, _QUARTER)] = [text, _BLACK_INK]
    for cell, ways in sorted(arrows.items()):
        flags = [int(way in ways) for way in _EDGE_ARROWS[:4]] + [0] * 4
        layer["symbol"][point(cell)] = [flags, "arrow_fouredge_B", 2]
    for cell in sorted(sketch.stars):
        layer["symbol"][point(cell)] = [2, "star", 2]
    for (row, col), other in sorted(sketch.walls):
        start = (row - 1, col) if other[0] == row else (row, col - 1)
        layer["lineE"][f"{point(start, _VERTEX)},{point((row, col), _VERTEX)}"] = _WALL_STYLES[0]
    return board, layer


def read_layer(board: Board, points: Iterable[int], layer: Layer) -> tuple[Sketch, list[str]]:
    """The sketch on the cells with these points, and the kinds of mark that no sketch holds."""
    cells = {board.place(point)[1] for point in points}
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
    unread = []
    for name, marks in layer.items():
        if name in _READERS:
            # Every mark is tried, and in the order of its point, as captions must be.
            ordered = sorted(marks.items(), key=lambda item: (len(item[0]), item[0]))
            read = [_READERS[name](sketch, board, key, mark) for key, mark in ordered if mark]
            unread += [name] * (not all(read))
        elif name not in _HISTORY and any(marks):
            unread.append(name)
    return sketch, unread


def _cell_at(board: Board, key: str, kind: int = _CENTRE) -> Cell | None:
    found, cell = board.place(int(key)) if key.isdecimal() else (None, None)
    return cell if found == kind else None


def _read_shade(sketch: Sketch, board: Board, key: str, colour: Any) -> bool:
    cell = _cell_at(board, key)
    name = next((name for name, number in _SHADES.items() if colour in (number, [number])), None)
    if cell and name:
        sketch.shades[cell] = name
    return bool(cell and name)


def _read_text(sketch: Sketch, board: Board, key: str, mark: Any) -> bool:
    cell, text, kind = _cell_at(board, key), str(mark[0]).strip(), str(mark[2])
    if not text or not cell or kind == _PENCIL_MARKS:
        return not text
    if kind == _LONG and cell[0] >= sketch.grid.height:
        sketch.captions.append(text)
        return True
    if text[-2:] in _TEXT_ARROWS:
        sketch.arrows[cell] = sketch.arrows.get(cell, "") + _TEXT_ARROWS[text[-2:]]
        text = text[:-2].strip()
    if text:
        sketch.texts[cell] = text
    return True


def _read_corner(sketch: Sketch, board: Board, key: str, mark: Any) -> bool:
    cell, text = _cell_at(board, key, _QUARTER), str(mark[0]).strip()
    if not text or not cell or cell in sketch.corners:
        return not text
    sketch.corners[cell] = text
    return True


def _read_symbol(sketch: Sketch, board: Board, key: str, mark: Any) -> bool:
    cell, (style, name) = _cell_at(board, key), mark[:2]
    if cell and name == "star":
        sketch.stars.add(cell)
    elif cell and str(name).startswith("arrow_fouredge_"):
        ways = {way for way, flag in zip(_EDGE_ARROWS, style, strict=True) if flag}
        if ways:
            sketch.arrows[cell] = "".join(sorted(ways.union(sketch.arrows.get(cell, ""))))
    else:
        return False
    return True


def _read_wall(sketch: Sketch, board: Board, key: str, style: Any) -> bool:
    ends = [_cell_at(board, end, _VERTEX) for end in key.split(",")]
    if len(ends) != 2 or not ends[0] or not ends[1]:
        return False
    start, (row, col) = sorted((ends[0], ends[1]))
    beyond = {(row - 1, col): (row, col + 1), (row, col - 1): (row + 1, col)}.get(start)
    if beyond is None:
        return False
    wall: Edge = (row, col), beyond
    if not all(cell in sketch.grid for cell in wall):  # part of the frame
        return True
    if style in _WALL_STYLES:
        sketch.walls.add(wall)
    return style in _WALL_STYLES


_READERS = {
    "surface": _read_shade,
    "number": _read_text,
    "numberS": _read_corner,
    "symbol": _read_symbol,
    "lineE": _read_wall,
}

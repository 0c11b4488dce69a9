"""Any picture as a sketch, and so an exchange for a genre that has written none."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any, TypeVar

from ..model.grid import Cell
from ..model.picture import Arrow, Cage, Picture, Stroke, Symbol, Text, Trail
from ..model.places import Place
from ..model.puzzle import Puzzle
from .exchange import DARK, Exchange, Figure, Sketch

P = TypeVar("P", bound=Puzzle)

# Editors have one pale blue, so blue takes purple.
_SHADES = {
    "wall": "black", "black": "black", "shade": "charcoal", "void": "charcoal", "grey": "silver",
    "lit": "yellow", "ice": "cyan", "blue": "purple", "sky": "cyan", "teal": "cyan",
    "rose": "magenta", "mint": "green", "lilac": "purple", "peach": "orange", "steel": "grey",
}  # fmt: skip
# What editors can draw. Any other symbol is written as its text.
SYMBOLS = (
    "ring", "disc", "grey disc", "square", "block", "grey block", "triangle", "diamond", "cross",
    "diagonal", "tree", "tent", "water", "sun", "moon", "bulb", "mine", "saltire",
    "sign<", "sign^", "sign>", "signv", "hull <", "hull ^", "hull >", "hull v",
)  # fmt: skip
_STAND_INS = {"hoop": "ring", "patch": "disc", "dot": "disc"}
_STAND_INS |= {f"spot{way}": way for way in "^>v<"}
_UNPAINTED = (None, "white", "paper")
_OFF_CENTRE = 0.35  # how much smaller a symbol is on an edge or a corner
_UNDER_TEXT = 0.7  # the least size of a symbol that is written on
_THIN, _BROAD = 0.04, 0.15  # widths of a stroke


class PictureExchange(Exchange[P]):
    """Draws the puzzle's picture, and reads a grid of plain tokens from it.

    Whatever cannot be read back travels as settings, and the drawing must then agree with them.
    """

    def sketch(self, puzzle: P) -> Sketch:
        sketch = sketch_of(puzzle.picture())
        for place in sketch.arrows.keys() & puzzle.grid.cells:
            if not any(token.isdecimal() for token in puzzle.answer_tokens(place)):
                sketch.sizes.setdefault(place, 1)  # no digit needs the middle of the cell
        if puzzle.finds_regions:  # so that a solver need not draw round them
            dark = sketch.shaded(DARK)
            sketch.walls.update(pair for pair in puzzle.grid.edges if not dark.isdisjoint(pair))
        return sketch

    def traced_keys(self, genre: type[P]) -> Iterable[str]:
        """The keys that it tries to read from a drawing."""
        return self.drawn

    def read(self, genre: type[P], sketch: Sketch) -> dict[str, Any]:
        if "grid" in sketch.settings:
            return {}
        walls = sketch.shaded(DARK) if re.fullmatch(genre.token_pattern, "#") else ()
        tokens = dict.fromkeys(walls, "#") | sketch.texts
        return {"grid": [[tokens.get(cell, ".") for cell in row] for row in sketch.grid.rows]}


def sketch_of(picture: Picture) -> Sketch:
    grid = picture.grid
    sketch = Sketch(grid, captions=list(picture.legend), lattice=picture.lattice)
    for cell, paint in picture.fills.items():
        _shade(sketch, cell, paint)
    for pair in picture.borders:
        (sketch.walls if all(cell in grid for cell in pair) else sketch.rim).add(pair)
    sketch.figures.update(Figure("line", pair, "black") for pair in picture.lines)
    for shape in picture.shapes:
        match shape:
            case Text():
                _write(sketch, shape)
            case Symbol():
                _stamp(sketch, shape)
            case Arrow(place, way):
                at = _snapped(place)
                sketch.arrows[at] = "".join(sorted({way, *sketch.arrows.get(at, "")}))
            case Cage(cells, label):
                sketch.figures.add(Figure("cage", tuple(sorted(cells))))
                _write(sketch, Text(min(cells), label, spot="corner"))
            case Trail(cells):
                sketch.figures.add(Figure("arrow", tuple(cells)))
                _stamp(sketch, Symbol(cells[0], "ring", ""))
            case Stroke():
                _trace(sketch, shape)
    for place in sketch.sizes.keys() & sketch.texts.keys():
        sketch.sizes[place] = max(sketch.sizes[place], _UNDER_TEXT)
    if picture.bank:
        _lay_out(sketch, picture.bank, picture.extent()[0].stop)
    return sketch


def _snapped(place: Place) -> Any:
    """The nearest centre, edge, corner or quarter of a cell: editors have no other points."""
    half = tuple(round(2 * part) / 2 for part in place)
    quarter = tuple(round(2 * part - 0.5) / 2 + 0.25 for part in place)
    row, col = min(half, quarter, key=lambda at: abs(at[0] - place[0]) + abs(at[1] - place[1]))
    return row if row % 1 else int(row), col if col % 1 else int(col)


def _is_centre(place: Place) -> bool:
    return not (place[0] % 1 or place[1] % 1)


def _shade(sketch: Sketch, place: Any, paint: str | None) -> None:
    if paint and paint not in _UNPAINTED and _is_centre(place):
        sketch.shades[place] = _SHADES.get(paint, paint)


def _write(sketch: Sketch, text: Text) -> None:
    place, written = _snapped(text.cell), text.text.strip()
    _shade(sketch, place, text.paint)
    table: dict[Any, str] = sketch.texts
    if text.spot not in ("centre", "pencil") and _is_centre(place):
        is_corner = text.spot == "corner"
        table, place = (sketch.corners, place) if is_corner else (sketch.asides, (place, text.spot))
    if written:
        table[place] = f"{table.get(place, '')} {written}".lstrip()


def _stamp(sketch: Sketch, symbol: Symbol) -> None:
    place, name = _snapped(symbol.cell), _STAND_INS.get(symbol.name, symbol.name)
    size = symbol.size * (_OFF_CENTRE if symbol.name == "dot" else 1)
    if name in ("disc", "block") and symbol.paint not in (None, "black", "wall"):
        if symbol.paint in _UNPAINTED:  # it only clears the ground for a text
            return
        name, sketch.paints[place] = f"grey {name}", symbol.paint or ""
    if name in ("^", ">", "v", "<"):
        sketch.arrows[place], sketch.sizes[place] = name, size
    elif name == "star":
        sketch.stars.add(place)
    elif name in SYMBOLS:
        sketch.symbols[place] = name
        sketch.sizes[place] = size if _is_centre(place) else size * _OFF_CENTRE
    else:
        _write(sketch, Text(place, symbol.text or name, paint=symbol.paint))


def _trace(sketch: Sketch, stroke: Stroke) -> None:
    points = tuple(point for point, _ in groupby(map(_snapped, stroke.points)))
    if stroke.head and len(points) == 1:  # too short for a line, so its cell gets an arrow
        (row, col), (down, right) = stroke.points[0], stroke.points[-1]
        way = "^v"[down > row] if abs(down - row) > abs(right - col) else "<>"[right > col]
        sketch.arrows[round(row), round(col)] = way
    elif stroke.filled or stroke.head:
        sketch.figures.add(Figure("polygon" if stroke.filled else "pointer", points))
    else:
        kind = "band" if stroke.paint and stroke.width >= _BROAD else "line"
        plain = "thin" if stroke.width < _THIN else "black"
        style = "dashed" if stroke.dashed else stroke.paint or plain
        sketch.figures.update(Figure(kind, tuple(sorted(ends)), style) for ends in pairwise(points))


def _lay_out(sketch: Sketch, bank: Sequence[str], top: float) -> None:
    """Shapes to place, at half size, in rows from `top` down."""
    left = tallest = 0.0
    for shape in bank:
        rows = shape.split("/")
        width = max(map(len, rows)) / 2
        if left and left + width > sketch.grid.width:
            top, left, tallest = top + tallest + 0.5, 0, 0
        cells: list[Cell] = [
            (row, col) for row, line in enumerate(rows) for col, it in enumerate(line) if it == "#"
        ]
        for row, col in cells:
            place = _snapped((top + row / 2, left + col / 2))
            sketch.symbols[place], sketch.sizes[place] = "grey block", 0.5
        left, tallest = left + width + 0.5, max(tallest, len(rows) / 2)

"""From a picture in grid terms to the one scene behind SVG, PNG and PDF."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from ..model.errors import printable
from ..model.grid import ARROWS, Cell, grouped
from ..model.picture import Arrow, Cage, Picture, Stroke, Symbol, Text, Trail
from ..model.places import Place
from . import badges, glyphs, strokes
from .vector import (
    CELL,
    WRITING_ON,
    Contour,
    Item,
    Label,
    Scene,
    Stamp,
    box,
    circle,
    rounded_box,
    text_width,
    transformed,
)

PADDING = 10
RULER = 6  # more room beside the padding, for the numbers of rows and columns
NARROWEST_TEXT = 5 * CELL  # the room for headings and the legend, however small the grid
LONGEST_HEADING = 120

# Where several numbers stand in one cell, as in Tapa.
SHARED = {
    2: ((-8, -7), (8, 7)),
    3: ((-9, -8), (9, -8), (0, 9)),
    4: ((0, -11), (-11, 0), (11, 0), (0, 11)),
}
SPOTS = {"upper-right": (8.5, -9), "lower-left": (-8.5, 9.5)}
SPOTS |= {"top": (0, -12), "right": (12.5, 0), "bottom": (0, 12.5), "left": (-12.5, 0)}
BETWEEN_CELLS = (
    0.42  # the size of a symbol on an edge or a corner; with writing, half as much again
)
BANK_CELL = 9
STRONG_SIGNS = {"target": "accent", "dot": "answer", "star": "answer"}

Content = Text | Symbol | Arrow


def compose(picture: Picture, title: str = "", caption: str = "") -> Scene:
    rows, columns = picture.extent()
    left, top, bottom = columns.start * CELL, rows.start * CELL, rows.stop * CELL
    width = len(columns) * CELL
    items = list(_board(picture))
    if picture.numbered:
        items += _rulers(picture, left, top)
        left, top, width = left - RULER, top - RULER, width + 2 * RULER
    if title or caption or picture.legend:
        width = max(width, NARROWEST_TEXT)

    scale = max(1, math.sqrt(width / (9 * CELL)))  # a big grid is usually seen reduced
    headings = [(text, 17 * scale, True) for text in _wrapped(shortened(title), 17 * scale, width)]
    headings += [
        (text, 13 * scale, False) for text in _wrapped(shortened(caption), 13 * scale, width)
    ]
    above: float = top
    for text, size, bold in reversed(headings):
        colour = "ink" if bold else "faint"
        items.append(Label(left, above - 12 * scale, text, size, colour, bold, "start"))
        above -= size * 1.3
    above -= 8 * scale * bool(headings)

    bank, below = _bank(picture.bank, left, bottom, width)
    legend, depth = _legend(picture, left, bottom + below + 6, width, scale)
    legend, depth = bank + legend, depth + below
    height = bottom + depth - above
    items = [item for item in items + legend if not isinstance(item, Contour) or item.steps]
    return Scene(items, left - PADDING, above - PADDING, width + 2 * PADDING, height + 2 * PADDING)


def shortened(text: str) -> str:
    """A user's text on one line, and of a length that a heading can hold."""
    text = printable(" ".join(text.split()))
    return text if len(text) <= LONGEST_HEADING else text[: LONGEST_HEADING - 1] + "…"


def _rulers(picture: Picture, left: float, top: float) -> Iterator[Label]:
    size = min(12, 5 + len(picture.extent()[1]) / 2)
    for row in range(picture.grid.height):
        yield _centred(left - 9, (row + 0.5) * CELL, str(row + 1), size, 13, "rule", bold=False)
    for col in range(picture.grid.width):
        yield _centred((col + 0.5) * CELL, top - 9, str(col + 1), size, 20, "rule", bold=False)


def _wrapped(text: str, size: float, width: float) -> list[str]:
    text = printable(text)
    if not text:
        return []
    return textwrap.wrap(text, max(1, int(len(text) * width / text_width(text, size))))


def _bank(shapes: Sequence[str], left: float, top: float, width: float) -> tuple[list[Item], float]:
    """The shapes to place, in rows, and the height that they take."""
    items: list[Item] = []
    x, y, bottom = left, top + 12, top
    for rows in (shape.split("/") for shape in shapes):
        wide = max(map(len, rows)) * BANK_CELL
        if x > left and x + wide > left + width:
            x, y = left, bottom + BANK_CELL
        squares = [
            box(x + col * BANK_CELL, y + row * BANK_CELL, BANK_CELL, BANK_CELL)
            for row, line in enumerate(rows)
            for col, sign in enumerate(line)
            if sign == "#"
        ]
        items.append(Contour("".join(squares), "shade", "paper", 0.6))
        x, bottom = x + wide + BANK_CELL, max(bottom, y + len(rows) * BANK_CELL)
    return items, bottom - top


def _legend(
    picture: Picture, left: float, top: float, width: float, scale: float
) -> tuple[list[Item], float]:
    """The legend's entries, flowing like words, and the height that they take."""
    items: list[Item] = []
    size, leading = 13 * scale, (28 if picture.icons else 18) * scale
    x, y = left, top + leading / 2 + 2
    for entry in picture.legend:
        icon = glyphs.glyph(picture.icons.get(entry, ""), "ink")
        indent = 29 * scale if icon else 0
        words = entry.partition(" ")[2] if icon else entry
        for text in _wrapped(words, size, width - indent):
            needed = indent + text_width(text, size)
            if x > left and x + needed > left + width:
                x, y = left, y + leading
            if icon:
                items.append(Stamp(x + 13 * scale, y, transformed(icon, 0.72 * scale)))
                icon = None
            items.append(Label(x + indent, y + size * 0.36, text, size, anchor="start"))
            x += needed + 8 * scale
    return items, y + leading / 2 - top + 2 if items else 0


def _board(picture: Picture) -> Iterator[Item]:
    contents: dict[Any, list[Content]] = {}
    for shape in picture.shapes:
        if isinstance(shape, Content):
            contents.setdefault(shape.cell, []).append(shape)
    fills: dict[Cell, str] = {**dict.fromkeys(picture.highlights, "glow"), **picture.fills}
    for paint, cells in grouped(dict(sorted(fills.items()))).items():
        outlines = map(_tile, cells) if picture.lattice == "dots" else _strips(cells)
        yield Contour("".join(outlines), paint)
        if paint == "void":
            yield strokes.hatching(cells, 0.8 if picture.lattice == "dots" else 1)
    yield badges.texture(picture.textured)

    threaded = {cell for pair in picture.lines for cell in pair}
    yield from strokes.lattice(picture, {*contents, *picture.fills, *threaded})
    yield strokes.borders(picture)
    for shape in picture.shapes:
        if isinstance(shape, Trail):
            yield strokes.trail(shape)
        elif isinstance(shape, Stroke):
            yield strokes.stroke(shape)
        elif isinstance(shape, Cage):
            yield strokes.cage(shape)

    # A thread passes over a bare pearl, but behind anything that has to be read.
    written = {shape.cell for shape in picture.shapes if isinstance(shape, Text)}
    for cell, shapes in contents.items():
        if cell not in written:
            yield from _cell(cell, shapes, fills.get(cell))
    yield strokes.threads(picture)
    for cell, shapes in contents.items():
        if cell in written:
            if cell in threaded and [getattr(it, "spot", "") for it in shapes] == ["centre"]:
                yield Contour(circle(*strokes.centre(cell), 11), fills.get(cell, "paper"))
            yield from _cell(cell, shapes, fills.get(cell))

    for shape in picture.shapes:
        if isinstance(shape, Cage) and shape.label:
            first = min(shape.cells)
            yield from _cage_label(first, printable(shape.label), fills.get(first, "paper"))
    yield strokes.crosses(picture)
    yield Contour("".join(map(_tile, sorted(picture.highlights))), stroke="highlight", width=2.6)
    yield from badges.badges(picture)


def _tile(cell: Cell) -> str:
    return rounded_box(cell[1] * CELL + 3, cell[0] * CELL + 3, CELL - 6, CELL - 6, 6)


def _strips(cells: Sequence[Cell]) -> Iterator[str]:
    """One rectangle for each run of cells in a row."""
    filled = set(cells)
    for row, col in cells:
        if (row, col - 1) not in filled:
            length = 1
            while (row, col + length) in filled:
                length += 1
            yield box(col * CELL, row * CELL, length * CELL, CELL)


def _cage_label(cell: Cell, text: str, ground: str) -> Iterator[Item]:
    x, y = cell[1] * CELL + 2, cell[0] * CELL + 2
    yield Contour(box(x, y, text_width(text, 10) + 2, 11), ground)
    yield Label(x + 1, y + 9, text, 10, WRITING_ON.get(ground, "ink"), True, "start")


def _centred(
    x: float, y: float, text: str, size: float, room: float, colour: str, bold: bool = True
) -> Label:
    text = printable(text)
    size = min(size, round(room / (text_width(text, 1) or 1), 1))
    return Label(x, y + size * 0.355, text, size, colour, bold)


def _cell(cell: Place, shapes: Sequence[Content], ground: str | None) -> Iterator[Item]:
    x, y = strokes.centre(cell)
    ink = WRITING_ON.get(ground)
    room = 33.0
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    scale = BETWEEN_CELLS * (1.5 if texts else 1) if cell[0] % 1 or cell[1] % 1 else 1
    for symbol in (shape for shape in shapes if isinstance(shape, Symbol)):
        yield from _symbol(x, y, symbol._replace(size=symbol.size * scale), ink)
        if symbol.name in ("ring", "disc", "square"):
            ink, room = "white" if symbol.name == "disc" else "dark", 22

    central = [text for text in texts if text.spot == "centre"]
    central = [text for text in central if not text.given] or central  # an answer hides its ?
    ways = [shape.way for shape in shapes if isinstance(shape, Arrow)]
    size = 13 if scale < 1 else 19 if room < 30 else 23
    if (
        len(ways) == 1 and central and ground in ("grey", "wall", "white", "black")
    ):  # a sign: the two are read together
        flat = ways[0] in "<>"
        arrow = glyphs.arrow(ways[0], ink or "ink", 22)
        yield Stamp(x + (0 if flat else 11), y - (11 if flat else 0), arrow)
        x, y, size, room = (x, y + 5, 21, room) if flat else (x - 5, y, 21, 22)
    else:
        for _, way, long in (shape for shape in shapes if isinstance(shape, Arrow)):
            (down, right), (out, length) = ARROWS[way], (8.5, 17) if long else (13.2, 9.5)
            yield Stamp(x + right * out, y + down * out, glyphs.arrow(way, ink or "ink", length))
            size = 20

    places = SHARED.get(len(central))
    if len(central) > 1 and not places:
        central = [central[0]._replace(text=" ".join(text.text for text in central))]
    for text, (dx, dy) in zip(central, places or [(0, 0)], strict=False):
        colour = ink or ("ink" if text.given else "answer")
        if places:
            yield _centred(x + dx, y + dy, text.text, 19 - len(places), 17, colour, text.given)
        elif text.paint:
            colour = WRITING_ON.get(text.paint, "ink")
            yield Stamp(x, y, glyphs.swatch(text.paint, 12 if len(text.text) == 1 else 16))
            yield _centred(
                x, y, text.text, 19 if len(text.text) == 1 else 16, 27, colour, text.given
            )
        else:
            yield _centred(x, y, text.text, size, room, colour, text.given)
    yield from _small_print(cell, texts, ink)


def _small_print(cell: Place, texts: Sequence[Text], ink: str | None) -> Iterator[Label]:
    x, y = strokes.centre(cell)
    for text in texts:
        colour = ink or ("ink" if text.given else "answer")
        if text.spot == "corner":
            size = 14 if len(text.text) == 1 else 10.5  # clear of a digit in the middle
            label = _centred(x - 16.5, y - 17.5 + size / 2, text.text, size, 32, colour, text.given)
            yield label._replace(anchor="start")
        elif text.spot == "pencil":
            rows = textwrap.wrap(text.text, max(3, math.ceil(len(text.text) / 3)))
            for index, row in enumerate(rows):
                down = (index - (len(rows) - 1) / 2) * 10.5
                yield _centred(x, y + down, row, 11, 32, colour, bold=False)
        elif text.spot in SPOTS:
            dx, dy = SPOTS[text.spot]
            yield _centred(x + dx, y + dy, text.text, 14, 18, colour, text.given)


def _symbol(x: float, y: float, symbol: Symbol, ink: str | None) -> Iterator[Item]:
    colour = symbol.paint or ink or "ink"
    if colour == "ink" and not symbol.given:
        colour = STRONG_SIGNS.get(symbol.name, colour)
    if glyph := glyphs.glyph(symbol.name, colour):
        yield Stamp(x, y, glyph if symbol.size == 1 else transformed(glyph, symbol.size))
    else:  # a filter, or a token for a sign that has no glyph
        paint = symbol.paint or "wall"
        yield Stamp(x, y, glyphs.pane(paint) if symbol.name == "filter" else glyphs.swatch(paint))
        yield _centred(x, y, symbol.text, 19, 26, WRITING_ON.get(paint, "ink"))

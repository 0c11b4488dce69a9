"""What the player adds to a board: badges on cells and edges, and the icons of its tools."""

from collections.abc import Iterable, Iterator

from ..model.grid import Cell
from ..model.picture import Arrow, Picture
from .strokes import centre
from .vector import (
    Contour,
    Glyph,
    Item,
    Label,
    Stamp,
    circle,
    line,
    polygon,
    rounded_box,
    transformed,
)

CORNER = 12.5  # from a cell's centre to its badge

_TICK = (
    Contour(circle(0, 0, 5.4), "green", "paper", 0.9),
    Contour(line((-2.5, 0.2), (-0.7, 2.1), (2.6, -2)), stroke="dark", width=1.4),
)
_CLASH = (
    Contour(polygon((0, -6), (6.4, 5.2), (-6.4, 5.2)), "red", "paper", 0.9),
    Contour("M0 -2L0 1M0 3.3L0 3.31", stroke="white", width=1.4),
)
_WRONG = (
    Contour(circle(0, 0, 6.4), "red", "paper", 0.9),
    Contour("M-2.5 -2.5L2.5 2.5M-2.5 2.5L2.5 -2.5", stroke="white", width=1.6),
)
_QUERY = (
    Contour(circle(0, 0, 13), "highlight", "paper", 1.5),
    Contour(
        "M-4.4 -3.6C-4.4 -9.4 4.6 -9.4 4.6 -3.8C4.6 -0.4 0 -0.6 0 2.8M0 7.4L0 7.41",
        stroke="dark",
        width=2.6,
    ),
)
_LOCK = (
    Contour(circle(0, 0, 5.6), "ink", "paper", 0.9),
    Contour("M-1.6 -0.5C-1.6 -4 1.6 -4 1.6 -0.5", stroke="paper"),
    Contour(rounded_box(-2.6, -0.8, 5.2, 3.8, 0.6), "paper"),
)
_SIGNS = {"lock": _LOCK, "tick": _TICK, "clash": _CLASH, "wrong": _WRONG, "query": _QUERY}
_FRAME = (Contour(rounded_box(-17, -17, 34, 34, 5), stroke="accent", width=2),)
_DISC = (Contour(circle(0, 0, 5.6), "white", "dark", 0.7),)


def badges(picture: Picture) -> Iterator[Item]:
    # An arrow's head may need the upper right corner.
    arrowed = {shape.cell for shape in picture.shapes if isinstance(shape, Arrow)}
    for place, name in sorted(picture.badges.items()):
        x, y = (sum(parts) / len(place) for parts in zip(*map(centre, place), strict=True))
        sign: Glyph = _SIGNS.get(name, _DISC)
        if name == "query":
            sign = transformed(sign, 0.6) if len(place) > 1 else sign
        elif len(place) == 1:
            if name == "wrong":
                yield Stamp(x, y, _FRAME)
            shift = -CORNER if place[0] in arrowed else CORNER
            x, y = x + shift, y - shift
        yield Stamp(x, y, sign)
        if name not in _SIGNS:
            yield Label(x, y + 2.8, name, 8, "dark", bold=True)


def texture(cells: Iterable[Cell]) -> Contour:
    """Fine stripes, so that a pale fill does not depend on its colour."""
    steps = [
        line((x + side * 20, y + side * reach), (x + side * reach, y + side * 20))
        for x, y in map(centre, sorted(cells))
        for side, reach in ((1, -20), (1, -20 / 3), (1, 20 / 3), (-1, -20 / 3), (-1, 20 / 3))
    ]
    return Contour("".join(steps), stroke="stripe", width=0.8)


def _outline(steps: str, colour: str = "ink", width: float = 2) -> Glyph:
    return (Contour(steps, stroke=colour, width=width),)


_PEN = "M-11 11L-9 3L6 -12L12 -6L-3 9ZM2 -8L8 -2"
_NOTES = "".join(circle(x, y, 1.5) for x in (-8, 0, 8) for y in (-8, 0, 8) if x + y < 8)

TOOL_GLYPHS = {
    "eraser": _outline("M-4 11L-12 3L3 -12L13 -2L0 11ZM-6 -3L4 7M0 11L12 11"),
    "pen": _outline(_PEN),
    "notes": (Contour(_NOTES, "answer"), *transformed(_outline(_PEN, width=2.8), 0.62, 7, 6)),
    "brush": _outline("M-13 -9L-1 -9L-1 9L-13 9ZM-5 0L13 0M8 -5L13 0L8 5"),
    "plus": _outline(rounded_box(-12, -12, 24, 24, 3) + "M-6 0L6 0M0 -6L0 6"),
    "border": (
        Contour("M-13 0L13 0M0 -13L0 13", stroke="rule"),
        *_outline("M-13 0L0 0L0 -13M0 0L0 13", width=3.2),
    ),
    "thread": _outline("M-13 9L-7 9C4 9 -4 -9 7 -9L13 -9", "accent", 4.2),
    "cross": _outline("M-6 -6L6 6M-6 6L6 -6", "answer"),
    "open": _outline(circle(0, 0, 5), "answer"),
    "dash": _outline("M-6 0L6 0", "answer", 2.6),
    "slot": (Contour(circle(0, 0, 11), stroke="rule", dash=2.88),),
}

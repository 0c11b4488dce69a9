"""The few things that a scene is made of, and their colours. y grows downwards."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

CELL = 40  # a cell's side, in the units of a scene

Point = tuple[float, float]

# Each colour on paper, and on a dark page.
PALETTE = {
    "paper": ("#ffffff", "#1d2027"),
    "ink": ("#1a1c22", "#e8eaef"),
    "rule": ("#9aa0ab", "#5b6270"),
    "faint": ("#666c78", "#a3a9b5"),
    "answer": ("#1c57b5", "#86b6ff"),
    "accent": ("#cc2f3c", "#ff7b80"),
    "highlight": ("#ee7700", "#ffa53d"),
    "glow": ("#ffe3bf", "#5c4020"),
    "wall": ("#1a1c22", "#c4c9d4"),
    "shade": ("#65738f", "#93a1c0"),
    "grey": ("#e2e4e9", "#373c48"),
    "void": ("#c9ccd4", "#0e0f13"),
    "lit": ("#fff6cf", "#4b4526"),
    "ice": ("#cfe8fa", "#27435c"),
    "stripe": ("#ecd98f", "#696134"),
    "steel": ("#8a909c", "#8a909c"),
    "silver": ("#cfd2d9", "#4d535f"),
    "sky": ("#a5d2f7", "#2b5a82"),
    "mint": ("#96e39a", "#2c6b35"),
    "teal": ("#74d3cb", "#1c6963"),
    "lilac": ("#d9b3f2", "#653f85"),
    "rose": ("#fbbdcd", "#82394e"),
    "peach": ("#fcc891", "#7f5223"),
    # The colours of light, and the writing on them, mean the same on any page.
    "dark": ("#1a1c22", "#1a1c22"),
    "white": ("#ffffff", "#ffffff"),
    "cyan": ("#7fe3ee", "#7fe3ee"),
    "magenta": ("#f59be4", "#f59be4"),
    "yellow": ("#ffe95c", "#ffe95c"),
    "red": ("#d62f35", "#d62f35"),
    "green": ("#5fca6b", "#5fca6b"),
    "blue": ("#2653c9", "#2653c9"),
    "black": ("#1a1c22", "#000000"),
}

# What can be read on each colour that ordinary ink does not suit.
WRITING_ON: dict[str | None, str] = {
    **dict.fromkeys(("wall", "shade"), "paper"),
    **dict.fromkeys(("red", "blue", "black"), "white"),
    **dict.fromkeys(("white", "cyan", "magenta", "yellow", "green"), "dark"),
}


class Contour(NamedTuple):
    """`steps` is SVG path data, with absolute M, L, C and Z only."""

    steps: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    ends: Literal["round", "square"] = "round"
    dash: float = 0


class Label(NamedTuple):
    """One line of text, with its baseline at y."""

    x: float
    y: float
    text: str
    size: float
    colour: str = "ink"
    bold: bool = False
    anchor: Literal["start", "middle"] = "middle"


Glyph = tuple[Contour, ...]  # drawn about the origin, to fit a cell


class Stamp(NamedTuple):
    x: float
    y: float
    glyph: Glyph


Item = Contour | Label | Stamp


class Scene(NamedTuple):
    """Items from back to front, and their bounds. The grid's upper left corner is the origin."""

    items: list[Item]
    left: float
    top: float
    width: float
    height: float


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def _points(points: Iterable[Point]) -> list[str]:
    return [f"{number(x)} {number(y)}" for x, y in points]


def line(*points: Point) -> str:
    return "M" + "L".join(_points(points))


def polygon(*points: Point) -> str:
    return line(*points) + "Z"


def box(x: float, y: float, width: float, height: float) -> str:
    return polygon((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def bend(start: Point, corner: Point, end: Point) -> str:
    """The curve on from `start` that rounds off a right angle at `corner`."""
    pull = 0.5523  # the nearest that a cubic comes to a quarter circle
    handles = [(x + (corner[0] - x) * pull, y + (corner[1] - y) * pull) for x, y in (start, end)]
    return "C" + " ".join(_points([*handles, end]))


def rounded_box(x: float, y: float, width: float, height: float, radius: float) -> str:
    right, bottom = x + width, y + height
    turns = (
        ((right - radius, y), (right, y), (right, y + radius)),
        ((right, bottom - radius), (right, bottom), (right - radius, bottom)),
        ((x + radius, bottom), (x, bottom), (x, bottom - radius)),
        ((x, y + radius), (x, y), (x + radius, y)),
    )
    return "M" + "L".join(_points([turn[0]])[0] + bend(*turn) for turn in turns) + "Z"


def circle(x: float, y: float, radius: float) -> str:
    return rounded_box(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def transformed(glyph: Glyph, scale: float, x: float = 0, y: float = 0) -> Glyph:
    """A glyph scaled about the origin and then moved. A negative scale turns it upside down."""

    def move(pair: re.Match[str]) -> str:
        return _points([(float(pair[1]) * scale + x, float(pair[2]) * scale + y)])[0]

    return tuple(
        path._replace(
            steps=re.sub(r"(-?[\d.]+) (-?[\d.]+)", move, path.steps),
            width=round(path.width * abs(scale), 2),
        )
        for path in glyph
    )


def text_width(text: str, size: float) -> float:
    """A generous guess, since the viewer of an SVG file chooses the font."""
    wide = sum(1.5 if char > "\u2e7f" else char in "MWmw" for char in text)
    return size * (0.56 * len(text) + 0.12 * sum(map(str.isupper, text)) + 0.3 * wide)

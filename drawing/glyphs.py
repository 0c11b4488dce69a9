"""Chess pieces and other signs as outlines, so that they need no font."""

import math
from functools import cache

from .badges import TOOL_GLYPHS
from .things import things
from .vector import Contour, Glyph, circle, line, polygon, rounded_box, transformed

# Pieces are drawn in a square from -50 to 50: a silhouette, and the lines engraved on it.
_BASE = rounded_box(-31, 32, 62, 11, 4)
_PIECES = {
    "pawn": (
        circle(0, -22, 13)
        + rounded_box(-16, -11, 32, 8, 4)
        + "M-8 -4L8 -4C8 12 14 22 22 32L-22 32C-14 22 -8 12 -8 -4Z"
        + rounded_box(-27, 32, 54, 11, 4),
        "M-21 31L21 31",
    ),
    "rook": (
        "M-26 -38L-15 -38L-15 -29L-6 -29L-6 -38L6 -38L6 -29L15 -29L15 -38L26 -38L26 -19L17 -11"
        "L19 20L26 27L26 32L-26 32L-26 27L-19 20L-17 -11L-26 -19Z" + _BASE,
        "M-16 -12L16 -12M-18 20L18 20M-25 31L25 31",
    ),
    "bishop": (
        circle(0, -39, 6)
        + "M0 -35C12 -26 22 -15 22 -3C22 6 17 11 12 14L17 17L17 22L11 23L22 32L-22 32L-11 23"
        "L-17 22L-17 17L-12 14C-17 11 -22 6 -22 -3C-22 -15 -12 -26 0 -35Z" + _BASE,
        "M0 -17L0 2M-8 -8L8 -8M-11 14L11 14M-21 31L21 31",
    ),
    "knight": (
        "M-20 32C-20 17 -5 11 -3 -4C-9 1 -15 0 -20 5C-23 9 -26 11 -30 9C-35 7 -39 3 -37 -2"
        "C-33 -10 -26 -17 -23 -25C-21 -29 -18 -31 -15 -32L-15 -44L-5 -35L1 -44L5 -34"
        "C27 -29 32 0 28 32Z" + _BASE,
        "M-15 -20L-13 -22M7 -25C19 -18 22 2 21 23M-19 31L27 31",
    ),
    "queen": (
        "M-23 32L-22 18L-36 -22L-18 2L-19 -32L-6 -2L0 -36L6 -2L19 -32L18 2L36 -22L22 18L23 32Z"
        + "".join(
            circle(x, y, 5) for x, y in ((-36, -24), (-19, -34), (0, -39), (19, -34), (36, -24))
        )
        + _BASE,
        "M-21 19C-9 15 9 15 21 19M-22 31L22 31",
    ),
    "king": (
        "M-3 -46L3 -46L3 -39L10 -39L10 -33L3 -33L3 -25C7 -23 9 -19 9 -15C20 -23 36 -18 36 -4"
        "C36 6 27 12 22 19L23 32L-23 32L-22 19C-27 12 -36 6 -36 -4C-36 -18 -20 -23 -9 -15"
        "C-9 -19 -7 -23 -3 -25L-3 -33L-10 -33L-10 -39L-3 -39Z" + _BASE,
        "M-9 -14C-4 -8 0 0 0 15C0 0 4 -8 9 -14M-21 19C-9 15 9 15 21 19M-22 31L22 31",
    ),
    "cannon": (
        "M-33 -2L27 -35L29 -38L33 -40L43 -19L39 -17L35 -18L-20 23C-36 30 -46 7 -33 -2Z"
        + "M-8 16L0 26L-32 43L-42 43L-42 36Z"
        + circle(2, 21, 22),
        circle(2, 21, 16) + "M2 5L2 37M-12 13L16 29M-12 29L16 13M26 -33L33 -19",
    ),
}

# As in printed chess problems, a compound shows its two parts and a rider or hopper is inverted.
_COMPOUNDS = {
    "amazon": ("queen", "knight"),
    "marshall": ("rook", "knight"),
    "cardinal": ("bishop", "knight"),
    "dragon": ("pawn", "knight"),
    "dragon-king": ("king", "rook"),
}
_INVERTED = {"nightrider": "knight", "grasshopper": "queen"}
_PIECE_SCALE = 0.35

_TURNS = {">": (1, 0), "v": (0, 1), "<": (-1, 0), "^": (0, -1)}


def _solid(name: str, colour: str) -> Glyph:
    silhouette, engraving = _PIECES[name]
    return Contour(silhouette, colour, colour, 1.5), Contour(engraving, stroke="paper", width=3)


def _compound(behind: str, front: str, colour: str) -> Glyph:
    silhouette, engraving = _PIECES[behind]
    hollow = (
        Contour(silhouette, stroke=colour, width=9),
        Contour(silhouette, "paper"),
        Contour(engraving, stroke=colour, width=3.5),
    )
    halo = Contour(_PIECES[front][0], stroke="paper", width=8)
    return transformed(hollow, 0.8, 13, -5) + transformed(
        (halo, *_solid(front, colour)), 0.68, -21, 15
    )


def _star(colour: str) -> Glyph:
    spokes = [(6.2 if tip % 2 else 14.5, tip * math.pi / 5) for tip in range(10)]
    points = [(reach * math.sin(turn), 1.2 - reach * math.cos(turn)) for reach, turn in spokes]
    return (Contour(polygon(*points), colour, colour),)


def _target(colour: str) -> Glyph:
    return (
        Contour(circle(0, 0, 13), "paper", colour, 2.6),
        Contour(circle(0, 0, 7.6), stroke=colour, width=2.6),
        Contour(circle(0, 0, 3.4), colour),
    )


def _bulb(colour: str) -> Glyph:
    glass = "M-4 7C-4 2 -9.5 1 -9.5 -5.5C-9.5 -17.5 9.5 -17.5 9.5 -5.5C9.5 1 4 2 4 7Z"
    return (
        Contour(glass, "yellow", colour, 1.7),
        Contour("M-3.6 10.2L3.6 10.2M-2.2 13.3L2.2 13.3", stroke=colour, width=2.1),
        Contour("M-5.4 -5.5C-5.4 -8.5 -3.5 -10.3 -1 -10.7", stroke="white", width=1.7),
    )


def _pencil_tip(way: str, colour: str) -> Glyph:
    """From one side of a cell to its centre."""
    dx, dy = _TURNS[way]

    def wedge(depth: float) -> str:
        corners = [(depth * (side * dy - dx), depth * (side * dx - dy)) for side in (-1, 1)]
        return polygon((0, 0), *corners)

    return Contour(wedge(20), "paper", colour, 2), Contour(wedge(9), colour)


@cache
def glyph(name: str, colour: str) -> Glyph | None:
    """The sign of this name, if there is one."""
    if name in _PIECES:
        return transformed(_solid(name, colour), _PIECE_SCALE)
    if name in _INVERTED:
        return transformed(_solid(_INVERTED[name], colour), -_PIECE_SCALE)
    if name in _COMPOUNDS:
        return transformed(_compound(*_COMPOUNDS[name], colour), _PIECE_SCALE)
    if name.startswith("sign") and name[4:] in _TURNS:  # of an inequality
        x, y = _TURNS[name[4:]]
        steps = line(
            (-8 * x - 15 * y, -8 * y - 15 * x), (8 * x, 8 * y), (15 * y - 8 * x, 15 * x - 8 * y)
        )
        return Contour(steps, stroke="paper", width=15), Contour(steps, stroke=colour, width=5)
    if name in _TURNS:
        return arrow(name, colour, 22)
    if name.removeprefix("tip") in _TURNS:
        return _pencil_tip(name[-1], colour)
    if name.removeprefix("spot") in _TURNS:  # on the rim of a ring
        x, y = _TURNS[name[-1]]
        return (Contour(circle(14 * x, 14 * y, 4.4), colour),)
    return {
        **TOOL_GLYPHS,
        **things(colour),
        "star": _star(colour),
        "target": _target(colour),
        "bulb": _bulb(colour),
        "dot": (Contour(circle(0, 0, 2.8), colour),),
        # Pearls keep their colours on a dark page.
        "ring": (Contour(circle(0, 0, 14.5), "white", colour, 1.8),),
        "disc": (
            Contour(
                circle(0, 0, 14.5), "black" if colour in ("ink", "paper") else colour, colour, 1.8
            ),
        ),
        "square": (Contour(rounded_box(-13, -13, 26, 26, 1), "white", colour, 1.8),),
        "block": (Contour(rounded_box(-13, -13, 26, 26, 1), colour),),
        "triangle": (Contour(polygon((0, -13), (14, 11), (-14, 11)), "white", colour, 1.8),),
        # These leave what is written on them in its own colour.
        "patch": (Contour(circle(0, 0, 14.5), colour),),
        "hoop": (Contour(circle(0, 0, 15.5), "paper", colour, 2),),
        "frame": (Contour(rounded_box(-15, -15, 30, 30, 1), "paper", colour, 2),),
        "diamond": (Contour(polygon((0, -18), (18, 0), (0, 18), (-18, 0)), "paper", colour, 2),),
        "saltire": (Contour("M-20 -20L20 20M-20 20L20 -20", stroke=colour, width=1),),
        "diagonal": (Contour(line((-18, -18), (18, 18)), stroke=colour),),
    }.get(name)


@cache
def swatch(paint: str, radius: float = 15.5) -> Glyph:
    """A round patch of colour to write on."""
    return (Contour(circle(0, 0, radius), paint, "ink", 0.9),)


@cache
def pane(paint: str) -> Glyph:
    """A square of coloured glass."""
    return (Contour(rounded_box(-15, -15, 30, 30, 5), paint, "ink", 0.9),)


@cache
def arrow(way: str, colour: str, length: float) -> Glyph:
    """An arrow centred on the origin."""
    dx, dy = _TURNS[way]
    tip = length / 2

    def at(along: float, across: float) -> tuple[float, float]:
        return along * dx - across * dy, along * dy + across * dx

    head = Contour(polygon(at(tip, 0), at(tip - 6, 3.4), at(tip - 6, -3.4)), colour, colour, 0.6)
    shaft = Contour(line(at(-tip, 0), at(tip - 5, 0)), stroke=colour, width=1.7)
    return shaft, head

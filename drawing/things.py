"""The objects that solvers place: tents, mines, ships, half cells and diagonals."""

import math

from .vector import CELL, Contour, Glyph, circle, line, polygon, rounded_box

_HALF = CELL / 2
_CORNERS = {"nw": (-1, -1), "ne": (1, -1), "se": (1, 1), "sw": (-1, 1)}
_BOWS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


def _wedge(x: float, y: float, reach: float) -> str:
    """The half of a square that holds one corner."""
    return polygon((x * reach, y * reach), (-x * reach, y * reach), (x * reach, -y * reach))


def _hull(x: int, y: int, colour: str) -> Glyph:
    """A disc that is squared off, but for the side or the corner that it faces."""
    quarters = [
        polygon((0, 0), (14 * a, 0), (14 * a, 14 * b), (0, 14 * b))
        for a, b in _CORNERS.values()
        if a * x < 0 or b * y < 0
    ]
    return tuple(Contour(steps, colour, colour, 0.6) for steps in (circle(0, 0, 14), *quarters))


def _mine(colour: str) -> Glyph:
    tips = [(13 * math.cos(n * math.pi / 4), 13 * math.sin(n * math.pi / 4)) for n in range(4)]
    spikes = "".join(line((x, y), (-x, -y)) for x, y in tips)
    return (
        Contour(spikes, stroke=colour, width=2.4),
        Contour(circle(0, 0, 9), colour),
        Contour(circle(-3, -3, 2), "paper"),
    )


def _sun(colour: str) -> Glyph:
    ways = [(math.cos(n * math.pi / 4), math.sin(n * math.pi / 4)) for n in range(8)]
    rays = "".join(line((11 * x, 11 * y), (15 * x, 15 * y)) for x, y in ways)
    return Contour(rays, stroke=colour, width=1.6), Contour(circle(0, 0, 8), "yellow", colour, 1.6)


def things(colour: str) -> dict[str, Glyph]:
    waves = "".join(
        f"M-12 {y}C-8 {y - 7} -4 {y - 3} 0 {y}C4 {y + 3} 8 {y + 7} 12 {y}" for y in (-5, 5)
    )
    return {
        **{f"half {name}": (Contour(_wedge(*it, _HALF), colour),) for name, it in _CORNERS.items()},
        **{f"hull {name}": _hull(*it, colour) for name, it in (_CORNERS | _BOWS).items()},
        "falling": (Contour(line((-_HALF, -_HALF), (_HALF, _HALF)), stroke="accent", width=3.4),),
        "rising": (Contour(line((-_HALF, _HALF), (_HALF, -_HALF)), stroke="accent", width=3.4),),
        "hollow square": (Contour(rounded_box(-13, -13, 26, 26, 1), stroke=colour, width=3),),
        "sun": _sun(colour),
        "moon": (Contour("M4 -13C-18 -13 -18 13 4 13C7 13 10 11 12 8C-5 10 -8 -7 4 -13Z", colour),),
        "mine": _mine(colour),
        "water": (Contour(waves, stroke=colour, width=2),),
        "pillow": (Contour(rounded_box(-10, -10, 20, 20, 6), "white", colour, 1.8),),
        "tent": (
            Contour(polygon((0, -13), (15, 12), (-15, 12)), "accent"),
            Contour(polygon((0, -1), (5, 12), (-5, 12)), "paper"),
        ),
        "tree": (
            Contour(line((0, 4), (0, 14)), stroke=colour, width=3.4),
            Contour(circle(0, -4, 11), "green", colour, 1.6),
        ),
    }

"""The report's two plots, as SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from ..model.errors import printable

Point = tuple[float, float]

WIDTH, HEIGHT = 520, 340
LEFT, RIGHT, TOP, BOTTOM = 64, 24, 12, 44
# Okabe and Ito's colours, which stay distinct for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
DASHES = ("none", "7 3", "2 3")
SHORTEST = 1e-5  # seconds; a logarithmic axis has no zero


class Axis(NamedTuple):
    title: str
    ticks: Sequence[float]
    logarithmic: bool
    unit: str = ""

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        scale = math.log if self.logarithmic else float
        low, high = scale(self.ticks[0]), scale(self.ticks[-1])
        return (scale(max(value, self.ticks[0])) - low) / (high - low)

    def label(self, tick: float) -> str:
        if self.unit == "s":
            return f"{tick:g} s" if tick >= 1 else f"{tick * 1000:g} ms"
        return f"{tick:,.0f}"


def cactus(seconds: Mapping[str, Sequence[float]]) -> str:
    """For each configuration, how many runs were decided within each time."""
    series = {
        name: [(float(rank), spent) for rank, spent in enumerate(sorted(times), 1)]
        for name, times in seconds.items()
    }
    across = _linear("runs decided", max(map(len, seconds.values())))
    return _plot("Cactus plot", series, across, joined=True)


def time_against_size(series: Mapping[str, Sequence[Point]]) -> str:
    sizes = [cells for points in series.values() for cells, _ in points]
    return _plot("Time against size", series, _decades("cells", sizes), joined=False)


def legend(names: Sequence[str]) -> str:
    return " ".join(
        f'<span><svg width="28" height="10"><path d="M0 5H28" {_stroke(index, True)}/></svg> '
        f"{escape(printable(name))}</span>"
        for index, name in enumerate(names)
    )


def _linear(title: str, highest: int) -> Axis:
    power = 10 ** (len(str(highest // 5)) - 1)
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest - 4)
    return Axis(title, range(0, highest + step, step), logarithmic=False)


def _decades(title: str, values: Sequence[float], unit: str = "") -> Axis:
    low = math.floor(math.log10(max(min(values), SHORTEST)))
    high = max(low + 1, math.ceil(math.log10(max(*values, SHORTEST))))
    return Axis(title, [10.0**power for power in range(low, high + 1)], True, unit)


def _stroke(index: int, joined: bool) -> str:
    lap, colour = divmod(index, len(COLOURS))
    dashes = DASHES[lap % len(DASHES)] if joined else "none"
    return f'fill="none" stroke="{COLOURS[colour]}" stroke-width="2" stroke-dasharray="{dashes}"'


def _x(share: float) -> int:
    return round(LEFT + share * (WIDTH - LEFT - RIGHT))


def _y(share: float) -> int:
    return round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM))


def _plot(title: str, series: Mapping[str, Sequence[Point]], across: Axis, joined: bool) -> str:
    up = _decades("time", [spent for points in series.values() for _, spent in points], "s")
    parts = list(_frame(across, up))
    for index, points in enumerate(series.values()):
        # Each pixel is drawn once, so the page stays small however many results there are.
        pixels = dict.fromkeys((_x(across.share(x)), _y(up.share(y))) for x, y in points)
        if joined and len(pixels) > 1:
            path = "M" + " ".join(f"{x},{y}" for x, y in pixels)
            parts.append(f'<path d="{path}" {_stroke(index, True)}/>')
        elif pixels:
            path = "".join(f"M{x - 2},{y}h4m-2,-2v4" for x, y in pixels)
            parts.append(f'<path d="{path}" {_stroke(index, False)} opacity=".6"/>')
    return (
        f'<figure><figcaption>{title}</figcaption><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="{title}" font-size="12">{"".join(parts)}</svg></figure>'
    )


def _frame(across: Axis, up: Axis) -> Iterator[str]:
    for tick in across.ticks:
        x = _x(across.share(tick))
        yield f'<path d="M{x},{_y(0)}V{_y(1)}" stroke="#ddd"/>'
        yield f'<text x="{x}" y="{_y(0) + 16}" text-anchor="middle">{across.label(tick)}</text>'
    for tick in up.ticks:
        y = _y(up.share(tick))
        yield f'<path d="M{_x(0)},{y}H{_x(1)}" stroke="#ddd"/>'
        yield f'<text x="{LEFT - 6}" y="{y + 4}" text-anchor="end">{up.label(tick)}</text>'
    yield f'<text x="{_x(0.5)}" y="{HEIGHT - 6}" text-anchor="middle">{across.title}</text>'
    turn = f"translate(12 {_y(0.5)}) rotate(-90)"
    yield f'<text transform="{turn}" text-anchor="middle">{up.title}</text>'

"""Innies and outies: whole houses have a known total, and so has what clues leave of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from ...model.grid import Cell
from .frame import Frame

Area = frozenset[Cell]


class Leftover(NamedTuple):
    houses: str  # "rows 1 to 2"
    whole: int  # their total
    areas: list[Area]  # of the clues that are taken away
    cells: Area
    total: int
    sticks_out: bool  # the clues cover the houses, and these cells too


def _spans(frame: Frame) -> Iterator[tuple[str, Area]]:
    """Each house, each two regions, and each run of neighbouring rows or columns."""
    side = len(frame.values)
    full = [(name, frozenset(it)) for name, it in frame.regions.items() if len(it) == side]
    yield from full
    for count in range(1, side + 1):
        for noun, lines in ("row", frame.grid.rows), ("column", frame.grid.columns):
            for at in range(side - count + 1):
                name = f"{noun}s {at + 1} to {at + count}" if count > 1 else f"{noun} {at + 1}"
                yield name, frozenset(cell for line in lines[at : at + count] for cell in line)
    yield from ((f"{a} and {b}", one | other) for (a, one), (b, other) in combinations(full, 2))


def leftovers(frame: Frame, totals: Mapping[Area, int]) -> Iterator[Leftover]:
    """For a grid with a digit in every cell."""
    said = set(totals)
    for name, span in _spans(frame) if totals else ():
        whole = sum(frame.values) * len(span) // len(frame.values)
        for share in 1, 0.5, 0.01:  # of a clue that must lie in the span for it to be taken away
            weights, areas = Counter(span), list[Area]()
            for area in totals:
                if len(area & span) >= share * len(area) and all(map(area.isdisjoint, areas)):
                    weights.subtract(area)
                    areas.append(area)
            innies, outies = frozenset(+weights), frozenset(-weights)
            if areas and not (innies and outies) and (cells := innies | outies) not in said:
                said.add(cells)
                rest = whole - sum(totals[area] for area in areas)
                yield Leftover(name, whole, areas, cells, -rest if outies else rest, bool(outies))

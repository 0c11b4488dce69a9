"""The ways in which a colour clue's run of digits can lie between the filters of its line."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ...companions.pencil import Pencil, union
from ...model.grid import Cell
from .light import FILTERS, PASSED, SumClue
from .seating import seated
from .sums import subsets_adding_to

MOST_COMBINATIONS = 300  # of the runs of several clues


class Run(NamedTuple):
    digits: tuple[int, ...]
    cells: Sequence[Cell]


class Way(NamedTuple):
    allowed: int
    runs: tuple[Run, ...]  # one for each clue


def filters_before(clue: SumClue) -> list[str]:
    """Those to the left of its run, or above it."""
    from_start = clue.side in ("left", "top")
    return [name for name in FILTERS if (name in PASSED[clue.colour]) == from_start]


class Line:
    """A row or column. What is worked out for one state of its cells is remembered."""

    def __init__(
        self, pencil: Pencil, name: str, cells: list[Cell], clues: list[SumClue], digits: range
    ) -> None:
        self.name, self.cells, self.clues = name, cells, clues
        self.options = pencil.area(cells)
        self.places = [self.options & plane for plane in pencil.plane.values()]
        self._pencil = pencil
        self._unwritten = pencil.touched(self.options)
        self._shifts = [pencil.shift[cell] for cell in cells]
        self._layouts = {clue: list(self._lay_out(clue, digits)) for clue in clues}
        self._ways: dict[tuple[tuple[SumClue, ...], int], list[Way]] = {}
        self._room: dict[tuple[int, int], bool] = {}
        self._filled: dict[int, int] = {}

    def _lay_out(self, clue: SumClue, digits: range) -> Iterator[Way]:
        cells, area, plane = self.cells, self._pencil.area, self._pencil.plane
        before = union(plane[name] for name in filters_before(clue))
        after = union(plane[name] for name in FILTERS) ^ before
        for some in subsets_adding_to(clue.total, digits):
            lit = union(plane[str(digit)] for digit in some)
            for start in range(len(cells) - len(some) + 1):
                end = start + len(some)
                if bool(before) != (start > 0) or bool(after) != (end < len(cells)):
                    continue
                barred = area(cells[start:end]) & ~lit
                barred |= area(cells[:start]) & (lit | after) | area(cells[end:]) & (lit | before)
                barred |= area(cells[:start][-1:]) & ~before | area(cells[end:][:1]) & ~after
                yield Way(self.options & ~barred, (Run(some, cells[start:end]),))
        if clue.total == 0:  # or the filters come in an order that never makes the colour
            for first, second in product(FILTERS, repeat=2):
                if plane[first] & after and plane[second] & before:
                    for at in range(len(cells)):
                        barred = area(cells[:at]) & plane[second] | area(cells[at:]) & plane[first]
                        yield Way(self.options & ~barred, (Run((), ()),))

    def filled(self, options: int) -> int:
        """The options that some way to fill the line has."""
        if options not in self._filled:
            kept = None
            if self._pencil.touched(options) == self._unwritten:
                full = (1 << len(self.cells)) - 1
                kept = seated(tuple([options >> shift & full for shift in self._shifts]))
            self._filled[options] = sum(map(int.__lshift__, kept or (), self._shifts))
        return self._filled[options]

    def ways(self, clues: tuple[SumClue, ...], position: int) -> list[Way]:
        """Those that still fit. With too many for several clues, those of the first alone."""
        options = position & self.options
        if (clues, options) not in self._ways:
            if len(clues) == 1:
                layouts = self._layouts[clues[0]]
            else:
                each = [self.ways((clue,), options) for clue in clues]
                layouts = each[0]
                for ways in each[1:] if prod(map(len, each)) <= MOST_COMBINATIONS else ():
                    layouts = [
                        Way(one.allowed & other.allowed, one.runs + other.runs)
                        for one, other in product(layouts, ways)
                    ]
            self._ways[clues, options] = [
                Way(kept, runs)
                for allowed, runs in layouts
                if (kept := self.filled(allowed & options))
            ]
        return self._ways[clues, options]

    def has_room(self, position: int, digits: int, with_clues: bool = True) -> bool:
        """Whether the three filters can keep out of the cells with these options."""
        key = position & self.options, digits & self.options
        if not (with_clues and self.clues):
            return self._fits_filters(key[0] & ~digits)
        if key not in self._room:
            ways = self.ways(tuple(self.clues), position)
            self._room[key] = any(self._fits_filters(way.allowed & ~digits) for way in ways)
        return self._room[key]

    def _fits_filters(self, options: int) -> bool:
        red, green, blue = self.places[-3:]
        red, green, blue = options & red, (options & green) >> 1, (options & blue) >> 2
        if not (red and green and blue) or (red | green | blue).bit_count() < 3:
            return False
        return all((pair & pair - 1) for pair in (red | green, red | blue, green | blue))

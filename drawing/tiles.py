"""A large picture cut into small ones, so that a change in one place redraws only that place.

A tile holds whatever lies in its square of cells or within one cell of it. Drawn as a picture of
its own and cut down to that square, it looks just as that part of the whole does.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ..model.grid import Cell, Edge, Grid
from ..model.picture import Arrow, Lattice, Paint, Picture, Shape, Stroke, Symbol, Text
from ..model.places import Place

SIDE = 8  # of a tile, in cells
MOST_UNTILED = 400  # cells

AT_ONE_PLACE = Text, Symbol, Arrow


class Tile(NamedTuple):
    corner: Cell  # the first of its own cells
    origin: Cell  # the first cell of the grid that it holds
    size: tuple[int, int]  # of the part of the grid that it holds
    lattice: Lattice
    shapes: tuple[Shape, ...]
    fills: frozenset[tuple[Cell, Paint]]
    lines: frozenset[tuple[Edge, int]]
    badges: frozenset[tuple[tuple[Cell, ...], str]]
    borders: frozenset[Edge]
    crosses: frozenset[Edge]
    highlights: frozenset[Cell]
    textured: frozenset[Cell]

    def picture(self) -> Picture:
        """With `origin` for its first cell."""
        top, left = self.origin

        def at(place: Any) -> Any:
            return place[0] - top, place[1] - left

        def along(places: Iterable[Any]) -> Any:
            return tuple(map(at, places))

        def shifted(shape: Any) -> Any:
            where = at(shape[0]) if type(shape) in AT_ONE_PLACE else along(shape[0])
            return shape._make([where, *shape[1:]])

        shapes = list(map(shifted, self.shapes))
        return Picture(
            Grid(*self.size),
            self.lattice,
            shapes=shapes,
            fills={at(cell): paint for cell, paint in self.fills},
            lines={along(pair): strands for pair, strands in self.lines},
            badges={along(cells): name for cells, name in self.badges},
            borders=set(map(along, self.borders)),
            crosses=set(map(along, self.crosses)),
            highlights=set(along(self.highlights)),
            textured=set(along(self.textured)),
        )


@lru_cache(maxsize=1 << 15)
def _near(place: Place) -> Sequence[Cell]:
    """The corners of the tiles that hold a place."""
    return _corners(place, place)


def _corners(first: Place, last: Place) -> Sequence[Cell]:
    rows, columns = (
        range(int((low - 1) // SIDE * SIDE), int(high + 2), SIDE)
        for low, high in zip(first, last, strict=True)
    )
    return list(product(rows, columns))


def _dealt(entries: Iterable[Any], places: Iterable[Place]) -> defaultdict[Cell, list[Any]]:
    dealt = defaultdict(list)
    for entry, corners in zip(entries, map(_near, places), strict=True):
        for corner in corners:
            dealt[corner].append(entry)
    return dealt


def _dealt_shapes(shapes: Iterable[Any]) -> defaultdict[Cell, list[Any]]:
    dealt = defaultdict(list)
    for shape in shapes:
        if (kind := type(shape)) in AT_ONE_PLACE:
            corners = _near(shape.cell)
        else:
            shape = kind(tuple(shape[0]), *shape[1:])
            rows, columns = zip(*shape[0], strict=True)
            reach = shape.width if kind is Stroke else 0
            corners = _corners(
                (min(rows) - reach, min(columns) - reach), (max(rows) + reach, max(columns) + reach)
            )
        for corner in corners:
            dealt[corner].append(shape)
    return dealt


def tiles(picture: Picture) -> list[Tile]:
    shapes = _dealt_shapes(picture.shapes)
    parts = [
        _dealt(picture.fills.items(), picture.fills),
        *(_dealt(it.items(), (key[0] for key in it)) for it in (picture.lines, picture.badges)),
        *(_dealt(it, (pair[0] for pair in it)) for it in (picture.borders, picture.crosses)),
        *(_dealt(it, it) for it in (picture.highlights, picture.textured)),
    ]
    grid, found = picture.grid, []
    for corner in sorted({*_corners((0, 0), grid.cells[-1]), *shapes}.union(*parts)):
        (top, height), (left, width) = map(_stretch, corner, (grid.height, grid.width))
        held = (frozenset(part[corner]) for part in parts)
        where = corner, (top, left), (height, width)
        found.append(Tile._make([*where, picture.lattice, tuple(shapes[corner]), *held]))
    return found


def _stretch(start: int, length: int) -> tuple[int, int]:
    """The first row of the grid that a tile holds, and how many. It holds at least one."""
    first = min(max(start - 1, 0), length - 1)
    return first, max(1, min(start + SIDE + 1, length) - first)


def surroundings(picture: Picture) -> Picture:
    """An empty picture of the same extent, with all that stands outside that."""
    grid = picture.grid
    inner = set(grid.cells)
    outer = [it for it in picture.shapes if type(it) in AT_ONE_PLACE and it[0] not in inner]
    rows, columns = replace(picture, shapes=outer).extent()
    return Picture(
        grid,
        "none",
        legend=picture.legend,
        icons=picture.icons,
        reserved={(rows[0], columns[0]), (rows[-1], columns[-1])},
        numbered=picture.numbered,
        bank=picture.bank,
    )

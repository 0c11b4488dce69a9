"""Whatever runs along or across cells: ruling, borders, threads, cages and trails."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import product

from ..model.grid import ORTHOGONAL, Cell, Edge, moved
from ..model.picture import Cage, Picture, Stroke, Trail
from ..model.places import Place
from .vector import CELL, Contour, Point, bend, box, circle, line, polygon

BEND = 12  # the radius of a thread's turns


def centre(cell: Place) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def _towards(start: Point, end: Point, distance: float) -> Point:
    part = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _straights(edges: Collection[Edge]) -> Iterator[tuple[Cell, Cell]]:
    """The two ends of each longest straight run of edges."""
    for first, last in sorted(edges):
        down, right = last[0] - first[0], last[1] - first[1]
        if (moved(first, (-down, -right)), first) not in edges:
            while (last, moved(last, (down, right))) in edges:
                last = moved(last, (down, right))
            yield first, last


@lru_cache(maxsize=1 << 14)  # a large board is drawn again at every move
def _dot(point: Point) -> str:
    """Some viewers drop a line of no length at all."""
    return line(point, (point[0] + 0.01, point[1]))


def _dots(points: Iterable[Point], colour: str, size: float) -> Contour:
    return Contour("".join(map(_dot, points)), stroke=colour, width=size)


def lattice(picture: Picture, occupied: Collection[Cell]) -> Iterator[Contour]:
    grid = picture.grid
    if picture.lattice == "dots":
        yield _dots((centre(cell) for cell in grid.cells if cell not in occupied), "ink", 5.5)
    elif picture.lattice == "corners":
        corners = product(range(grid.width + 1), range(grid.height + 1))
        yield _dots(((col * CELL, row * CELL) for col, row in corners), "ink", 4.4)
    elif picture.lattice != "none":
        # Filled cells in the margin, as in Kakuro, are part of the board.
        rows, columns = zip(*picture.fills, (0, 0), grid.cells[-1], strict=True)
        left, right = min(columns) * CELL, (max(columns) + 1) * CELL
        top, bottom = min(rows) * CELL, (max(rows) + 1) * CELL
        rules = [line((left, y), (right, y)) for y in range(top + CELL, bottom, CELL)]
        rules += [line((x, top), (x, bottom)) for x in range(left + CELL, right, CELL)]
        yield Contour("".join(rules), stroke="rule", dash=4 if picture.lattice == "dashed" else 0)
        frame = box(left, top, right - left, bottom - top)
        yield Contour(frame, stroke="ink", width=3.6, ends="square")


def borders(picture: Picture) -> Contour:
    # A border joins two corners, each named here after the cell to its lower right.
    sides = {
        (after, moved(after, (1, 0) if before[0] == after[0] else (0, 1)))
        for before, after in picture.borders
    }
    steps = "".join(
        line(*((col * CELL, row * CELL) for row, col in ends)) for ends in _straights(sides)
    )
    if picture.lattice == "corners":  # there the borders are the answer's loop
        return Contour(steps, stroke="accent", width=5)
    return Contour(steps, stroke="ink", width=3.2, ends="square")


def threads(picture: Picture) -> Contour:
    single = {pair for pair, strands in picture.lines.items() if strands == 1}
    linked = defaultdict(list)
    for one, other in sorted(single):
        linked[one].append(other)
        linked[other].append(one)
    turns = {
        cell: near
        for cell, near in linked.items()
        if len(near) == 2 and near[0][0] != near[1][0] and near[0][1] != near[1][1]
    }

    def stop(cell: Cell, other: Cell) -> Point:
        return _towards(centre(cell), centre(other), BEND if cell in turns else 0)

    steps = [line(stop(one, other), stop(other, one)) for one, other in _straights(single)]
    for cell, (before, after) in turns.items():
        start = stop(cell, before)
        steps.append(line(start) + bend(start, centre(cell), stop(cell, after)))
    for one, other in _straights({pair for pair, strands in picture.lines.items() if strands > 1}):
        for offset in -4.5, 4.5:
            dx, dy = (0, offset) if one[0] == other[0] else (offset, 0)
            steps.append(line(*((x + dx, y + dy) for x, y in map(centre, (one, other)))))
    return Contour("".join(steps), stroke="accent", width=4.2)


def crosses(picture: Picture) -> Contour:
    steps: list[str] = []
    for one, other in sorted(picture.crosses):
        x, y = _towards(centre(one), centre(other), CELL / 2)
        steps += line((x - 3, y - 3), (x + 3, y + 3)), line((x - 3, y + 3), (x + 3, y - 3))
    return Contour("".join(steps), stroke="answer", width=1.5)


def hatching(cells: Iterable[Cell], scale: float = 1) -> Contour:
    steps = [
        line(
            (x + side * scale * 20, y + side * scale * reach),
            (x + side * scale * reach, y + side * scale * 20),
        )
        for x, y in map(centre, cells)
        for side, reach in ((1, -20), (1, -10), (1, 0), (1, 10), (-1, -10), (-1, 0), (-1, 10))
    ]
    return Contour("".join(steps), stroke="faint", width=0.8)


def cage(shape: Cage) -> Contour:
    inside, inset = set(shape.cells), 4

    def end(cell: Cell, out: Cell, along: Cell) -> Point:
        """Where the side of `cell` that faces `out` stops, going `along`."""
        ahead = moved(cell, along)
        beyond = -inset if ahead not in inside else inset if moved(ahead, out) in inside else 0
        x, y = centre(cell)
        side, reach = CELL / 2 - inset, CELL / 2 + beyond
        return x + out[1] * side + along[1] * reach, y + out[0] * side + along[0] * reach

    steps = [
        line(end(cell, out, (out[1], out[0])), end(cell, out, (-out[1], -out[0])))
        for cell in shape.cells
        for out in ORTHOGONAL
        if moved(cell, out) not in inside
    ]
    return Contour("".join(steps), stroke="ink", width=0.9, dash=3)


def stroke(shape: Stroke) -> Contour:
    points, colour = [centre(point) for point in shape.points], shape.paint or "ink"
    if shape.filled:
        return Contour(polygon(*points), colour)
    steps = line(*points) + (_head(points[-2], points[-1]) if shape.head else "")
    return Contour(steps, stroke=colour, width=shape.width * CELL, dash=4 * shape.dashed)


def _head(before: Point, tip: Point) -> str:
    (x, y), (dx, dy) = tip, (a - b for a, b in zip(_towards(tip, before, 6), tip, strict=True))
    return line((x + dx - dy, y + dy + dx), tip, (x + dx + dy, y + dy - dx))


def trail(shape: Trail) -> Contour:
    points = [centre(cell) for cell in shape.cells]
    steps = circle(*points[0], 15)
    if len(points) > 1:
        steps += line(_towards(points[0], points[1], 15), *points[1:])
        steps += _head(points[-2], points[-1])
    return Contour(steps, stroke="rule", width=2)

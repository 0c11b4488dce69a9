"""The shapes that a cell's region can still take."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...companions.pencil import Pencil, bits, union
from ...model.constraints import ClueKey
from ...model.grid import ARROWS, Cell, edge
from .genre import LightMaze, arrow_key, label_key
from .runs import Line
from .seating import seated

MOST_TRIES = 500  # cells added while growing one region: enough for every shape of five


class TooMany(Exception):
    """The region is still too open for its shapes to be listed."""


class Shape(NamedTuple):
    cells: list[Cell]
    options: int
    edges: int  # the borders round it, and the joins within it
    lines: list[Line]
    outline: list[Cell]  # the cells next to it
    broken: tuple[ClueKey, ...]  # an arrow, or two labels


class Obstacle(NamedTuple):
    needs: int
    clues: tuple[ClueKey, ...] = ()
    line: Line | None = None
    stranded: Cell | None = None


class Family(NamedTuple):
    """All the shapes that include one cell, but for those that the `needs` rule out."""

    members: int
    needs: int


class Shapes:
    """For positions that only advance. A set of shapes is a number with a bit for each."""

    def __init__(self, puzzle: LightMaze, pencil: Pencil, lines: Sequence[Line]) -> None:
        self._puzzle, self._pencil = puzzle, pencil
        self._size = len(puzzle.digits)
        self.digits = union(pencil.plane[token] for token in puzzle.digit_tokens)
        grid = puzzle.grid
        self._lines = {cell: [line for line in lines if cell in line.cells] for cell in grid.cells}
        self._sides = {
            cell: [(near, pencil.border[edge(cell, near)]) for near in grid.neighbours(cell)]
            for cell in grid.cells
        }
        self._bit: dict[int, int] = {}  # by a shape's options
        self._shapes: list[Shape] = []
        self._using: dict[int, int] = {}  # the shapes that use an edge's bit, or a cell
        self._crossing: dict[Line, dict[int, int]] = {line: {} for line in lines}  # by shared cells
        self._too_open: dict[Cell, int] = {}  # in which position
        self._left = 0  # when last surveyed
        self._surveyed = pencil.blank
        self.families: dict[Cell, Family] = {}

    def members(self, shapes: int) -> list[Shape]:
        return [self._shapes[bit.bit_length() - 1] for bit in bits(shapes)]

    def survey(self, position: int) -> None:
        """List what shapes can be listed, and drop for good those that no longer fit."""
        pencil, news, known = self._pencil, self._surveyed ^ position, len(self._shapes)
        self._left = self.plausible(position)
        self._surveyed = position
        for cell in pencil.cells(position & self.digits):
            if cell not in self.families and self._may_be_listed(cell, position):
                try:
                    self.families[cell] = self._family(cell, position)
                except TooMany:
                    self._too_open[cell] = position
        fresh = self._left >> known << known
        for line, parts in self._crossing.items():
            for part, members in parts.items() if fresh or news & line.options else ():
                if members & self._left and not line.has_room(position, part):
                    self._left &= ~members
        changed = union(self._using.get(bit, 0) for bit in bits(pencil.touched(news & self.digits)))
        for bit in bits((fresh | changed) & self._left):
            if not self._seating(self._shapes[bit.bit_length() - 1], position):
                self._left ^= bit

    def _may_be_listed(self, cell: Cell, position: int) -> bool:
        """After a failure, only once something near it has been written in."""
        if cell not in self._too_open:
            return True
        news = self._too_open[cell] ^ position
        written = self._pencil.cells(news & self._pencil.all_unwritten)
        is_near = any(abs(row - cell[0]) + abs(col - cell[1]) < 3 for row, col in written)
        return is_near or any(news & 3 * border for _, border in self._sides[cell])

    def plausible(self, position: int) -> int:
        """The shapes that no filter or edge has ruled out since the survey."""
        touched = self._pencil.touched
        news = touched(self._surveyed & self.digits) ^ touched(position & self.digits)
        news |= (self._surveyed ^ position) & self._pencil.all_edges
        return self._left & ~union(self._using.get(bit, 0) for bit in bits(news))

    def _domains(self, shape: Shape, position: int) -> tuple[int, ...]:
        shift, full = self._pencil.shift, (1 << self._size) - 1
        return tuple([position >> shift[cell] & full for cell in shape.cells])

    def _seating(self, shape: Shape, position: int) -> tuple[int, ...] | None:
        if shape.broken or shape.edges & position != shape.edges:
            return None
        return seated(self._domains(shape, position))

    def filling(self, shape: Shape, position: int) -> tuple[int, ...] | None:
        """The digits that each cell could have, if the shape fits."""
        kept = self._seating(shape, position)
        open_filters = shape.options & position & ~self.digits
        for line in shape.lines if kept else ():
            if line.options & open_filters and not line.has_room(position, shape.options):
                return None
        return kept

    def struck_by(self, member: int, position: int) -> int:
        """What a shape would strike, or 0 if it does not fit."""
        shape, shift = self._shapes[member.bit_length() - 1], self._pencil.shift
        if not (filling := self.filling(shape, position)):
            return 0
        kept = sum(digits << shift[cell] for cell, digits in zip(shape.cells, filling, strict=True))
        borders = shape.edges & self._pencil.all_borders
        return shape.options ^ kept | borders << 1 | (shape.edges ^ borders) >> 1

    def stranded(self, member: int, position: int, plausible: int) -> Cell | None:
        """A digit next to a shape that would be left without a region."""
        shape, pencil = self._shapes[member.bit_length() - 1], self._pencil
        others, filters = plausible & ~self._overlapping(shape), position & ~self.digits
        for cell in shape.outline:
            family = self.families.get(cell)
            if family and not family.members & others and not pencil.options[cell] & filters:
                return cell
        return None

    def _overlapping(self, shape: Shape) -> int:
        return union([self._using[self._pencil.unwritten[cell]] for cell in shape.cells])

    def obstacles(self, members: int, position: int, plausible: int) -> Iterator[Obstacle]:
        """Why none of these shapes can be a region."""
        for member, shape in zip(bits(members), self.members(members), strict=True):
            if not self.filling(shape, position):
                yield self._obstacle(shape, position)
            elif cell := self.stranded(member, position, plausible):
                others, needs = self.families[cell]
                yield Obstacle(needs | self._pencil.options[cell] & ~self.digits, stranded=cell)
                for other in self.members(others & ~self._overlapping(shape)):
                    yield self._obstacle(other, position)

    def _obstacle(self, shape: Shape, position: int) -> Obstacle:
        """The plainest reason why a shape does not fit."""
        pencil, digits = self._pencil, shape.options & self.digits
        if filters := pencil.touched(digits) ^ pencil.touched(digits & position):
            return Obstacle(pencil.spread(filters & -filters) & digits)
        if shape.broken:
            return Obstacle(0, shape.broken)
        if not seated(self._domains(shape, position)):
            return Obstacle(digits & ~position)
        if edges := shape.edges & ~position:
            return Obstacle(edges & -edges)
        for line in shape.lines:
            if not line.has_room(position, shape.options, with_clues=False):
                return Obstacle(line.options & ~self.digits & ~position, (), line)
        line = next(line for line in shape.lines if not line.has_room(position, shape.options))
        return Obstacle(line.options & ~position, tuple(clue.key for clue in line.clues), line)

    def _family(self, start: Cell, position: int) -> Family:
        options, sides = self._pencil.options, self._sides
        shift, full = self._pencil.shift, (1 << self._size) - 1
        tries = needs = 0

        def grow(
            shape: int, used: int, fringe: list[Cell], seen: set[Cell], size: int
        ) -> Iterator[int]:
            """Redelmeier's method: each cell of the fringe is taken, or left out for good."""
            nonlocal tries, needs
            for index, cell in enumerate(fringe):
                if (tries := tries + 1) > MOST_TRIES:
                    raise TooMany
                borders = sum(border for near, border in sides[cell] if options[near] & shape)
                digits = position >> shift[cell] & full
                if not digits & ~used:
                    needs |= (options[cell] | shape * bool(digits)) & self.digits & ~position
                elif divided := borders << 1 & ~position:
                    needs |= divided
                elif size == self._size:
                    yield shape | options[cell]
                else:
                    fresh = [near for near, _ in sides[cell] if near not in seen]
                    taken = used | digits * (digits.bit_count() == 1)
                    rest = fringe[index + 1 :] + fresh
                    yield from grow(shape | options[cell], taken, rest, seen.union(fresh), size + 1)
                if joined := borders & ~position:
                    needs |= joined
                    return

        found = list(grow(0, 0, [start], {start}, 1))
        return Family(union(self._bit.get(one) or self._add(one) for one in found), needs)

    def _add(self, options: int) -> int:
        cells = self._pencil.cells(options)
        edges = union(
            border << (near in cells) for cell in cells for near, border in self._sides[cell]
        )
        lines = list({line: None for cell in cells for line in self._lines[cell]})
        outline = sorted({near for cell in cells for near, _ in self._sides[cell]} - set(cells))
        bit = self._bit[options] = 1 << len(self._shapes)
        self._shapes.append(
            Shape(cells, options, edges, lines, outline, next(self._broken(cells), ()))
        )
        for used in bits(edges | self._pencil.touched(options)):
            self._using[used] = self._using.get(used, 0) | bit
        for line in lines:
            parts, part = self._crossing[line], options & line.options
            parts[part] = parts.get(part, 0) | bit
        self._left |= bit
        return bit

    def _broken(self, shape: list[Cell]) -> Iterator[tuple[ClueKey, ...]]:
        puzzle = self._puzzle
        for cell, way in puzzle.arrows:
            if cell in shape:
                inside = [far in shape for far in puzzle.grid.ray(cell, ARROWS[way])]
                if inside == sorted(inside, reverse=True):  # the region never resumes
                    yield (arrow_key(cell, way),)
        for cell in filter(puzzle.labels.__contains__, shape):
            for other, label in puzzle.labels.items():
                if (label == puzzle.labels[cell]) != (other in shape):
                    yield label_key(cell), label_key(other)

"""Akari's rules in bulk, for a model in which no rule needs a tag.

The plain steps are taken first, on the whole grid at once. Only the cells that they leave dark get
constraints, which are those that `Attacks` gives a rook.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate, combinations, product, repeat
from operator import neg

from ...model.bitboard import Bitboard, places
from ..kit import FALSE, TRUE, Cell, Grid, Model
from .attacks import LONG_LINE, SHORT_LINE

NUMERALS = "01234"
_WALLS = bytes.maketrans(b".#01234", b"\0\1\1\1\1\1\1")
_AS_BITS = [bytes.maketrans(b"#.01234", b"0" * at + b"1" + b"0" * (6 - at)) for at in range(1, 7)]

Leap = tuple[int, int, int]  # a shift, and where it can end, forwards and back, and cross no wall


def light_every_cell(model: Model, grid: Grid, printed: str) -> dict[Cell, int]:
    """State all the rules, and give a literal for each cell that may hold a bulb."""
    room = _Room(grid, printed)
    while room.step():
        model.deadline.check()
    if room.is_broken():
        model.rule("cover").clause(FALSE)
    free = model.new_for(places(room.free)[::-1])
    if room.dark:
        _light_the_rest(model, room, free)
    stride, beside_free = room.board.stride, room.board.around(room.free)
    rule = model.rule("numeral")
    for wanted, walls in enumerate(room.wants()):
        for wall in places(walls & beside_free):
            beside = wall - stride, wall - 1, wall + 1, wall + stride
            rule.exactly_of_few(wanted, [*filter(None, map(free.get, beside))])
    bulbs = dict.fromkeys(places(room.bulbs), TRUE) | free
    return dict(zip(map(divmod, bulbs, repeat(stride)), bulbs.values(), strict=True))


class _Room:
    """What is known so far. Each set of cells is an integer."""

    def __init__(self, grid: Grid, printed: str) -> None:
        self.board, self.height = (board := Bitboard(grid)), grid.height
        text, width = printed.encode(), grid.width
        self.text = b"#".join([text[at : at + width] for at in range(0, len(text), width)])
        backwards = self.text[::-1]
        self.open, *self.numerals = [int(backwards.translate(it), 2) for it in _AS_BITS]
        self.bulbs, self.dark = 0, self.open
        self.free = self.open & ~board.around(self.numerals[0])  # dark, and may hold a bulb
        self._numbered = [(n, walls) for n, walls in enumerate(self.numerals) if n and walls]
        self._axes = self._leaps(1), self._leaps(board.stride)

    def _leaps(self, step: int) -> list[Leap]:
        """Leaps of 1, 1, 2, 4... cells along an axis, enough for its longest run."""
        onward = back = self.open
        leaps = [(step, onward, back)]
        while onward:
            leaps.append((step, onward, back))
            onward, back, step = onward & onward << step, back & back >> step, 2 * step
        return leaps

    def step(self) -> bool:
        """Apply each plain rule once, and say whether anything changed."""
        board, free = self.board, self.free
        possible = self._beside(self.bulbs | free)
        tight = nearly_tight = 0
        for number, walls in self._numbered:
            tight |= walls & ~possible[number + 1]
            nearly_tight |= walls & ~possible[number + 2]
        # A bulb at a numeral's corner would take two of its places.
        stride = board.stride
        east, west = nearly_tight & free >> 1, nearly_tight & free << 1
        below, above = free >> stride, free << stride
        corners = (
            (east & below) << stride + 1,
            (west & below) << stride - 1,
            (east & above) >> stride - 1,
            (west & above) >> stride + 1,
        )
        new, barred = board.around(tight) & free, corners[0] | corners[1] | corners[2] | corners[3]
        if not new and not barred & free:
            new, barred = self._beyond_shared_places(corners)
        if not new and not barred & free:
            new = self._only_sources()
        if new:
            self.bulbs |= new
            self.dark &= ~(new | self._seen_from(new))
            placed, full = self._beside(self.bulbs), 0
            for number, walls in self._numbered:
                full |= walls & placed[number]
            barred |= board.around(full)
        self.free &= self.dark & ~barred
        return self.free != free

    def is_broken(self) -> bool:
        """Whether bulbs light each other, or a numeral has too many or cannot get enough."""
        placed, possible = self._beside(self.bulbs), self._beside(self.bulbs | self.free)
        return bool(self.bulbs & self._seen_from(self.bulbs)) or any(
            walls & (placed[number + 1] | ~possible[number])
            for number, walls in enumerate(self.numerals)
        )

    def wants(self) -> list[int]:
        """The numerals that lack 0, 1, ... 4 bulbs."""
        placed, wants = self._beside(self.bulbs), [0] * len(self.numerals)
        for number, walls in enumerate(self.numerals):
            for held in range(number + 1):
                wants[number - held] |= walls & placed[held] & ~placed[held + 1]
        return wants

    def _beyond_shared_places(self, corners: tuple[int, ...]) -> tuple[int, int]:
        """Bulbs, and places without one. A numeral that lacks one bulb, at such a corner of
        another, gets it in the two places that they share, and leaves the other none to spare."""
        placed, lacking_one = self._beside(self.bulbs), 0
        for number, walls in self._numbered:
            lacking_one |= walls & placed[number - 1] & ~placed[number]
        stride, new, barred = self.board.stride, 0, 0
        for corner, (down, right) in zip(corners, product((stride, -stride), (1, -1)), strict=True):
            if near := corner & lacking_one:
                far = _moved(near, -down - right)
                barred |= _moved(near, down) | _moved(near, right)
                new |= _moved(far, -down) | _moved(far, -right)
        return new & self.free, barred

    def _only_sources(self) -> int:
        """The free cells that are alone in being able to light some dark cell."""
        once, twice = self.free, 0
        for leaps in self._axes:
            after, before = _beams(self.free, self.free, leaps)
            after_two, before_two = _beams(self.free & after, self.free & before, leaps)
            twice |= after_two | before_two | after & before | once & (after | before)
            once |= after | before
        needy = self.dark & ~twice
        return self.free & (needy | self._seen_from(needy))

    def _seen_from(self, cells: int) -> int:
        east, west = _beams(cells, cells, self._axes[0])
        south, north = _beams(cells, cells, self._axes[1])
        return east | west | south | north

    def _beside(self, cells: int) -> list[int]:
        """The places that have at least 0, 1, ... 6 of the cells beside them."""
        stride = self.board.stride
        a, b, c, d = cells << 1, cells >> 1, cells << stride, cells >> stride
        level, upright, ab, cd = a | b, c | d, a & b, c & d
        two, three = ab | cd | level & upright, ab & upright | cd & level
        return [-1, level | upright, two, three, ab & cd, 0, 0]


def _moved(cells: int, step: int) -> int:
    return cells << step if step > 0 else cells >> -step


def _beams(forwards: int, backwards: int, leaps: list[Leap]) -> tuple[int, int]:
    """The cells after some cells on an axis, and those before others, as far as a wall."""
    after = before = 0
    for step, onward, back in leaps:
        forwards = after = after | forwards << step & onward
        backwards = before = before | backwards >> step & back
    return after, before


def _light_the_rest(model: Model, room: _Room, free: Mapping[int, int]) -> None:
    """Each run between walls holds one bulb at most, and each dark cell is in a lit run."""
    stride, walls = room.board.stride, room.text.translate(_WALLS)
    turned, tall = b"\1".join([walls[col::stride] for col in range(stride - 1)]), room.height + 1
    dark = places(room.dark)[::-1]
    rows, across = _runs(walls, dark)
    columns, down = _runs(turned, [place % stride * tall + place // stride for place in dark])
    for literal, row, column in zip(map(free.get, dark), across, down, strict=True):
        if literal:
            row.append(literal)
            column.append(literal)
    rule = model.rule("cover")
    for run in model.deadline.watching([*rows, *columns]):
        if len(run) > SHORT_LINE:
            rule.at_most(1, run)
            if len(run) > LONG_LINE:
                run[:] = [model.any_of(run)]
        elif len(run) > 1:
            rule.clauses += combinations(map(neg, run), 2)
    rule.clauses += [row + column or [FALSE] for row, column in zip(across, down, strict=True)]


def _runs(walls: bytes, spots: list[int]) -> tuple[Iterable[list[int]], list[list[int]]]:
    """An empty list for each run that has one of the spots, and the list of each spot."""
    walls_before = list(accumulate(walls))
    runs: dict[int, list[int]] = defaultdict(list)
    return runs.values(), [*map(runs.__getitem__, map(walls_before.__getitem__, spots))]

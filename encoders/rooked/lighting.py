"""Akari's rules in bulk, for a model in which no rule needs a tag.

The plain steps are taken first, on the whole grid at once. Only the cells that they leave dark get
constraints, which are those that `Attacks` gives a rook.
"""

from collections.abc import Mapping
from itertools import combinations
from operator import neg

from ...model.bitboard import Bitboard, places
from ..kit import FALSE, TRUE, Cell, Grid, Model
from .attacks import LONG_LINE, SHORT_LINE

NUMERALS = "01234"
_AS_WALLS = str.maketrans(NUMERALS, "#####")
_AS_BITS = [str.maketrans("#.01234", "0" * at + "1" + "0" * (6 - at)) for at in range(1, 7)]

Leap = tuple[int, int, int]  # a shift, and where it can end, forwards and back, and cross no wall


def light_every_cell(model: Model, grid: Grid, tokens: Mapping[Cell, str]) -> dict[Cell, int]:
    """State all the rules, and give a literal for each cell that may hold a bulb."""
    room = _Room(grid, tokens)
    while room.step():
        model.deadline.check()
    if room.is_broken():
        model.rule("cover").clause(FALSE)
    free = model.new_for(places(room.free)[::-1])
    if room.dark:
        _light_the_rest(model, room, free)
    stride, beside_free = room.board.stride, room.board.around(room.free)
    bulbs = dict.fromkeys(places(room.bulbs), TRUE) | free
    for number, walls in enumerate(room.numerals):
        for wall in places(walls & beside_free):
            beside = wall - stride, wall - 1, wall + 1, wall + stride
            model.rule("numeral").exactly(number, filter(None, map(bulbs.get, beside)))
    return {divmod(place, stride): literal for place, literal in bulbs.items()}


class _Room:
    """What is known so far. Each set of cells is an integer."""

    def __init__(self, grid: Grid, tokens: Mapping[Cell, str]) -> None:
        self.board = board = Bitboard(grid)
        self.text = "#".join(["".join(map(tokens.__getitem__, row)) for row in grid.rows])
        self.open, *self.numerals = (int(self.text[::-1].translate(it), 2) for it in _AS_BITS)
        self.bulbs, self.dark = 0, self.open
        self.free = self.open  # dark, and may hold a bulb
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
        board, bulbs, free = self.board, self.bulbs, self.free
        placed, possible = self._beside(bulbs), self._beside(bulbs | free)
        full = tight = nearly_tight = 0
        for number, walls in enumerate(self.numerals):
            full |= walls & placed[number]
            tight |= walls & ~possible[number + 1]
            nearly_tight |= walls & ~possible[number + 2]
        new, barred = board.around(tight) & free, board.around(full)
        # A bulb at a numeral's corner would take two of its places.
        stride = board.stride
        east, west = nearly_tight & free >> 1, nearly_tight & free << 1
        below, above = free >> stride, free << stride
        barred |= (east & below) << stride + 1 | (east & above) >> stride - 1
        barred |= (west & below) << stride - 1 | (west & above) >> stride + 1
        if not new and not barred & free:
            new = self._only_sources()
        if new:
            self.bulbs |= new
            self.dark &= ~(new | self._seen_from(new))
        self.free &= self.dark & ~barred
        return self.free != free

    def is_broken(self) -> bool:
        """Whether bulbs light each other, or a numeral has too many or cannot get enough."""
        placed, possible = self._beside(self.bulbs), self._beside(self.bulbs | self.free)
        return bool(self.bulbs & self._seen_from(self.bulbs)) or any(
            walls & (placed[number + 1] | ~possible[number])
            for number, walls in enumerate(self.numerals)
        )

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


def _beams(forwards: int, backwards: int, leaps: list[Leap]) -> tuple[int, int]:
    """The cells after some cells on an axis, and those before others, as far as a wall."""
    after = before = 0
    for step, onward, back in leaps:
        forwards = after = after | forwards << step & onward
        backwards = before = before | backwards >> step & back
    return after, before


def _light_the_rest(model: Model, room: _Room, free: Mapping[int, int]) -> None:
    """Each run between walls holds one bulb at most, and each dark cell is in a lit run."""
    stride, text = room.board.stride, room.text.translate(_AS_WALLS)
    dark = places(room.dark)[::-1]
    columns = [text[col::stride] for col in range(stride - 1)]
    # A run is known by the last wall before it.
    across = [text.rfind("#", 0, place) for place in dark]
    down = [(at % stride, columns[at % stride].rfind("#", 0, at // stride)) for at in dark]
    rule = model.rule("cover")
    sources = []
    for keys in across, down:
        runs: dict[object, list[int]] = {key: [] for key in keys}
        for place, key in zip(dark, keys, strict=True):
            if place in free:
                runs[key].append(free[place])
        for key, run in model.deadline.watching(runs.items()):
            if len(run) > SHORT_LINE:
                rule.at_most(1, run)
                if len(run) > LONG_LINE:
                    runs[key] = [model.any_of(run)]
            elif len(run) > 1:
                rule.clauses += combinations(map(neg, run), 2)
        sources.append(map(runs.__getitem__, keys))
    rule.clauses += [row + column or [FALSE] for row, column in zip(*sources, strict=True)]

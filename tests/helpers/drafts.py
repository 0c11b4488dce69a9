"""Seeded random puzzles, small enough for exhaustive search, and a deadline with no clock."""

from functools import cache
from random import Random

from puzzlesat.encoders.registry import find_genre
from puzzlesat.encoders.rooked.pieces import PIECES
from puzzlesat.model.deadline import Deadline, OutOfTime
from puzzlesat.testing import checker_answers

GENRES = ("totally-rooked", "akari", "ariadnes-lament", "yajilin", "targets", "star-battle")
CLUED_GENRES = GENRES[:4]


def _grid(rng, shapes, tokens):
    height, width = rng.choice(shapes)
    return [[rng.choice(tokens) for _ in range(width)] for _ in range(height)]


def _rooked(rng, kind=None):
    names = [kind] if kind else []
    names += rng.sample(sorted(PIECES.keys() - {kind}), rng.choice([0, 1] if kind else [1, 2]))
    grid = _grid(rng, [(2, 3), (3, 2), (1, 6), (3, 3), (2, 4)], "........##012")
    return {"pieces": {name: rng.choice(["?", "?", "?", 1, 2]) for name in names}, "grid": grid}


def _signs(rng):
    signs = [f"{number}{arrow}" for number in "001?" for arrow in "^>v<"]
    return _grid(rng, [(3, 3), (2, 5), (5, 2), (3, 3)], ["."] * 70 + ["x"] * 4 + signs)


def _thread(rng):
    grid = _signs(rng)
    cells = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
    for (row, col), end in zip(rng.sample(cells, 2), "SF", strict=True):
        grid[row][col] = end
    return {"grid": grid}


def _regions(rng):
    grid = [
        [rng.choice("abcd") if rng.random() < 0.4 else label for _ in "abcd"] for label in "abcd"
    ]
    for row in grid:
        row[rng.randrange(4)] = "#"
    return {"grid": grid}


_MAKERS = {
    "totally-rooked": _rooked,
    "akari": lambda rng: {"grid": _grid(rng, [(3, 3), (3, 4), (2, 5), (1, 4)], "........#0112")},
    "ariadnes-lament": _thread,
    "yajilin": lambda rng: {"grid": _signs(rng)},
    "targets": _regions,
    "star-battle": _regions,
}


def draft(genre, seed, **settings):
    return find_genre(genre)(_MAKERS[genre](Random(f"{genre} {seed}"), **settings))


@cache
def answers(puzzle):
    """Every answer, by the checker alone."""
    return checker_answers(puzzle)


class Impatient(Deadline):
    """Runs out after a number of looks at it, so that no test depends on a clock."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def check(self):
        self.looks -= 1
        if self.looks < 0:
            raise OutOfTime

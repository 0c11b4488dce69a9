"""Latin squares, and clues of every type for them."""

from functools import cache
from itertools import permutations
from random import Random

from puzzlesat.encoders.digits.sudoku import Sudoku
from puzzlesat.encoders.kit import Grid, Marks
from puzzlesat.encoders.variants import clue_type, type_names
from puzzlesat.encoders.variants.solved import Solved

OF_FOUND_REGIONS = ("sight", "same-region-count", "same-region")
TYPES = [name for name in type_names() if name not in OF_FOUND_REGIONS]


def sudoku(*clues, side=4, **keys):
    return Sudoku({"grid": ["." * side] * side, "clues": list(clues), **keys})


def marks_of(rows):
    return Marks({(r, c): str(it) for r, row in enumerate(rows) for c, it in enumerate(row)})


@cache
def latin_squares():
    """All 576 of side 4."""
    squares = [[]]
    for _ in range(4):
        squares = [
            [*rows, row]
            for rows in squares
            for row in permutations((1, 2, 3, 4))
            if all(a != b for above in rows for a, b in zip(above, row, strict=True))
        ]
    return list(map(marks_of, squares))


# Its knights, kings and neighbours are apart, and so are its groups.
MIRACLE = marks_of(
    [
        "483726159",
        "726159483",
        "159483726",
        "837261594",
        "261594837",
        "594837261",
        "372615948",
        "615948372",
        "948372615",
    ]
)
ORDINARY = marks_of(
    [
        "123456789",
        "456789123",
        "789123456",
        "214365897",
        "365897214",
        "897214365",
        "531642978",
        "642978531",
        "978531642",
    ]
)


def invented(name, blank, answer, rng, count):
    """The tables of some clues of one type that are true of an answer. They may overlap."""
    solved, cells = Solved(blank.listed, answer), Grid(*[blank.grid.height] * 2).cells
    found = {}
    for cell in rng.sample(cells, len(cells)):
        if len(found) < count and (clue := clue_type(name).invented(solved, cell, rng, ())):
            found[clue.key] = clue.written()
    return list(found.values())


def samples(name, count):
    """Clues of one type for a 4x4 grid, each true of some Latin square."""
    if switches := clue_type(name).switches():
        return [{"type": name, **keys} for keys in switches]
    rng, found = Random(name), []
    while len(found) < count:
        found += invented(name, sudoku(), rng.choice(latin_squares()), rng, 1)
    return found

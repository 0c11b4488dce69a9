"""The corners of the genres of objects and rooms that random puzzles seldom reach."""

import pytest

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.reading import parse
from puzzlesat.model.errors import PuzzleError
from puzzlesat.solvers import search
from puzzlesat.testing import check_encoding


def made(genre, grid, **keys):
    keys = {key: it.replace("/", "\n") if key == "regions" else it for key, it in keys.items()}
    return find_genre(genre)({"grid": grid.replace("/", "\n"), **keys})


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "solutions"),
    [
        # A shape may touch itself at a corner, though it may not touch another.
        ("battleship", ". . ./. . ./. . .", {"shapes": ["###/#.#/##."]}, 4),
        ("battleship", ". ./. .", {"shapes": ["#", "#"]}, 0),
        ("statue-park", ". . ./. . .", {"shapes": ["#", "#"]}, 4),
        ("pentopia", ". . ./. ^> ./. . .", {"shapes": ["##/.#"]}, 1),
        # One wall leaves a square in one piece, and two do not.
        ("inverse-litso", "a a/a a", {"walls": ["r1c1-r1c2"]}, 1),
        ("inverse-litso", "a a/a a", {"walls": ["r1c1-r1c2", "r2c1-r2c2"]}, 0),
        ("ayeheya", ". ./. .", {"regions": "a a/a b"}, 0),
        # The arms of a tank that hangs like an arch share a level only if the puzzle says so.
        ("aquarium", "a a a/a b a", {}, 10),
        ("aquarium", "a a a/a b a", {"one_level": True}, 6),
        ("shakashaka", ". ./. .", {}, 2),
        ("stostone", ". ./. ./. ./. .", {"regions": "a a/a a/a a/a a"}, 3),
        ("evolmino", ". . . ./. . . .", {"arrows": ["r1c1 r1c2 r1c3"]}, 5),
    ],
)
def test_corner_cases(genre, grid, keys, solutions):
    puzzle = made(genre, grid, **keys)
    assert search.count(puzzle, 50).solutions == solutions
    check_encoding(puzzle, backends=("sat",))


@pytest.mark.parametrize(
    ("genre", "grid", "keys", "message"),
    [
        ("stostone", ". .", {"regions": "a a"}, "must be even"),
        ("nurimaze", "s .", {"regions": "a b"}, "one goal, G, and has 0"),
        ("evolmino", ". . .", {"arrows": ["r1c1 r1c2", "r1c3 r1c2"]}, "meet at r1c2"),
        ("evolmino", ". . .", {"arrows": ["r1c1"]}, "needs a second cell"),
    ],
)
def test_refusals(genre, grid, keys, message):
    with pytest.raises(PuzzleError, match=message):
        made(genre, grid, **keys)


@pytest.mark.parametrize(
    ("genre", "game_id"),
    [("slant", "5x4:f2b22b2b4b4a22c1c"), ("tents", "6x5:aadfbia,2,0,1,0,2,1,2,0,2,0,2")],
)
def test_tathams_ids(genre, game_id):
    puzzle = parse(game_id)
    assert (puzzle.genre, puzzlesat.solve(puzzle).status) == (genre, "unique")


def test_a_wall_that_ends_at_a_black_cell_divides_a_room():
    """The link has no borders round its two black cells, and one wall down from them."""
    result = puzzlesat.solve(puzzlesat.load("https://puzz.link/p?dosufuwa/2/3/c0004"))
    assert result.status == "unique"
    assert result.solutions[0].grid[1:] == (("w", "w"), ("b", "b"))

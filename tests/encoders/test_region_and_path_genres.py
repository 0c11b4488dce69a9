"""What the contract's tiny grids are too small to show of these genres' short cuts."""

from random import Random

import pytest

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.reading import parse
from puzzlesat.setting.composing import composer_of
from puzzlesat.setting.repair import repair
from puzzlesat.testing.agreement import compare
from puzzlesat.testing.encoding import check_encoding
from puzzlesat.testing.samples import planted_on, thinned


def puzzle_of(genre, rows, **keys):
    return find_genre(genre)({"grid": [row.split() for row in rows.split("/")], **keys})


def solutions(puzzle):
    return check_encoding(puzzle, (), ["sat"], most_clues=0)


@pytest.mark.parametrize("seed", range(25))
def test_numberlink_loses_no_answer_to_its_taut_twin(seed):
    rng, blank = Random(seed), puzzle_of("numberlink", "/".join([". . . ."] * 4))
    ends = rng.sample(blank.grid.cells, 6)
    solutions(blank.rewritten(dict(zip(ends, rng.choice(["112233", "111122"]), strict=True))))


def test_a_blank_numberlink_has_only_the_empty_answer():
    assert len(solutions(puzzle_of("numberlink", "/".join([". " * 12] * 12)))) == 1


def test_numberlink_fills_the_grid_only_when_asked():
    rows = "1 1/. ."
    assert len(solutions(puzzle_of("numberlink", rows))) == 2
    assert len(solutions(puzzle_of("numberlink", rows, full=True))) == 1


@pytest.mark.parametrize("seed", range(6))
def test_double_choco_loses_no_answer_to_its_numbers(seed):
    rng = Random(seed)
    puzzle, answer = planted_on(composer_of(find_genre("double-choco"), (4, 5)), rng)
    assert puzzle.answer(answer) in solutions(thinned(puzzle, rng, 0.4))


def test_double_choco_has_halves_of_any_size():
    puzzle = puzzle_of("double-choco", ". " * 30, grey=["#" * 15 + "." * 15])
    assert len(solutions(puzzle)) == 1


def test_double_choco_tells_apart_neighbours_with_one_motion():
    puzzle = puzzle_of("double-choco", ". . ./. . .", grey=["###", "..."])
    assert len(solutions(puzzle)) == 4


def test_a_compass_may_be_far_from_its_cells():
    puzzle = puzzle_of("compass", "x" + " ." * 19)
    assert compare(puzzle, puzzle.answer(puzzle.marks(*solutions(puzzle))))


def test_a_beam_may_come_back_to_its_own_firefly():
    assert len(solutions(puzzle_of("hotaru-beam", "3> ./. ."))) == 1
    assert not solutions(puzzle_of("hotaru-beam", "2> ./. ."))


def test_a_loop_on_ice_is_not_joined_to_the_path_that_it_crosses():
    gates = {"left": ["", "in", ""], "right": ["", "out", ""]}
    assert len(solutions(puzzle_of("icebarn", ". ./i i/. .", **gates))) == 1


@pytest.mark.parametrize(
    ("genre", "game_id"), [("tentaisho", "7x7:rfdzljdfwsjgu"), ("five-cells", "5x5n5:2a22a1b1l1")]
)
def test_tatham_ids(genre, game_id):
    puzzle = parse(game_id)
    assert (puzzle.genre, puzzlesat.solve(puzzle).status) == (genre, "unique")


@pytest.mark.parametrize(
    "draft",
    [
        puzzle_of("numberlink", "1 . ./. . ./. . 1"),
        puzzle_of("heteromino", ". . . ./. . . ./. . . ."),
        puzzle_of("tentaisho", ". . ./. . ./. . .", dots={"r1c1": "w", "r2c2": "w"}),
    ],
    ids=lambda draft: draft.genre,
)
def test_a_genre_with_no_clues_is_repaired_by_its_layout(draft):
    assert puzzlesat.solve(draft).status != "unique"
    assert puzzlesat.solve(repair(draft).puzzle).status == "unique"

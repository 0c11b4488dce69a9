"""The headline genres are explained in their own ideas, and from what the reader has seen."""

import pickle
import random
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest
from citations import Auditor
from reader import Reader

import puzzlesat
from puzzlesat.encoders.light_maze.seating import seated
from puzzlesat.hints import library
from puzzlesat.hints.path import explain, hint
from puzzlesat.hints.rating import rate
from puzzlesat.model.answer import Marks


def written(genre, rows, more=""):
    grid = rows.replace("/", "\n")
    return f'genre = "{genre}"\ngrid = """\n{grid}\n"""\n{more}\n'


PUZZLES = {
    "sample": written(
        "totally-rooked",
        "..2../....2/...../#..../..#..",
        'pieces = { queen = 1, knight = 1, rook = "?" }',
    ),
    "three kinds": written(
        "totally-rooked",
        "....#./0...../##..../....#0/.....0/.2....",
        'pieces = { queen = 1, knight = 2, rook = "?" }',
    ),
    "maze": written(
        "light-maze",
        "/".join(["......."] * 7),
        'digits = "1-4"\n[clues]\nright = ["", "G8", "", "M1", "B2", "B2", ""]\n'
        'top = ["", "", "", "K4", "", "", ""]\nbottom = ["", "", "", "", "W7", "", ""]',
    ),
    "fair maze": written(
        "light-maze",
        "......./......./......./......./......./......./.......",
        'digits = "1-4"\n'
        "[clues]\n"
        'left = ["", "", "C5", "", "", "", ""]\n'
        'right = ["", "", "M1", "", "W8", "Y9", "W2"]\n'
        'top = ["Y10", "W3", "R6", "", "", "", ""]\n'
        'bottom = ["W0", "", "", "", "R0", "K6", ""]\n',
    ),
    "thread": written(
        "ariadnes-lament",
        "1> . . . . . ./x . F . . . ./. . . . 1> . ./. . . . . . 1v/"
        "S . . . 1< . ./. . . 1^ . . ./. 0> . . . . .",
    ),
    "targets": None,
}


@cache
def explained(name):
    puzzle = puzzlesat.load(PUZZLES[name]) if PUZZLES[name] else library.entry(990).puzzle()
    return puzzle, explain(puzzle)


def printed(name):
    return [step for step in explained(name)[1].steps if not step.is_routine]


def test_the_authors_sample_is_solved_as_he_solves_it():
    steps = printed("sample")
    assert len(steps) <= 12
    assert steps[0].text.endswith("not two queens or two knights, so each 2 takes rooks.")
    assert rate(explained("sample")[0]).label in ("easy", "medium")


@pytest.mark.parametrize("name", PUZZLES)
def test_every_printed_step_follows_from_what_was_printed(name):
    puzzle, path = explained(name)
    assert puzzle.answer(path.end) == puzzlesat.solve(puzzle).solutions[0]
    Auditor(puzzle).audit(path)
    reader = Reader(puzzle, path.start)
    for step in printed(name):
        reader.read(step)


@pytest.mark.parametrize("name", ["sample", "fair maze", "thread"])
def test_the_reader_notices_a_missing_step(name):
    puzzle, path = explained(name)
    with pytest.raises(AssertionError):
        Reader(puzzle, path.start).read(printed(name)[-1])
    with pytest.raises(AssertionError):
        Reader(puzzle, path.end).read(
            replace(printed(name)[-1], text="So it is.", technique=printed(name)[1].technique)
        )


@pytest.mark.parametrize("name", ["sample", "fair maze", "thread", "targets"])
def test_every_hint_follows_from_the_board(name):
    puzzle, marks = explained(name)[0], Marks()
    auditor = Auditor(puzzle)
    for _ in range(6):
        found = pickle.loads(pickle.dumps(hint(puzzle, marks)))  # as the player's workers send it
        (step,) = found.steps
        assert auditor.follows(step)
        Reader(puzzle, found.start).read(step)
        marks = found.end


def test_a_maze_is_told_in_runs_and_shapes():
    assert printed("maze")[0].text.startswith(
        "The green 8 right of row 2 (G to its left, R and B to its right) "
        "is 1+3+4 at r2c2–r2c4 or r2c3–r2c5, so "
    )
    steps = printed("fair maze")
    assert {"run", "region shapes"} <= {step.technique.name for step in steps}
    assert max(step.technique.level for step in steps) <= 3


def test_a_maze_draft_with_zeros_and_labels_gets_only_sound_steps():
    labels = "/".join(["a....."] + ["......"] * 4 + [".....b"]).replace("/", "\n")
    more = f'digits = "0-2"\nregions = """\n{labels}\n"""\n'
    more += '[clues]\nleft = ["", "C0", "K3", "", "", ""]'
    puzzle = puzzlesat.load(written("light-maze", "/".join(["......"] * 6), more))
    path = explain(puzzle)
    assert path.outcome == "open" and path.steps
    Auditor(puzzle).audit(path)


def test_a_dot_with_two_ways_is_one_easy_step():
    step = next(step for step in printed("thread") if step.technique.name == "two ways only")
    assert step.technique.level == 2 and "Suppose" not in step.text


def test_seating_keeps_just_the_options_of_whole_seatings():
    rng = random.Random(1)
    for _ in range(400):
        options = tuple(rng.randrange(32) | 1 << rng.randrange(5) for _ in range(5))
        ways = [
            way for way in permutations([1, 2, 4, 8, 16]) if all(map(int.__and__, way, options))
        ]
        assert seated(options) == (
            tuple(sum(set(cell)) for cell in zip(*ways, strict=True)) or None
        )

"""The headline genres are explained in their own ideas, and from what the reader has seen."""

import pickle
import random
import re
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest
from checkout import EXAMPLES
from citations import Auditor
from reader import Reader

import puzzlesat
from puzzlesat.companions.logician import Logician
from puzzlesat.companions.phrases import routes
from puzzlesat.companions.tutor import tutor_for
from puzzlesat.encoders.light_maze.seating import seated
from puzzlesat.hints import library
from puzzlesat.hints.path import explain, hint
from puzzlesat.hints.rating import rate, rate_steps
from puzzlesat.hints.sticking import sticking_point
from puzzlesat.hints.truth import truth_of
from puzzlesat.hints.walk import walk
from puzzlesat.model.answer import Marks
from puzzlesat.model.deadline import Deadline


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


def test_a_forced_stretch_of_thread_is_one_step_and_rates_as_its_moves():
    puzzle, path = explained("thread")
    stretches = [step for step in printed("thread") if step.text.startswith("The thread has no")]
    assert stretches and all(len(step.facts) > 1 for step in stretches)
    rating = rate(puzzle)
    assert sum(rating.techniques.values()) == len(printed("thread"))
    truth = truth_of(puzzle, path.end, (), Deadline())
    moves = list(walk(tutor_for(puzzle), truth.fixed, truth, Deadline()))
    assert len(moves) > len(path.steps) and rate_steps(moves).rating == rating.rating


def test_a_chain_along_the_thread_tells_just_where_it_runs():
    path = explain(puzzlesat.load(EXAMPLES / "ariadnes-lament" / "ten.toml"))
    chains = [step.text for step in path.steps if step.technique.name == "chain"]
    assert any("The thread has no other way at" in text for text in chains)
    assert not any("Then the thread does not run" in text for text in chains)


def test_routes_join_edges_at_either_end():
    edges = [((0, 1), (0, 2)), ((2, 0), (2, 1)), ((0, 0), (0, 1)), ((0, 2), (1, 2))]
    assert routes(edges) == "r3c1–r3c2 and r1c1–r1c2–r1c3–r2c3"


def test_a_run_never_ends_in_a_long_list_of_what_a_cell_can_be():
    runs = [step.text for step in printed("maze") if step.technique.name == "run"]
    assert runs and not any(re.search(r"(is|are) \w, \w, \w", text) for text in runs)


def test_an_easy_solve_follows_no_supposition(monkeypatch):
    puzzle, path = explained("maze")
    monkeypatch.setattr(Logician, "_refutation", pytest.fail)
    assert sticking_point(puzzle, path.end, "easy") is not None

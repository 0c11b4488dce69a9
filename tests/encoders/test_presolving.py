"""What a plain model settles beforehand loses no answer, on grids too large to enumerate."""

from importlib import import_module
from itertools import islice
from random import Random

import pytest

from puzzlesat.encoders.kit import Grid, Model, cage_options
from puzzlesat.encoders.parts import Cells, Genre, No2x2, Number, Shading
from puzzlesat.encoders.parts.rooms import random_rooms
from puzzlesat.encoders.registry import find_genre
from puzzlesat.encoders.rooked.inspection import is_well_lit
from puzzlesat.model.answer import Answer
from puzzlesat.model.puzzle import Puzzle
from puzzlesat.solvers.search import answers
from puzzlesat.solvers.session import open_session

MOST = 40


def found(puzzle, plain):
    model = puzzle.model(plain=plain)
    with open_session(model) as session:
        return set(islice(answers(puzzle, model, session), MOST))


def assert_same_answers(puzzle):
    quick, full = found(puzzle, True), found(puzzle, False)
    assert quick == full or len(quick) == len(full) == MOST, puzzle.data
    return full


@pytest.mark.parametrize("size", [(2, 19), (18, 2), (7, 8)])
def test_akari(size):
    rng, (height, width) = Random(0), size
    for _ in range(25):
        share = rng.choice((0.08, 0.3))
        rows = [[".#"[rng.random() < share] for _ in range(width)] for _ in range(height)]
        bare = find_genre("akari")({"grid": rows})
        model = bare.model()
        with open_session(model) as session:
            bulbs = model.marks(session.solve()).holding("R")
        numerals = {
            wall: str(len(bulbs.intersection(bare.grid.neighbours(wall))))
            for wall in bare.walls
            if rng.random() < 0.8
        }
        assert assert_same_answers(bare.with_tokens(numerals))
        if numerals:
            wrong = {rng.choice(sorted(numerals)): rng.choice("01234")}
            assert_same_answers(bare.with_tokens(numerals | wrong))


def blank_but(genre, side, clues):
    rows = [[str(clues.get((row, col), ".")) for col in range(side)] for row in range(side)]
    return find_genre(genre)({"grid": rows})


@pytest.mark.parametrize("crowded", [None, 1, 1.2])
def test_fillomino(crowded, monkeypatch):
    if crowded:
        polyominoes = import_module("puzzlesat.encoders.kit.polyominoes")
        monkeypatch.setattr(polyominoes, "LARGE", 4)
        monkeypatch.setattr(polyominoes, "CROWDED", crowded)
    rng = Random(0)
    for _ in range(12):
        rooms = random_rooms(Grid(4, 4), rng, 1, 7)
        clues = {cell: len(room) for room in rooms for cell in room if rng.random() < 0.55}
        assert_same_answers(blank_but("fillomino", 4, clues))


def test_nurikabe_with_an_island_that_is_probed():
    rng = Random(0)
    for _ in range(12):
        cells = rng.sample(Grid(5, 5).cells, 2)
        clues = dict(zip(cells, (rng.randint(13, 15), rng.randint(2, 5)), strict=True))
        assert_same_answers(blank_but("nurikabe", 5, clues))


def test_islands_too_small_to_reach_every_block():
    assert "only 68 of the 81 blocks" in blank_but("nurikabe", 10, {(4, 4): 33}).impossibility()
    tight = blank_but("nurikabe", 3, {(1, 1): 1})
    assert not tight.impossibility() and found(tight, plain=True)


@pytest.mark.parametrize("side", [2, 3, 4, 5])
def test_the_count_of_blocks_refuses_no_island_in_a_corner_that_would_do(side):
    puzzles = [blank_but("nurikabe", side, {(0, 0): size}) for size in range(1, 11)]
    for puzzle in filter(lambda puzzle: puzzle.impossibility(), puzzles):
        with open_session(puzzle.model()) as session:
            assert session.solve() is None
    assert blank_but("nurikabe", 10, {(0, 0): 41}).impossibility()


def test_each_whole_guess_at_a_nurikabe_is_new():
    guesses = blank_but("nurikabe", 10, {(3, 6): 44}).model(plain=True).guesses()
    assert len({frozenset(guess.holding("#")) for guess in islice(guesses, 3)}) == 3


@pytest.mark.parametrize(
    ("genre", "side", "clues"),
    [("nurikabe", 10, {(1, 1): 16, (7, 3): 15, (4, 8): 16}), ("fillomino", 12, {(5, 5): 55})],
)
def test_a_guess_at_a_sparse_draft_is_a_solution(genre, side, clues):
    model = blank_but(genre, side, clues).model(plain=True)
    with open_session(model) as session:
        assert session.solve(model.literals(next(model.guesses())), conflicts=2000)


@pytest.mark.parametrize("size", [(1, 1), (1, 5), (4, 1), (3, 4), (6, 5)])
def test_a_glance_at_an_akari_answer_agrees_with_its_checker(size):
    rng, (height, width) = Random(0), size
    verdicts = set()
    for _ in range(60):
        rows = [rng.choices(".#0123", (24, 4, 1, 2, 1, 1), k=width) for _ in range(height)]
        puzzle = find_genre("akari")({"grid": rows})
        for lit in list(islice(found(puzzle.without(puzzle.walls), True), 3)):
            slipped = [list(row) for row in lit.grid]
            slipped[rng.randrange(height)][rng.randrange(width)] = rng.choice([*"R.#1", "", "R."])
            for answer in lit, Answer(tuple(map(tuple, slipped))):
                verdict = is_well_lit(puzzle.data["grid"], answer.grid)
                assert verdict == (not Puzzle.violations(puzzle, answer)), (rows, answer)
                verdicts.add(verdict)
    assert verdicts == {False, True}


@pytest.mark.parametrize("barred", [(0, 0), (1, 1)])
def test_a_layer_whose_tokens_come_from_a_mixin_is_asked_about_each_cell(barred):
    class Barring:
        def tokens(self, puzzle, cell):
            return (".",) if cell == barred else ("#", ".")

    class Barred(Genre):
        genre, sheet = "barred", (No2x2("#"),)
        gives, finds = (Cells(Number()),), type("Layer", (Barring, Shading), {})()

    puzzle = Barred({"grid": "..\n.."})
    assert len(assert_same_answers(puzzle)) == 8
    assert puzzle.violations(Answer((("#", "."), (".", "#"))))


def test_an_akari_variant_may_rewrite_its_walls():
    class Pillars(find_genre("akari")):
        token_pattern = "[.x4]"

        def read(self, fields):
            super().read(fields)
            self.tokens = self.walls | self.tokens
            self.walls = {cell: token.replace("x", "#") for cell, token in self.walls.items()}

    assert len(assert_same_answers(Pillars({"grid": "x..\n.4.\n..."}))) == 1


def test_cages_may_name_a_cell_twice():
    cages = [([(0, 0), (0, 1)], 3), ([(0, 1), (1, 1)], 4)]
    cells = [cell for caged, _ in cages for cell in caged]
    options = cage_options(Model(plain=True), cells, range(1, 10), cages)
    assert {cell: list(it) for cell, it in options.items()} == {
        (0, 0): [2],
        (0, 1): [1],
        (1, 1): [3],
    }


def test_a_kakuro_run_has_its_key():
    puzzle = find_genre("kakuro")({"grid": "# 4/\n/4 ."})
    assert {run.key for run in puzzle.runs} == {"r1c1:down", "r1c1:across"}

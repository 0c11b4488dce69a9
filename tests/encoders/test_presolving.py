"""What a plain model settles beforehand loses no answer, on grids too large to enumerate."""

from itertools import islice
from random import Random

import pytest

from puzzlesat.encoders.registry import find_genre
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

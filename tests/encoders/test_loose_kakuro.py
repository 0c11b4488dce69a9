"""Large Kakuro drafts, whose answers are found window by window."""

from itertools import islice
from random import Random

import pytest

from puzzlesat.benchmarks.loose import loose_kakuro
from puzzlesat.encoders.digits import kakuro_guess
from puzzlesat.encoders.digits.kakuro import Kakuro
from puzzlesat.encoders.digits.kakuro_flow import Flow
from puzzlesat.model.answer import Marks
from puzzlesat.model.deadline import Deadline
from puzzlesat.solvers.search import count


def all_open(puzzle):
    return dict.fromkeys(sorted(puzzle.whites), range(1, 10))


@pytest.mark.parametrize(("length", "unsummed"), [(4, 0), (8, 0), (6, 9)])
def test_the_first_two_guesses_are_different_answers(length, unsummed):
    puzzle = loose_kakuro(20, length, Random(0))
    puzzle = puzzle.without(clue.key for clue in Random(0).sample(puzzle.clues(), unsummed))
    blocks = dict.fromkeys(puzzle.blocked, ".")
    guesses = islice(puzzle.model(plain=True).guesses(), 2)
    answers = {puzzle.answer(Marks(blocks | guess.cells)) for guess in guesses}
    assert [puzzle.violations(answer) for answer in answers] == [[], []]


def test_a_flow_mends_the_sums_and_unsettles_what_it_changes():
    puzzle = loose_kakuro(12, 4, Random(0))
    flow = Flow(puzzle.runs, all_open(puzzle))
    flow.settle(dict.fromkeys(puzzle.whites, 5))
    assert flow.balance()
    assert all(sum(flow.digit[cell] for cell in run.cells) == total for run, total in puzzle.sums)
    assert {flow.digit[cell] for cell in puzzle.whites - flow.rough} == {5}


@pytest.mark.parametrize("grid", ["# 2/ 2/\n/9 . .", "# 2/ 2/\n/4 . ."], ids=["sums", "repeat"])
def test_guessing_ends_where_there_is_no_answer(grid):
    puzzle = Kakuro({"grid": grid})
    guesses = kakuro_guess.guesses(puzzle.runs, all_open(puzzle), Deadline())
    assert not any(guess.cells for guess in guesses)


def test_a_run_that_is_full_beforehand_may_not_repeat():
    assert count(Kakuro({"grid": "# 2/ 2/\n/4 . ."})).solutions == 0
    assert count(Kakuro({"grid": "# 2/ 2/\n# . ."})).solutions == 0

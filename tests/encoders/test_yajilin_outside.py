"""Yajilin with every shaded cell outside the loop."""

import pytest

import puzzlesat
from puzzlesat.encoders.ariadne.genre import AriadnesLament, Yajilin
from puzzlesat.formats.reading import parse
from puzzlesat.formats.writing import convert
from puzzlesat.hints.path import explain
from puzzlesat.setting.generate import generate
from puzzlesat.setting.repair import repair
from puzzlesat.testing import check_encoding
from puzzlesat.testing.encoding import solver_answers


def test_the_ring_round_a_shaded_cell_is_lost():
    free = Yajilin({"grid": ". . .\n. . .\n. . ."})
    (lost,) = solver_answers(free) - check_encoding(free.edited(outside=True))
    assert lost.grid[1][1] == "#"


def test_the_constraints_keep_just_the_answers_that_the_checker_does():
    free = Yajilin({"grid": ". . . . .\n. . . . .\n. . x . .\n. . . . .\n. . . . ."})
    answers = solver_answers(free)
    assert set() < check_encoding(free.edited(outside=True), answers, ("sat",)) < answers


def test_it_is_generated_explained_repaired_and_converted():
    (made,) = generate(Yajilin, (7, 7), 1, settings={"outside": "true"})
    puzzle = made.puzzle
    assert "outside" in puzzle.rules_in_force() and puzzlesat.solve(puzzle).status == "unique"
    assert explain(puzzle).outcome == "solved"
    repaired = repair(puzzle.without(puzzle.signs)).puzzle
    assert repaired.outside and puzzlesat.solve(repaired).status == "unique"
    for name in "toml", "puzzlink", "pzprv3", "penpa":
        assert parse(convert(puzzle, name)) == puzzle


def test_a_thread_has_no_outside():
    with pytest.raises(puzzlesat.PuzzleError, match="outside"):
        AriadnesLament({"grid": "S F", "outside": True})

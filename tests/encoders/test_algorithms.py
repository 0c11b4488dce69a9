"""Each of the nine Targets algorithms, on a case made for it and on a near miss."""

import pytest
from checkout import ROOT
from citations import Auditor

import puzzlesat
from puzzlesat.encoders.targets.algorithms import Position
from puzzlesat.hints.path import explain
from puzzlesat.model.answer import Marks
from puzzlesat.model.grid import cell_name

GRID = "aabbb/aabbb/cccdd/ceedd/eeeed"


def steps(algorithm, grid, marks):
    """Marks are drawn as rows of . (free), - and *."""
    puzzle = puzzlesat.load(grid.replace("/", "\n") + "\n", genre="targets")
    cells = {
        (row, col): {"-": ".", "*": "*"}[mark]
        for row, line in enumerate(marks.split("/"))
        for col, mark in enumerate(line)
        if mark != "."
    }
    return puzzle, list(Position(puzzle, Marks(cells)).algorithm(algorithm))


# The algorithm, the grid, marks on which it fires, what it gives, and marks that just miss.
CASES = [
    (0, GRID, "*-/-.", ". r2c2", "--/-."),
    (1, GRID, "*---./-/-/-/.", ". r1c5 r5c1", "*----/-/-/-/-"),
    (2, GRID, "--/-.", "* r2c2", "-./-."),
    (3, GRID, "*-/-.", ". r2c2", "*-/--"),
    (4, GRID, "--.--", "* r1c3", "--..-"),
    (5, GRID, "..---", ". r2c1 r2c2", "...--"),
    (6, GRID, "../--", ". r1c3 r1c4 r1c5", "../-."),
    (7, "aaacc/bbbbc/acccc/ddddd/eeeee", "././-", ". r1c4 r1c5 r2c5", "././.-"),
    (8, "aaaaa/bbbbb/ccccc/ddddd/eeeee", "...--", ". r2c2", "....-"),
]


@pytest.mark.parametrize(("algorithm", "grid", "marks", "gives", "_"), CASES)
def test_an_algorithm_fires_on_its_case(algorithm, grid, marks, gives, _):
    puzzle, found = steps(algorithm, grid, marks)
    token, *cells = gives.split()
    step = found[0]
    assert step.technique.algorithm == algorithm
    assert {cell_name(cell): mark for cell, mark in step.marks.cells.items()} == dict.fromkeys(
        cells, token
    )
    assert Auditor(puzzle).follows(step)


@pytest.mark.parametrize(("algorithm", "grid", "_", "__", "near_miss"), CASES)
def test_an_algorithm_is_silent_on_a_near_miss(algorithm, grid, _, __, near_miss):
    assert steps(algorithm, grid, near_miss)[1] == []


def test_the_simplest_algorithm_that_gives_anything_is_used():
    puzzle = puzzlesat.load(ROOT / "examples/targets/nine.toml")
    marks = Marks()
    for step in explain(puzzle).steps:
        position = Position(puzzle, marks)
        firing = [index for index in range(9) if next(position.algorithm(index), None)]
        assert step.technique.algorithm == min(firing, default=None)
        step.apply(marks)

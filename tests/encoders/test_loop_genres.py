"""Loop genres on grids large enough for what the contract's tiny ones cannot hold."""

from itertools import compress, product

import pytest

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.reading import parse
from puzzlesat.model.answer import ON_LINE, Answer, Marks
from puzzlesat.testing import check_encoding
from puzzlesat.testing.agreement import compare


def make(genre, grid, **keys):
    return find_genre(genre)({"grid": grid.replace(";", "\n"), **keys})


def closed_lines(puzzle):
    """Every drawing with no loose end that the checker accepts: each outlines some 2x2 blocks."""
    grid = puzzle.grid
    outlines = [{(a, b), (c, d), (a, c), (b, d)} for a, b, c, d in grid.squares]
    for chosen in product((False, True), repeat=len(outlines)):
        drawn = set()
        for outline in compress(outlines, chosen):
            drawn ^= outline
        visited = {cell for pair in drawn for cell in pair}
        cells = {cell: ON_LINE if cell in visited else "." for cell in grid.cells}
        marks = Marks(cells, {pair: int(pair in drawn) for pair in grid.edges})
        if visited.isdisjoint(puzzle.blocked) and not any(puzzle.check(marks)):
            yield puzzle.answer(marks)


@pytest.mark.parametrize(
    ("genre", "grid"),
    [
        ("pipelink", ". . . .;. . . .;. . . .;. . . ."),
        ("reflect-link", ". . . .;. + . .;. . + .;. . . ."),
        ("ring-ring", ". . . .;. . . .;. . . .;. . . ."),
        ("barns", ". . . .;. i i .;. . . .;. . . ."),
        ("castle-wall", ". . . . b?<;. w . . .;. . . . 1<;. . . . ."),
        ("tapa-like-loop", ". . . .;. 1? . .;. . . .;. . . ."),
        ("tapa-like-loop", "? . . .;. . . .;. . ?? .;. . . ."),
        ("geradeweg", ". . . .;. ? . .;. . . .;. . 2 ."),
        ("balance-loop", ". . . .;. b . .;. . . .;. . w ."),
        ("slalom", ". i . i .;. # . 2^ .;. . . . .;o . i . ."),
        ("slalom", ". i i . .;. # # . .;- 1 . . .;o . . . ."),
        ("slalom", ". . i . .;. . 3 - .;. . i . .;o . . . ."),
    ],
)
def test_the_constraints_allow_just_what_the_checker_does(genre, grid):
    puzzle = make(genre, grid)
    assert check_encoding(puzzle, list(closed_lines(puzzle)), ("sat",), most_clues=0)


def test_a_line_that_always_turns_the_same_way_need_not_be_a_ring():
    puzzle = make("ring-ring", ". . . . #;. . . . .;. . # . .;. . . . .;. . . . .")
    spiral = "ES EW EW SW .;NS ES EW NESW SW;NS NS . NS NS;NS NE EW NW NS;NE EW EW EW NW"
    answer = Answer(tuple(tuple(row.split()) for row in spiral.split(";")))
    assert {fault.rule for fault in puzzle.violations(answer)} == {"rectangle"}
    assert not compare(puzzle, answer)


@pytest.mark.parametrize("old", ["slalom/3/3/425171/0", "slalom/p/3/3/425171/0"])
def test_older_slalom_links_are_read(old):
    puzzle = parse("https://puzz.link/p?" + old)
    assert puzzle.tokens[0, 1] == "i" and puzzle.tokens[1, 1] in ("1", "1^")
    assert puzzlesat.solve(puzzle).status == "unique"


def test_a_slalom_number_between_gates_is_pointed_out():
    (warning,) = make("slalom", ". i .;- 1 .;o . .").warnings
    assert "r2c2 has no arrow" in warning


def test_a_loop_through_every_cell_needs_as_many_of_each_colour():
    assert "13 and 12" in make("simple-loop", ";".join([". . . . ."] * 5)).impossibility()

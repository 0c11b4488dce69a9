"""The quick look at how far a person gets agrees with the steps."""

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.companions.steps import facts_of
from puzzlesat.hints.sticking import sticking_point


def solved(source, **options):
    puzzle = puzzlesat.load(source, **options)
    return puzzle, puzzle.marks(puzzlesat.solve(puzzle).solutions[0])


@pytest.mark.parametrize("genre", ["akari", "hashi", "kakuro", "shikaku", "sudoku", "yajilin"])
def test_a_fair_puzzle_has_no_sticking_point(genre):
    assert sticking_point(*solved(EXAMPLES / genre / "small.toml")) is None


def test_an_easier_label_sticks_with_true_marks_and_a_harder_one_goes_on():
    puzzle, solution = solved(EXAMPLES / "targets" / "nine.toml")
    stuck = sticking_point(puzzle, solution, "easy")
    assert len(stuck.cells) < len(solution.cells)
    assert all(fact.agrees_with(solution) for fact in facts_of(stuck))
    assert sticking_point(puzzle, solution, "expert", start=stuck) is None


def test_a_draft_sticks_where_its_solutions_differ():
    stuck = sticking_point(*solved("..#./..##".replace("/", "\n") + "\n", genre="akari"))
    assert stuck.holding("R") == {(0, 3)} and (0, 0) not in stuck.cells


def test_an_unknown_label_is_refused():
    with pytest.raises(puzzlesat.PuzzleError, match="difficulty"):
        sticking_point(*solved(EXAMPLES / "akari" / "small.toml"), "tough")

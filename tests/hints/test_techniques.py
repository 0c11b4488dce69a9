"""Named techniques and local patterns are sound, and are one step each."""

import pytest
from checkout import EXAMPLES
from citations import Auditor

import puzzlesat
from puzzlesat.companions.steps import Fact
from puzzlesat.hints import truth
from puzzlesat.hints.path import explain, hint
from puzzlesat.hints.rating import rate
from puzzlesat.model.answer import Marks
from puzzlesat.model.deadline import Deadline


def grid(genre, rows):
    return puzzlesat.load(rows.replace("/", "\n") + "\n", genre=genre)


BLANK = "/".join(["." * 9] * 9)
DIGITS = set("123456789")


def only(digits, *cells):
    return {cell: DIGITS - set(digits) for cell in cells}


def confined(digits, house, *cells):
    return {cell: set(digits) for cell in house if cell not in cells}


def row(index):
    return [(index, col) for col in range(9)]


def column(index):
    return [(line, index) for line in range(9)]


def in_rows(*places):
    """The 1 of each row is at just these columns."""
    return {
        cell: out
        for line, *cols in places
        for cell, out in confined("1", row(line), *((line, col) for col in cols)).items()
    }


@pytest.fixture(scope="module")
def blank():
    puzzle = grid("sudoku", BLANK)
    tutor = puzzle.tutor(puzzle)
    tutor.narrowed(puzzle.model())
    return tutor, Auditor(puzzle)


@pytest.mark.parametrize(
    ("name", "ruled_out", "struck"),
    [
        ("locked candidates", in_rows((0, 0, 1)), "1 at (2, 2)"),
        ("naked pair", only("12", (0, 0), (0, 5)), "2 at (0, 8)"),
        ("naked triple", only("123", (0, 0), (0, 4), (0, 8)), "3 at (0, 1)"),
        ("hidden pair", confined("12", row(0), (0, 0), (0, 5)), "9 at (0, 5)"),
        ("X-Wing", in_rows((0, 0, 4), (4, 0, 4)), "1 at (8, 4)"),
        ("Swordfish", in_rows((0, 0, 4), (4, 4, 8), (8, 0, 8)), "1 at (2, 8)"),
        ("Skyscraper", in_rows((0, 0, 6), (4, 0, 7)), "1 at (1, 7)"),
        (
            "Two-String Kite",
            in_rows((0, 1, 6)) | confined("1", column(0), (1, 0), (6, 0)),
            "1 at (6, 6)",
        ),
        ("XY-Wing", only("12", (0, 0)) | only("13", (0, 5)) | only("23", (5, 0)), "3 at (5, 5)"),
        ("XYZ-Wing", only("123", (0, 0)) | only("13", (0, 5)) | only("23", (1, 1)), "3 at (0, 2)"),
        ("W-Wing", only("12", (0, 0), (4, 4)) | in_rows((8, 0, 4)), "2 at (0, 4)"),
        (
            "XY-Chain",
            only("12", (0, 0)) | only("23", (0, 4)) | only("34", (4, 4)) | only("14", (4, 8)),
            "1 at (0, 8)",
        ),
    ],
)
def test_a_sudoku_technique_goes_by_its_usual_name(blank, name, ruled_out, struck):
    tutor, auditor = blank
    step = tutor.step_within(5, Marks(ruled_out=ruled_out), Deadline())
    assert step.technique.name == name
    assert struck in [f"{fact.token} at {fact.cells[0]}" for fact in step.facts]
    assert all(fact.token in ruled_out[fact.cells[0]] for fact in step.premises)
    assert auditor.follows(step)


@pytest.mark.parametrize("genre", ["sudoku", "jigsaw-sudoku"])
def test_singles_go_by_their_names(genre):
    rating = rate(puzzlesat.load(EXAMPLES / genre / "small.toml"))
    assert set(rating.techniques) == {"naked single", "hidden single"}


def first_step(genre, rows):
    puzzle = grid(genre, rows)
    path = hint(puzzle)
    Auditor(puzzle).audit(path)
    return path.steps[0]


def test_two_threes_side_by_side_are_one_easy_step():
    step = first_step("slitherlink", "....../....../..33../....../....../...2..")
    assert (step.technique.name, step.technique.level) == ("clues side by side", 2)
    drawn = {pair for pair, is_drawn in step.marks.borders.items() if is_drawn}
    assert drawn == {((2, col), (2, col + 1)) for col in (1, 2, 3)}
    assert step.text.startswith("The loop cannot just ring the 3s at r3c3 and r3c4. It must")


def test_a_clue_in_a_corner_speaks_of_the_outer_edges():
    step = first_step("slitherlink", "3.../..../....")
    assert step.technique.name == "clue in a corner"
    assert step.text.endswith("or neither, so a line runs along the top and left of r1c1.")


def test_a_rule_that_a_chain_breaks_is_named_even_if_it_was_used_before():
    path = explain(puzzlesat.load(EXAMPLES / "heyawake" / "small.toml"))
    breaches = [s.text.partition("a rule is broken in")[2] for s in path.steps]
    assert any(breaches) and all("(" in text.partition(". So")[0] for text in breaches if text)


def test_a_pattern_needs_no_code_in_its_genre():
    step = first_step("hitori", "121/234/345")
    assert step.technique.level == 2 and step.facts == (Fact.at((0, 1), "."),)


def test_slitherlink_steps_never_rest_on_inside_and_outside():
    puzzle = puzzlesat.load(EXAMPLES / "slitherlink" / "small.toml")
    told = [step for step in explain(puzzle).steps if not step.is_routine]
    assert not any("inside" in step.text or "outside the loop" in step.text for step in told)
    shaded = {f.cells[0] for step in told for f in step.premises if f.kind == "cell"}
    assert shaded and all(len(puzzle.grid.neighbours(cell)) < 4 for cell in shaded)


def test_a_players_outer_edge_is_understood():
    puzzle, top = grid("slitherlink", "33"), ((-1, 0), (0, 0))
    assert hint(puzzle, Marks(borders={top: True})).outcome == "step"
    assert "no line runs along the top" in hint(puzzle, Marks(borders={top: False})).message


def test_a_first_hint_on_a_huge_puzzle_does_not_solve_it(monkeypatch):
    monkeypatch.setattr(truth, "HUGE_GRID", 0)
    monkeypatch.setattr(truth, "HUGE_MODEL", 0)
    monkeypatch.setattr(truth, "CORNER", 4)
    puzzle = puzzlesat.load(EXAMPLES / "akari" / "small.toml")
    path = hint(puzzle)
    assert (path.status, path.outcome) == ("unknown", "step")
    Auditor(puzzle).audit(path)
    assert hint(puzzle, path.end).status == "unique"
    assert hint(grid("akari", "4./..")).outcome == "impossible"


def test_the_marks_of_slitherlink_hints_finish_a_game():
    puzzle = grid("slitherlink", "33./.../..0")
    marks = Marks({(0, 0): "#", (0, 1): "#"}, borders={((0, 1), (0, 2)): True})
    marks.borders |= {((0, col), (1, col)): True for col in (0, 1)}
    (finished,) = puzzle.controls(puzzle).completions(marks)
    assert finished.holding("#") == {(0, 0), (0, 1)}

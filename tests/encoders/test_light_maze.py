from random import Random

import pytest
from checkout import ROOT
from maze_search import borders, candidates, divisions

import puzzlesat
from puzzlesat.encoders.kit import ARROWS, FALSE, TRUE, Division, Grid, Marks, Model, PuzzleError
from puzzlesat.encoders.light_maze.genre import LightMaze
from puzzlesat.encoders.light_maze.light import COLOURS, SIDES, SumClue, beam, shine
from puzzlesat.encoders.light_maze.planting import layouts
from puzzlesat.model.picture import Arrow, Symbol, Text
from puzzlesat.solvers.search import blocking_clause
from puzzlesat.solvers.session import open_session
from puzzlesat.testing import check_encoding, checker_answers, solver_answers

EXAMPLES = ROOT / "examples" / "light-maze"


def blank(digits="1-4", side=7, **keys):
    return LightMaze({"digits": digits, "grid": [["."] * side] * side, **keys})


def planted(digits, rng):
    """A blank puzzle and a random answer to it."""
    for layout in layouts(digits, rng):
        model = layout.model(digits)
        with open_session(model) as session:
            if true := session.solve():
                return blank(f"{digits[0]}-{digits[-1]}", layout.grid.height), model.marks(true)


def true_sum(puzzle, marks, side, line, colour):
    tokens = [marks.cells[cell] for cell in beam(puzzle.grid, side, line)]
    lit = [int(token) for token, seen in zip(tokens, shine(tokens), strict=True) if seen == colour]
    return SumClue(side, line, colour, sum(lit))


def draft(seed):
    """Givens on all but a few lines, and other clues of which some are false."""
    rng = Random(seed)
    puzzle, marks = planted(rng.choice([range(1, 5), range(4), range(5), range(2, 8)]), rng)
    grid = puzzle.grid
    rows = rng.sample(range(grid.height), 3)
    givens = {cell: token for cell, token in marks.cells.items() if cell[0] not in rows}
    sums = [
        true_sum(puzzle, marks, rng.choice(SIDES), rng.choice(rows), rng.choice([*COLOURS]))
        for _ in range(rng.randrange(3))
    ]
    sums = [clue._replace(total=clue.total + (rng.random() < 0.1)) for clue in sums]
    answer = puzzle.answer(marks)
    arrows = [(cell, way) for cell in grid.cells for way in ARROWS]
    true_arrows = [a for a in arrows if not puzzle.with_clues([], {}, [a], {}).violations(answer)]
    arrows = rng.sample(true_arrows, min(1, len(true_arrows)))
    if rng.random() < 0.2:
        arrows.append((rng.choice(grid.rows[rows[0]]), rng.choice([*ARROWS])))
    labels = {(r, c): answer.regions[r][c] for r, c in rng.sample(grid.cells, rng.randrange(4))}
    return puzzle.with_clues(sums, givens, arrows, labels)


@pytest.mark.parametrize("seed", range(10))
def test_both_back_ends_agree_with_exhaustive_search(seed):
    puzzle = draft(seed)
    expected = checker_answers(puzzle, candidates(puzzle, puzzle.givens))
    assert solver_answers(puzzle, "sat") == expected
    if len(expected) < 5:  # CP-SAT starts afresh for each answer
        assert solver_answers(puzzle, "cpsat") == expected


@pytest.mark.parametrize("seed", range(10, 14))
def test_a_clue_switched_off_is_a_clue_removed(seed):
    puzzle = draft(seed)
    model, switches = puzzle.model().switched(lambda rule: rule.clue)
    assert switches.keys() == {clue.key for clue in puzzle.clues()}
    every = set(candidates(puzzle, puzzle.givens))
    with open_session(model) as session:
        for gone in [key for key in switches if isinstance(key, str)] + [None]:
            asking = session.new()
            assumed = [asking, *(-on if key == gone else on for key, on in switches.items())]
            found = set()
            while true := session.solve(assumed):
                found.add(puzzle.answer(model.marks(true)))
                session.add_clause([-asking, *blocking_clause(model, true)])
            assert found == checker_answers(puzzle.without([gone]), every)


@pytest.mark.parametrize("digits", ["0-0", "5-5"])
def test_every_kind_of_clue_on_the_smallest_grid(digits):
    puzzle = LightMaze(
        {
            "digits": digits,
            "grid": "R . . .\n. G . .\n. . . .\n. . . .",
            "regions": ". a . .\n. . . .\n. . . .\n. . . .",
            "clues": {"left": ["", "", "K0", ""], "bottom": ["", "", "", f"W{digits[0]}"]},
        }
    )
    assert check_encoding(puzzle, candidates(puzzle, puzzle.givens), ["sat"])


@pytest.mark.parametrize("digits", [range(4), range(3, 8)])
def test_a_sum_holds_exactly_when_it_is_the_sum(digits):
    puzzle, marks = planted(digits, Random(1))
    lines = [(side, line) for side in SIDES for line in (0, 3)]
    right = [true_sum(puzzle, marks, *line, colour) for line in lines for colour in COLOURS]
    wrong = [clue._replace(total=abs(clue.total - 1)) for clue in right]
    puzzle = puzzle.with_clues(right + wrong, {}, [], {})
    model, switches = puzzle.model().switched(lambda rule: rule.clue)
    with open_session(model) as session:
        answer = model.literals(marks)
        assert session.solve(answer + [switches[clue.key] for clue in right])
        assert not any(session.solve([*answer, switches[clue.key]]) for clue in wrong)
    assert len(puzzle.violations(puzzle.answer(marks))) == len(wrong)


def test_the_model_and_the_checker_agree_on_every_arrow():
    puzzle, marks = planted(range(7), Random(3))
    arrows = [(cell, way) for cell in puzzle.grid.cells for way in ARROWS]
    puzzle = puzzle.with_clues([], {}, arrows, {})
    false = [violation.text for violation in puzzle.violations(puzzle.answer(marks))]
    model, switches = puzzle.model().switched(lambda rule: rule.clue)
    with open_session(model) as session:
        for literal in model.literals(marks):
            session.add_clause([literal])
        refuted = [key for key, switch in switches.items() if not session.solve([switch])]
    assert [" ".join(text.split()[2:5]) for text in false] == [
        " at ".join(key.split(":")[::-1]) for key in refuted
    ]
    assert 0 < len(refuted) < len(arrows)


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_answers_that_differ_only_in_their_borders_are_two(backend):
    rng = Random(0)
    while True:
        puzzle, marks = planted(range(1, 5), rng)
        if len(expected := set(candidates(puzzle, marks.cells))) == 2:
            break
    result = puzzlesat.solve(puzzle.with_clues([], marks.cells, [], {}), backend=backend)
    one, other = result.solutions
    assert (result.status, {one, other}) == ("multiple", expected)
    assert one.grid == other.grid


@pytest.mark.parametrize(
    ("rows", "size"),
    [
        ("... .#. ...", 8),
        (".... .##. ....", 10),
        ("... .#. .#. ...", 10),
        ("... ... .#. ...", 11),
        ("..... .#.#. .....", 13),
        (".... .#.. .... ...# ..##", 8),
        (".... ..#. .... .#.. ....", 9),
        ("... ... ...", 3),
        (".... ....", 4),
        ("....", 2),
    ],
)
def test_a_division_allows_every_shape_once_even_rings(rows, size):
    rows = rows.split()
    grid, model = Grid(len(rows), len(rows[0])), Model(plain=True)
    symbols = list(map(str, range(size)))
    cells = {(row, col): (row, col) for row, col in grid.cells if rows[row][col] == "."}
    for cell in grid.cells:
        model.cells[cell] = model.one_of(symbols) if cell in cells else {"#": TRUE}
    Division(model, grid, symbols)
    found = []
    with open_session(model) as session:
        while true := session.solve():
            found.append(model.marks(true).borders)
            session.add_clause([FALSE, *(-b if b in true else b for b in model.borders.values())])
    expected = [borders(grid, regions) for regions in divisions(grid, cells, size)]
    assert expected
    assert sorted(map(str, found)) == sorted(map(str, expected))


@pytest.mark.parametrize("count", [1, 3, 4, 7, 10])
def test_planting_gives_valid_answers_by_seed(count):
    puzzle, marks = planted(range(count), Random(count))
    assert puzzle.violations(puzzle.answer(marks)) == []
    assert planted(range(count), Random(count))[1] == marks


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_the_examples_are_unique(path):
    assert puzzlesat.solve(puzzlesat.load(path)).status == "unique"


def test_light_loses_one_primary_at_each_filter():
    assert list(shine("1R2G3B4")) == ["W", None, "C", None, "B", None, "K"]
    assert list(shine("G1B2R")) == [None, "M", None, "R", None]
    assert list(shine("B1R2G")) == [None, "Y", None, "G", None]


def test_a_row_code_has_a_dash_at_every_border():
    puzzle = puzzlesat.load(ROOT / "tests/releases/0.1.0/examples/light-maze/small.toml")
    [answer] = puzzlesat.solve(puzzle).solutions
    assert [puzzle.row_code(answer, row) for row in (0, 5)] == ["R-B-G-1324", "41-3-B-2-G-R"]


def test_the_checker_names_each_broken_rule():
    puzzle = puzzlesat.load(EXAMPLES / "small.toml")
    [answer] = puzzlesat.solve(puzzle).solutions
    labels = {(0, 3): "a", (1, 1): "a"}
    other = puzzle.with_clues([SumClue("left", 0, "K", 9)], {(0, 0): "G"}, [((1, 1), ">")], labels)
    assert [fault.rule for fault in other.violations(answer)] == ["given", "sum", "arrow", "label"]
    marks = puzzle.marks(answer)
    marks.cells[0, 3] = "2"
    assert {fault.rule for fault in blank().violations(puzzle.answer(marks))} == {"line", "region"}


def with_corner(token):
    return {"grid": [[token] + ["."] * 6] + [["."] * 7] * 6}


def with_clue(text):
    return {"clues": {"left": [text] + [""] * 6}}


@pytest.mark.parametrize(
    ("messy", "clean"),
    [
        (with_corner("r"), with_corner("R")),
        (with_corner("Green"), with_corner("G")),
        (with_corner("←3↑"), with_corner("3^<")),
        (with_corner("V"), with_corner("v")),
        (with_clue("blue 12, Black 0"), with_clue("B12 K0")),
        (with_clue("12b 0k"), with_clue("B12 K0")),
        (with_clue(["B 12", "B12"]), with_clue("B12")),
        (with_clue("-"), {}),
        ({"digits": "1 – 4"}, {}),
        ({"regions": ".......\n" * 7}, {}),
    ],
)
def test_messy_spellings_read_as_clean_ones(messy, clean):
    assert LightMaze({**blank().data, **messy}) == LightMaze({**blank().data, **clean})


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"digits": "4-1"}, "digits: write a range"),
        ({"digits": "1-5"}, "need 8x8"),
        (with_corner("7"), "r1c1: 7 is outside the digits 1-4"),
        (with_corner("R>"), "r1c1: .* arrow on a filter"),
        (with_corner(">>"), "r1c1: .* no cell"),
        (with_clue("bleu 3"), 'left 1: .* did you mean "blue"'),
        (with_clue("B-3"), "left 1: .* no clue"),
        (with_clue("B3 4"), "left 1: .* no clue"),
        (with_clue(7), "left 1: .* no clue"),
        (with_clue("B1 " * 17), "the limit is 16"),
        ({"clues": {"left": ["B3"]}}, "left: write 7 entries"),
        ({"clues": {"lefft": []}}, 'did you mean "left"'),
        ({"regions": "a a\nb b"}, "regions: it is 2x2"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(keys, message):
    with pytest.raises(PuzzleError, match=message):
        LightMaze({**blank().data, **keys})


def test_clues_that_cannot_hold_are_no_solution_rather_than_bad_input():
    labelled = {"regions": "abcdefg\nh......\n" + ".......\n" * 5}
    for keys in with_clue("W11"), with_clue("W1 W2"), with_corner("^"), labelled:
        assert puzzlesat.solve(LightMaze({**blank().data, **keys})).status == "none"


def test_the_drawing_shows_clues_filters_and_lit_digits():
    puzzle = LightMaze({**blank().data, **with_corner("3>"), **with_clue("W3 C4")})
    assert {
        Text((0, -1), "W3", paint="white"),
        Text((0, -2), "C4", paint="cyan"),
        Text((0, 0), "3"),
        Arrow((0, 0), ">"),
    } == set(puzzle.picture().shapes)
    row = dict(zip(puzzle.grid.rows[0], "3R4G12B", strict=True))
    assert {
        Symbol((0, 1), "filter", "R", paint="red"),
        Text((0, 2), "4", given=False, paint="cyan"),
        Text((0, 4), "1", given=False),
    } < set(puzzle.picture(Marks(row)).shapes)

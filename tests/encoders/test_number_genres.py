"""Sudoku, Jigsaw Sudoku, Kakuro, Nonogram, Shikaku and Hashi."""

import json
from functools import cache
from importlib import import_module
from itertools import pairwise, permutations, product
from random import Random

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat import Answer, PuzzleError
from puzzlesat.encoders.digits import kakuro
from puzzlesat.encoders.digits.kakuro import Kakuro
from puzzlesat.encoders.digits.sudoku import JigsawSudoku, Sudoku
from puzzlesat.encoders.kit import ON_LINE, Marks, Text
from puzzlesat.encoders.parts import Cells, ClueLaw, Genre, LatinSquare, Number
from puzzlesat.encoders.paths.hashi import Hashi
from puzzlesat.encoders.regions.shikaku import Shikaku
from puzzlesat.encoders.shading.nonogram import Nonogram
from puzzlesat.formats.native import write_toml
from puzzlesat.solvers.search import count
from puzzlesat.testing import check_encoding, solver_answers

GENRES = ["sudoku", "jigsaw-sudoku", "kakuro", "nonogram", "shikaku", "hashi"]


def answer(text):
    return Answer(tuple(tuple(row.split()) for row in text.split("/")))


def example(genre):
    return puzzlesat.load(EXAMPLES / genre / "small.toml")


def assert_varied(counts):
    assert {min(count, 2) for count in counts} == {0, 1, 2}


@cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        squares = [
            (*square, row)
            for square in squares
            for row in permutations("1234")
            if all(row[col] != above[col] for above in square for col in range(4))
        ]
    return list(map(Answer, squares))


@pytest.mark.parametrize(
    "regions", [None, "aaab\ncabb\nccdb\ncddd"], ids=["sudoku", "jigsaw-sudoku"]
)
def test_sudoku_against_every_latin_square(regions):
    random = Random(1)
    genre, keys = (JigsawSudoku, {"regions": regions}) if regions else (Sudoku, {})
    counts = []
    for _ in range(14):
        planted = random.choice(latin_squares()).grid
        grid = [
            [t if random.random() < 0.35 else random.choice("...?") for t in r] for r in planted
        ]
        counts.append(len(check_encoding(genre({"grid": grid, **keys}), latin_squares())))
    assert_varied(counts)


@pytest.mark.parametrize(
    ("grid", "regions", "count"),
    [
        ("..\n..", "ab\nab", 2),
        ("..\n..", "ab\nba", 0),
        ("..\n..", "ab\nac", 0),
        ("11\n..", "aa\nbb", 0),
    ],
)
def test_jigsaw_regions_of_any_shape_and_size(grid, regions, count):
    assert len(check_encoding(JigsawSudoku({"grid": grid, "regions": regions}))) == count


def test_sudoku_boxes():
    blank = [["."] * 6] * 6
    assert len(solver_answers(Sudoku({"grid": [["."] * 4] * 4}))) == 288
    assert Sudoku({"grid": blank}).regions["box 2"][-1] == (1, 5)
    assert Sudoku({"grid": blank, "boxes": "3x2"}).regions["box 2"][-1] == (2, 3)
    assert Sudoku({"grid": blank, "boxes": "2 X 3"}) == Sudoku({"grid": blank})
    assert Sudoku({"grid": "1000\n0000\n0020\n0000"}) == Sudoku({"grid": "1...\n....\n..2.\n...."})


def test_kakuro_against_exhaustive_search():
    random = Random(2)
    counts = []
    for shape in ["###\n#..\n#.#"] * 8 + ["####\n#...\n####"] * 2 + ["###\n#..\n#.."] * 3:
        blank = Kakuro({"grid": shape})
        planted = {cell: random.randint(1, 4) for cell in sorted(blank.whites)}
        sums = {run.block: {"down": "", "across": ""} for run in blank.runs}
        for run in blank.runs:
            if random.random() < 0.8:
                sums[run.block][run.way] = str(sum(planted[cell] for cell in run.cells))
        puzzle = blank.with_tokens({cell: "/".join(pair.values()) for cell, pair in sums.items()})
        counts.append(len(check_encoding(puzzle)))
    assert_varied(counts)


@pytest.mark.parametrize("across", ["/20", "#"])
def test_a_loose_kakuro_is_guessed_and_loses_no_solution(across, monkeypatch):
    puzzle = Kakuro({"grid": f"# 9/ 11/ 8/ 10/\n{across} . . . .\n/18 . . . ."})
    expected = solver_answers(puzzle)
    for threshold in "LOOSE_CELLS", "LOOSE_SHARE", "SUMMED":
        monkeypatch.setattr(kakuro, threshold, 0)
    guess = next(puzzle.model(plain=True).guesses())
    assert any(guess.cells.items() <= puzzle.marks(answer).cells.items() for answer in expected)
    assert guess.cells.keys() == puzzle.whites
    assert count(puzzle).solutions == len(expected)


@pytest.mark.parametrize(
    "grid", ["# 3/\n# #", "# 10/\n# .", "# 0/\n# .", "#" * 11 + "\n#" + "." * 10]
)
def test_an_impossible_kakuro_is_not_bad_input(grid):
    assert puzzlesat.solve(Kakuro({"grid": grid})).status == "none"


def test_nonogram_against_exhaustive_search():
    random = Random(3)
    counts = []
    for height, width in [(1, 4), (3, 2), (3, 3)] * 6:
        planted = [random.choices("#.", k=width) for _ in range(height)]
        rows, columns = (
            [[len(run) for run in "".join(line).split(".") if run] for line in lines]
            for lines in (planted, zip(*planted, strict=True))
        )
        for side in rows, columns:
            side[0] = random.choice([side[0], side[0], "?", "?", [1, 1]])
        counts.append(len(check_encoding(Nonogram({"rows": rows, "columns": columns}))))
    assert_varied(counts)


def tilings(height, width):
    """Every division into rectangles, as an answer."""

    def extend(label, count):
        free = [cell for cell in product(range(height), range(width)) if cell not in label]
        if not free:
            yield Answer(tuple(tuple(label[r, c] for c in range(width)) for r in range(height)))
            return
        top, left = free[0]
        for bottom, right in product(range(top, height), range(left, width)):
            cells = set(product(range(top, bottom + 1), range(left, right + 1)))
            if cells.isdisjoint(label):
                yield from extend(label | dict.fromkeys(cells, str(count)), count + 1)

    return list(extend({}, 1))


def planted_shikaku(random, planted, unknown=0.3):
    grid = [["."] * len(row) for row in planted.grid]
    for label in sorted({token for row in planted.grid for token in row}):
        cells = [
            (r, c) for r, row in enumerate(planted.grid) for c, t in enumerate(row) if t == label
        ]
        row, col = random.choice(cells)
        wrong = random.random() < 0.07
        grid[row][col] = "?" if random.random() < unknown else str(len(cells) + wrong)
    return Shikaku({"grid": grid})


@pytest.mark.parametrize("most_boxes", [0, 60])
def test_shikaku_against_exhaustive_search(most_boxes, monkeypatch):
    monkeypatch.setattr(
        import_module("puzzlesat.encoders.kit.rectangles"), "MOST_BOXES", most_boxes
    )
    random = Random(4)
    small, large = tilings(2, 3), tilings(3, 3)
    few = [each for each in large if max(map(max, each.grid)) < "5"]
    counts = [len(check_encoding(planted_shikaku(random, each))) for each in small[::4]]
    counts += [len(check_encoding(planted_shikaku(random, each), large)) for each in few[::8]]
    counts += [len(check_encoding(Shikaku({"grid": grid}))) for grid in ("..", "0 2", "2.\n.2")]
    assert_varied(counts)


def test_an_unfinished_shikaku_numbers_only_what_is_certain():
    random = Random(5)
    numbered = 0
    for planted in random.sample(tilings(3, 4), 150):
        puzzle = planted_shikaku(random, planted, unknown=1)
        answers = solver_answers(puzzle)
        shared = set.intersection(*(set(puzzle.marks(each).borders.items()) for each in answers))
        partial = puzzle.answer(Marks(borders=dict(shared)))
        for row, col in puzzle.grid.cells:
            if (token := partial.grid[row][col]) != "?":
                assert {each.grid[row][col] for each in answers} == {token}
                numbered += len(answers) > 1
    assert numbered > 100

    puzzle = Shikaku({"grid": "2 .\n. 2\n2 ."})
    shared = {((1, 0), (2, 0)): True, ((1, 1), (2, 1)): True, ((2, 0), (2, 1)): False}
    assert puzzle.answer(Marks(borders=shared)) == answer("1 ? / ? ? / 3 3")


def straight_bridges(puzzle):
    """Every way to lay up to two bridges between islands that face each other."""
    spans = []
    for island, step in product(puzzle.islands, [(0, 1), (1, 0)]):
        ray = [island, *puzzle.grid.ray(island, step)]
        stops = [index for index, cell in enumerate(ray) if cell in puzzle.islands]
        if len(stops) > 1:
            spans.append(list(pairwise(ray[: stops[1] + 1])))
    for counts in product(range(3), repeat=len(spans)):
        lines = dict.fromkeys(puzzle.grid.edges, 0)
        lines |= {pair: n for span, n in zip(spans, counts, strict=True) for pair in span}
        cells = dict.fromkeys(puzzle.grid.cells, ".")
        cells |= {cell: ON_LINE for pair, count in lines.items() if count for cell in pair}
        yield puzzle.answer(Marks(cells, lines))


def test_hashi_against_exhaustive_search():
    grids = [".", "0", "1", "1.\n.1", "2 . 2", "3.3", "0 1 1", "22\n22", "1.?\n2.?", "1.1\n1.1"]
    counts = [len(check_encoding(Hashi({"grid": grid}))) for grid in grids]
    assert counts == [1, 1, 0, 0, 1, 0, 0, 1, 4, 0]

    random = Random(6)
    counts = []
    for layout in ["??.\n?.?\n.??", "??.\n?.?\n.?.", "?.?\n...\n?.?"] * 5:
        blank = Hashi({"grid": layout})
        drawings = list(straight_bridges(blank))
        planted = random.choice(drawings).grid
        shown = [(row, col) for row, col in blank.islands if random.random() < 0.7]
        puzzle = blank.with_tokens({(r, c): str(len(planted[r][c].strip("."))) for r, c in shown})
        counts.append(len(check_encoding(puzzle, drawings)))
    assert_varied(counts)


@pytest.mark.parametrize(
    ("puzzle", "text", "rule"),
    [
        (Sudoku({"grid": "1.\n..", "boxes": "1x2"}), "2 1 / 1 2", "given"),
        (Sudoku({"grid": "1.\n..", "boxes": "1x2"}), "1 2 / 1 2", "line"),
        (Sudoku({"grid": "1.\n..", "boxes": "1x2"}), "01 2 / 2 1", "answer"),
        (Sudoku({"grid": "1.\n..", "boxes": "1x2"}), "1 3 / 3 1", "answer"),
        (Kakuro({"grid": "# # #\n/4 . ."}), "2 2", "repeat"),
        (Kakuro({"grid": "# # #\n/4 . ."}), "1 2", "sum"),
        (Kakuro({"grid": "# # #\n/4 . ."}), "0 4", "answer"),
        (Kakuro({"grid": "# # #\n/4 . #"}), "4 1", "answer"),
        (Nonogram({"rows": [[1]], "columns": [[1], []]}), ". #", "runs"),
        (Nonogram({"rows": [[1]], "columns": [[1], []]}), "# ?", "answer"),
        (Shikaku({"grid": "3 .\n. 1"}), "1 1 / 1 2", "rectangle"),
        (Shikaku({"grid": "3 .\n. 1"}), "1 1 / 2 2", "area"),
        (Shikaku({"grid": "1 1 1"}), "1 2 1", "answer"),
        (Shikaku({"grid": "1 1 1"}), "1 2 .", "answer"),
        (Shikaku({"grid": "1 1 1"}), "0 1 2", "answer"),
        (Shikaku({"grid": "1 1 1"}), "1 01 2", "answer"),
        (Hashi({"grid": "3 3"}), "EEE WWW", "bridge"),
        (Hashi({"grid": "1 .\n. 1"}), "E SW / . N", "bridge"),
        (Hashi({"grid": ".1.\n1.1\n.1."}), ". S . / E NESW W / . N .", "bridge"),
        (Hashi({"grid": "? . ?"}), "EE EWW W", "bridge"),
        (Hashi({"grid": "? . ?"}), "E EW NW", "answer"),
        (Hashi({"grid": "? . ?"}), "o o o", "answer"),
        (Hashi({"grid": "0"}), "o", "answer"),
        (Hashi({"grid": "2 2"}), "E W", "count"),
        (Hashi({"grid": "1 1\n1 1"}), "E W / E W", "connected"),
    ],
    ids=str,
)
def test_the_checker_names_the_broken_rule(puzzle, text, rule):
    assert {violation.rule for violation in puzzle.violations(answer(text))} == {rule}


@pytest.mark.parametrize(
    ("genre", "data", "message"),
    [
        (Sudoku, {"grid": "...\n..."}, "must be square"),
        (Sudoku, {"grid": "...\n...\n..."}, 'boxes = "none"'),
        (Sudoku, {"grid": "....\n..5.\n....\n...."}, "r2c3: the digits are 1 to 4, not 5"),
        (Sudoku, {"grid": "....\n..0.\n....\n...."}, "r2c3: the digits are 1 to 4, not 0"),
        (Sudoku, {"grid": "....\n" * 4, "boxes": "2x3"}, "boxes: .* 4 cells"),
        (Sudoku, {"grid": "....\n" * 4, "boxes": [2, 2]}, "boxes: "),
        (Sudoku, {"grid": ("." * 64 + "\n") * 64}, "limit is 49"),
        (JigsawSudoku, {"grid": "..\n.."}, '"regions" is missing'),
        (JigsawSudoku, {"grid": "..\n..", "regions": "ab"}, "regions: it is 1x2"),
        (Kakuro, {"grid": "# #\n. ."}, "r2c1: the top row and left column"),
        (Kakuro, {"grid": "# #\n# 7"}, 'r2c2: "7" is no cell'),
        (Kakuro, {"grid": "# #"}, "more than its top row"),
        (Nonogram, {"rows": [[1]]}, '"columns" is missing'),
        (Nonogram, {"rows": [], "columns": [[1]]}, "rows: write a list"),
        (Nonogram, {"rows": [[1], 2], "columns": [[1]]}, "rows: row 2"),
        (Nonogram, {"rows": [[1]], "columns": [[1, 0]]}, "columns: column 1"),
        (Nonogram, {"rows": [[True]], "columns": [[1]]}, "rows: row 1"),
        (Nonogram, {"rows": [[]] * 201, "columns": [[1]]}, "limit is 200"),
        (Hashi, {"grid": "1 x"}, "r1c2"),
    ],
)
def test_bad_input_is_refused_with_its_place(genre, data, message):
    with pytest.raises(PuzzleError, match=message):
        genre(data)


@pytest.mark.parametrize("genre", GENRES)
def test_the_example_is_unique_and_verifies(genre, cli):
    path = EXAMPLES / genre / "small.toml"
    lines = [cli("solve", path, "--json", "--backend", name).stdout for name in ("sat", "cpsat")]
    one, other = map(json.loads, lines)
    assert one["status"] == other["status"] == "unique"
    assert one["solutions"] == other["solutions"]
    assert cli("verify", path, "-", input=lines[0]).exit_code == 0


@pytest.mark.parametrize("genre", GENRES)
def test_a_puzzle_without_some_clues_survives_a_file(genre):
    puzzle = example(genre)
    keys = [clue.key for clue in puzzle.clues()]
    lesser = puzzlesat.load(write_toml(puzzle.without(keys[::2])))
    assert [clue.key for clue in lesser.clues()] == keys[1::2]


@pytest.mark.parametrize("genre", GENRES)
def test_every_clue_is_drawn_where_it_says(genre):
    puzzle = example(genre)
    solved = puzzle.marks(puzzlesat.solve(puzzle).solutions[0])
    half = Marks(*(dict(list(part.items())[::2]) for part in vars(solved).values()))
    places = {cell for clue in puzzle.clues() for cell in clue.cells}
    pictures = [puzzle.picture(marks) for marks in (None, half, solved)]
    for picture in pictures:
        assert {s.cell for s in picture.shapes if isinstance(s, Text) and s.given} == places
    assert pictures[0] != pictures[1] != pictures[2]


def test_a_latin_square_takes_numbers_for_its_digits_only_if_a_law_says_so():
    class AtMost(ClueLaw):
        says = {"most": "No digit is above the number in its cell."}

        def met(self, board, cell, token):
            return int(board.cells[cell]) <= int(token)

        def demand(self, encoding, rule, cell, token):
            rule.clause(*(it for n, it in encoding.digits[cell].items() if n <= int(token)))

    class Ceilings(Genre):
        genre = "ceilings"
        gives, finds, sheet = (Cells(Number()),), LatinSquare(), (AtMost(),)

    assert puzzlesat.solve(Ceilings({"grid": "2 .\n. ."})).status == "multiple"

"""The encoders against exhaustive search and against cases worked out from the rules."""

from itertools import permutations
from random import Random

import pytest
from drafts import GENRES, draft

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.encoders.rooked.pieces import PIECES
from puzzlesat.model.answer import Answer
from puzzlesat.solvers import search
from puzzlesat.solvers.session import CONNECTIVITY, Config
from puzzlesat.testing import check_encoding


def make(genre, grid, **keys):
    return find_genre(genre)({"grid": grid.replace("/", "\n"), **keys})


def answer(text):
    return Answer(tuple(tuple(row.split()) for row in text.split("/")))


@pytest.mark.parametrize("genre", GENRES)
def test_random_drafts_match_exhaustive_search(genre):
    counts = []
    for seed in range(14):
        puzzle = draft(genre, seed)
        valid = check_encoding(puzzle)
        status = ("none", "unique", "multiple")[min(len(valid), 2)]
        for backend in "sat", "cpsat":
            result = puzzlesat.solve(puzzle, backend)
            assert result.status == status
            assert len(valid.intersection(result.solutions)) == min(len(valid), 2)
        counts.append(len(valid))
    assert min(counts) == 0 < max(counts)


@pytest.mark.parametrize("kind", PIECES)
def test_every_piece_matches_exhaustive_search(kind):
    found = [check_encoding(draft("totally-rooked", seed, kind=kind)) for seed in range(3)]
    found.append(check_encoding(make("totally-rooked", ".../.#./.../...", pieces={kind: "?"})))
    assert any(found)


# The piece stands on r4c4, with a wall on r4c6 and another piece on r2c4; * marks its attacks.
ATTACKS = {
    "king": "......./......./..***../..*.*../..***../......./.......",
    "queen": "*.....*/.*.*.*./..***../***.*../..***../.*.*.*./*..*..*",
    "rook": "......./...*.../...*.../***.*../...*.../...*.../...*...",
    "bishop": "*.....*/.*...*./..*.*../......./..*.*../.*...*./*.....*",
    "knight": "......./..*.*../.*...*./......./.*...*./..*.*../.......",
    "pawn": "......./......./..*.*../......./......./......./.......",
    "amazon": "*.....*/.*****./.*****./***.*../.*****./.*****./*..*..*",
    "marshall": "......./..***../.*.*.*./***.*../.*.*.*./..***../...*...",
    "cardinal": "*.....*/.**.**./.**.**./......./.**.**./.**.**./*.....*",
    "dragon": "......./..*.*../.**.**./......./.*...*./..*.*../.......",
    "dragon-king": "......./...*.../..***../***.*../..***../...*.../...*...",
    "nightrider": "......./..*.*../.*...*./......./.*...*./..*.*../.......",
    "grasshopper": "...*.../......./......./......*/......./......./.......",
    "cannon": "...*.../......./......./......*/......./......./.......",
}


@pytest.mark.parametrize("kind", PIECES)
def test_attacks_are_those_of_the_rule_sheet(kind):
    grid = "/".join(".....#." if row == 3 else "." * 7 for row in range(7))
    puzzle = make("totally-rooked", grid, pieces={kind: "?"})
    rows = ATTACKS[kind].split("/")
    expected = {cell for cell in puzzle.grid.cells if rows[cell[0]][cell[1]] == "*"}
    assert set(puzzle.attacked((3, 3), PIECES[kind], {(1, 3)})) == expected


def test_long_moves_stop_at_the_right_obstacle():
    line = make("totally-rooked", ".#.....", pieces={"cannon": "?"})
    assert line.attacked((0, 0), PIECES["cannon"], {(0, 4)}) == [(0, 2), (0, 3), (0, 4)]
    assert line.attacked((0, 0), PIECES["grasshopper"], {(0, 4)}) == [(0, 2)]
    field = make("totally-rooked", "......./......./......./.......", pieces={"nightrider": 1})
    assert {(1, 2), (2, 4), (3, 6)} <= set(field.attacked((0, 0), PIECES["nightrider"], ()))
    assert (3, 6) not in field.attacked((0, 0), PIECES["nightrider"], {(2, 4)})


def test_the_inventors_sample_has_its_published_answer():
    pieces = {"queen": 1, "knight": 1, "rook": "?"}
    result = puzzlesat.solve(make("totally-rooked", "..2../....2/...../#..../..#..", pieces=pieces))
    assert result.status == "unique"
    assert result.solutions == (answer(". R # . R/. . R . #/. . . . R/# . . . ./N . # Q ."),)


@pytest.mark.parametrize("grid", ["..../.#../....", ".1../..../..#."])
def test_a_custom_piece_is_its_moves(grid):
    custom = {"twin": {"letter": "M", "leaps": [[1, 2]], "rides": [[0, 1]]}}
    twin = make("totally-rooked", grid, pieces={"twin": "?"}, custom=custom)
    built_in = make("totally-rooked", grid, pieces={"marshall": "?"})
    assert check_encoding(twin) == check_encoding(built_in) != set()


def test_a_custom_ride_passes_over_what_lies_between_its_landings():
    custom = {"skipper": {"letter": "S", "rides": [[0, 2]]}}
    puzzle = make("totally-rooked", ".#.#.", pieces={"skipper": 1}, custom=custom)
    assert len(check_encoding(puzzle)) == 3


def test_long_lines_light_their_whole_length():
    assert search.count(make("akari", "." * 30)).solutions == 30


def two_star_answers():
    """The 8x8 grid has just two ways to place two stars a line."""
    first = ["13", "57", "13", "57", "02", "46", "02", "46"]
    layouts = [first, first[::-1]]
    return [
        Answer(tuple(tuple("*" if str(c) in row else "." for c in range(8)) for row in layout))
        for layout in layouts
    ]


def test_two_stars_on_the_smallest_grid():
    puzzle = make("star-battle", "/".join(label * 8 for label in "abcdefgh"), stars=2)
    assert len(check_encoding(puzzle, two_star_answers())) == 2


def test_block_counting_for_three_stars_loses_no_answer():
    puzzle = make("star-battle", "/".join(label * 12 for label in "abcdefghijkl"), stars=3)
    assert len(check_encoding(puzzle, [], backends=["sat"])) == 2


def test_targets_of_side_five_match_all_permutations():
    rng = Random(5)
    for _ in range(10):
        grid = "/".join(
            "".join(rng.choice(label * 6 + "abcde") for _ in range(5)) for label in "abcde"
        )
        candidates = [
            Answer(tuple(tuple("*" if col == at else "." for col in range(5)) for at in order))
            for order in permutations(range(5))
        ]
        puzzle = make("targets", grid)
        valid = [candidate for candidate in candidates if not puzzle.violations(candidate)]
        assert check_encoding(puzzle, candidates) == set(valid)


FORMS = [Config(connectivity=form) for forms in CONNECTIVITY.values() for form in forms]


@pytest.mark.parametrize("genre", ["yajilin", "ariadnes-lament"])
def test_all_connectivity_forms_agree_where_stray_loops_fit(genre):
    rng = Random(genre)
    tokens = ["."] * 60 + ["x", "x", "0>", "1>", "1<", "1v", "1^"]
    total = 0
    for _ in range(12):
        cells = [rng.choice(tokens) for _ in range(20)]
        if genre != "yajilin":
            start, finish = rng.sample(range(20), 2)
            cells[start], cells[finish] = "SF"
        puzzle = find_genre(genre)({"grid": [cells[at : at + 5] for at in range(0, 20, 5)]})
        counts = {search.count(puzzle, 40, config).solutions for config in FORMS}
        assert len(counts) == 1
        total += counts.pop()
    assert total > 10


@pytest.mark.parametrize("config", FORMS)
@pytest.mark.parametrize(
    ("genre", "grid", "count"),
    [
        ("yajilin", ". ./. .", 1),  # one loop, whichever way round
        ("yajilin", ". x/x .", 0),  # all pits and no loop
        ("yajilin", ". .", 0),  # there and back is no loop
        ("yajilin", ". . x . ./. . x . .", 0),  # two loops
        ("yajilin", ". . x ./. . x x", 1),  # one side of the wall may be empty
        ("ariadnes-lament", "S F x . ./x x x . .", 0),
        ("ariadnes-lament", "S F", 1),
    ],
)
def test_what_counts_as_one_line(config, genre, grid, count):
    assert search.count(make(genre, grid), config=config) == (count, True, False)


@pytest.mark.parametrize(
    ("puzzle", "wrong", "rule", "cells"),
    [
        (make("akari", "..."), "R . R", "peace", {(0, 0), (0, 2)}),
        (make("akari", ".#."), "R # .", "cover", {(0, 2)}),
        (make("akari", ".1."), "R # R", "numeral", {(0, 0), (0, 1), (0, 2)}),
        (make("akari", ".#"), "R R", "answer", {(0, 1)}),
        (make("totally-rooked", ".#.", pieces={"king": 1, "rook": 1}), "K # R", "kind", None),
        (make("totally-rooked", ".#.", pieces={"king": 1}), "K # K", "quantity", None),
        (make("ariadnes-lament", "S F . ."), "E W # #", "apart", {(0, 2), (0, 3)}),
        (make("ariadnes-lament", "S F . 0<"), "E W # .", "sign", {(0, 2), (0, 3)}),
        (make("ariadnes-lament", "S F ."), "E EW W", "passing", {(0, 1)}),
        (make("ariadnes-lament", "S F"), "E NW", "answer", {(0, 1)}),
        (make("yajilin", "..x../..x.."), "ES SW . ES SW/NE NW . NE NW", "single", None),
        (make("targets", "ab/ab"), "* ./. *", "touch", {(0, 0), (1, 1)}),
        (make("targets", "a"), ".", "region", {(0, 0)}),
    ],
)
def test_checkers_name_the_rule_and_its_cells(puzzle, wrong, rule, cells):
    named = [set(fault.cells) for fault in puzzle.violations(answer(wrong)) if fault.rule == rule]
    assert named
    assert cells is None or cells in named


@pytest.mark.parametrize(
    ("genre", "keys", "message"),
    [
        ("akari", {"grid": ". 5"}, 'r1c2: "5"'),
        ("akari", {"grid": ". .\n. . ."}, "row 2 has 3"),
        ("akari", {"grid": "." * 501}, "limit"),
        ("yajilin", {"grid": ". 2"}, "r1c2: the number .* no arrow"),
        ("yajilin", {"grid": "S F"}, "r1c1"),
        ("ariadnes-lament", {"grid": "S . S F"}, "r1c3: a second S"),
        ("ariadnes-lament", {"grid": "S ."}, "no F"),
        ("targets", {"grid": "a", "stars": True}, "stars: "),
        ("targets", {"grid": "a", "star": 1}, 'did you mean "stars"'),
        ("totally-rooked", {"grid": "."}, '"pieces" is missing'),
        ("totally-rooked", {"grid": ".", "pieces": {"nite": 1}}, 'did you mean "knight"'),
        ("totally-rooked", {"grid": ".", "pieces": {"rook": -1}}, "pieces: rook"),
        ("totally-rooked", {"grid": ".", "pieces": {"empress": 1, "marshals": 1}}, "twice"),
        ("totally-rooked", {"grid": ".", "custom": {"camel": {"letter": "L"}}}, "leaps, rides"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(genre, keys, message):
    with pytest.raises(puzzlesat.PuzzleError, match=message):
        find_genre(genre)(keys)

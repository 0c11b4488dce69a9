import json
import os
import subprocess
import sys
from itertools import permutations

import pytest
from drafts import answers

import puzzlesat
from puzzlesat.encoders.registry import find_genre
from puzzlesat.hints.rating import Rating, rate
from puzzlesat.hints.telling import DEEP_SEARCH
from puzzlesat.model.answer import Marks
from puzzlesat.model.grid import areas
from puzzlesat.setting import generate_attempt
from puzzlesat.setting.composing import blank
from puzzlesat.setting.generate import NoPuzzle, generate
from puzzlesat.setting.symmetry import images
from puzzlesat.solvers import search


def made(genre, size, count=1, seed=1, **options):
    options = {"difficulty": "any", **options}
    return [each.puzzle for each in generate(find_genre(genre), size, seed, count, **options)]


def only_answer(puzzle):
    result = search.solve(puzzle)
    assert result.status == "unique"
    return puzzle.marks(result.solutions[0])


@pytest.mark.parametrize(
    ("genre", "size", "settings"),
    [
        ("akari", (3, 4), {}),
        ("totally-rooked", (3, 3), {"pieces": "knight, rook=?"}),
        ("yajilin", (3, 3), {}),
        ("ariadnes-lament", (3, 3), {}),
    ],
)
def test_exhaustive_search_finds_one_answer(genre, size, settings):
    for seed in range(3):
        (puzzle,) = made(genre, size, seed=seed, settings=settings)
        assert len(answers(puzzle)) == 1


def test_every_placing_of_targets_but_one_breaks_a_rule():
    for puzzle in made("targets", (6, 6), 12):
        placings = [
            columns
            for columns in permutations(range(6))
            if all(abs(columns[row] - columns[row + 1]) > 1 for row in range(5))
            and len({puzzle.tokens[cell] for cell in enumerate(columns)}) == 6
        ]
        assert len(placings) == 1


@pytest.mark.parametrize(("side", "stars"), [(5, 1), (9, 1), (11, 1), (10, 2)])
def test_regions_are_connected_and_roomy(side, stars):
    for puzzle in made("targets", (side, side), 2, settings={"stars": stars}):
        assert len(only_answer(puzzle).holding("*")) == side * stars
        assert all(len(areas(cells)) == 1 and len(cells) > 1 for cells in puzzle.regions.values())


def test_the_smallest_region_can_be_chosen():
    for puzzle in made("targets", (7, 7), 3, settings={"min-region": 4}):
        assert min(map(len, puzzle.regions.values())) >= 4


@pytest.mark.parametrize("pieces", [None, "queen=2, knight, rook=?", "cannon, king, rook=?"])
def test_every_listed_piece_is_used(pieces):
    for puzzle in made("totally-rooked", (7, 7), 1, settings=pieces and {"pieces": pieces}):
        answer = only_answer(puzzle)
        assert len(puzzle.stock) == 3
        assert all(answer.holding(piece.letter) for piece in puzzle.stock)
        assert "queen=2" not in (pieces or "") or puzzle.data["pieces"]["queen"] == 2


def test_akari_walls_nothing_in_and_spares_only_one_of_each_high_numeral():
    (puzzle,) = made("akari", (14, 14))
    only_answer(puzzle)
    assert len(areas(puzzle.open)) == 1
    assert len(puzzle.walls) <= 0.31 * 14 * 14
    spare = [c for c in puzzle.clues() if search.solve(puzzle.without([c.key])).status == "unique"]
    assert len(spare) == len({puzzle.tokens[clue.key] for clue in spare} - {"0", "1"})


@pytest.mark.parametrize("genre", ["yajilin", "ariadnes-lament"])
def test_line_puzzles_have_few_signs(genre):
    (puzzle,) = made(genre, (10, 10))
    assert only_answer(puzzle).holding("#")
    assert 0 < len(puzzle.signs) <= len(puzzle.blocked) <= 16


def test_a_light_maze_has_no_givens():
    (puzzle,) = made("light-maze", None, settings={"digits": "0-3"})
    assert (puzzle.grid.height, puzzle.digits, puzzle.givens) == (7, range(4), {})
    only_answer(puzzle)


@pytest.mark.parametrize(
    ("genre", "side", "symmetry"),
    [
        ("akari", 8, "90"),
        ("totally-rooked", 7, "left-right"),
        ("yajilin", 7, "180"),
        ("ariadnes-lament", 7, "diagonal"),
        ("light-maze", 7, "180"),
    ],
)
def test_clues_are_placed_symmetrically(genre, side, symmetry):
    (puzzle,) = made(genre, (side, side), symmetry=symmetry)
    only_answer(puzzle)
    places = {clue.cells[0] for clue in puzzle.clues()}
    assert places
    assert all(places.issuperset(images(cell, puzzle.grid, symmetry)) for cell in places)


@pytest.mark.parametrize(("side", "symmetry"), [(6, "180"), (7, "diagonal"), (5, "90")])
def test_regions_are_symmetric(side, symmetry):
    (puzzle,) = made("targets", (side, side), symmetry=symmetry, settings={"min-region": 1})
    only_answer(puzzle)
    regions = set(map(frozenset, puzzle.regions.values()))
    for region in regions:
        assert {images(cell, puzzle.grid, symmetry)[1] for cell in region} in regions


def test_a_longer_run_begins_with_a_shorter_one():
    five = made("targets", (6, 6), 5)
    assert five[:2] == made("targets", (6, 6), 2)
    assert len(set(five)) == 5
    assert five[0] != made("targets", (6, 6), seed=2)[0]


def test_hash_order_does_not_change_a_seed():
    script = (
        "from puzzlesat.encoders.registry import find_genre\n"
        "from puzzlesat.setting.generate import generate\n"
        "for name in 'targets', 'totally-rooked', 'ariadne', 'light-maze':\n"
        "    print(next(generate(find_genre(name), (6, 6), 7)).puzzle.data)\n"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hashing}
        )
        for hashing in "12"
    }
    assert len(printed) == 1


@pytest.mark.parametrize(("genre", "side"), [("akari", 8), ("targets", 7)])
@pytest.mark.parametrize("label", ["easy", "hard"])
def test_difficulty_is_aimed_for(genre, side, label):
    (puzzle,) = made(genre, (side, side), difficulty=label)
    assert rate(puzzle).label == label


@pytest.mark.parametrize(
    ("genre", "side"), [("totally-rooked", 7), ("ariadne", 7), ("targets", 8), ("light-maze", 6)]
)
def test_puzzles_need_no_deep_search_by_default(genre, side):
    for each in generate(find_genre(genre), (side, side), 1, 2):
        assert each.rating is None
        assert DEEP_SEARCH.name not in rate(each.puzzle).techniques


def test_where_no_attempt_is_fair_the_best_is_given_with_a_warning(cli, monkeypatch):
    unfair = Rating(6.2, "expert", DEEP_SEARCH.name, {DEEP_SEARCH.name: 1})
    monkeypatch.setattr("puzzlesat.setting.fairness.sticking_point", lambda *_: Marks())
    monkeypatch.setattr("puzzlesat.setting.generate.rate", lambda *_: unfair)
    result = cli("generate", "targets", "--size", 5, "--seed", 1)
    assert (result.exit_code, "needs deep search" in result.stderr) == (0, True)
    only_answer(puzzlesat.load(result.stdout))


def test_no_region_dwarfs_the_rest():
    for puzzle in made("targets", (8, 8), 3, difficulty=None):
        sizes = sorted(map(len, puzzle.regions.values()))
        assert sizes[-1] <= 16 and sizes[2] > 2


def test_signs_stand_symmetrically_by_default():
    (puzzle,) = made("ariadne", (7, 7))
    assert {(6 - row, 6 - col) for row, col in puzzle.blocked} == puzzle.blocked


def test_a_genre_without_a_composer_is_refused(cli, monkeypatch):
    monkeypatch.setattr(find_genre("akari"), "composer", None)
    result = cli("generate", "akari")
    assert (result.exit_code, "cannot be generated" in result.stderr) == (2, True)


def test_set_gives_what_the_older_flag_gives(cli):
    request = "generate", "akari", "--size", 5, "--seed", 1
    assert cli(*request, "--set", "walls=35").stdout == cli(*request, "--walls", 35).stdout
    assert cli(*request, "--set", "walls=35").stdout != cli(*request).stdout


def test_an_attempt_that_skips_the_tightening_is_caught_by_the_proof(monkeypatch):
    monkeypatch.setattr(generate_attempt.Attempts, "_tightened", lambda self, *draft: draft)
    for puzzle in made("targets", (5, 5), 5) + made("akari", (6, 6), 5):
        only_answer(puzzle)


def test_running_out_of_different_puzzles_is_said():
    with pytest.raises(NoPuzzle, match=r"no further puzzle.*made already"):
        made("akari", (1, 1), 2)


@pytest.mark.parametrize(
    "genre", ["totally-rooked", "akari", "ariadne", "yajilin", "targets", "light-maze"]
)
def test_blank_grids_have_no_clues_and_many_answers(genre):
    puzzle = blank(find_genre(genre), (6, 6))
    assert (puzzle.grid.height, puzzle.grid.width, puzzle.clues()) == (6, 6, [])
    assert search.solve(puzzle).status == "multiple"


def test_the_command_prints_a_file_or_a_collection(cli, tmp_path):
    single = cli("generate", "akari", "--size", "5x7", "--seed", 3)
    puzzle = puzzlesat.load(single.stdout)
    assert (single.exit_code, puzzle.grid.height, puzzle.grid.width) == (0, 5, 7)

    several = cli("generate", "akari", "--size", "5x7", "--seed", 3, "--count", 3, "--json")
    rows = list(map(json.loads, several.stdout.splitlines()))
    assert rows[0]["puzzle"] == single.stdout
    assert len({row["id"] for row in rows}) == 3

    path = tmp_path / "set.jsonl"
    cli("generate", "akari", "--size", "5x7", "--seed", 3, "--count", 3, "-o", path)
    assert path.read_text() == several.stdout
    assert cli("check", path).exit_code == 0


def test_a_seed_left_out_is_reported(cli):
    first = cli("generate", "targets", "--size", 5)
    seed = first.stderr.removeprefix("seed: ").strip()
    assert cli("generate", "targets", "--size", 5, "--seed", seed).stdout == first.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ("targets --size 3x3", 1, "at least 4 cells a side"),
        ("targets --size 5x6", 1, "6 columns hold 6"),
        ("targets --size 7 --stars 2", 1, "at least 8 cells a side"),
        ("targets --size 8 --symmetry left-right", 1, "mirror image"),
        ("totally-rooked --size 10 --pieces queen=1", 1, "cover 36 of the 100 cells"),
        ("totally-rooked --size 3 --pieces rook=10", 1, "10 pieces do not fit"),
        ("totally-rooked --size 4 --pieces king=9", 1, "no starting grid fitted"),
        ("light-maze --size 8 --digits 1-4", 1, "need a 7x7 grid"),
        ("yajilin --size 1x9", 1, "at least 2x3"),
        ("akari --stars 2", 2, 'no setting "stars"'),
        ("akari --size 5x7 --symmetry 90", 2, "square grid"),
        ("akari --set walls", 2, "NAME=VALUE"),
        ("akari --set walls=9 --walls 8", 2, "set twice"),
        ("akari --set walls=many", 2, "whole number"),
        ("akari --size big", 2, "rows x columns"),
        ("akari --size 200", 2, "up to 30 cells a side"),
        ("akari --difficulty hrad", 2, 'did you mean "hard"'),
        ("totally-rooked --pieces quen", 2, 'did you mean "queen"'),
        ("totally-rooked --pieces rook,rooks=2", 2, "listed twice"),
        ("akari --timeout 0", 3, "time ran out"),
    ],
)
def test_what_cannot_be_done_stops_with_the_reason(cli, arguments, status, reason):
    result = cli("generate", *arguments.split(), "--seed", 1)
    assert (result.exit_code, result.stdout) == (status, "")
    assert reason in result.stderr


def test_the_benchmark_prints_a_row_for_each_genre():
    arguments = "akari", "--side", "6", "--count", "2"
    command = [sys.executable, "-m", "puzzlesat.benchmarks.generating", *arguments]
    assert "| akari | 6x6 | 2 |" in subprocess.check_output(command, text=True)

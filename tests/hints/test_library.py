"""The built-in Targets puzzles."""

import json
import runpy
from collections import Counter
from importlib.resources import files
from itertools import permutations

import pytest
from checkout import ROOT

import puzzlesat
from puzzlesat.hints import library
from puzzlesat.hints.path import explain
from puzzlesat.hints.rating import rate, rate_steps
from puzzlesat.model.grid import areas

SIZES = range(5, 10)


def test_each_size_has_two_hundred_from_easy_to_hard():
    entries = library.entries()
    assert [entry.number for entry in entries] == list(range(1, 1001))
    assert [entry.size for entry in entries] == [size for size in SIZES for _ in range(200)]
    for size in SIZES:
        chosen = library.select(size=size)
        assert [entry.rating for entry in chosen] == sorted(entry.rating for entry in chosen)
        assert Counter(entry.label for entry in chosen) == {"easy": 60, "medium": 80, "hard": 60}


def test_each_is_unique_solved_by_the_nine_and_rated_as_stored():
    for entry in library.entries():
        puzzle = entry.puzzle()
        path = explain(puzzle)
        assert (path.status, path.outcome) == ("unique", "solved")
        assert all(step.technique.algorithm in range(9) for step in path.steps)
        assert not puzzle.violations(puzzle.answer(path.end))
        assert rate_steps(path.steps).rating == entry.rating
        assert all(len(areas(cells)) == 1 for cells in puzzle.regions.values())


def test_the_smaller_ones_are_unique_without_a_solver():
    for entry in library.select(size=5) + library.select(size=6):
        answers = [
            columns
            for columns in permutations(range(entry.size))
            if len({row[col] for row, col in zip(entry.rows, columns, strict=True)}) == entry.size
            and all(abs(columns[row] - columns[row - 1]) > 1 for row in range(1, entry.size))
        ]
        assert len(answers) == 1


def test_none_is_a_turn_reflection_or_relabelling_of_another():
    def images(entry):
        regions, last = list(entry.puzzle().regions.values()), entry.size - 1
        for _ in range(4):
            regions = [[(col, last - row) for row, col in cells] for cells in regions]
            yield frozenset(map(frozenset, regions))
            yield frozenset(frozenset((col, row) for row, col in cells) for cells in regions)

    assert len({frozenset(images(entry)) for entry in library.entries()}) == 1000


def test_the_recorded_command_makes_them():
    script = runpy.run_path(str(ROOT / "benchmarks/make_library.py"))
    stored = {(entry.rating, entry.rows) for entry in library.entries()}
    for size in 5, 7:
        assert stored.issuperset(script["choose"](size, {"medium": 5, "hard": 5}))


def test_the_command_lists_and_prints(cli):
    assert len(cli("library").stdout.splitlines()) == 1001
    assert puzzlesat.load(cli("library", "--number", "512").stdout) == library.entry(512).puzzle()
    lines = cli("library", "--json", "--size", "6", "--difficulty", "hard").stdout.splitlines()
    records = list(map(json.loads, lines))
    assert [record["number"] for record in records] == list(range(341, 401))
    assert puzzlesat.load(records[0]["puzzle"]) == library.entry(341).puzzle()


def test_a_choice_of_nothing_is_refused(cli):
    for arguments in ("--number", "0"), ("--number", "1001"), ("--size", "4"):
        result = cli("library", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize("genre", ["totally-rooked", "ariadnes-lament", "light-maze"])
def test_the_players_puzzles_carry_todays_ratings(genre):
    """If not, run benchmarks/make_player_puzzles.py with --rate."""
    lines = (files("puzzlesat.player") / "puzzles" / f"{genre}.jsonl").read_text().splitlines()
    for record in map(json.loads, lines[:3]):
        assert rate(puzzlesat.load(record["puzzle"])).rating == record["rating"]

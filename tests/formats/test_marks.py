"""Marks files."""

import json
import tomllib

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.formats.marks import marks_from_json, marks_to_json, read_marks
from puzzlesat.hints.path import explain
from puzzlesat.model.answer import Marks

AKARI = puzzlesat.load("2..\n..#\n", genre="akari")
YAJILIN = puzzlesat.load("...\n...\n", genre="yajilin")


def read(puzzle, text):
    return marks_from_json(puzzle, tomllib.loads(text))


@pytest.mark.parametrize("genre", ["targets", "yajilin", "kakuro", "hashi", "shikaku"])
def test_marks_survive_json(genre):
    puzzle = puzzlesat.load(EXAMPLES / genre / "small.toml")
    path, marks = explain(puzzle), Marks()
    for step in path.steps:
        step.apply(marks)
        assert marks_from_json(puzzle, json.loads(json.dumps(marks_to_json(marks)))) == marks
    assert marks_from_json(puzzle, marks_to_json(path.end)) == path.end


@pytest.mark.parametrize("grid", ['["2 r .", "? - #"]', '["2R.", "?-#"]', '"""\n2R.\n.-#\n"""'])
def test_a_grid_is_the_puzzle_with_marks_written_in(grid):
    assert read(AKARI, f"grid = {grid}").cells == {(0, 1): "R", (1, 1): ".", (1, 2): "#"}


def test_digits_need_no_spaces():
    puzzle = puzzlesat.load("....\n" * 4, genre="sudoku")
    marks = read(puzzle, 'grid = ["1234", "3412", "2143", "4321"]')
    assert marks.cells[3, 0] == "4" and len(marks.cells) == 16


def test_lines_as_routes_and_as_exits():
    route = read(YAJILIN, "lines = { r2c1-r1c1-r1c3 = 1, r1c2-r2c2 = 0 }")
    assert (route.exits((0, 0)), route.exits((0, 1))) == ("ES", "EW")
    assert route.lines[(0, 1), (1, 1)] == 0
    assert read(YAJILIN, 'grid = ["ES EW .", ". . ."]').lines == {
        pair: 1 for pair, strands in route.lines.items() if strands
    }


@pytest.mark.parametrize(
    ("puzzle", "text", "complaint"),
    [
        (AKARI, "version = 2", "version 1"),
        (AKARI, "cels = {}", 'did you mean "cells"'),
        (AKARI, "cells = []", "cells: write it as a table"),
        (AKARI, 'cells = { r9c1 = "R" }', "r9c1 is outside"),
        (AKARI, 'cells = { r1c1 = "R" }', 'r1c1 cannot hold "R"'),
        (AKARI, 'cells = { r1c2 = ["R"] }', "r1c2 cannot hold"),
        (AKARI, 'grid = ["..", ".."]', "it is 2x2"),
        (AKARI, 'grid = [".R.", "..."]\ncells = { r1c2 = "-" }', "r1c2 is marked twice"),
        (AKARI, "ruled_out = { r1c2 = 3 }", "list what it cannot be"),
        (AKARI, "lines = { r1c1-r1c2 = 1 }", "akari has no lines"),
        (AKARI, "borders = { r1c1-r1c2 = true }", "akari has no borders"),
        (YAJILIN, "lines = { r1c1-r2c2 = 1 }", "does not run along"),
        (YAJILIN, "lines = { r1c1 = 1 }", "is no edge"),
        (YAJILIN, "lines = { r1c1-r1c2 = 3 }", "from 0 to 2"),
        (YAJILIN, 'grid = ["NE . .", ". . ."]', "r1c1: its exit N leaves the grid"),
    ],
)
def test_bad_marks_are_refused_by_place_and_cause(puzzle, text, complaint):
    with pytest.raises(puzzlesat.PuzzleError, match=complaint):
        read(puzzle, text)


@pytest.mark.parametrize(
    "content", [b"{", b"\xff\xfe", b"not marks", b'{"cells": 3}', b'{"a":' * 9999]
)
def test_a_broken_file_is_named(tmp_path, content):
    (tmp_path / "marks").write_bytes(content)
    with pytest.raises(puzzlesat.PuzzleError, match="marks: "):
        read_marks(str(tmp_path / "marks"), AKARI)

"""The links of f-puzzles, SudokuPad, SudokuMaker and the Interactive Sudoku Solver."""

import json
from contextlib import suppress
from random import Random
from urllib.parse import quote, unquote

import pytest
from fuzzing import edited, edits, fuzzing, values
from hypothesis import given
from hypothesis import strategies as st
from variant_samples import ORDINARY, TYPES, invented, samples, sudoku

from puzzlesat import PuzzleError
from puzzlesat.encoders.variants import clue_type
from puzzlesat.formats.draft import Reading
from puzzlesat.formats.reading import parse
from puzzlesat.formats.variants.lzstring import MOST_UNPACKED, pack, unpack
from puzzlesat.formats.writing import convert

ISS = "https://sigh.github.io/Interactive-Sudoku-Solver/?q="
NO_KEY = ("sum", "operation", "greater-than", "numbered-room")
BOXES = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]


def fpuzzles(**keys):
    data = {"size": 4, "grid": [[{}] * 4] * 4, **keys}
    return "https://www.f-puzzles.com/?load=" + pack(json.dumps(data))


def maker(*constraints, **keys):
    rules = [{"type": 0}, {"type": 1, "regions": BOXES}, *constraints]
    data = {"puzzle": {"cells": [{}] * 16, "constraints": rules, **keys}}
    return "https://sudokumaker.app/?puzzle=" + pack(json.dumps(data)).replace("/", "-").rstrip("=")


def keys(link):
    return " ".join(parse(link).listed)


@given(st.text("ab{é☃😀", max_size=200))
@fuzzing
def test_packing_comes_back(text):
    assert unpack(pack(text)) == text


def test_packing_is_that_of_lz_string():
    assert pack("aaaa hello hello") == "IY4AgCwUwGxh7SsFA==="


def test_unpacking_stops_at_the_limit():
    with pytest.raises(PuzzleError, match="past the limit of 1,000,000"):
        unpack(pack("a" * (MOST_UNPACKED + 1)))


@pytest.mark.parametrize("name", TYPES)
def test_each_type_is_written_or_refused(name):
    is_switch = clue_type(name).switches()
    clues = (
        samples(name, 1) if is_switch else invented(name, sudoku(side=9), ORDINARY, Random(1), 3)
    )
    puzzle = sudoku(*clues, side=9, title="Trial ☃")
    if name in NO_KEY:
        with pytest.raises(PuzzleError, match="no key for the"):
            convert(puzzle, "f-puzzles")
    else:
        back = parse(convert(puzzle, "fpuzzles"))
        assert (back.title, back.listed.keys()) == (puzzle.title, puzzle.listed.keys())
        assert name == "clone" or not back.warnings


def test_sudokupad_gets_the_answer_and_pictures_of_what_it_has_no_key_for():
    clues = {"type": "renban", "cells": "r1c1 r1c2"}, {"type": "greater-than", "cells": "r1c2 r1c1"}
    puzzle = sudoku(*clues, grid=["..34", "3412", "2143", "4321"])
    link = convert(puzzle, "sudokupad")
    data = json.loads(unpack(unquote(link.removeprefix("https://sudokupad.app/fpuzzles"))))
    assert data["solution"][:4] == [1, 2, 3, 4] and "inequality" in data["ruleset"]
    assert data["line"][0]["fromConstraint"] and data["text"][0]["value"] == "<"
    with pytest.raises(PuzzleError, match="only drawn"):
        parse(link)
    assert list(parse(link, Reading(ignore_drawings=True)).listed) == ["renban:r1c1,r1c2"]
    with pytest.raises(PuzzleError, match="more than one solution"):
        convert(sudoku(), "sudokupad")


@pytest.mark.parametrize(
    "division",
    [{"boxes": "none"}, {"boxes": "3x2", "side": 6}, {"regions": ["aaab", "cabb", "ccdb", "cddd"]}],
)
def test_regions_come_back(division):
    puzzle = sudoku(**division)
    assert parse(convert(puzzle, "fpuzzles"), Reading("sudoku")) == puzzle


@pytest.mark.parametrize("to", ["puzzlink", "pzprv3"])
def test_formats_with_no_place_for_clues_refuse_them(to):
    for puzzle in sudoku({"type": "anti-king"}), sudoku(boxes="none"):
        with pytest.raises(PuzzleError, match="cannot hold"):
            convert(puzzle, to)


ISS_TEXTS = {
    "Cage~5~R1C1~R1C2~R1C1": "cage:r1c1,r1c2 sum:5:r1c1,r1c2,r1c1",
    "Cage~0~R1C1~R2C3": "cage:r1c1,r2c3",
    "LittleKiller~5~R1C2": "little-killer:5:r1c2,r2c1",
    "LittleKiller~5~R2C4": "little-killer:5:r2c4,r1c3",
    "XSum~C2~~7": "x-sum:7:r4c2,r3c2,r2c2,r1c2",
    "Whisper~R1C1~R1C2": "whisper:5:r1c1,r1c2",
    "Quad~R2C2~1~1": "quadruple:1,1:r2c2,r2c3,r3c2,r3c3",
    "SameValues~2~R1C1~R2C3": "clone:r2c3:r1c1",
    "Indexing~R~R1C2": "indexer:r1c2:row",
    "~R1C1_2_4~R1C2_1~R1C2_3": "candidates:r1c1:2,4 candidates:r1c2:3",
    "Jigsaw~0001201122312333": "all-different:r1c1,r1c2,r1c3,r2c2",
    "AntiConsecutive": "negative-difference:never",
}
MAKER_RULES = [
    (
        {"type": 200, "clues": [{"edge": 1, "value": 1}], "negative": [2]},
        "difference:r1c1,r1c2 negative-difference:2:white-dot",
    ),
    (
        {"type": 202, "clues": [{"edge": 5, "value": 5}], "negative": [10]},
        "xv:5:r1c2,r2c2 negative-xv:10",
    ),
    ({"type": 303, "clues": [{"corner": 6, "digits": [2]}]}, "quadruple:2:r1c1,r1c2,r2c1,r2c2"),
    ({"type": 406, "lines": [[0, 1]], "groups": [20, 10]}, "modular:2:r1c1,r1c2"),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 5]]}]},
        "arrow-sum:r1c1:r1c2,r2c2",
    ),
    (
        {"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 3}]},
        "little-killer:3:r2c1,r1c2",
    ),
    ({"type": 503, "clues": [{"outerCell": 11, "value": 2}]}, "skyscraper:2:r1c4,r1c3,r1c2,r1c1"),
    ({"type": 1000, "disabled": True}, ""),
]


@pytest.mark.parametrize("text", ISS_TEXTS)
def test_the_interactive_solver(text):
    assert keys(f"{ISS}.Shape~4x4..{quote(text)}").startswith(ISS_TEXTS[text])


def test_its_coordinates_above_nine_are_letters():
    assert parse(f"{ISS}.Shape~12x12.~RaCC_11").givens == {(9, 11): 11}


@pytest.mark.parametrize(("rule", "expected"), MAKER_RULES)
def test_sudokumaker(rule, expected):
    assert keys(maker(rule)) == expected


def test_only_given_values_are_clues():
    cells = [{"value": 1, "given": True}, {"value": 2}, {}, {}]
    assert parse(fpuzzles(grid=[cells, *[[{}] * 4] * 3])).givens == {(0, 0): 1}
    assert parse(maker(cells=cells + [{}] * 12)).givens == {(0, 0): 1}


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (fpuzzles(line=[{"lines": [["R1C1", "R1C2"]]}]), "a line, only drawn"),
        (fpuzzles(nabner=[{"lines": [["R1C1", "R1C2"]]}]), '"nabner"'),
        (fpuzzles(killercage=[{"cells": ["R1C1"], "value": "<5"}]), "no sum"),
        (fpuzzles(killercage=[{"cells": ["R1C1"], "product": 3}]), '"product"'),
        (fpuzzles(negative=["thermo"]), '"thermo"'),
        (fpuzzles()[:-9], "cut short"),
        (maker({"type": 1000}), "JavaScript"),
        (maker({"type": 2001}), "cosmetic cage"),
        (maker({"type": 404, "lines": [[0, 1]], "singleRegionTotals": True}), "singleRegionTotals"),
        (maker(minDigit=0, maxDigit=3), "other digits"),
        (maker(type="custom"), "without Sudoku's rules"),
        (ISS + ".NFA~x~R1C1", "NFA"),
        (ISS + ".Sum~3_=_1_2~R1C1~R1C2", "coefficients"),
        (ISS + ".SameValues~2~R1C1~R1C2~R4C4~R4C5", "SameValues"),
        (ISS + ".Shape~9x9~0-8", "shape"),
        ("https://sudokupad.app/scl" + "N4Ig" * 20, "holds a drawing"),
        ("https://sudokupad.app/ctc-special", "never goes online"),
    ],
    ids=lambda value: value[:20],
)
def test_half_a_puzzle_is_refused_by_name(link, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse(link)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (fpuzzles(ruleset="One clue lies."), "listed clues only"),
        (maker(comment="One clue lies."), "listed clues only"),
        (fpuzzles(fogofwar=["R1C1"]), "fog"),
        (fpuzzles(grid=[[{"c": "#f00"}] * 4] * 4), "colours"),
    ],
    ids=lambda value: value[:20],
)
def test_what_may_change_the_rules_is_warned_of(link, cause):
    (warning,) = parse(link).warnings
    assert cause in warning


def holds_up(link):
    with suppress(PuzzleError):
        puzzle = parse(link)
        puzzle.picture(), puzzle.model(plain=True)
        assert parse(convert(puzzle, "toml")) == puzzle


def replaced(data, value, rng):
    """With one part, at any depth, replaced."""
    if not isinstance(data, dict | list) or not data or rng.random() < 0.15:
        return value
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    copy = data.copy()
    copy[key] = replaced(data[key], value, rng)
    return copy


@fuzzing
@given(st.sampled_from([name for name in TYPES if name not in NO_KEY]), values, st.randoms())
def test_damaged_json(name, value, rng):
    link = convert(sudoku(*samples(name, 1)), "fpuzzles")
    data = json.loads(unpack(unquote(link.partition("=")[2])))
    key = rng.choice(list(data)[1:])
    holds_up(fpuzzles(**data | {key: replaced(data[key], value, rng)}))
    holds_up(maker(replaced(rng.choice(MAKER_RULES)[0], value, rng)))


@fuzzing
@given(st.sampled_from(list(ISS_TEXTS)), edits)
def test_damaged_addresses(text, changes):
    holds_up(ISS + edited(f".Shape~4x4.{text}", changes))
    holds_up(edited(fpuzzles(antiking=True), changes))


@fuzzing
@given(st.sampled_from(TYPES), values, st.randoms())
def test_any_value_in_a_clue(name, value, rng):
    clue = replaced(samples(name, 1)[0], value, rng)
    holds_up(json.dumps({"genre": "sudoku", "grid": ["...."] * 4, "clues": [clue]}))

"""Each type of listed clue: against exhaustive search, planted answers and worked examples."""

import subprocess
import sys
from functools import cache
from random import Random

import pytest
from variant_samples import (
    MIRACLE,
    ORDINARY,
    TYPES,
    invented,
    latin_squares,
    marks_of,
    samples,
    sudoku,
)

from puzzlesat import PuzzleError, solve
from puzzlesat.encoders.light_maze.genre import LightMaze
from puzzlesat.encoders.variants import DEFINED, clue_type
from puzzlesat.encoders.variants.clue import ClueType
from puzzlesat.encoders.variants.keys import one_cell
from puzzlesat.solvers.session import open_session
from puzzlesat.testing import check_encoding
from puzzlesat.testing.agreement import compare


def clue(text):
    """Like "cage sum=3 | r1c1 r1c2"."""
    keys, _, cells = text.partition(" | ")
    name, *pairs = keys.split()
    table = {"type": name, **dict(pair.split("=") for pair in pairs)}
    return table | ({"cells": cells} if cells else {})


def agrees_on_every_square(puzzle):
    """How many are right. Both models must allow just those."""
    right = [not any(puzzle.check(marks)) for marks in latin_squares()]
    for plain in False, True:
        model = puzzle.model(plain=plain)
        with open_session(model) as session:
            allowed = [session.solve(model.literals(it)) is not None for it in latin_squares()]
        assert allowed == right, puzzle.data["clues"]
    return sum(right)


@pytest.mark.parametrize("name", TYPES)
def test_exhaustive_search(name):
    keys = {} if clue_type(name).needs.endswith("regions") else {"boxes": "none"}
    counts = [agrees_on_every_square(sudoku(it, **keys)) for it in samples(name, 2)]
    assert min(counts) < (576 if keys else 288)


@pytest.mark.parametrize(
    "texts",
    [
        "cage | r1c1 r2c2 r3c3",
        "cage sum=0 | r1c1",
        "sum sum=9 | r1c1 r2c3 r1c1",
        "sum sum=3 | r1c1",
        "cage sum=3 | r1c1 r1c2; cage sum=7 | r1c3 r2c3; cage sum=7 | r2c1 r2c2",
        "sum sum=8 | r1c1-r1c3 r2c1; cage sum=6 | r1c4 r2c4; renban | r3c1 r3c2",
        "cage sum=3 | r1c1 r1c2; cage sum=6 | r1c3 r1c4",
        "arrow-sum cell=r1c1 | r2c2 r2c2",
        "arrow-sum cell=r1c1 | r1c1",
        "double-arrow | r1c1 r1c2 r2c2 r2c1 r1c1",
        "zipper | r1c1 r2c2 r3c3 r3c4",
        "renban | r1c1 r2c2 r3c1 r1c1",
        "whisper gap=2 | r1c1 r2c2 r2c3 r1c1",
        "entropic | r2c2 r2c3 r3c3 r3c4 r2c2",
        "modular modulus=2 | r2c2 r2c3 r3c3 r3c2 r2c2",
        "modular modulus=4 | r2c2 r2c3 r3c4 r2c2",
        "region-sum | r1c2 r1c3 r2c3 r2c2 r1c2",
        "region-sum | r1c2 r1c3 r2c3 r2c2",
        "lockout gap=0 | r1c1 r2c2 r3c3",
        "x-sum sum=5 | r1c1 r2c3",
        "sandwich sum=0 | r1c2-r4c2",
        "skyscraper value=2 | r1c1 r2c3 r3c2",
        "numbered-room value=2 | r1c1 r2c3",
        "quadruple digits=11 | r2c2 r2c3 r3c2 r3c3",
        "operation value=16 by=x | r2c2 r2c3 r3c3",
        "operation value=5 by=x | r2c2 r2c3",
        "greater-than | r2c2 r1c2 r2c3 r1c3",
        "minimum cell=r2c2; minimum cell=r2c3; maximum cell=r3c3",
        "negative-xv sums=5,7; xv sum=5 | r1c1 r1c2",
        "negative-difference value=3; ratio | r1c1 r1c2",
        "negative-ratio value=4 unless=black-dot; difference value=3 | r1c1 r1c2",
    ],
)
def test_exhaustive_search_on_what_is_never_invented(texts):
    agrees_on_every_square(sudoku(*map(clue, texts.split("; "))))


@pytest.mark.parametrize("name", TYPES)
def test_a_planted_answer_and_its_neighbours(name):
    rng, blank = Random(name), sudoku(side=9)
    answer = MIRACLE if clue_type(name).switches() else ORDINARY
    clues = invented(name, blank, answer, rng, 4)
    if not clues:  # no grid at hand obeys it
        assert name in ("diagonal", "negative-ratio", "negative-xv")
        return assert_solvable(sudoku(samples(name, 1)[0], side=9))
    givens = [
        [answer.cells[row, col] if (row + col) % 2 else "." for col in range(9)] for row in range(9)
    ]
    assert compare(sudoku(*clues, grid=givens), blank.answer(answer))
    puzzle = sudoku(*clues, side=9)
    others = (shuffled(answer, rng) for _ in range(20))
    assert not all(compare(puzzle, blank.answer(other)) for other in others)


def shuffled(answer, rng):
    """Another Sudoku: the digits renamed, and the rows and columns mixed within their bands."""
    digits = rng.sample(range(1, 10), 9)
    rows, columns = ([top + n for top in (0, 3, 6) for n in rng.sample(range(3), 3)] for _ in "rc")
    return marks_of([digits[int(answer.cells[row, col]) - 1] for col in columns] for row in rows)


def assert_solvable(puzzle):
    found = solve(puzzle).solutions
    assert found and compare(puzzle, found[0]) and not compare(puzzle, puzzle.answer(ORDINARY))


def test_both_back_ends_and_switched_clues():
    texts = "cage sum=3 | r1c1 r1c2", "zipper | r3c1 r2c1 r1c1", "skyscraper value=1 | r1c4-r4c4"
    puzzle = sudoku(*map(clue, texts), grid=["1...", "....", "....", "...."])
    assert check_encoding(puzzle, map(puzzle.answer, latin_squares()))


# 1 2 3 | 4 5 6 | 7 8 9     The rules as they are usually told, worked by hand on ORDINARY.
# 4 5 6 | 7 8 9 | 1 2 3
# 7 8 9 | 1 2 3 | 4 5 6
# 2 1 4 | 3 6 5 | 8 9 7
@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("cage sum=7 | r1c1 r1c2 r2c1", "cage sum=12 | r1c4 r2c1 r3c7"),
        ("sum sum=12 | r1c4 r2c1 r3c7", "sum sum=8 | r1c4 r2c1 r3c7"),
        ("arrow-sum cell=r2c2 | r1c2 r1c3", "arrow-sum cell=r2c2 | r1c2 r1c1"),
        ("pill-arrow pill=r1c2,r1c1 | r2c1 r3c2", "pill-arrow pill=r4c1,r4c2 | r2c1 r3c2"),
        ("double-arrow | r1c1 r1c2 r1c3 r1c4", "double-arrow | r1c1 r1c2 r1c3"),
        ("zipper | r1c2 r2c2 r1c3", "zipper | r1c1 r1c2 r1c3"),
        ("region-sum | r1c1 r1c3 r1c4", "region-sum | r1c1 r1c4 r1c3"),
        ("thermo | r1c1 r2c2 r3c3", "thermo | r2c1 r1c4"),
        ("slow-thermo | r1c3 r2c1 r1c4", "slow-thermo | r1c2 r1c1"),
        ("renban | r1c3 r2c2 r2c1", "renban | r1c3 r2c1 r1c4"),
        ("whisper | r1c1 r2c3", "whisper | r1c1 r2c2"),
        ("between | r3c1 r2c2 r1c3", "between | r2c1 r1c4 r3c1"),
        ("lockout | r1c3 r1c2 r3c2 r3c1", "lockout | r1c3 r1c2 r2c3"),
        ("entropic | r1c1 r2c1 r3c1 r4c1", "entropic | r1c1 r2c1 r3c1 r4c1 r1c1"),
        ("modular | r1c1-r1c9", "modular | r1c1-r3c1"),
        ("sandwich sum=0 | r2c1-r2c9", "sandwich sum=45 | r1c1-r1c9"),
        ("x-sum sum=22 | r2c1-r2c9", "x-sum sum=18 | r2c1-r2c9"),
        ("skyscraper value=6 | r2c1-r2c9", "skyscraper value=6 | r2c9-r2c1"),
        ("numbered-room value=7 | r2c1-r2c9", "numbered-room value=8 | r2c1-r2c9"),
        ("maximum cell=r3c3", "minimum cell=r3c3"),
        ("indexer cell=r1c2", "indexer cell=r1c2 of=row"),
        ("greater-than | r2c1 r1c1", "greater-than | r1c1 r2c1"),
        ("operation value=2 by=/ | r1c2 r2c1", "operation value=2 by=/ | r1c2 r2c2"),
    ],
)
def test_worked_examples(true, false):
    assert not list(sudoku(clue(true), side=9).check(ORDINARY))
    assert len(list(sudoku(clue(false), side=9).check(ORDINARY))) == 1


def test_a_mark_that_a_negative_rule_leans_on_is_no_spare_clue():
    dot, rule = clue("xv sum=5 | r1c1 r1c2"), clue("negative-xv")
    assert [it.key for it in sudoku(dot, rule).clues()] == ["negative-xv"]
    assert [it.key for it in sudoku(dot).clues()] == ["xv:5:r1c1,r1c2"]


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        ("termo | r1c1 r1c2", {}, 'did you mean "thermo"'),
        ("thermo | r1c1", {}, "list 2 to 256 cells, not 1"),
        ("thermo sum=3 | r1c1 r1c2", {}, "thermo takes cells, and nothing else"),
        ("thermo | r1c1-r2c3", {}, "not in a straight line"),
        ("ratio | r1c1 r2c2", {}, "share a side"),
        ("sandwich sum=2 | r1c1-r1c3", {}, "a whole row or column"),
        ("candidates cell=r1c1 digits=15", {}, "from 1 to 4"),
        ("sight cell=r1c1 arrows=v", {}, "needs regions that the solver finds"),
        ("disjoint-groups", {"boxes": "none"}, "needs boxes"),
        ("regions", {}, "under the key `regions`"),
    ],
)
def test_a_bad_clue_is_named(text, keys, message):
    with pytest.raises(PuzzleError, match=f"clue 1: .*{message}"):
        sudoku(clue(text), **keys)


def test_drawn_regions_replace_the_boxes():
    puzzle = sudoku(regions=["aaab", "cabb", "ccdb", "cddd"])
    assert "region" in puzzle.rules_in_force()["region"]
    assert not list(puzzle.check(marks_of(["1234", "2413", "3142", "4321"])))


def test_only_the_rules_in_force_are_printed():
    puzzle = sudoku(clue("whisper | r1c1 r1c2"), side=6, boxes="none")
    assert list(puzzle.rules_in_force()) == ["line", "whisper"]
    assert "at least 3" in puzzle.rules["whisper"] and "whisper" not in sudoku().rules


def test_a_plugin_adds_a_type():
    class Prime(ClueType):
        type, rule = "prime", "A listed digit is prime."
        cell = one_cell()

        def demand(self, wiring, rule):
            wiring.allow(rule, self.cell, (2, 3))

        def holds(self, solved):
            return solved.digit[self.cell] in (2, 3)

    try:
        assert agrees_on_every_square(sudoku(clue("prime cell=r1c1"))) == 144
    finally:
        del DEFINED["prime"]


@pytest.mark.parametrize(
    "text",
    [
        "thermo | r1c1 r2c2",
        "arrow-sum cell=r3c3 | r2c3 r4c4",
        "cage | r2c2 r3c3 r4c4",
        "maximum cell=r3c3",
        "region-sum | r2c2 r2c3 r2c4",
        "sight cell=r2c2 arrows=v>",
        "anti-king",
        "diagonal slope=rising",
    ],
)
def test_a_light_maze_takes_them_too(text):
    """Each of its answers is allowed just if the clue's own check passes it."""
    model, switches = (puzzle := maze(clue(text))).model().switched(lambda rule: rule.clue)
    (switch,), verdicts = switches.values(), set()
    with open_session(model) as session:
        for answer in maze_answers():
            allowed = session.solve([switch, *model.literals(answer)]) is not None
            assert allowed == (not any(puzzle.check(answer)))
            verdicts.add(allowed)
    assert False in verdicts
    assert puzzle.without(switches) == maze() and compare(puzzle, solve(puzzle).solutions[0])


def maze(*clues):
    return LightMaze({"digits": "0-3", "grid": ["." * 7] * 7, "variants": list(clues)})


@cache
def maze_answers():
    model, rng, answers = maze().model(), Random(1), []
    with open_session(model) as session:
        for cell in rng.sample(list(model.cells), 30):
            if true := session.solve([rng.choice([*model.cells[cell].values()])]):
                answers.append(model.marks(true))
    return answers


def test_a_variant_keeps_a_key_of_its_own():
    class Own(type(sudoku())):
        keys = ("grid", "clues")

        def read(self, fields):
            super().read(fields)
            self.own = fields["clues"]

    assert Own({"grid": ["...."] * 4, "clues": "mine"}).own == "mine"


def test_plain_sudoku_imports_no_type():
    program = (
        "import sys, puzzlesat\n"
        "from puzzlesat.encoders.variants import DEFINED\n"
        "puzzlesat.solve(puzzlesat.load('1...\\n..2.\\n.3..\\n...4', genre='sudoku'))\n"
        "sys.exit(bool(DEFINED) or 'puzzlesat.encoders.variants.clue' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)

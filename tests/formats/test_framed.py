"""Bare grids whose clues stand outside the cells, and the blanks of the declared genres."""

import pytest
from format_samples import read

from puzzlesat import PuzzleError, solve

TOWERS = """genre = "skyscrapers"
grid = ["...", "...", "..."]
top = [3, "", ""]
right = ["", 2, ""]
"""


@pytest.mark.parametrize("blank", ".-0_")
@pytest.mark.parametrize("gap", [" ", ",", "\t", ""])
def test_a_frame_holds_the_margins(blank, gap):
    rows = ".3...", ".....", "....2", ".....", "....."
    puzzle = read("\n".join(gap.join(row) for row in rows).replace(".", blank), "skyscrapers")
    assert puzzle == read(TOWERS) and "outer lines" in puzzle.warnings[0]


def test_a_zero_in_a_margin_is_a_clue_only_where_it_can_be_one():
    assert read(TOWERS.replace('""', "0")) == read(TOWERS.replace('""', '"-"')) == read(TOWERS)
    tents = read(",0,1\n1,t,\n0,,", "tents")
    assert tents.data["top"] == ["0", "1"] and solve(tents).status == "unique"


@pytest.mark.parametrize(
    ("text", "genre"), [("1 . .\n. . .\n. . .", "skyscrapers"), ("t .\n. .", "tents")]
)
def test_a_grid_without_its_frame_is_refused(text, genre):
    with pytest.raises(PuzzleError, match="has a line of clues"):
        read(text, genre)


def test_a_grid_of_corners():
    assert solve(read("1 . .\n. . 1", "slant")).solutions[0].grid == (("\\", "\\"),)


@pytest.mark.parametrize("genre", ["kurodoko", "cave", "futoshiki", "sukoro", "numberlink"])
@pytest.mark.parametrize("blank", "0-_")
def test_other_blanks(genre, blank):
    rows = ["2 . .", ". . .", ". . 3"]
    typed = [row.replace(".", blank) for row in rows]
    clean = read("\n".join(rows), genre)
    assert read("\n".join(typed), genre) == read(f'genre = "{genre}"\ngrid = {typed}') == clean


def test_a_janko_block_has_the_frame_too():
    block = "begin\npuzzle towers\nsize {}\nproblem\n-3---\n-----\n----2\n-----\n-----\nend"
    assert read(block.format(3)) == read(TOWERS)
    with pytest.raises(PuzzleError, match="the header says 5"):
        read(block.format(5))


@pytest.mark.parametrize(
    ("genre", "typed", "clean"),
    [
        ("ｃａｖｅ", 'grid = ["２ ０"]', 'grid = ["2 ."]'),
        ("akari", 'grid = ["_ X"]', 'grid = [". #"]'),
        ("yin-yang", 'grid = ["○ ●"]', 'grid = ["w b"]'),
        ("tentaisho", 'grid = "."\ndots.r1c1 = "○"', 'grid = "."\ndots.r1c1 = "w"'),
        ("slant", 'grid = "."\ncorners = ["0 -", "- -"]', 'grid = "."\ncorners = ["0 .", ". ."]'),
    ],
)
def test_other_spellings_in_a_puzzle_file(genre, typed, clean):
    assert read(typed, genre) == read(clean, genre)


def test_a_hole_is_no_room():
    with pytest.raises(PuzzleError, match="r2c2: # marks a hole"):
        read("a a b\na # b", "norinori")

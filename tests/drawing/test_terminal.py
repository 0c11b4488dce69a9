import io
import re
import sys

import pytest

from puzzlesat.drawing.terminal import draw
from puzzlesat.model.grid import Grid
from puzzlesat.model.picture import Arrow, Cage, Picture, Symbol, Text, Trail


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def plain(*pictures):
    return draw(pictures, colour=False)


def busy():
    picture = Picture(Grid(2, 4), legend=["R rook ×1"], highlights={(0, 0), (1, 3)})
    picture.fills = {(0, 0): "wall", (0, 1): "shade", (0, 2): "void", (0, 3): "grey", (1, 0): "lit"}
    picture.add(Text((0, 0), "2"), Text((1, -1), "C5", paint="cyan"), Arrow((1, 1), ">"))
    picture.add(Symbol((1, 0), "star", "*"), Cage([(1, 2), (1, 3)], "7"), Trail([(1, 0), (1, 1)]))
    return picture


def test_regions_are_outlined():
    picture = Picture(Grid(2, 2), legend=["1 star"])
    picture.outline({(0, 0): "a", (0, 1): "b", (1, 0): "b", (1, 1): "b"})
    picture.add(Symbol((1, 1), "star", "*"))
    assert plain(picture).splitlines() == [
        "    1   2",
        "  ┏━━━┳━━━┓",
        "1 ┃   ┃   ┃",
        "  ┣━━━┛   ┃",
        "2 ┃     ★ ┃",
        "  ┗━━━━━━━┛",
        "1 star",
    ]


def test_threads_are_lines_and_two_strands_are_double():
    picture = Picture(Grid(2, 3), "none")
    picture.lines = {((0, 0), (0, 1)): 1, ((0, 1), (1, 1)): 1, ((0, 2), (1, 2)): 2}
    picture.add(Symbol((0, 0), "ring", ""), Text((0, 0), "S"))
    assert plain(picture).splitlines()[2:4] == ["1  (S)──╮   ║", "        │   ║"]


def test_fills_and_highlights_differ_without_colour():
    drawings = set()
    for fill in None, "wall", "shade", "grey", "void":
        for highlights in set(), {(0, 0)}:
            fills = {(0, 0): fill} if fill else {}
            drawings.add(plain(Picture(Grid(1, 1), fills=fills, highlights=highlights)))
    assert len(drawings) == 10


def test_colour_moves_nothing():
    coloured = draw([busy()], colour=True)
    assert "\x1b[" in coloured
    assert "\x1b" not in plain(busy())
    stripped = re.sub(r"\x1b\[[0-9;]*m", "", coloured)
    assert [line.find("[") for line in stripped.splitlines()] == [
        line.find("[") for line in plain(busy()).splitlines()
    ]


def test_margin_clues_cages_and_trails_are_shown():
    for part in "C5", "r2", "c4", "7:", "arrow: r2c1 → r2c2":
        assert part in plain(busy())


@pytest.mark.parametrize(("width", "stacked"), [(8, False), (9, True)])
def test_pictures_stack_only_when_they_do_not_fit(width, stacked):
    lines = plain(Picture(Grid(1, width)), Picture(Grid(1, width))).splitlines()
    assert sum(line.startswith("1 ") for line in lines) == 1 + stacked
    assert max(map(len, lines)) <= 80


def test_a_wide_grid_is_drawn_tightly():
    assert max(map(len, plain(Picture(Grid(2, 36))).splitlines())) <= 80


def test_text_cannot_drive_the_terminal():
    picture = Picture(Grid(1, 1), legend=["\x1b[2J\x9b\r"], shapes=[Text((0, 0), "\x07")])
    assert all(line.isprintable() for line in plain(picture).split("\n"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_limited_encoding_gets_the_same_layout(monkeypatch, encoding):
    expected = list(map(len, plain(busy()).splitlines()))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    drawn = plain(busy())
    assert drawn.isascii()
    assert list(map(len, drawn.splitlines())) == expected

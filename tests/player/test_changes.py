"""A page is sent only what has changed, and only that part of a large board is drawn again."""

import json
import re
from random import Random

import pytest

from puzzlesat.companions.controls import Sheet
from puzzlesat.drawing import svg
from puzzlesat.drawing.scene import compose
from puzzlesat.formats.examples import small_example
from puzzlesat.formats.reading import parse
from puzzlesat.model.answer import Marks
from puzzlesat.model.grid import Grid
from puzzlesat.model.picture import Cage, Picture, Text
from puzzlesat.player import catalogue
from puzzlesat.player.changes import Changes
from puzzlesat.player.desk import board_svg


def test_each_genres_board_is_rebuilt_from_the_one_before():
    changes, elements, last = Changes(), [], None
    for example in filter(None, map(small_example, catalogue.playable())):
        board = board_svg(example.controls(example).board(Sheet())[0])
        if board != last:
            patch = changes.only({"view": {"board": board}})["changes"]["board"]
            runs = [
                [it] if isinstance(it, str) else elements[it[0] : sum(it)] for it in patch["parts"]
            ]
            elements, last = [element for run in runs for element in run], board
            assert "\n".join([patch["tag"], *elements, "</svg>"]) == board.rstrip()
    assert elements


def test_a_move_on_a_large_board_draws_and_sends_only_what_is_near_it(monkeypatch):
    puzzle = parse('genre = "akari"\ngrid = """\n' + ("1 . . . " * 25 + "\n") * 100 + '"""')
    changes, sizes, drawn = Changes(), [], []
    monkeypatch.setattr(svg, "compose", lambda it: drawn.append(len(it.shapes)) or compose(it))
    for dots in [(1, 1)], [(1, 1), (50, 50)]:
        drawn.clear()
        picture, _ = puzzle.controls(puzzle).board(Sheet(Marks(dict.fromkeys(dots, "."))))
        sizes.append(len(json.dumps(changes.only({"view": {"board": board_svg(picture)}}))))
    assert sizes[0] > 100_000 and sizes[1] < 10_000 and 0 < sum(drawn) < 50


@pytest.mark.parametrize("side", [23, 24, 25])
def test_tiles_have_all_the_writing_and_the_same_extent(side):
    picture, rng = Picture(Grid(side, side)), Random(side)
    places = {(rng.randrange(-3, side + 2), rng.randrange(-3, side + 2)) for _ in range(200)}
    picture.add(*(Text(place, f"{place}") for place in places), Cage([(7, 7), (7, 8)], "caged"))
    tiled, whole = svg.to_board(picture), svg.to_svg(picture)
    assert tiled.partition(">")[0] == whole.partition(">")[0]
    assert set(re.findall(">([^<>]+)</text>", tiled)) == {"caged", *map(str, places)}

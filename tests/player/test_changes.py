"""A page is sent only what has changed, and that is enough to rebuild the board."""

import json

from puzzlesat.companions.controls import Sheet
from puzzlesat.formats.examples import small_example
from puzzlesat.formats.reading import parse
from puzzlesat.model.answer import Marks
from puzzlesat.player import catalogue
from puzzlesat.player.changes import Changes
from puzzlesat.player.desk import board_svg


def test_each_genres_board_is_rebuilt_from_the_one_before():
    changes, elements, last = Changes(), [], None
    for example in filter(None, map(small_example, catalogue.playable())):
        svg = board_svg(example.controls(example).board(Sheet())[0])
        if svg != last:
            patch = changes.only({"view": {"board": svg}})["changes"]["board"]
            runs = [
                [it] if isinstance(it, str) else elements[it[0] : sum(it)] for it in patch["parts"]
            ]
            elements, last = [element for run in runs for element in run], svg
            assert f"{patch['tag']}{''.join(elements)}</svg>" == svg.rstrip()
    assert elements


def test_a_move_on_a_large_board_is_a_small_message():
    puzzle = parse('genre = "akari"\ngrid = """\n' + ("1 . . . " * 25 + "\n") * 100 + '"""')
    changes, sizes = Changes(), []
    for dots in [(1, 1)], [(1, 1), (50, 50)]:
        picture, _ = puzzle.controls(puzzle).board(Sheet(Marks(dict.fromkeys(dots, "."))))
        sizes.append(len(json.dumps(changes.only({"view": {"board": board_svg(picture)}}))))
    assert sizes[0] > 100_000 and sizes[1] < 1000

"""A puzzle and a result show as their picture."""

from checkout import EXAMPLES

import puzzlesat
from puzzlesat.drawing.svg import to_svg


def test_a_puzzle_shows_as_its_picture_with_its_title_as_text():
    puzzle = puzzlesat.load(EXAMPLES / "masyu/small.toml").edited(title="<b>")
    assert puzzle._repr_svg_() == to_svg(puzzle.picture(), "<b>")
    assert "<b>" not in puzzle._repr_svg_()


def test_a_result_shows_each_solution_under_its_verdict():
    for name, status, pictures in ("ambiguous", "multiple", 2), ("impossible", "none", 1):
        html = puzzlesat.solve(puzzlesat.load(EXAMPLES / f"drafts/{name}.toml"))._repr_html_()
        assert html.count("<svg") == html.count(f">{status}<") == pictures

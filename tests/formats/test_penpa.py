"""Penpa+ links."""

import base64
import json
import zlib
from itertools import pairwise

import pytest
from format_samples import (
    AKARI,
    AKARI_LAYER,
    HEADLINERS,
    STARS,
    YAJILIN,
    deflated,
    drawn,
    puzzle,
    read,
)

from puzzlesat import PuzzleError
from puzzlesat.encoders.parts import (
    Cells,
    Corners,
    Dots,
    Figures,
    Genre,
    Margins,
    Mark,
    No2x2,
    Number,
    Shading,
)
from puzzlesat.encoders.registry import find_genre
from puzzlesat.formats.draft import Reading
from puzzlesat.formats.penpa import read_penpa
from puzzlesat.formats.penpa_board import Board
from puzzlesat.formats.penpa_packing import expanded
from puzzlesat.formats.writing import convert
from puzzlesat.model.picture import Cage, Stroke


def lines_of(link):
    text = zlib.decompress(base64.b64decode(link.split("&")[1][2:]), -15).decode()
    return expanded(text).split("\n")


@pytest.mark.parametrize("written", [*HEADLINERS, AKARI, YAJILIN, STARS], ids=repr)
def test_exports_read_back_whole(written):
    found = read(convert(written, "penpa"))
    assert (found, found.warnings) == (written, ())


@pytest.mark.parametrize("written", HEADLINERS, ids=repr)
def test_exports_have_the_lines_that_penpa_loads(written):
    header, *parts, message = lines_of(convert(written, "penpa"))
    margins, mode, layer, answer, cells, *_ = map(json.loads, parts)
    fields = header.split(",")
    assert (len(fields), len(parts), message) == (21, 17, "")
    assert "<" not in header
    assert int(fields[1]) - margins[2] - margins[3] == written.grid.width
    assert int(fields[2]) - margins[0] - margins[1] == written.grid.height
    assert cells[0] == (margins[0] + 2) * (int(fields[1]) + 4) + margins[2] + 2
    assert len(cells) == len(written.grid.cells)
    assert layer.keys() == answer.keys() and mode["qa"] == "pu_q"
    assert all(isinstance(text, str) for text, _, _ in layer["number"].values())


def test_the_canvas_is_centred():
    sizes = {(10, 10): 286, (7, 7): 60, (3, 2): 2 * 42 + 17, (2, 3): 3 * 42 + 20}
    assert {size: Board(*size).middle for size in sizes} == sizes


def test_an_edit_made_in_penpa_counts():
    lines = lines_of(convert(HEADLINERS[0], "penpa"))
    lines[3] = lines[3].replace('["2",', '["1",').replace("×1", "×3")
    found = read(deflated("\n".join(lines).replace("z", "zZ")))
    assert (found.tokens[0, 2], found.data["pieces"]["dragon-king"]) == ("1", 3)


def test_both_forms_of_a_yajilin_clue():
    layer = {
        "surface": {"20": 3},
        "number": {
            "18": ["_2", 1, "2"],
            "21": [1, 1, "1"],
            "27": ["20_1", 1, "2"],
            "28": ["?", 1, "1"],
        },
        "symbol": {"21": [[0, 0, 0, 0, 0, 1, 0, 0], "arrow_fouredge_B", 2]},
    }
    assert read(drawn(layer), "yajilin") == YAJILIN


def test_regions_by_walls_or_by_colour():
    walled = drawn({"lineE": {"59,67": 21, "67,75": 2, "57,58": 2}})
    assert read(walled, "targets", 2) == puzzle("targets", grid="a a b b; a a b b", stars=2)
    assert "star count" in read(walled, "targets").warnings[0]
    coloured = drawn({"surface": {"18": 2, "19": 5, "20": 6, "29": 2}})
    assert read(coloured, "targets", 1) == puzzle("targets", grid="a b c d; d d d a")


@pytest.mark.parametrize(
    ("link", "warning"),
    [
        (drawn(AKARI_LAYER, "square,4,2,38,90,1,1"), "turned"),
        (drawn(AKARI_LAYER, "square,4,2,38,0,1,1" + "," * 12 + "Bulbs leap"), "rules text"),
    ],
    ids=range(2),
)
def test_what_is_not_understood_is_reported(link, warning):
    assert warning in read(link, "akari").warnings[0]


@pytest.mark.parametrize(
    ("link", "genre", "cause"),
    [
        (drawn(AKARI_LAYER), None, "--genre"),
        (drawn(AKARI_LAYER | {"thermo": [[20, 21]]}), "akari", "a thermometer at r1c3"),
        (drawn(AKARI_LAYER | {"symbol": {"20": [1, "circle_L", 1]}}), "akari", "a ring at r1c3"),
        (drawn(AKARI_LAYER | {"lineE": {"60,68": 2}}), "akari", "a wall at r1c3"),
        (drawn(AKARI_LAYER), "totally-rooked", "piece list"),
        (drawn(AKARI_LAYER)[:-12], "akari", "cut off"),
        (drawn({}, "hex,5,5"), "akari", "hexagonal"),
        (drawn({}, cells=[18, 2, 6]), "akari", "r1c2 is cut out"),
        (drawn({"number": {"18": 5}}), "akari", "damaged"),
        (convert(AKARI, "penpa"), "yajilin", "--genre says"),
    ],
    ids=range(10),
)
def test_refusals(link, genre, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(link, genre)


def test_a_grid_too_large_for_penpa_is_refused():
    with pytest.raises(PuzzleError, match="100 cells"):
        convert(puzzle("akari", grid=". " * 101), "penpa")


def foreign(rows, columns, layer, margins=(0, 0), tags=(), colours=None):
    """Another author's link. The layer is keyed by places, or by two for a line."""
    board = Board(columns + margins[1], rows + margins[0], *margins)

    def key(at):
        if isinstance(at[1], str):
            return board.spot_point(*at)
        return board.stretch(*at) if isinstance(at[0], tuple) else board.point(at)

    def keyed(tables):
        return {name: {key(at): it for at, it in table.items()} for name, table in tables.items()}

    points = [0] + [board.point((row, col)) for row in range(rows) for col in range(columns)]
    steps = [after - before for before, after in pairwise(points)]
    parts = [[], "", keyed(layer), "", steps, *[""] * 7, int(bool(colours)), keyed(colours or {})]
    lines = map(json.dumps, [*parts, "", "", list(tags)])
    return deflated("\n".join([f"square,{board.columns},{board.rows},38,0,1,1", *lines]))


def edited(link, old, new, line=3):
    lines = lines_of(link)
    assert old in lines[line]
    lines[line] = lines[line].replace(old, new, 1)
    return deflated("\n".join(lines).replace("z", "zZ"))


DOWN_THE_MIDDLE = {((-0.5, 0.5), (0.5, 0.5)): 21, ((0.5, 0.5), (1.5, 0.5)): 2}
KAKURO_BLOCKS = {(0, 0): [2, "kakuro", 2], (0, 1): [1, "kakuro", 2], (1, 0): [3, "kakuro", 2]}
SUMS = {((0, 1), "lower-left"): [" 4", 4], ((1, 0), "upper-right"): ["4", 1]}


@pytest.mark.parametrize(
    ("genre", "layer", "keys"),
    [
        ("masyu", {"symbol": {(0, 0): [8, "circle_M", 2], (1, 1): [2, "circle_L", 1]}}, "w .; . b"),
        ("hashi", {"number": {(0, 0): ["2", 6, "1"], (1, 1): [" ", 6, "1"]}}, "2 .; . ?"),
        ("hashi", {"number": {(0, 0): [2, 1, "1"]}}, "2 .; . ."),
        ("shikaku", {"number": {(0, 0): ["2", 7, "1"], (1, 1): [" ", 7, "1"]}}, "2 .; . ?"),
        ("tapa", {"number": {(0, 0): ["1?", 1, "4"], (1, 1): ["11", 1, "1"]}}, "1? .; . 11"),
        ("kakuro", {"symbol": KAKURO_BLOCKS, "numberS": SUMS}, "# 4/; /4 ."),
        ("lits", {"lineE": DOWN_THE_MIDDLE, "surface": {(1, 1): 4}}, "a b; a #"),
        (
            "lits",
            {"lineE": {((-0.5, 0.5), (0.5, 0.5)): 2}},
            {"grid": "a a; a a", "walls": ["r1c1-r1c2"]},
        ),
        (
            "fillomino",
            {"lineE": {((-0.5, 0.5), (0.5, 0.5)): 2}},
            {"grid": ". .; . .", "walls": ["r1c1-r1c2"]},
        ),
        (
            "heyawake",
            {"lineE": DOWN_THE_MIDDLE, "numberS": {((0, 1), "corner"): ["1", 1]}},
            {"grid": ". 1; . .", "regions": "a b; a b"},
        ),
        ("sudoku", {"lineE": DOWN_THE_MIDDLE}, {"grid": ". .; . .", "boxes": "2x1"}),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_other_authors_conventions(genre, layer, keys):
    keys = {"grid": keys} if isinstance(keys, str) else keys
    found = read(foreign(2, 2, layer), genre)
    assert (found, found.warnings) == (puzzle(genre, **keys), ())


def test_a_nonogram_is_read_from_its_margins():
    numbers = {(0, -2): "1", (0, -1): "1", (-1, 0): "1", (-1, 2): "1"}
    layer = {"number": {at: [text, 1, "1"] for at, text in numbers.items()}}
    found = read(foreign(1, 3, layer, margins=(1, 2)), "nonogram")
    assert found == find_genre("nonogram")({"rows": [[1, 1]], "columns": [[1], [], [1]]})
    assert "column 2, is read as empty" in found.warnings[0]


@pytest.mark.parametrize(
    ("genre", "layer", "cause"),
    [
        ("nurikabe", {"number": {(0, 0): ["13", 1, "4"]}}, "the text '1 3' at r1c1"),
        ("nurikabe", {"surface": {(0, 1): 4}}, "black shading at r1c2"),
        ("hitori", {"number": {(0, 0): ["1", 4, "1"]}}, "white on white at r1c1"),
        ("masyu", {"line": {((0, 0), (0, 1)): 2}}, "a line at r1c1"),
        ("masyu", {"symbol": {(0, 0): [5, "circle_L", 1]}}, "a grey disc at r1c1"),
        ("slitherlink", {"lineE": {((-0.5, -0.5), (-0.5, 0.5)): 2}}, "a wall in a margin"),
        ("fillomino", {"numberS": {((0, 0), "corner"): ["2", 1]}}, "small text '2' at r1c1"),
        ("fillomino", {"deletelineE": {((-0.5, 0.5), (0.5, 0.5)): 1}}, "a gap"),
        ("shikaku", {"number": {(-1, 0): ["2", 1, "1"]}}, "'2' in a margin"),
        ("sudoku", {}, "lacks what sudoku has: a wall"),
    ],
    ids=range(10),
)
def test_a_mark_that_could_change_the_verdict_is_refused(genre, layer, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(foreign(4, 4, layer), genre)


def test_custom_colours_count():
    layer = {"symbol": {(0, 0): [1, "circle_L", 1]}}
    link = foreign(1, 2, layer, colours={"symbol": {(0, 0): "rgba(0, 0, 0, 1)"}})
    assert read(link, "masyu") == puzzle("masyu", grid="b .")


def test_tags():
    assert json.loads(lines_of(convert(STARS, "penpa"))[17])[0] == "starbattle"
    walled = {"lineE": DOWN_THE_MIDDLE}
    for tags, genre in [
        (["hashiwokakero (hashi/bridges)", "noconflict"], "hashi"),
        (["classic"], "sudoku"),
        (["classic", "irregular"], "jigsaw-sudoku"),
    ]:
        assert read(foreign(2, 2, {} if genre == "hashi" else walled, tags=tags)).genre == genre
    with pytest.raises(PuzzleError, match='tagged "nonconsecutive"'):
        read(foreign(2, 2, walled, tags=["classic", "nonconsecutive"]), "sudoku")


class Everything(Genre):
    genre = "everything"
    gives = (
        Cells(Number(fill="wall"), Mark("m", "moon", glyph="moon")),
        Cells(Mark("i", "ice", fill="ice"), key="ice"),
        Corners(Number()),
        Dots(Mark("w", "white dot", glyph="ring"), on=("edges",)),
        Margins(Number()),
        Figures("cages", "cage", lambda cells: [Cage(cells)]),
        Figures("ropes", "rope", lambda cells: [Stroke(cells, paint="magenta", width=0.3)]),
    )
    finds = Shading()
    sheet = (No2x2("#"),)


def test_a_declaration_is_read_from_the_drawing_alone():
    written = Everything(
        {
            "grid": "12 m\n. ?",
            "ice": ". i\ni .",
            "corners": "1 . .\n. 2 .\n. . .",
            "dots": {"r1c2-r2c2": "w"},
            "left": ["", "3"],
            "cages": ["r1c1 r1c2"],
            "ropes": ["r1c1 r2c1 r2c2"],
        }
    )
    link = convert(written, "penpa")
    assert lines_of(link)[0].endswith('%2Dgenre %2F "everything",OFF,false')
    query = edited(link, '["3"', '["4"').partition("#")[2]
    assert read_penpa(query, Reading(), Everything).build(Reading()) == written.edited(
        left=["", "4"]
    )


def test_an_edit_of_the_rules_text_is_reported():
    link = edited(convert(AKARI, "penpa"), "%2D%2D", "%2DBulbs leap.%2D%2D", line=0)
    assert "rules text was edited" in read(link).warnings[0]


def test_an_option_is_read_from_its_caption():
    link = convert(puzzle("masyu", grid="w . .", full=True), "penpa")
    assert read(link).options["full"]
    assert not read(edited(link, "the loop visits every cell", "")).options["full"]


def test_a_drawing_must_agree_with_the_clues_in_its_settings():
    cage = {"type": "cage", "cells": "r1c1 r1c2", "sum": 3}
    written = puzzle("chaos-construction", grid=". .; . 1", clues=[cage])
    link = convert(written, "penpa")
    assert read(edited(link, '["1",1,', '["2",1,')) == written.with_tokens({(1, 1): "2"})
    with pytest.raises(PuzzleError, match=r"no longer agrees.*'3' at r1c1"):
        read(edited(link, '["3"', '["4"'))


@pytest.mark.parametrize(
    ("genre", "keys", "checked", "answer"),
    [
        ("nurikabe", {"grid": "1 ."}, ["surface"], {0: ["15"]}),
        ("akari", {"grid": "1 ."}, ["akari"], {5: ["15,3H"]}),
        ("hashi", {"grid": "2 . 2"}, ["loopline"], {1: ["16,17,2", "17,18,2"]}),
        ("shikaku", {"grid": "1 1"}, ["loopedge"], {2: ["38,44,1"]}),
        (
            "slitherlink",
            {"grid": "4"},
            ["loopedge"],
            {2: ["31,32,1", "31,36,1", "32,37,1", "36,37,1"]},
        ),
        ("sudoku", {"grid": "1 .; . 1", "boxes": "1x2"}, ["number"], {4: ["15,2", "20,2"]}),
        ("slant", {"grid": ".", "corners": ["1 .", ". ."]}, ["loopedge"], {2: ["31,37,1"]}),
        (
            "shakashaka",
            {"grid": "1 . .; # . ."},
            ["tri"],
            {5: ["17,1B", "18,4B", "24,2B", "25,3B"]},
        ),
        (
            "battleship",
            {"grid": "< . . .", "shapes": ["##", "#"]},
            ["surface"],
            {0: ["18", "19", "21"]},
        ),
    ],
    ids=range(9),
)
def test_the_answer_check(genre, keys, checked, answer):
    written = puzzle(genre, **keys)
    link = convert(written.edited(notes="a spoiler"), "penpa-solve")
    lines = lines_of(link)
    found = json.loads(zlib.decompress(base64.b64decode(link.partition("&a=")[2]), -15))
    assert found == [answer.get(slot, []) for slot in range(6)]
    assert json.loads(lines[7]) == {f"sol_{name}": True for name in checked}
    assert "#m=solve&" in link and written.instructions[:12] in lines[0]
    assert read(link) == written


@pytest.mark.parametrize(("grid", "cause"), [(". .", "several solutions"), ("4 .", "no solution")])
def test_only_a_unique_puzzle_gets_an_answer_check(grid, cause):
    with pytest.raises(PuzzleError, match=cause):
        convert(puzzle("akari", grid=grid), "penpa-solve")


def test_the_usual_marks_of_variant_sudoku():
    layer = {"killercages": [[14, 15]], "thermo": [[21, 20]], "numberS": {"200": [" 3", 1]}}
    layer |= {"lineE": {"44,50": 2, "50,56": 2}, "symbol": {"86": [2, "circle_SS", 2]}}
    found = read(drawn(layer, "square,2,2,38,0,1,1", (14, 1, 5, 1)), "sudoku")
    assert found.data["clues"] == [
        {"type": "cage", "sum": 3, "cells": "r1c1 r1c2"},
        {"type": "thermo", "cells": "r2c2 r2c1"},
        {"type": "ratio", "cells": "r1c1 r2c1"},
    ]
    assert "usual clues: cage, ratio and thermo" in found.warnings[0]


@pytest.mark.parametrize(
    ("genre", "layer", "keys"),
    [
        (
            "battleship",
            {"symbol": {"18": [3, "battleship_B", 1], "29": [7, "battleship_B", 1]}},
            'grid = ["<...", "...~"]\nshapes = "fleet-4"',
        ),
        (
            "castle-wall",
            {
                "surface": {"29": 4},
                "number": {"18": ["1_2", 1, "2"]},
                "lineE": {"58,66": 2, "65,66": 2, "68,69": 2, "68,76": 2},
            },
            'grid = ["w1> . . .", ". . . b"]',
        ),
        (
            "icebarn",
            {"symbol": {"106": [7, "arrow_N_B", 2], "125": [7, "arrow_N_B", 2]}},
            'grid = ["....", "...."]\ntop = "in . . ."\nbottom = ". . . out"',
        ),
    ],
)
def test_the_usual_drawings_of_other_authors(genre, layer, keys):
    assert read(drawn(layer), genre) == read(keys, genre)

"""Penpa+ links."""

import base64
import json
import zlib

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
from puzzlesat.formats.penpa_board import Board
from puzzlesat.formats.penpa_packing import expanded
from puzzlesat.formats.writing import convert


def lines_of(link):
    text = zlib.decompress(base64.b64decode(link.partition("&p=")[2]), -15).decode()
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
    assert layer.keys() == answer.keys() and mode["qa"] in mode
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

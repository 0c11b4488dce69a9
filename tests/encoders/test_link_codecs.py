"""Each codec against a body that was worked out by hand, and through a file and back."""

import pytest

from puzzlesat import PuzzleError
from puzzlesat.encoders import links
from puzzlesat.encoders.links import Board, Body, Cells, FileLines, Link
from puzzlesat.encoders.links.declaration import address_codecs


def board(data=(), keys=("walls",)):
    made = Board(Link(("some",), ()), keys, 2, 3)
    made.data = dict(data)
    return made


def rows(text):
    return [row.split() for row in text.split("; ")]


SIDES = links.Outside("top", "left")
FRAMED = links.Framed(SIDES, links.Shaded())


@pytest.mark.parametrize(
    ("codec", "text", "data"),
    [
        (Cells(links.NUMBER10, {"7": "#"}), "7b.0a", {"grid": rows("# . .; ? 0 .")}),
        (Cells(links.BITS, {"1": "#"}), "gg", {"grid": rows("# . .; . . #")}),
        (Cells(links.TRITS, {"1": "a", "2": "b"}), "b6", {"grid": rows("a . b; . b .")}),
        (Cells(links.SPARSE, {"1": "#"}), "112", {"grid": rows(". # .; # . .")}),
        (Cells(links.COLOURED_NUMBER), "07i-10", {"grid": rows("w b3 .; . . w8")}),
        (Cells(links.NUMBER_OR_ARROW), "g.3lj", {"grid": rows("^ ? 3; . . >")}),
        (links.Corners(links.FOUR_CELL), "blc", {"corners": rows("1 . . .; . . . .; . 2 . .")}),
        (links.Dots(), "g8fg", {"dots": {"r1c1-r1c2": "w", "r1c1-r2c2": "b"}}),
        (links.EdgeDots(), "90i", {"dots": {"r1c1-r1c2": "w", "r1c3-r2c3": "b"}}),
        (links.EdgeArrows(), "066", {"arrows": ["r1c2-r1c1", "r1c3-r2c3"]}),
        (
            links.Rooms(),
            "o0",
            {"regions": rows("a a a; a a a"), "walls": ["r1c1-r1c2", "r1c2-r1c3"]},
        ),
        (SIDES, "1h0g", {"top": ["1", "", ""], "left": ["0", ""]}),
        (links.Bank(), "/2/32t/11g", {"bank": ["###/.#.", "#"]}),
        (links.Bank(presets=links.FLEETS), "//c", {"bank": ["#", "#", "#", "##", "##", "###"]}),
        (links.Count("letters", 3), "4/", {"letters": 4}),
    ],
)
def test_a_codec_reads_what_it_writes(codec, text, data):
    found, body = board(), Body(text)
    codec.read(found, body)
    assert (found.data, body.rest, body.cut_off) == (data, "", False)
    assert codec.write(found) == text

    in_file, loaded = FRAMED if codec is SIDES else codec, board()
    found.data.setdefault("grid", rows(". . .; . . ."))
    found.version = loaded.version = in_file.version(found)
    in_file.load(loaded, FileLines(in_file.save(found)))
    assert {key: loaded.data[key] for key in data} == data


def test_two_codecs_share_a_grid():
    codecs = Cells(skip="#"), Cells(links.BITS, {"1": "#"})
    assert [it.write(board({"grid": rows("1 # .; . . .")})) for it in codecs] == ["1k", "80"]
    found, body = board(), Body("1kg0")
    codecs[0].read(found, body)
    with pytest.raises(PuzzleError, match="r1c1 holds both"):
        codecs[1].read(found, body)


def test_an_inner_wall_is_never_dropped_in_silence():
    with pytest.raises(PuzzleError, match="r1c1-r1c2 ends inside a room"):
        links.Rooms().read(board(keys=()), Body("g0"))


def test_strings_name_codecs():
    (codec,) = address_codecs(Link(("some",), ("number16",)))
    assert codec.write(board({"grid": rows("17 . .; ? . .")})) == "-11h.h"
    with pytest.raises(PuzzleError, match='did you mean "number16"'):
        address_codecs(Link(("some",), ("number61",)))

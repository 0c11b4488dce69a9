"""puzz.link addresses."""

import pytest
from format_samples import AKARI, LINKS, SITE, STARS, YAJILIN, puzzle, read

from puzzlesat import PuzzleError
from puzzlesat.formats.writing import convert


@pytest.mark.parametrize("query", LINKS)
def test_every_encoding_reads_and_writes(query):
    found = read(SITE + query)
    assert (found, found.warnings) == (LINKS[query], ())
    assert convert(found, "puzzlink") == SITE + query


@pytest.mark.parametrize(
    "link",
    [
        "http://pzv.jp/p.html?lightup/4/2/.a2b",
        "puzz.link/p?bijutsukan_play/4/2/.a2b/",
        "https://mirror.example/p?type=editor&akari_edit/4/2/.a2b",
        "HTTPS://PUZZ.LINK/p?Akari/4/2/.a2b",
        SITE + "akari%2F4%2F2%2F.a2b",
        SITE + "akari/4/2/%2Ea2b&utm_source=chat#top",
        f"  <{SITE}akari/4/\r\n  2/.a\n2b>\n",
        f"[try this]({SITE}akari/4/2/.a2b).",
        f'"{SITE}akari/4/2/.a2b"',
        "akari/4/2/.a2b",
        SITE + "pzprv3/lightup/2/4/-%200%20.%20%23/2%201%20.%20./",
    ],
)
def test_shapes_of_an_address(link):
    assert (read(link), read(link).warnings) == (AKARI, ())


@pytest.mark.parametrize("number", [15, 16, 255, 256, 4095, 4096, 8192, 12288, 77776, 99999])
def test_large_numbers(number):
    written = puzzle("nurikabe", grid=f"{number} .")
    assert read(convert(written, "puzzlink")) == written


def test_rare_forms():
    assert read(SITE + "yajilin/b/3/1/+-4100a") == puzzle("yajilin", grid="x 256> .")
    assert read(SITE + "nurikabe/2/1/%001=001") == puzzle("nurikabe", grid="8193 4097")
    assert read(SITE + "lits/d/4/2/12221112") == LINKS["lits/4/2/ggc"]
    assert read(SITE + "kakuro/3/2/m0Bl465C") == LINKS["kakuro/3/2/m-Bl465C"]
    walled = puzzle("fillomino", grid="2 .; . 1", walls=["r1c1-r1c2"])
    assert read(SITE + "fillomino/2/2/2h1g0") == walled
    assert convert(walled, "puzzlink") == SITE + "fillomino/2/2/2h1g0"


@pytest.mark.parametrize(
    ("query", "warning"),
    [
        ("akari/v:knights/4/2/.a2b", "knights"),
        ("akari/4/2/.a2", "cut off"),
        ("akari/4/2", "cut off"),
        ("starbattle/4/4/1/94g1", "cut off"),
        ("akari/4/2/.a2b.", "goes on"),
        ("starbattle/2/2/1/g0", "r1c1-r1c2 has one region on both sides"),
        ("starbattle/2/2/1/08", "r1c2-r2c2 has one region on both sides"),
        ("sudoku/8/8/zzzj", "no proper boxes"),
    ],
)
def test_warnings(query, warning):
    (found,) = read(SITE + query).warnings
    assert warning in found


@pytest.mark.parametrize("to", ["puzzlink", "pzprv3"])
def test_a_variant_stays_marked(to):
    assert "variant" in read(convert(read(SITE + "akari/v:/4/2/.a2b"), to)).warnings[0]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (SITE + "yajilin/2/2/b4", "cut off"),
        (SITE + "akari/4/2/.a2b1", "goes on after its 2x4 grid"),
        (SITE + "akari/4/2//.a2b", "goes on"),
        (SITE + "starbattle/4/4/1/94g1s00", "goes on"),
        (SITE + "heyawake/3/2/k0g21", "goes on"),
        (SITE + "kakuro/3/2/m-Bl465C1", "goes on"),
        (SITE + "akari/q/4/2/.a2b", 'flag "q"'),
        (SITE + "yajilin/3/3/d01d", "r2c2"),
        (SITE + "yajilin-hex/3/3/i", "yajilin-hex"),
        (SITE + "akari/4/2/.A2b", "damaged"),
        (SITE + "akari/4", "no size"),
        (SITE + "akari/0/4/", "at least one"),
        (SITE + "starbattle/4/4/", "star count"),
        ("https://tinyurl.com/abc", "paste the long address"),
        ("tinyurl.com/abc", "paste the long address"),
        ("https://example.com/?id=abc", "on a server"),
        ("https://sudokupad.app/abc", "SudokuPad"),
        ("http://www.kanpen.net/akari.html?problem=2/2/", "Kanpen"),
    ],
)
def test_refusals(link, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(link)


def test_options_must_agree_with_the_link():
    link = convert(STARS, "puzzlink")
    assert read(link, "targets", 1).genre == "targets"
    for genre, stars, cause in ("akari", None, "--genre says akari"), (None, 2, "--stars says 2"):
        with pytest.raises(PuzzleError, match=cause):
            read(link, genre, stars)
    with pytest.raises(PuzzleError, match="has no stars"):
        read(convert(AKARI, "puzzlink"), stars=2)
    with pytest.raises(PuzzleError, match="--genre says yajilin"):
        read('genre = "ariadnes-lament"\ngrid = "S F"', "yajilin")


@pytest.mark.parametrize("to", ["puzzlink", "pzprv3"])
@pytest.mark.parametrize(
    ("refused", "cause"),
    [
        (puzzle("totally-rooked", grid=". .", pieces={"knight": 1}), "knight"),
        (puzzle("totally-rooked", grid=". .", pieces={"rook": 1}), "fixed number"),
        (puzzle("ariadnes-lament", grid="S F"), "thread"),
        (puzzle("targets", grid="a b; b a"), '"a" is in several pieces'),
        (puzzle("targets", grid="a #; b b"), "r1c2"),
        (puzzle("tapa", grid="16 ."), '"16"'),
        (puzzle("yajilin", grid="5000> ."), "5000>"),
        (puzzle("kakuro", grid="# 0/; /1 ."), "0"),
        (puzzle("kakuro", grid="# # #; # /0 ."), "0"),
        (puzzle("sudoku", grid="; ".join([". " * 6] * 6), boxes="3x2"), "boxes"),
        (puzzle("nonogram", rows=[[1, 1]], columns=[[1], [1]]), "row 1"),
        (type("Odd", (type(YAJILIN),), {})(YAJILIN.data), "rules of odd"),
    ],
)
def test_never_writes_a_different_puzzle(refused, cause, to):
    with pytest.raises(PuzzleError, match=cause):
        convert(refused, to)


def test_rooks_alone_are_written_as_akari():
    rooks = puzzle("totally-rooked", grid="# 0 . .; 2 1 . .", pieces={"rook": "?"})
    assert read(convert(rooks, "puzzlink")) == AKARI


@pytest.mark.parametrize(
    ("name", "genre"),
    [
        ("building", "skyscrapers"),
        ("hakyukoka", "ripple-effect"),
        ("yajirin-regions", "regional-yajilin"),
    ],
)
def test_the_sites_older_names(name, genre):
    assert read(f"https://puzz.link/p?{name}/2/2/").genre == genre

"""Files of other tools, bare grids, and files as people save and type them."""

import pytest
from format_samples import AKARI, AKARI_TEXTS, LINKS, STARS, YAJILIN, puzzle, read

from puzzlesat import PuzzleError, load
from puzzlesat.formats.writing import convert

SAVINGS = {
    "plain": lambda text: text.encode(),
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "unmarked utf-16": lambda text: text.encode("utf-16-be"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "windows-1252": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "padded": lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", AKARI_TEXTS)
def test_every_format_however_it_is_saved(name, saving, tmp_path):
    path = tmp_path / "puzzle"
    path.write_bytes(SAVINGS[saving](AKARI_TEXTS[name]))
    found = load(path, genre="Light Up")
    assert (found, found.warnings) == (AKARI, ())


@pytest.mark.parametrize(
    "text",
    [
        "#\t0\t\t\n2\t1\t\t\n",
        '"#";"0";"";""\n"2";"1";"";""',
        "sep=;\n#;0;;\n2;1;;",
        "#, 0, ., .,\n,,,,\n2, 1, ., .,\n",
        "\t# 0 . .\n\t2 1 . .",
        "#\t\t0\t.\t.\t\n2\t1\t.\t\t.",
        "| # | 0 |   |   |\n|---|---|---|---|\n| 2 | 1 |   |   |",
        "X0--\n21--",
        "#,0.0,,\n2.0,1.0,,",
        "```text\n#0..\n21..\n```",
        "＃　０　．　．\n２　１　．　．",
        '["#0..", "21.."]',
        '[["# ", 0, " ", null], [" 2", "1", ".", ""]]',
        '[["# ", "0", " ", "."], [" 2", "1", ".", ""]]',
        "> https://puzz.link/p?akari/4/2/\n> .a2b",
        '{"genre": "akari", "grid": ["#0..", "21.."]}',
        "GENRE = “Light Up”\nGrid = [\"#0..\", '21..']",
        'grid = """\n\t#\t0\t.\t.\n\t2\t1\t.\t.\n\t"""',
        "https://example.org/puzzles/js/lightup.html#4x2%3AB0b21b",
        'x<script id="data" type="application/x-janko">\n[begin]\npuzzle akari\n'
        "[problem]\nx 0 - -\n2 1 - -\n[solution]\n- - o -\n- - - o\n[end]\n</script>",
    ],
)
def test_ways_to_type_a_grid(text):
    assert read(text, "akari") == AKARI


def test_empty_cells_at_the_edge_are_cells():
    assert read(",,\n,4,\n,,", "akari") == puzzle("akari", grid=". . .; . 4 .; . . .")
    assert read("\t1\t\n\t\t2\n3\t\t", "akari") == puzzle("akari", grid=". 1 .; . . 2; 3 . .")


@pytest.mark.parametrize("key", ["♞", "♞\ufe0f", "dragon king", "Rooks"])
@pytest.mark.parametrize("layout", ["pieces = {{ {} = {}, queen = 1 }}", "[pieces]\n{}={}"])
def test_pieces_need_no_quotes(key, layout):
    start = 'genre = "totally-rooked"\nnotes = "♞ = ?"\ngrid = "..."\n'
    assert read(start + layout.format(key, "?")) == read(start + layout.format(f'"{key}"', '"?"'))


@pytest.mark.parametrize("layout", ["{}" * 27, "{} {} {}\n" * 9, "{}|{}|{}\n---+---+---\n" * 9])
def test_sudoku_on_one_line_or_in_threes(layout):
    groups = ["12.", "..3", "...", *["..."] * 23, ".9."]
    rows = ["".join(groups[at : at + 3]) for at in range(0, 27, 3)]
    assert read(layout.format(*groups), "sudoku") == read("\n".join(rows), "sudoku")


@pytest.mark.parametrize("first", ["aaaa", "aaab"])
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_a_row_of_labels_above_a_square_is_no_title(first, gap):
    rows = [first, "bbbb", "cccc", "ddee", "ddee"]
    found = read("\n".join(map(gap.join, rows)), "lits")
    assert (found.grid.height, found.title, found.warnings) == (5, "", ())


def test_one_column():
    assert read("2v\n.\n1^", "yajilin") == puzzle("yajilin", grid="2v; .; 1^")
    assert read("12\n.", "nurikabe") == puzzle("nurikabe", grid="12; .")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Monday, no. 3,,\n#,0,.,.\n2,1,.,.", AKARI.edited(title="Monday, no. 3")),
        ("Quiz\naabb\naabb\nccdd\nccdd", STARS.edited(title="Quiz")),
        ("Level 9\nby me\n\naabb\naabb\nccdd\nccdd", STARS.edited(title="Level 9 by me")),
        ("Quiz\n4 4 2\na a b b\na a b b\nc c d d\nc c d d", STARS.edited(title="Quiz", stars=2)),
        (
            "xxyy\naabb\nccdd\nccdd",
            puzzle("star-battle", grid="x x y y; a a b b; c c d d; c c d d"),
        ),
        ("2x4\n# 0 . .\n2 1 . .", AKARI.edited(title="2x4")),
        ("2024-01-05\na,a,b,b\na,a,b,b\nc,c,d,d\nc,c,d,d", STARS.edited(title="2024-01-05")),
        ("3x3\n---", puzzle("akari", grid="3 # 3; . . .")),
        ("? E\t\tx\t1 ↑\n\t← 20\tx\t", YAJILIN),
        ("1,2,,\n3,4,1,2", puzzle("nurikabe", grid="1 2 . .; 3 4 1 2")),
        ("1 1\n2 2", puzzle("star-battle", grid="1 1; 2 2")),
        ("Aa\nAa", puzzle("star-battle", grid="A a; A a")),
        ("?E . @ 1N\n. ←20 x .", YAJILIN),
        ("1000\n0200\n0030\n0004", LINKS["sudoku/4/4/1j2j3j4"]),
        ("1 . | . .\n. 2 | . .\n----+----\n. . | 3 .\n. . | . 4", LINKS["sudoku/4/4/1j2j3j4"]),
        ("2 3\n1 - 2\n- b -", LINKS["mashu/3/2/b6"]),
        ("1 2\n19 -", puzzle("tapa", grid="1? .")),
        ("2 3\n- 2 -\n- - -\na b b\na b b", LINKS["heyawake/3/2/k0g2"]),
        ("3 4\n- 4, 6, 5,\n,22 0 0 0\n- ,21 0 0", LINKS["kakuro/3/2/m-Bl465C"]),
        ("2 3\n1\n0\n2\n1 1\n1", LINKS["nonogram/3/2/1g2111g"]),
        ("begin\npuzzle nonogram\nsolution\nx - x\n- - x\nend", LINKS["nonogram/3/2/1g2111g"]),
        (
            "begin\npuzzle starbattle\nauthor Zoë\ndepth 2\nareas\n1 @\n2 2\nend",
            puzzle("star-battle", grid="1 #; 2 2", stars=2, author="Zoë"),
        ),
        (
            "begin\npuzzle sudoku\nsize 2\nproblem\nb -\n- -\nareas\na a\nb b\nend",
            puzzle("jigsaw-sudoku", grid="2 .; . .", regions="a a; b b"),
        ),
        ("pzprv3/yajirin/2/4/4,- . # 1,1/. 3,20 0,- ./. # . ./+ . . ./1 0 -1/history:{/}", YAJILIN),
    ],
)
def test_titles_sizes_and_dialects(text, expected):
    assert read(text, expected.genre) == expected


@pytest.mark.parametrize(
    ("text", "genre", "warning"),
    [
        ("2-star quiz\naabb\naabb\nccdd\nccdd", "targets", "taken from"),
        ("Quiz\naabb\naabb\nccdd\nccdd", "targets", "not as a row"),
        ("2024\n1122\n1122\n3344\n3344", "targets", "first line is read as a row"),
        ("aabb\naabb\nccdd\nccdd\nEasy", "targets", "last line is read as a row"),
        ("Quiz,,\n,,\n,,1", "akari", "first row is blank"),
        ("NaN,,\n,,1", "akari", "read as a title"),
        ("1,,\n,2,", "akari", "last column is blank"),
        ("begin\npuzzle akari\noptions diagonal\nproblem\n- -\nend", None, "options"),
        ("v:knights\npzprv3\nlightup\n1\n1\n.", None, "variant"),
    ],
)
def test_guesses_are_announced(text, genre, warning):
    assert warning in read(text, genre).warnings[0]


@pytest.mark.parametrize(
    ("text", "genre", "cause"),
    [
        (" \n", None, "empty"),
        ("aabb\naabb", None, "--genre"),
        ("Try https://puzz.link/p?akari/3/2/ci", None, "start its line"),
        ("dark red\tsky blue\ndark red\tsky blue", "targets", '"dark red" is no region label'),
        ('genre = "totally-rooked"\n[pieces]\nrook = 1\ngrid = "."', None, "move it above"),
        (". q .\n. . .", "akari", "r1c2"),
        ("..foo..\n.......", "akari", "r1c3"),
        ("#,about 0,,\n2,1,,", "akari", "r1c2"),
        ("aab\naabb\nccdd\nccdd", "targets", "row 2"),
        ("a,,b\na,b,b\nc,c,c", "targets", "r1c2 is empty"),
        ("# 0 - .\n. . . .", "akari", "r1c3"),
        ("3 4\nx 0 - -\n2 1 - -", "akari", "size of the 2x4"),
        ("7x7b20s4d0#12345", None, "random seed"),
        ("4x2:B0b21", None, "6 cells"),
        ("4x2t0:10b21b", "akari", "another game"),
        ("https://example.org/js/mines.html#4x2:10b21b", None, "mines"),
        ("pzprv3\nyajilin\n1\n2\nq\n. .", None, 'flag "q"'),
        ("pzprv3\nlightup\n2\n2\n. .", None, "1 of 2 rows"),
        ("pzprv3\nlightup\n1\n2\n. x", None, "r1c2"),
        ("begin\npuzzle akari\nsize 3\nproblem\n- -\n- -\nend", None, "header says 3"),
        (AKARI_TEXTS["janko"] + "begin\npuzzle akari\nproblem\n-\nend", None, "one puzzle at a"),
        ('genre = akari\ngrid = "."', None, 'line 1.*"quotes"'),
        ('gnere = "akari"\ngrid = "."', None, 'did you mean "genre"'),
        ('genre = "akary"\ngrid = "."', None, 'did you mean "akari"'),
        ('genre = "akari"\ngird = "."', None, 'did you mean "grid"'),
    ],
)
def test_refusals_name_the_cause(text, genre, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text, genre)


@pytest.mark.parametrize("query", LINKS)
def test_pzprv3_keeps_the_puzzle_and_its_credits(query):
    written = LINKS[query].edited(title="Zoë's", source="https://example.com/a", notes="a\nb")
    assert read(convert(written, "pzprv3")) == written

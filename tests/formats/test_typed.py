"""Sudokus, nonograms and clues as people type them, and files that hold several puzzles."""

import json

import pytest
from format_samples import AKARI, AKARI_TEXTS, puzzle, read
from typed_samples import LINE, NONOGRAM_TEXTS, ROWS, SUDOKU_TEXTS, ZEROS, sheet

from puzzlesat import PuzzleError, load, solve
from puzzlesat.formats.draft import Reading
from puzzlesat.formats.sources import entries, entries_in_text

SUDOKU = puzzle("sudoku", grid="; ".join(map(" ".join, ROWS)))
LINK = AKARI_TEXTS["link"]


def grids(text, genre=None):
    return [entry.load(Reading(genre)).data["grid"] for entry in entries_in_text(text)]


@pytest.mark.parametrize("form", SUDOKU_TEXTS)
def test_a_sudoku_in_every_form(form):
    assert grids(SUDOKU_TEXTS[form], "sudoku") == [SUDOKU.data["grid"]]


def test_a_line_is_an_argument_and_needs_no_genre():
    assert load(LINE) == load(ZEROS) == load(SUDOKU_TEXTS["link"]) == SUDOKU


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP"])
@pytest.mark.parametrize(("gap", "end"), [("", ""), ("", "\n"), (" ", "\n"), (",", "\n")])
def test_large_sudokus_in_letters(symbols, gap, end):
    text = end.join(map(gap.join, [symbols, *["." * 16] * 15]))
    assert read(text, "sudoku").data["grid"][0] == tuple(map(str, range(1, 17)))


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{ZEROS}\n",
        f"quizzes,solutions\n{ZEROS},{'1' * 81}\n{ZEROS},{'1' * 81}",
        f"Two of mine\n2\n1. {LINE} easy\n\n2. {LINE} hard",
        "\n\n".join(["\n".join(ROWS)] * 2),
        "\n\n".join([sheet(",")] * 2),
        "\n".join([SUDOKU_TEXTS["euler"]] * 2),
        f'<opensudoku><game data="{ZEROS}"/><!-- <game/> --><game data="{ZEROS}"/></opensudoku>',
    ],
)
def test_two_sudokus_in_a_file(text):
    assert grids(text, "sudoku") == [SUDOKU.data["grid"]] * 2


@pytest.mark.parametrize("text", [f"{LINE[1:]}\n{LINE}", f"{LINE}\n{LINE[1:]}"])
def test_a_damaged_line_is_not_passed_over(text):
    assert sorted(entry.error is None for entry in entries_in_text(text)) == [False, True]


@pytest.mark.parametrize("form", NONOGRAM_TEXTS)
def test_a_nonogram_in_every_form(form):
    found = read(NONOGRAM_TEXTS[form], "nonogram" if form == "sized" else None)
    assert found.edited(title=None, author=None) == puzzle(
        "nonogram", rows=[[1, 1], [], [2]], columns=[[1, 1], [1], [1]]
    )


@pytest.mark.parametrize("genre", ["shikaku", "fillomino", "hashi", "nurikabe"])
@pytest.mark.parametrize("text", ["2 0 0\n0 0 2", "200\n002", "2 _ _\n_ _ 2", "[[2,0,0],[0,0,2]]"])
def test_empty_cells(genre, text):
    expected = puzzle(genre, grid="2 . .; . . 2")
    value = text if text.startswith("[") else json.dumps(text)
    assert read(text, genre) == read(f'genre = "{genre}"\ngrid = {value}') == expected


@pytest.mark.parametrize(
    ("genre", "text", "grid"),
    [
        ("masyu", "● ○\n0 ⚫\ufe0f", "b w; . b"),
        ("slitherlink", "0 3\n0 0", "0 3; 0 0"),
        ("tapa", "1,1 . 3\n. . 1,?", "11 . 3; . . 1?"),
        ("tapa", '"1,1",,3\n,,2', "11 . 3; . . 2"),
        ("kakuro", "X 3\\ X\n\\3 0 X", "# 3/ #; /3 . #"),
        ("shikaku", "0,4,0,\n,,,\n0,0,2,\n,,,", ". 4 .; . . 2"),
        ("akari", "■ □\n· 1", "# .; . 1"),
        ("nurikabe", "1 . .\n\n. . .\n\n. . 2", "1 . .; . . .; . . 2"),
    ],
)
def test_clues_as_typed(genre, text, grid):
    assert read(text, genre) == puzzle(genre, grid=grid)


def test_curly_single_quotes():
    text = "genre = ‘akari’\ntitle = ‘Zoë’s’\ngrid = ‘‘‘\n#0..\n21..\n’’’"
    assert read(text) == AKARI.edited(title="Zoë’s")
    assert read("[‘#0..’, ‘21..’]".replace("‘", "'", 1), "akari") == AKARI


@pytest.mark.parametrize("form", ["- {}", "* <{}>", "• {} (hard)", "12. {} - mine", "3) [a]({})"])
@pytest.mark.parametrize("count", [1, 2])
def test_lists_of_links(form, count):
    text = "My puzzles:\n" + "\n".join([form.format(LINK)] * count)
    assert grids(text) == [AKARI.data["grid"]] * count


@pytest.mark.parametrize(
    ("text", "genre", "cause"),
    [
        ("2 . 0\n. . 2", "shikaku", "r1c3: 0 can be no clue"),
        ("2 2\n. .\n2 2", "hashi", "size or a row"),
        ("2 . 2\n. . .\n\n1 . 1\n. . .", "hashi", "line 4 starts a second grid"),
        ("2,.,2\n.,.,.\n,,\n1,.,1\n.,.,.", "hashi", "line 4 starts a second grid"),
        ("2,.,,.,2\n.,1,,1,.", "hashi", "column parts two grids"),
        ("aab\nabb\n\naab\nabb", "lits", "second grid"),
        ("- 1 -\n- - -\na a @\na a @", "heyawake", "regions: r1c3: @ marks a hole"),
        ("begin\npuzzle akari\nproblem\n- -\nareas\n1 2\nend", None, '"areas" section is not'),
        (LINE, "nurikabe", "whole grid, but not of nurikabe"),
        (f"{LINE} {LINE}", "sudoku", "second grid"),
        ("\n".join([*ROWS, ROWS[0]]), "sudoku", "10x9"),
        (f"https://example.org/sudokux.htm?bd={ZEROS}", None, '"sudokux" in the link'),
        (f"https://example.org/play?bd={ZEROS}&shape=3", None, '"shape" in the link'),
        ("width 1\nheight 1\nrows\n1r\ncolumns\n1r", None, "line 4.*colour"),
        ("width 1\nheight 2\nrows\n1\ncolumns\n1", None, "height is 2"),
        (NONOGRAM_TEXTS["non"] + "\n" + NONOGRAM_TEXTS["non"], None, "a second"),
    ],
)
def test_what_could_change_the_verdict_is_refused_by_name(text, genre, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text, genre)


def test_a_folder_gives_puzzles_whatever_their_names(tmp_path):
    puzzles = {
        "a": LINK,
        "b.json": '{"genre": "akari", "grid": "."}',
        "c.md": f"# Mine\n- {LINK}",
        "d.non": NONOGRAM_TEXTS["non"],
        "e.grid": "\n".join(ROWS),
        "e.tiny": "1 .\n. .",
        "f.xlsx": "PK\x03\x04",
        "license plate.toml": AKARI_TEXTS["toml"],
    }
    others = {"notes.md": "See\nhttps://example.org/about", "pyproject.toml": "[project]", "x": ""}
    for name, text in (puzzles | others).items():
        (tmp_path / name).write_text(text)
    assert [entry.place for entry in entries([tmp_path])] == [str(tmp_path / n) for n in puzzles]


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_holes_in_lits_are_never_shaded(backend):
    found = read("begin\npuzzle lits\nproblem\n- - -\n- @ -\nareas\n1 1 1\n1 1 1\nend")
    assert found == read("1 1 1\n1 @ 1", "lits")
    grids = {answer.grid for answer in solve(found, backend=backend).solutions}
    assert grids == {(tuple("###"), tuple(row)) for row in ("#..", "..#")}

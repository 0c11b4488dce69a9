"""pzprv3 files with a player's marks: written by `convert --solution`, read by `verify`."""

import json

import pytest
from checkout import EXAMPLES
from format_samples import LINKS, SITE, puzzle, read

from puzzlesat import PuzzleError
from puzzlesat.formats.writing import convert


@pytest.fixture
def verify(cli, tmp_path):
    def run(source, marks):
        (tmp_path / "marks.txt").write_text(marks)
        return cli("verify", source, tmp_path / "marks.txt", "--json")

    return run


@pytest.mark.parametrize("genre", [*sorted({it.genre for it in LINKS.values()}), "targets"])
def test_a_written_solution_is_valid_and_a_blank_board_is_not(genre, cli, verify):
    source = min((EXAMPLES / genre).glob("*.toml"), key=lambda path: path.name != "small.toml")
    solved = cli("convert", source, "--to", "pzprv3", "--solution")
    blank = cli("convert", source, "--to", "pzprv3").stdout
    assert (solved.exit_code, verify(source, solved.stdout).exit_code) == (0, 0)
    assert verify(source, blank).exit_code == 1
    assert read(solved.stdout) == read(blank)


@pytest.mark.parametrize(
    ("marks", "fault"),
    [
        ("lightup/1/3/# + + ", None),
        ("fillomino/1/3/2 . . /. . . /0 1 ", None),
        ("fillomino/1/3/2 . . /. 2 1 /0 0 ", None),
        ("fillomino/1/3/2 . . /. 2 1 /1 0 ", "r1c1-r1c2"),
        ("kakuro/1/1/0 3 /3 . /.[1,,,] ", "r1c1 is left blank"),
        ("slither/1/2/- . /1 1 -1 /1 0 /1 0 ", None),
        ("slither/1/2/- . /1 1 0 /1 1 /1 0 ", "ends or forks"),
        ("shikaku/2/2/4 . /. . /1 /0 /0 0 ", "do not close"),
        ("yajilin/2/3/. . 0,- /. . 0,- /. . . /. . . /1 0 /1 0 /1 1 0 ", None),
        ("yajilin/2/3/. . 0,- /. . 0,- /. . . /. . . /1 0 /1 0 /1 1 1 ", "r1c3-r2c3"),
    ],
)
def test_marks_mean_what_the_player_sees(marks, fault, verify):
    text = f"pzprv3/{marks}/"
    found = json.loads(verify(convert(read(text), "puzzlink"), text).stdout)
    assert found["valid"] == (fault is None)
    assert fault is None or fault in found["violations"][0]["text"]


@pytest.mark.parametrize("other", ["lightup/1/3/# . 0 ", "lightup/1/2/# . ", "nurikabe/1/3/. . . "])
def test_marks_on_another_puzzle_are_refused(other, verify):
    refused = verify(SITE + "akari/3/1/i", f"pzprv3/{other}/")
    assert refused.exit_code == 2 and "another puzzle" in refused.output


def test_no_solution_writes_no_file(cli, tmp_path):
    done = cli(
        "convert", SITE + "akari/2/1/4g", "--to", "pzprv3", "--solution", "-o", tmp_path / "a"
    )
    assert done.exit_code == 1 and not (tmp_path / "a").exists()
    assert cli("convert", SITE + "akari/2/1/h", "--solution").exit_code == 2


def test_given_walls_are_kept():
    walled = puzzle("fillomino", grid=". . .", walls=["r1c1-r1c2"])
    assert read("pzprv3/fillomino/1/3/. . . /. . . /-X 1 /") == walled
    assert read(convert(walled, "pzprv3")) == walled


def test_rooms_as_borders():
    assert read("pzprv3.1/lits/2/4/1 0 0 /0 0 1 /0 1 1 0 /") == LINKS["lits/4/2/ggc"]
    text = "pzprv3.1/heyawake/2/3/1 0 /1 0 /0 0 0 /. 2 . /. . . /"
    assert read(text) == LINKS["heyawake/3/2/k0g2"]


@pytest.mark.parametrize("text", ["lightup/2/2/. . /. . /1 . ", "hitori/1/2/1 2 /2 1 "])
def test_a_row_too_many_is_refused(text):
    with pytest.raises(PuzzleError, match=r"goes on|no pzprv3 cell"):
        read(f"pzprv3/{text}/")


def test_genres_lists_the_sites_id_first(cli):
    lines = cli("genres", "akari", "light-maze", "--json").stdout.splitlines()
    assert [json.loads(it)["pzpr"] for it in lines] == [["lightup", "akari", "bijutsukan"], []]


@pytest.mark.parametrize("to", ["toml", "puzzlink", "pzprv3"])
@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("lits/4/3/70kk", "walls"),
        ("heyawake/4/3/54ds0110", "walls"),
        ("mashu/f/3/2/00", "full"),
        ("slither/f/2/1/h", "full"),
        ("fillomino/t/2/1/h", "small"),
    ],
)
def test_inner_walls_and_flags_are_kept(query, key, to):
    found = read(SITE + query)
    assert found.data[key] and not found.warnings
    assert convert(read(convert(found, to)), "puzzlink") == SITE + query


def test_a_variant_mark_before_a_file_in_an_address():
    found = read(SITE + "v:knights/pzprv3/lightup/1/2/1%20./")
    assert found == puzzle("akari", grid="1 .") and "knights" in found.warnings[0]

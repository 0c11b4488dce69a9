"""Puzzle files, collections, folders, `convert`, and what the manual says of them."""

import json
import os
import pickle

import pytest
from format_samples import AKARI, AKARI_TEXTS, HEADLINERS, LINKS, SITE, puzzle, read

from puzzlesat import PuzzleError, load
from puzzlesat.formats.answers import read_answer
from puzzlesat.formats.native import write_toml
from puzzlesat.formats.sources import entries

LINK = AKARI_TEXTS["link"]
AWKWARD = [
    puzzle("nurikabe", grid="12; 13"),
    puzzle("akari", grid="1; ."),
    puzzle("targets", grid='" \\ ,; | ａ 🟥', notes='ends in "\n"""\n\tx \\\n', title="\x1b\x7f\r"),
    puzzle("targets", grid='" " "; \\ é \\'),
]


@pytest.mark.parametrize("written", [*HEADLINERS, *LINKS.values(), *AWKWARD], ids=repr)
def test_toml_round_trip(written):
    assert read(write_toml(written)) == written


def test_toml_is_laid_out_for_reading():
    assert write_toml(AKARI) == AKARI_TEXTS["toml"]
    assert 'grid = """\nS   F   12<\nx   ?v  .\n"""' in write_toml(HEADLINERS[1])
    assert '\n\n[clues]\nleft = ["B7", "", "C5 K0",' in write_toml(HEADLINERS[3])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_bad_line_of_a_collection_costs_only_itself(tmp_path, encoding):
    record = json.dumps({"id": 7, "puzzle": LINK, "count": 2, "other": 1})
    path = tmp_path / "set.jsonl"
    path.write_text("\n".join(["{oops", record, "", "[1]", '{"id": "x"}', LINK]), encoding)
    found = list(entries([path]))
    assert [entry.error is None for entry in found] == [False, True, False, False, True]
    assert (found[1].id, found[1].expected, found[3].id) == (7, {"count": 2}, "x")
    assert found[2].place == f"{path}:4"
    assert pickle.loads(pickle.dumps(found[1])).load() == AKARI


@pytest.mark.parametrize("first", [LINK, json.dumps({"id": "a", "puzzle": LINK})])
def test_collections_on_standard_input(cli, first):
    result = cli("convert", "-", "--json", input=f"# two\n{first}\nnonsense\n4x2:B0b21b\n")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [record.get("status") for record in records] == [None, "error", None]
    assert read(records[2]["puzzle"]) == AKARI and result.exit_code == 2


def test_a_collection_is_streamed():
    reading_end, writing_end = os.pipe()
    with open(writing_end, "w") as pipe:
        print(LINK, LINK, sep="\n", file=pipe, flush=True)
        assert next(entries([f"/dev/fd/{reading_end}"])).load() == AKARI
    os.close(reading_end)


def test_links_in_notes_and_wrapped_links_make_no_collection():
    assert (
        load(f'genre = "akari"\nnotes = """\n{LINK}\n{LINK}"""\ngrid = "."').notes.count("\n") == 1
    )
    assert load(f"Try this one:\n{SITE}\nakari/4/2/\n.a2b\n") == AKARI
    assert load(AKARI_TEXTS["penpa"].replace("#", "\n#"), genre="akari") == AKARI
    for first in LINK, LINK.replace("https", "htps"):
        with pytest.raises(PuzzleError, match="a second puzzle"):
            load(f"{first}\n{LINK}")


def test_a_folder_gives_its_puzzles_in_order(tmp_path):
    puzzles = {
        "a.txt": LINK,
        "b/c.TOML": "x",
        "b/d.json": "[[1]]",
        "e.jsonl": f'{{"puzzle": "{LINK}"}}',
    }
    others = {
        "a.answer.json": "[[1]]",
        "progress.json": '{"grid": []}',
        "results.jsonl": '{"id": 1, "status": "unique"}',
        "README.txt": "",
        "a.svg": "",
        ".hidden/a.txt": "",
    }
    for name, text in (others | puzzles).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "loop").symlink_to(tmp_path)
    places = [entry.place.removesuffix(":1") for entry in entries([tmp_path])]
    assert places == [str(tmp_path / name) for name in puzzles]
    assert next(entries([tmp_path], skip={os.path.realpath(places[0])})).place == places[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"PK\x03\x04", "CSV"), (b"\xff\xfeg\0\0\xd8", "damaged"), (None, "No such")],
)
def test_unreadable_files(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a").write_bytes(content)
    with pytest.raises(PuzzleError, match=f"a: .*{cause}"):
        load(tmp_path / "a")


@pytest.mark.parametrize("form", ["%s", '{"grid": %s}', '{"solutions": [{"grid": %s}]}'])
def test_answer_files(tmp_path, form):
    (tmp_path / "a").write_text(form % '[["R", "."]]', "utf-16")
    assert read_answer(str(tmp_path / "a")).grid == (("R", "."),)


def test_convert(cli, tmp_path):
    assert cli("convert", "4x2:B0b21b", "--to", "puzz.link").stdout == LINK + "\n"
    assert cli("convert", LINK, "--to", "penpa", "-o", tmp_path / "a").stdout == ""
    assert load(tmp_path / "a") == AKARI
    assert 'did you mean "penpa"' in cli("convert", LINK, "--to", "pempa").stderr
    refused = cli("convert", write_toml(HEADLINERS[1]), "--to", "pzprv3", "-o", tmp_path / "a")
    assert refused.exit_code == 2 and load(tmp_path / "a") == AKARI


def test_a_folder_gives_the_link_in_a_windows_shortcut(tmp_path):
    (tmp_path / "a.url").write_text(f"[InternetShortcut]\r\nURL={LINK}\r\nIconIndex=0\r\n")
    assert load(tmp_path) == load(LINK)

"""Any input gives a puzzle or a PuzzleError, and what is written reads back.

The run is short and seeded, unless FUZZ_EXAMPLES asks for a long random one.
"""

import json
from contextlib import suppress

import pytest
from checkout import EXAMPLES
from format_samples import AKARI_TEXTS, HEADLINERS, LINKS, SITE, deflated, drawn
from fuzzing import edited, edits, fuzzing, pieces, values
from hypothesis import given
from hypothesis import strategies as st
from typed_samples import GAME_IDS, NONOGRAM_TEXTS, SUDOKU_TEXTS

from puzzlesat import PuzzleError
from puzzlesat.formats.answers import read_answer
from puzzlesat.formats.penpa_packing import unpack
from puzzlesat.formats.sources import Reading, entries, entries_in_text
from puzzlesat.formats.writing import FORMATS, convert

PUZZLES = [*HEADLINERS, *LINKS.values()]
SEEDS = {
    "links": [SITE + query for query in LINKS],
    "toml": [convert(puzzle, "toml") for puzzle in PUZZLES]
    + [path.read_text() for path in sorted(EXAMPLES.glob("chaos-construction/*.toml"))],
    "pzprv3": [convert(puzzle, "pzprv3") for puzzle in LINKS.values() if "grid" in puzzle.data],
    "others": [
        *AKARI_TEXTS.values(),
        "Quiz\n2 2 1\na a\nb b",
        "2 2\n1 -\n- -\na a\nb b",
        "2 2\n- 4,\n,4 0",
        "1 2\n1\n0\n1",
        "[begin]\ndepth 1\n[problem]\n@ -\n[areas]\n1 2\n[solution]\nx -\n[end]",
        json.dumps({"id": 1, "puzzle": AKARI_TEXTS["link"]}),
    ],
    "tatham": [game_id for game_id, _, _ in GAME_IDS],
    "sudoku": list(SUDOKU_TEXTS.values()),
    "nonogram": list(NONOGRAM_TEXTS.values()),
}
DRAWINGS = ["\n".join(unpack(convert(it, "penpa").partition("&p=")[2])) for it in HEADLINERS]

genres = st.none() | st.sampled_from(sorted({puzzle.genre for puzzle in PUZZLES}))


def holds_up(found, genre=None):
    for entry in found:
        for reading in Reading(), Reading(genre):
            with suppress(PuzzleError):
                reads_back(entry.load(reading))


def reads_back(puzzle):
    for to in FORMATS:
        try:
            text = convert(puzzle, to)
        except PuzzleError:
            assert to != "toml"
            continue
        (entry,) = entries_in_text(text)
        try:
            copy = entry.load()
        except PuzzleError as error:
            raise AssertionError(f"{to} does not read back: {error}") from None
        assert (
            convert(copy, to).partition("info:")[0] == text.partition("info:")[0] or to == "penpa"
        )
        assert copy.data.get("grid") == puzzle.data.get("grid") or to in ("puzzlink", "pzprv3")


@pytest.mark.parametrize("kind", SEEDS)
@fuzzing
@given(st.data(), edits, genres)
def test_damaged_texts(kind, data, changes, genre):
    text = edited(data.draw(st.sampled_from(SEEDS[kind])), changes)
    holds_up(entries_in_text(text), kind if kind in ("sudoku", "nonogram") else genre)


@fuzzing
@given(st.sampled_from(DRAWINGS), edits)
def test_damaged_drawings(drawing, changes):
    holds_up(entries_in_text(deflated(edited(drawing, changes))))


@fuzzing
@given(
    st.sampled_from(["surface", "number", "numberS", "symbol", "lineE", "thermo"]),
    st.dictionaries(st.sampled_from(["18", "3", "264", "59,67", "1E", ""]), values) | values,
    st.sampled_from([puzzle.genre for puzzle in HEADLINERS]),
)
def test_any_layer(name, marks, genre):
    holds_up(entries_in_text(drawn({name: marks})), genre)


@fuzzing
@given(st.data(), st.sampled_from(PUZZLES), values)
def test_any_value_for_a_key(data, puzzle, value):
    keys = {"genre": puzzle.genre, **puzzle.data}
    key = data.draw(st.sampled_from([*keys, *puzzle.keys]))
    holds_up(entries_in_text(json.dumps(keys | {key: value})))


@fuzzing
@given(st.lists(pieces, max_size=30), genres)
def test_any_text(parts, genre):
    holds_up(entries_in_text(edited("".join(parts), [])), genre)


@fuzzing
@given(st.sampled_from([b"", b"\xff\xfe", b'{"grid": [[', b"genre = "]), st.binary(max_size=40))
def test_any_bytes(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "bytes"
    path.write_bytes(start + rest)
    holds_up(entries([path]), "targets")
    with suppress(PuzzleError):
        read_answer(str(path))

"""The player's Share address, as the command line reads it."""

import base64
import zlib

import pytest
from checkout import EXAMPLES

import puzzlesat
from puzzlesat.formats.share import write_fragment

PUZZLE = puzzlesat.load(EXAMPLES / "light-maze" / "small.toml").edited(title="光の迷路 & #1")
ADDRESS = f"https://example.org/my/site/#{write_fragment(PUZZLE)}"


@pytest.mark.parametrize(
    "pasted",
    [
        ADDRESS,
        f"<{ADDRESS}>",
        f"{ADDRESS}&in=0123.",
        f"{ADDRESS[:70]}\n{ADDRESS[70:]}",
        ADDRESS.replace("site/", "site/index.html?from=chat"),
        ADDRESS.replace("https://example.org", "http://127.0.0.1:8642"),
    ],
    ids=range(6),
)
def test_the_address_holds_the_whole_puzzle(pasted):
    assert puzzlesat.load(pasted) == PUZZLE


def test_the_command_line_solves_it(cli):
    assert cli("check", ADDRESS).exit_code == 0


@pytest.mark.parametrize("cut", [1, 2, 3, 4, 30, len(ADDRESS.partition("=")[2])])
def test_an_address_that_is_cut_off_is_refused(cut):
    with pytest.raises(puzzlesat.PuzzleError, match="cut off"):
        puzzlesat.load(ADDRESS[:-cut])


def test_an_address_that_unpacks_to_too_much_is_refused():
    packed = base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode()
    with pytest.raises(puzzlesat.PuzzleError, match="limit"):
        puzzlesat.load(f"https://example.org/#puzzle={packed}")

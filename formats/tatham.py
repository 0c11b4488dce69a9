"""Light Up from Simon Tatham's Portable Puzzle Collection: game IDs, web links and saved games."""

import re

from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.limits import check_size
from ..model.rows import in_rows
from .draft import Draft, Reading

_GAME = "Light Up"


def read_web_link(page: str, fragment: str) -> Draft:
    game = page.rpartition("/")[2].removesuffix(".html")
    if game.lower() != "lightup":
        raise PuzzleError(f"of Simon Tatham's games only {_GAME} is read, not {quoted(game)}")
    return _read_id(fragment)


def read_tatham(text: str, reading: Reading) -> Draft:
    if not text.lstrip().upper().startswith("SAVEFILE"):
        return _read_id(text)
    saved = dict(re.findall(r"^([A-Z]+) *:[0-9]+:(.*)", text.replace("\xa0", " "), re.MULTILINE))
    game = saved.get("GAME", "").strip()
    if game != _GAME:
        raise PuzzleError(f"of Simon Tatham's games only {_GAME} is read, not {quoted(game)}")
    return _read_id(f"{saved.get('PARAMS', '')}:{saved.get('DESC', '')}")


def _read_id(text: str) -> Draft:
    game_id = re.sub("%3[Aa]", ":", "".join(text.split())).replace("%23", "#")
    found = re.match(r"([0-9]{1,9})[xX]([0-9]{1,9})([^:#]*)([:#])", game_id)
    if not found:
        raise PuzzleError(f"{quoted(game_id)} is no game ID: one looks like 7x7:b11p2Bb0b01pBBb")
    if found[4] == "#":
        raise PuzzleError(
            "this is a random seed, which only that version of the game can turn into a puzzle: "
            "paste the game ID instead (Game > Specific), which has a colon"
        )
    if not re.fullmatch("([bsd][0-9]+)*r?", found[3]):
        raise PuzzleError(f"the settings {quoted(found[3])} belong to another game than {_GAME}")
    width, height, cells = int(found[1]), int(found[2]), game_id[found.end() :]
    check_size(height, width)
    if stray := re.search("[^a-zB0-4]", cells):
        raise PuzzleError(f"{quoted(stray[0])} is no cell of {_GAME}, where letter case matters")
    lengths = [ord(char) - ord("a") + 1 if char.islower() else 1 for char in cells]
    if sum(lengths) != width * height:
        raise PuzzleError(
            f"the game ID has {sum(lengths)} cells, but {width}x{height} needs {width * height}"
        )
    tokens = "".join(
        "." * length if char.islower() else char.replace("B", "#")
        for char, length in zip(cells, lengths, strict=True)
    )
    return Draft(find_genre(_GAME), {"grid": in_rows(list(tokens), width)})

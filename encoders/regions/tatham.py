"""The games of Simon Tatham's collection that are divisions into regions."""

import re

from ...model.places import place_name
from ...model.rows import EMPTY, in_rows
from ..kit import PuzzleError, quoted
from ..tatham import Game, Keys, cells

LONGEST_GAP = 25


def _galaxies(text: str, width: int, height: int) -> Keys:
    """Each letter counts the empty places before a dot, which a capital makes black."""
    if odd := re.search("[^a-zA-Y]", text):
        raise PuzzleError(f"{quoted(odd[0])} is no dot of it")
    dots, passed = {}, 0
    for letter in text:
        passed += min(int(letter, 36) - 10, LONGEST_GAP)
        if letter != "z":
            row, col = divmod(passed, 2 * width - 1)
            if row > 2 * height - 2:
                raise PuzzleError("the game ID has dots beyond its grid")
            dots[place_name((row / 2, col / 2))] = "b" if letter.isupper() else "w"
            passed += 1
    return {"grid": [[EMPTY] * width] * height, "dots": dots}


def _palisade(text: str, width: int, height: int) -> Keys:
    """The empty cells after the last number are left out."""
    written = sum(int(char, 36) - 9 if "a" <= char <= "z" else 1 for char in text)
    padded = text + "a" * (width * height - written)
    return {"grid": in_rows(cells(padded, width * height, "[0-4]"), width)}


GALAXIES = Game("Galaxies", _galaxies, "(?:d[nu])?", dealt="[a-z]+")  # it deals no black dots
PALISADE = Game("Palisade", _palisade, "n5", {"n(?!5$)[0-9]+": "regions not of five"}, mark="n")

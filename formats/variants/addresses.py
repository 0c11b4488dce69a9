"""Telling the addresses of these tools apart."""

import re

from ...model.errors import PuzzleError
from ..draft import Parsed, Reading

_PACKED = r"([^&#?]*)"


def read_address(link: str, reading: Reading) -> Parsed:
    if found := re.search(rf"[?&]load={_PACKED}", link):
        from .fpuzzles import read_fpuzzles

        return read_fpuzzles(found[1], reading)
    if found := re.search(rf"[?&]q={_PACKED}", link):
        from .iss import read_iss

        return read_iss(found[1], reading)
    if "sudokumaker" in link[:60].lower() and (found := re.search(rf"[?&]puzzle={_PACKED}", link)):
        from .sudokumaker import read_sudokumaker

        return read_sudokumaker(found[1], reading)
    found = re.search(rf"[/=](fpuzzles|fpuz|scl|ctc|scf)(?=[^&#?]{{30}}){_PACKED}", link[8:])
    if not found:
        raise PuzzleError(
            "this link only names a puzzle on the server of SudokuPad or f-puzzles, and puzzlesat "
            "never goes online: paste its long f-puzzles or SudokuMaker address instead"
        )
    if not found[1].startswith("fpuz"):
        raise PuzzleError(
            f"a SudokuPad link of the form {found[1]} holds a drawing, and not the clues' logic: "
            "paste the f-puzzles or SudokuMaker address that it was made from"
        )
    from .fpuzzles import read_fpuzzles

    return read_fpuzzles(found[2], reading)

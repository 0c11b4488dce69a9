"""Grids spelled as janko.at and the puzzlekit data set spell them."""

import re
from collections.abc import Sequence

from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..model.rows import Table, in_rows, split_rows, takes_labels

# By those sources' name for the genre: their tokens that differ from ours.
_SPELLINGS = {
    "akari": {"x": "#"},
    "yajilin": {"@": "x"},
    "starbattle": {"@": "#"},
    "masyu": {"1": "w", "2": "b"},
    "sudoku": {"0": "."},
    "jigsawsudoku": {"0": "."},
}


class Dialect:
    """Reads one genre's grids, in its own spelling or in theirs."""

    def __init__(self, genre: type[Puzzle]) -> None:
        self.genre = genre
        # A variant, or a genre under another name, is spelled as its parents are.
        self.names = [vars(base).get("genre", "").replace("-", "") for base in genre.__mro__]
        self._spellings = next((_SPELLINGS[n] for n in self.names if n in _SPELLINGS), {})
        self.labelled = takes_labels(self.is_token)

    def is_token(self, text: str) -> bool:
        try:
            self.genre.token(self._translated(text))
        except PuzzleError:
            return False
        return True

    def _translated(self, text: str) -> str:
        if "tapa" in self.names:
            return text.replace("9", "?")
        return self._spellings.get(text.lower(), text)

    def rows(self, lines: Sequence[str]) -> Table:
        text = "\n".join(lines)
        if "kakuro" in self.names and re.search(r"(?<!\S)0(?!\S)", text) and "/" not in text:
            text = re.sub(r"(?<!\S)0(?!\S)", ".", text).replace("-", "#").replace(",", "/")
        elif not self.labelled and "." not in text and "|" not in text:
            text = text.replace("-", ".")
        if any(name.endswith("sudoku") for name in self.names):
            text = _nine_rows(text) if re.search("[0-9]", text) else _letters_as_digits(text)
        try:
            rows = split_rows(text, self.is_token, self.genre.max_side)
        except PuzzleError as error:
            raise PuzzleError(f"grid: {error}") from None
        return [list(map(self._translated, row)) for row in rows]


def _nine_rows(text: str) -> str:
    """A sudoku as 81 characters on one line, or in groups of three."""
    groups = re.sub(r"-{2,}|[|+]", " ", text).split()
    cells = "".join(groups)
    if (
        re.fullmatch("[0-9.]{81}", cells)
        and len(groups) in (1, 27)
        and len(set(map(len, groups))) == 1
    ):
        return "\n".join(map("".join, in_rows(list(cells), 9)))
    return text


def _letters_as_digits(text: str) -> str:
    """A sudoku of letters, written with spaces: a is 1."""
    return re.sub(r"(?<!\S)[A-Za-z](?!\S)", lambda letter: str(int(letter[0], 36) - 9), text)

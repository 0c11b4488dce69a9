"""Grids as people type them, and as janko.at and the puzzlekit data set spell them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar

from ..model.errors import PuzzleError
from ..model.grid import cell_name
from ..model.puzzle import Puzzle
from ..model.rows import EMPTY, Table, split_rows, takes_labels

HOLE = "@"  # janko.at's cell that is no part of the board
_DOT = r"(?<![0-9])\.|\.(?!0(?![0-9.]))"  # and not a spreadsheet's decimal point

# These hold in every genre that has the cell on the right, and no other use for the sign.
_COMMON = dict.fromkeys("_·・□⬜", EMPTY) | dict.fromkeys("x■█▓⬛", "#")


class Dialect:
    """Reads one genre's grids. A genre whose `spellings` are more than a table names a subclass."""

    spellings: Mapping[str, str] = {}
    with_regions: ClassVar[str | None] = None  # the genre that is meant when regions come too
    in_bands: ClassVar[bool] = False  # blank lines may stand within one grid
    remark = ""  # a warning about how it reads every bare grid

    def __init__(self, genre: type[Puzzle]) -> None:
        self.genre = genre
        if isinstance(genre.spellings, Mapping):
            cells = getattr(genre, "layers", {}).get("grid")
            self.spellings = {**getattr(cells, "spellings", {}), **genre.spellings}
        self.is_standard = lru_cache(4096)(self._is_standard)
        self.labelled = takes_labels(self.is_standard)
        self.zero_is_empty = self.spellings.get("0") == EMPTY or (
            self.is_standard(EMPTY) and not self.is_standard("0")
        )

    # What a subclass may add.

    @property
    def needs_regions(self) -> bool:
        """Whether a second grid must give them, since neither boxes nor the solver does."""
        keys = self.genre.keys
        return "regions" in keys and "boxes" not in keys and not self.genre.finds_regions

    def recognises(self, text: str) -> bool:
        """Whether the text is in a form that only this genre has, and so needs no --genre."""
        return False

    def read(self, text: str) -> dict[str, Any] | None:
        """The keys of a puzzle file, if the text is in one of the genre's own forms."""
        return None

    def keys_of(self, rows: Table) -> dict[str, Any]:
        """The keys of a puzzle file, from the cells of a bare grid."""
        return {"grid": rows}

    def from_picture(self, rows: Table) -> dict[str, Any]:
        """The keys of a genre without a grid, from the picture of its solution."""
        raise PuzzleError(f"{self.genre.genre} is not read from a grid: write a puzzle file")

    def tidied(self, text: str) -> str:
        """A grid's text, before it is split into cells."""
        if self.labelled or re.search(_DOT, text):
            return text
        # As dots, they show that a spreadsheet's blank rows and columns are only padding.
        blank = r"(?:0(?:\.0)?|_)" if self.zero_is_empty else "_"
        if self.is_standard(EMPTY) and not self.is_standard("_"):
            text = re.sub(rf'(?<![^\s,;"]){blank}(?![^\s,;"])', EMPTY, text)
        return text if "|" in text else text.replace("-", EMPTY)

    def respelled(self, text: str) -> str:
        """One cell in the genre's own spelling, if it is in another."""
        if (declared := self.spellings.get(text.lower())) is not None:
            return declared
        if self.is_standard(text):
            return text
        common = EMPTY if text == "0" else _COMMON.get(text.lower(), text)
        return common if self.is_standard(common) else text

    # What the readers use.

    def _is_standard(self, text: str) -> bool:
        try:
            self.genre.token(text)
        except PuzzleError:
            return False
        return True

    def is_token(self, text: str) -> bool:
        return self.is_standard(self.respelled(text))

    def rows(self, lines: Sequence[str]) -> Table:
        text = self.tidied("\n".join(lines))
        try:
            rows = split_rows(text, self.is_token, self.genre.max_side)
        except PuzzleError as error:
            raise PuzzleError(f"grid: {error}") from None
        if self.zero_is_empty and re.search(_DOT, "".join(lines)):
            _refuse(rows, "0", "grid", "0 can be no clue here, but the other empty cells are dots")
        if HOLE not in self.spellings:
            self.refuse_holes(rows, "grid")
        spelling = cache(self.respelled)
        return [list(map(spelling, row)) for row in rows]

    def regions(self, lines: Sequence[str]) -> Table:
        """The labels of a second grid."""
        try:
            rows = split_rows(lines, lambda token: True, self.genre.max_side)
        except PuzzleError as error:
            raise PuzzleError(f"regions: {error}") from None
        self.refuse_holes(rows, "regions")
        return rows

    def refuse_holes(self, rows: Table, key: str) -> None:
        if self.labelled or key != "grid" or not self.is_standard(HOLE):
            _refuse(rows, HOLE, key, f"{HOLE} marks a hole, and {self.genre.genre} has none")


def _refuse(rows: Table, token: str, key: str, reason: str) -> None:
    for number, row in enumerate(rows):
        if token in row:
            raise PuzzleError(f"{key}: {cell_name((number, row.index(token)))}: {reason}")


@cache
def dialect_of(genre: type[Puzzle]) -> Dialect:
    kind: type[Dialect] = Dialect if isinstance(genre.spellings, Mapping) else genre.spellings
    return kind(genre)

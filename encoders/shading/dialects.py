"""The other ways in which the clues of nonograms and Tapas are written down."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from ...companions.dialect import Dialect
from ...model.errors import PuzzleError, quoted
from ...model.fields import whole_number
from ...model.rows import Table

_CREDITS = {"title": "title", "by": "author", "catalogue": "source"}
_HARMLESS = ("copyright", "license", "goal", "saved", "color", "id")  # `saved` is a player's work
_LONGEST_LINE = 5000
_SIDES = {"rows": "height", "columns": "width"}


class TapaDialect(Dialect):
    def tidied(self, text: str) -> str:
        """Where spaces part the cells, a comma parts the numbers of one clue."""
        joined = re.sub(r"(?<=[0-9?]),(?=[0-9?])", "", text)
        spaced = all(len(line.split()) > 1 for line in text.split("\n"))
        return super().tidied(joined if spaced and "," not in joined else text)

    def respelled(self, text: str) -> str:
        """janko.at has 9 for a run of unknown length."""
        return super().respelled(text.replace("9", "?").replace(",", ""))


class NonogramDialect(Dialect):
    def recognises(self, text: str) -> bool:
        return all(re.search(rf"(?im)^[^\S\n]*+{side}\b", text) for side in _SIDES)

    def read(self, text: str) -> dict[str, Any]:
        lines = [line.strip() for line in text.split("\n")]
        return _read_non(lines) if self.recognises(text) else _read_sized(lines)

    def from_picture(self, rows: Table) -> dict[str, Any]:
        return {"rows": _runs(rows), "columns": _runs(zip(*rows, strict=True))}


def _lengths(line: str, number: int) -> list[int]:
    if len(line) > _LONGEST_LINE:
        raise PuzzleError(f"line {number}: the limit is {_LONGEST_LINE:,} characters")
    runs = re.findall(r'[^\s,;"]+', line)
    if coloured := next((run for run in runs if re.fullmatch("[0-9]+[a-z]+", run)), None):
        raise PuzzleError(f"line {number}: {quoted(coloured)} has a colour, and none are read")
    return [whole_number(run, f"line {number}") for run in runs if run not in ("0", "-")]


def _read_sized(lines: list[str]) -> dict[str, Any]:
    """The puzzlekit form, perhaps under a title."""
    written = [(line, number) for number, line in enumerate(lines, 1) if line.strip(",;")]
    start = next((at for at, (line, _) in enumerate(written) if not line[0].isalpha()), 0)
    size, *runs = [_lengths(*line) for line in written[start:]] or [[]]
    if len(size) != 2 or len(runs) != sum(size):
        raise PuzzleError(
            'a bare nonogram is a line "ROWS COLUMNS", a line of clues for each column, '
            "and then one for each row"
        )
    title = " ".join(line.strip(',;"') for line, _ in written[:start])
    return {"title": title, "columns": runs[: size[1]], "rows": runs[size[1] :]}


def _read_non(lines: list[str]) -> dict[str, Any]:
    """A .non file: lines of `key value`, and a line of clues at a time under rows and columns."""
    header: dict[str, str] = {}
    sides: dict[str, list[list[int] | None]] = {}  # None for a blank line
    side: list[list[int] | None] | None = None
    for number, line in enumerate(lines, 1):
        if field := re.fullmatch(r"([A-Za-z]+):?\s*(.*)", line):
            key = field[1].lower()
            if key not in (*_CREDITS, *_HARMLESS, *_SIDES, *_SIDES.values()):
                raise PuzzleError(f"line {number}: the key {quoted(key)} is not read")
            if key in header and key not in _HARMLESS:
                raise PuzzleError(f"line {number}: a second {quoted(key)}: give one puzzle a file")
            header[key] = field[2].strip('",; \t')
            side = sides.setdefault(key, []) if key in _SIDES else None
        elif side is not None and not line.startswith("#"):
            side.append(_lengths(line, number) if line else None)
        elif line and not line.startswith("#"):
            raise PuzzleError(f"line {number}: clues must stand under rows or columns")
    data: dict[str, Any] = {ours: header[key] for key, ours in _CREDITS.items() if key in header}
    for key, measure in _SIDES.items():
        data[key] = _side(key, sides.get(key, []), header.get(measure) or header.get(key))
    return data


def _side(key: str, lines: list[list[int] | None], stated: str | None) -> list[list[int]]:
    """A blank line is spacing or a line without runs, whichever gives the stated size."""
    written = [line for line in lines if line is not None]
    count = whole_number(stated, _SIDES[key]) if stated else len(written)
    if len(written) == count:
        return written
    if len(lines) < count or any(line is not None for line in lines[count:]):
        raise PuzzleError(f"{key}: there are {len(written)}, but the {_SIDES[key]} is {count}")
    return [line or [] for line in lines[:count]]


def _runs(lines: Iterable[Sequence[str]]) -> list[list[int]]:
    lines = [[token.lower() for token in line] for line in lines]
    if other := {token for line in lines for token in line} - {"x", "-"}:
        raise PuzzleError(f"{quoted(min(other))} is no cell of a black and white nonogram")
    return [[len(list(run)) for token, run in groupby(line) if token == "x"] for line in lines]

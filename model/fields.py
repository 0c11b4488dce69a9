"""Reading the keys of a puzzle file, with errors that name the key or the cell."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from operator import eq
from typing import Any

from .answer import Rows
from .errors import PuzzleError, quoted, unknown
from .grid import Grid, cell_name
from .limits import MAX_NUMBER, MAX_SIDE
from .rows import split_rows


class Fields:
    """A puzzle's keys as written. `clean` gathers them as the product would write them.

    A key that is only looked at, by `in`, `[]` or `get`, is kept there just as it was written.
    """

    def __init__(self, data: Mapping[str, Any], known: Iterable[str]) -> None:
        self._written = lower_keys(data, known)
        self._taken: set[str] = set()
        self.clean: dict[str, Any] = {}
        self.warnings: list[str] = []

    def __contains__(self, key: str) -> bool:
        if key in self._written and key not in self._taken and key not in self.clean:
            self.clean[key] = _copied(self._written[key], tuple if key == "grid" else list)
        return key in self._written

    def __getitem__(self, key: str) -> Any:
        if key not in self:
            raise _missing(key)
        return self._written[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self._written[key] if key in self else default

    def take(self, key: str, default: Any = None) -> Any:
        """A key that the caller puts in `clean` itself, unless it says nothing. Without a
        default it is required."""
        if key not in self._taken:
            self._taken.add(key)
            self.clean.pop(key, None)
        if default is None and key not in self._written:
            raise _missing(key)
        return self._written.get(key, default)

    def text(self, key: str) -> str:
        value = self.take(key, "")
        if not isinstance(value, str):
            raise PuzzleError(f"{key}: write it as text in quotes")
        if value:
            self.clean[key] = value
        return value

    def integer(self, key: str, default: int, low: int = 0, high: int = MAX_NUMBER) -> int:
        value = whole_number(self.take(key, default), key, low, high)
        if value != default:
            self.clean[key] = value
        return value

    def switch(self, key: str, default: bool = False) -> bool:
        value = true_or_false(self.take(key, default), key)
        if value != default:
            self.clean[key] = value
        return value

    def rows(
        self,
        key: str,
        token: Callable[[str], str],
        shape: Grid | None = None,
        max_side: int = MAX_SIDE,
    ) -> Rows:
        """A grid of tokens, each cleaned by `token`, which raises PuzzleError at a bad one."""

        def is_token(text: str) -> bool:
            try:
                token(text)
            except PuzzleError:
                return False
            return True

        written = self.take(key)
        try:
            rows = split_rows(written, is_token, max_side)
        except PuzzleError as error:
            raise PuzzleError(f"{key}: {error}") from None
        if shape and (len(rows), len(rows[0])) != (shape.height, shape.width):
            raise PuzzleError(
                f"{key}: it is {len(rows)}x{len(rows[0])}, "
                f"but the grid is {shape.height}x{shape.width}"
            )
        spelled = dict.fromkeys(chain(*rows), "")
        for text in spelled:
            try:
                spelled[text] = token(text)
            except PuzzleError as error:
                row = next(number for number, line in enumerate(rows) if text in line)
                place = cell_name((row, rows[row].index(text)))
                raise PuzzleError(f"{key}: {place}: {error}") from None
        is_clean = all(map(eq, spelled, spelled.values()))
        clean = tuple([tuple(row if is_clean else map(spelled.__getitem__, row)) for row in rows])
        self.clean[key] = clean
        return clean


def _missing(key: str) -> PuzzleError:
    return PuzzleError(f'the key "{key}" is missing')


def _copied(value: Any, sequence: Callable[[Iterable[Any]], Any]) -> Any:
    """So that a genre may change what it was given."""
    if isinstance(value, Mapping):
        return {key: _copied(item, sequence) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return sequence(_copied(item, sequence) for item in value)
    return value


def lower_keys(table: object, known: Iterable[str], within: str = "") -> dict[str, Any]:
    """A table with its keys in lower case, all of them among `known`."""
    if not isinstance(table, Mapping):
        raise PuzzleError(f"{within}: write it as a table of keys and values")
    names = list(known)
    lowered = {}
    for written, value in table.items():
        key = str(written).strip().lower()
        if key not in names:
            raise unknown(f"{within} key".strip(), written, names)
        if key in lowered:
            raise PuzzleError(f'the key "{key}" is given twice')
        lowered[key] = value
    return lowered


def true_or_false(value: object, place: str) -> bool:
    """A switch, written bare or in quotes."""
    written = str(value).strip().lower()
    if written not in ("true", "false"):
        raise PuzzleError(f"{place}: write true or false, not {quoted(written)}")
    return written == "true"


def whole_number(value: object, place: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    """An integer from `low` to `high`, written bare or in quotes."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        value = int(value)
    if type(value) is not int or not low <= value <= high:
        shown = "a number that large" if type(value) is int and value > high else quoted(value)
        raise PuzzleError(f"{place}: it must be a whole number from {low} to {high}, not {shown}")
    return value

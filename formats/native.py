"""The project's own puzzle files, in TOML."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.puzzle import CREDITS, Puzzle
from ..model.rows import EMPTY, join_rows, split_rows
from .detection import is_whole_grid
from .draft import Parsed, Reading
from .structured import load_toml

LINE_LENGTH = 100


def read_toml(text: str, reading: Reading) -> Parsed:
    return read_keys(load_toml(text), reading)


def read_keys(data: dict[str, Any], reading: Reading) -> Parsed:
    """A puzzle file's keys, `genre` among them unless the user gave it."""
    named = [data.pop(key) for key in list(data) if key.strip().lower() == "genre"]
    if len(named) > 1:
        raise PuzzleError('the key "genre" is given twice')
    if not named and reading.genre is None:
        from difflib import get_close_matches

        close = get_close_matches("genre", [key.lower()[:60] for key in data], n=1)
        advice = f'; for {quoted(close[0])}, did you mean "genre"?' if close else ""
        raise PuzzleError(f'the key "genre" is missing{advice}')
    _check_grid_placement(data)
    genre = find_genre(named[0] if named else reading.genre)
    return Parsed(genre, {key: _respelled(genre, key, value) for key, value in data.items()})


def _respelled(genre: type[Puzzle], key: str, value: Any) -> Any:
    """A grid that is not in the genre's own spelling may be in one that a bare grid could have."""
    # A genre that is written by hand may read its grid with other tokens than it declares.
    is_known = genre.spellings or hasattr(genre, "sheet")
    if key.strip().lower() != "grid" or not is_known or not isinstance(value, str | list):
        return value
    from ..companions.dialect import dialect_of

    dialect = dialect_of(genre)
    if dialect.labelled:
        return value
    with suppress(PuzzleError):
        rows = split_rows(value, dialect.is_standard, genre.max_side)
        tokens = set(chain(*rows))
        if dialect.zero_is_empty and "0" in tokens and EMPTY not in tokens:
            value = rows
        elif all(map(dialect.is_standard, tokens)) and not is_whole_grid(str(value)):
            return rows
    with suppress(PuzzleError):  # the genre's own complaint says more
        return dialect.rows(
            value.strip("\n").split("\n") if isinstance(value, str) else _lines(value)
        )
    return value


def _lines(rows: list[Any]) -> list[str]:
    return [" ".join(row) for row in split_rows(rows, lambda token: token == EMPTY)]


def _check_grid_placement(data: Mapping[str, Any]) -> None:
    """In TOML, whatever follows a [table] belongs to it."""
    if any(key.strip().lower() == "grid" for key in data):
        return
    for name, value in data.items():
        if isinstance(value, dict) and "grid" in value:
            raise PuzzleError(f'the key "grid" is inside the table {quoted(name)}: move it above')


def write_toml(puzzle: Puzzle) -> str:
    """The credits, the settings, the grids, and then whatever needs a table."""
    data = {key: puzzle.data[key] for key in CREDITS if key in puzzle.data} | dict(puzzle.data)
    tables = {key: data.pop(key) for key in list(data) if _needs_table(data[key])}
    lines = _pairs({"genre": puzzle.genre, **data})
    for name, table in tables.items():
        lines += ["", f"[{_key(name)}]", *_pairs(table)]
    return "\n".join(lines) + "\n"


def _needs_table(value: Any) -> bool:
    return isinstance(value, Mapping) and not all(isinstance(v, str | int) for v in value.values())


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_block(value)}" for key, value in table.items()]


def inline_pairs(table: Mapping[str, Any]) -> list[str]:
    """TOML with one line for each key."""
    return [f"{_key(key)} = {_inline(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _inline(key)


def _is_grid(value: Any) -> bool:
    return (
        isinstance(value, tuple)
        and all(isinstance(row, tuple) for row in value)
        and len({len(row) for row in value}) == 1
        and {type(token) for row in value for token in row} == {str}
    )


def _block(value: Any) -> str:
    """A value, over several lines where that reads better."""
    if _is_grid(value):
        value = join_rows(value) or value
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_inline(line)[1:-1] for line in value.split("\n")) + '"""'
    text = _inline(value)
    if isinstance(value, list | tuple) and len(text) > LINE_LENGTH:
        return "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
    return text


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else "".join(map(_escaped, text))


def _escaped(char: str) -> str:
    if char.isprintable():
        return char
    if "\ud800" <= char <= "\udfff":  # half a character, which no file can hold
        return "\N{REPLACEMENT CHARACTER}"
    return f"\\u{ord(char):04X}" if char <= "\uffff" else f"\\U{ord(char):08X}"

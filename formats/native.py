"""The project's own puzzle files, in TOML."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from ..encoders.registry import find_genre
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle


def read_toml(text: str) -> Puzzle:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(f"not valid TOML: {error}") from None
    if "genre" not in data:
        raise PuzzleError('the key "genre" is missing')
    return find_genre(data.pop("genre"))(data)


def write_toml(puzzle: Puzzle) -> str:
    lines = [f"genre = {_value(puzzle.genre)}"]
    lines += [f"{key} = {_value(value)}" for key, value in puzzle.data.items()]
    return "\n".join(lines) + "\n"


def _value(value: Any) -> str:
    if isinstance(value, tuple) and len(value[0]) > 1:
        width = max(len(token) for row in value for token in row)
        rows = (" ".join(token.ljust(width) for token in row).rstrip() for row in value)
        return '"""\n' + "".join(_value(row)[1:-1] + "\n" for row in rows) + '"""'
    if isinstance(value, Mapping):
        pairs = (
            f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _value(key)} = {_value(item)}"
            for key, item in value.items()
        )
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)

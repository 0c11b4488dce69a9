"""Splitting the text of a grid into rows of tokens."""

from collections.abc import Callable

from .errors import PuzzleError
from .limits import MAX_SIDE, check_size


def split_rows(
    value: object, is_token: Callable[[str], bool], max_side: int = MAX_SIDE
) -> list[list[str]]:
    """The tokens of a grid given as text or as a list of rows."""
    if isinstance(value, str):
        rows = _split_text(value, is_token)
    elif isinstance(value, list | tuple) and all(isinstance(row, list | tuple) for row in value):
        rows = [[str(token) for token in row] for row in value]
    else:
        raise PuzzleError("write it as text between triple quotes, one line a row")
    check_size(len(rows), max(map(len, rows), default=0), max_side)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise PuzzleError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return rows


def _split_text(text: str, is_token: Callable[[str], bool]) -> list[list[str]]:
    rows = [tokens for line in text.splitlines() if (tokens := line.split())]
    one_column = all(len(row) == 1 and is_token(row[0]) for row in rows)
    if one_column and not all(map(is_token, {char for row in rows for char in row[0]})):
        return rows
    return [list(row[0]) if len(row) == 1 else row for row in rows]

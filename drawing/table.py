"""Columns of text for a terminal."""

from collections.abc import Container, Iterable, Mapping, Sequence
from unicodedata import combining, east_asian_width

from ..model.errors import printable


def table(
    columns: Sequence[str], rows: Iterable[Mapping[str, str]], figures: Container[str] = ()
) -> list[str]:
    """The lines of a table headed by its columns' names. `figures` are set flush right."""
    lines = [list(columns), *([printable(row.get(name, "")) for name in columns] for row in rows)]
    widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]

    def padded(text: str, name: str, width: int) -> str:
        spaces = " " * (width - _width(text))
        return spaces + text if name in figures else text + spaces

    return ["  ".join(map(padded, line, columns, widths)).rstrip() for line in lines]


def _width(text: str) -> int:
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)

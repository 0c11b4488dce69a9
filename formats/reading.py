"""From text in any known format to a puzzle."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from ..model.errors import PuzzleError
from ..model.limits import MAX_PUZZLE_BYTES
from ..model.puzzle import Puzzle
from .detection import FENCE, format_of, unbulleted
from .draft import Parsed, Reading
from .text import TOO_LONG

# Each format's module and function. Only the one that is needed gets imported.
_READERS = {
    "toml": ("native", "read_toml"),
    "link": ("links", "read_link"),
    "shortcut": ("links", "read_shortcut"),
    "pzprv3": ("pzprv3", "read_pzprv3"),
    "tatham": ("tatham", "read_tatham"),
    "janko": ("janko", "read_janko"),
    "opensudoku": ("bare", "read_opensudoku"),
    "json": ("bare", "read_json"),
    "grid": ("bare", "read_grid"),
}


def parse(text: str, reading: Reading | None = None) -> Puzzle:
    """The puzzle in a text, whose format is told from its content."""
    if len(text) > MAX_PUZZLE_BYTES:
        raise PuzzleError(TOO_LONG)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith(FENCE):
        text = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith(FENCE))
    if "\0" in text:
        raise PuzzleError("this is not text")
    if not text.strip(" \n"):
        raise PuzzleError("it is empty")
    reading = reading or Reading()
    return _reader(format_of(text))(unbulleted(text), reading).build(reading)


@cache
def _reader(kind: str) -> Callable[[str, Reading], Parsed]:
    module, name = _READERS[kind]
    reader: Callable[[str, Reading], Parsed] = getattr(
        import_module(f".{module}", __package__), name
    )
    return reader

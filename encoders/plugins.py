"""Genres from a user's own file."""

import os
import sys
import traceback
from collections.abc import Collection
from pathlib import Path
from types import ModuleType
from zlib import crc32

from ..model.errors import PuzzleError
from ..model.limits import MAX_PUZZLE_BYTES
from ..model.puzzle import Puzzle
from .entry_points import described
from .registry import register

_loaded: dict[bytes, list[type[Puzzle]]] = {}  # by source, so that a file and its copy agree


def load_genre_file(path: str | os.PathLike[str]) -> list[type[Puzzle]]:
    """Run a Python file, and register the genres that it defines."""
    try:
        with Path(path).open("rb") as file:
            source = file.read(MAX_PUZZLE_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
    if len(source) > MAX_PUZZLE_BYTES:
        raise PuzzleError(f"{path}: the limit is {MAX_PUZZLE_BYTES:,} bytes")
    if source not in _loaded:
        _loaded[source] = _genres_in(_run(source, os.fspath(path)))
    if not _loaded[source]:
        raise PuzzleError(f"{path}: it defines no genre, which is a subclass of Puzzle")
    try:
        return [register(genre) for genre in _loaded[source]]
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None


def _run(source: bytes, path: str) -> ModuleType:
    module = ModuleType(f"puzzlesat_genre_file_{crc32(os.fsencode(os.path.abspath(path))):x}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses and pickle look classes up there
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        raise PuzzleError(blamed(error, [path]) or f"{path}: {described(error)}") from None
    return module


def blamed(error: BaseException, paths: Collection[str]) -> str | None:
    """The error with the last line of these genre files that led to it, if any did."""
    places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    for path, line in reversed(places):
        if path in paths and line:
            return f"{path}: line {line}: {described(error)}"
    return None


def _genres_in(module: ModuleType) -> list[type[Puzzle]]:
    """The module's own subclasses of Puzzle, but for private ones and nameless shared bases."""
    own = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Puzzle)
        if value.__module__ == module.__name__ and not value.__name__.startswith("_")
    ]
    return [each for each in own if hasattr(each, "genre") or not each.__subclasses__()]

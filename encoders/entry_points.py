"""The genres that installed packages offer."""

import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.errors import PuzzleError, quoted
from ..model.puzzle import Puzzle

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "puzzlesat.genres"


def described(error: BaseException) -> str:
    if isinstance(error, PuzzleError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def installed(vet: Callable[[object], None]) -> dict[str, Callable[[], type[Puzzle]]]:
    """A loader for each genre that installed packages offer. Nothing of theirs is run yet."""
    if not _any_offered(tuple(sys.path)):
        return {}

    from importlib.metadata import entry_points

    offers: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        offers.setdefault(entry.name, []).append(entry)
    return {name: partial(_load_entry, vet, *offers[name]) for name in sorted(offers)}


@cache
def _any_offered(search_path: tuple[str, ...]) -> bool:
    """A quick look, since importing `importlib.metadata` takes longer than most puzzles do."""
    heading = f"[{ENTRY_POINT_GROUP}]".encode()
    for folder in map(Path, search_path):
        try:
            files = folder.glob("*-info/entry_points.txt")
            if folder.is_file() or any(heading in file.read_bytes() for file in files):
                return True
        except OSError:
            return True
    return False


def _load_entry(
    vet: Callable[[object], None], entry: "EntryPoint", *rivals: "EntryPoint"
) -> type[Puzzle]:
    place = f"the installed genre {quoted(entry.name)} ({entry.value})"
    if rivals:
        raise PuzzleError(f"{place}: {rivals[0].value} is installed under the same name")
    try:
        genre: type[Puzzle] = entry.load()
        vet(genre)
    except (Exception, SystemExit) as error:
        raise PuzzleError(f"{place}: {described(error)}") from None
    if genre.genre != entry.name:
        raise PuzzleError(f"{place}: its class calls it {quoted(genre.genre)}")
    return genre

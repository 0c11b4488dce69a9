"""Finding a genre by name, importing no other."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from typing import TypeVar

from ..model.errors import PuzzleError, quoted, unknown
from ..model.link import Link
from ..model.puzzle import Puzzle
from ..model.rows import plain
from ..model.words import listed

__all__ = ["all_genres", "find_genre", "register"]

Genre = TypeVar("Genre", bound=type[Puzzle])

# Each genre's module and class, then its other names in their plain form. Every family has such a
# table too, so that a name is found without importing any genre. A test keeps them in step.
_HEADLINE = {
    "totally-rooked": "rooked.genre:TotallyRooked",
    "akari": "rooked.genre:Akari lightup bijutsukan",
    "ariadnes-lament": "ariadne.genre:AriadnesLament ariadne",
    "yajilin": "ariadne.genre:Yajilin yajirin",
    "targets": "targets.genre:Targets",
    "star-battle": "targets.genre:StarBattle queens trees twonottouch",
    "light-maze": "light_maze.genre:LightMaze thelightmaze",
}
FAMILIES = ("digits", "loops", "paths", "shading", "rooms", "regions", "objects")

# No user's genre may take these. Any other name was once free, so a user's genre wins over ours.
_RESERVED = """
    totallyrooked akari lightup bijutsukan ariadneslament ariadne yajilin yajirin targets
    starbattle queens trees twonottouch lightmaze thelightmaze chaosconstruction sudoku
    numberplace jigsawsudoku irregularsudoku slitherlink slither fences looptheloop masyu mashu
    pearl nurikabe heyawake lits nuruomino tapa hitori hashi hashiwokakero hashikake bridges
    fillomino fillomino01 alliedoccupation polyominous shikaku sikaku rectangles kakuro crosssums
    nonogram picross griddler paintbynumbers
"""

_registered: dict[str, type[Puzzle]] = {}


def _plain(name: str) -> str:
    """A name without case, spaces or punctuation, so that "Ariadne's Lament" matches."""
    return re.sub(r"[\W_]", "", plain(name).lower())


def _tables() -> Iterator[tuple[str, Mapping[str, str]]]:
    yield "", _HEADLINE
    for family in FAMILIES:
        yield f".{family}", import_module(f".{family}", __package__).GENRES


@lru_cache(maxsize=256)
def _shipped(wanted: str) -> type[Puzzle] | None:
    for package, table in _tables():
        for name, entry in table.items():
            if wanted == name.replace("-", "") or wanted in entry.split()[1:]:
                return _imported(package, entry)
    return None


@cache
def _imported(package: str, entry: str) -> type[Puzzle]:
    module, _, attribute = entry.split()[0].partition(":")
    genre: type[Puzzle] = getattr(import_module(f"{package}.{module}", __package__), attribute)
    return genre


def shipped_genres() -> Iterator[type[Puzzle]]:
    for package, table in _tables():
        yield from (_imported(package, entry) for entry in table.values())


def find_genre(name: object) -> type[Puzzle]:
    """The genre with this name, alias or puzz.link name."""
    if not isinstance(name, str):
        raise PuzzleError("genre: write it as a name in quotes")
    wanted = _plain(name)
    own = None if wanted in _RESERVED.split() else _users_genre(wanted)
    if genre := own or _shipped(wanted):
        return genre
    raise unknown("genre", name, (genre.genre for genre in all_genres()))


def _users_genre(wanted: str) -> type[Puzzle] | None:
    for genre in _registered.values():
        if wanted in _names(genre):
            return genre

    from .entry_points import installed

    for entry, load in installed(vet).items():
        if _plain(entry) == wanted:
            return load()
    return next((genre for genre in _installed(None) if wanted in _names(genre)), None)


def _installed(on_error: Callable[[PuzzleError], object] | None) -> Iterator[type[Puzzle]]:
    from .entry_points import installed

    for name, load in installed(vet).items():
        try:
            if name not in _registered:
                yield load()
        except PuzzleError as error:
            if on_error:
                on_error(error)


def all_genres(on_error: Callable[[PuzzleError], object] | None = None) -> Iterator[type[Puzzle]]:
    """Built-in, registered, then installed genres. One that cannot be loaded is passed over."""
    own = [*_registered.values(), *_installed(on_error)]
    taken = {name for genre in own for name in _names(genre)}
    yield from (genre for genre in shipped_genres() if _plain(genre.genre) not in taken)
    yield from own


def register(genre: Genre) -> Genre:
    """Let puzzle files and links name this genre. It can be used as a class decorator."""
    vet(genre)
    _registered[genre.genre] = genre
    return genre


def vet(genre: object) -> None:
    """Refuse a class that is not a whole genre, or that takes another genre's name."""
    if not (isinstance(genre, type) and issubclass(genre, Puzzle)):
        raise PuzzleError(f"{quoted(genre)} is not a subclass of Puzzle")
    if fault := _fault(genre):
        raise PuzzleError(f"class {genre.__name__} {fault}")
    names = _names(genre)
    reserved = filter(None, map(_shipped, sorted(names.keys() & _RESERVED.split())))
    for other in (*reserved, *_registered.values()):
        is_new_version = other.genre in _registered and _origin(other) == _origin(genre)
        if not is_new_version and (shared := names.keys() & _names(other)):
            raise PuzzleError(
                f"class {genre.__name__} cannot be called {quoted(names[min(shared)])}: "
                f"that is already a name of the genre {other.genre}"
            )


def _fault(genre: type[Puzzle]) -> str | None:
    if missing := sorted(genre.__abstractmethods__):
        return f"must define {listed(missing)}"
    name = getattr(genre, "genre", None)
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        return 'needs a name in lower case with hyphens, like genre = "my-genre"'
    rules = getattr(genre, "rules", None)
    if not isinstance(rules, Mapping) or not rules or not _all_text([*rules, *rules.values()]):
        return 'needs a rule sheet, like rules = {"touch": "No two stars touch."}'
    if not _all_text([genre.display_name, genre.inventor]):
        return "must give display_name and inventor as text"
    if not _all_text(genre.aliases) or not _all_text(genre.keys):
        return 'must give aliases and keys as tuples of text, like ("name",)'
    if genre.link and not (isinstance(genre.link, Link) and _all_text(genre.link.names)):
        return 'must give its link like Link(("name",), ("number16",))'
    return None


def _all_text(items: object) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, str) for item in items)


def _origin(genre: type[Puzzle]) -> tuple[str, str]:
    return genre.__module__, genre.__qualname__


def _names(genre: type[Puzzle]) -> dict[str, str]:
    """Everything that a genre is called, by its plain form."""
    names = *(genre.link.names if genre.link else ()), *genre.aliases, genre.display_name
    return {_plain(name): name for name in (*names, genre.genre) if _plain(name)}

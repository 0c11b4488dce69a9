"""Finding a genre by name, importing no other."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TypeVar

from ..model.errors import PuzzleError, quoted, unknown
from ..model.link import Link
from ..model.puzzle import Puzzle
from ..model.words import listed

__all__ = ["all_genres", "find_genre", "register"]

Genre = TypeVar("Genre", bound=type[Puzzle])

_BUILT_IN = {
    "totally-rooked": "rooked.genre:TotallyRooked",
    "akari": "rooked.genre:Akari",
    "ariadnes-lament": "ariadne.genre:AriadnesLament",
    "yajilin": "ariadne.genre:Yajilin",
    "targets": "targets.genre:Targets",
    "star-battle": "targets.genre:StarBattle",
    "light-maze": "light_maze.genre:LightMaze",
    "chaos-construction": "chaos_construction:ChaosConstruction",
    "sudoku": "sudoku:Sudoku",
    "jigsaw-sudoku": "sudoku:JigsawSudoku",
    "slitherlink": "slitherlink:Slitherlink",
    "masyu": "masyu:Masyu",
    "nurikabe": "nurikabe:Nurikabe",
    "heyawake": "heyawake:Heyawake",
    "lits": "lits:Lits",
    "tapa": "tapa:Tapa",
    "hitori": "hitori:Hitori",
    "hashi": "hashi:Hashi",
    "fillomino": "fillomino:Fillomino",
    "shikaku": "shikaku:Shikaku",
    "kakuro": "kakuro:Kakuro",
    "nonogram": "nonogram:Nonogram",
}
_registered: dict[str, type[Puzzle]] = {}


def _plain(name: str) -> str:
    """A name without case, spaces or punctuation, so that "Ariadne's Lament" matches."""
    return re.sub(r"[\W_]", "", name.lower())


_BY_PLAIN_NAME = {_plain(name): name for name in _BUILT_IN}


def find_genre(name: object) -> type[Puzzle]:
    """The genre with this name, alias or puzz.link name."""
    if not isinstance(name, str):
        raise PuzzleError("genre: write it as a name in quotes")
    wanted = _plain(name)
    if wanted in _BY_PLAIN_NAME:
        return _built_in(_BY_PLAIN_NAME[wanted])
    for genre in _at_hand():
        if wanted in _names(genre):
            return genre

    from .plugins import installed  # looking through every package's metadata is slow

    for entry, load in installed().items():
        if _plain(entry) == wanted:
            return load()
    genres = list(all_genres())
    for genre in genres:
        if wanted in _names(genre):
            return genre
    raise unknown("genre", name, (genre.genre for genre in genres))


def all_genres(on_error: Callable[[PuzzleError], object] | None = None) -> Iterator[type[Puzzle]]:
    """Built-in, registered, then installed genres. One that cannot be loaded is passed over."""
    yield from _at_hand()

    from .plugins import installed

    for name, load in installed().items():
        try:
            if name not in _registered:
                yield load()
        except PuzzleError as error:
            if on_error:
                on_error(error)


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
    for other in _at_hand():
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


def _at_hand() -> Iterator[type[Puzzle]]:
    yield from map(_built_in, _BUILT_IN)
    yield from list(_registered.values())


@cache
def _built_in(name: str) -> type[Puzzle]:
    module, _, attribute = _BUILT_IN[name].partition(":")
    genre: type[Puzzle] = getattr(import_module(f".{module}", __package__), attribute)
    return genre

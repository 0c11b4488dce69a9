"""Finding a genre by name, importing no other."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from ..model.errors import PuzzleError, unknown
from ..model.puzzle import Puzzle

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


def _plain(name: str) -> str:
    """A name without case, spaces or punctuation, so that "Ariadne's Lament" matches."""
    return re.sub(r"[\W_]", "", name.lower())


@cache
def _built_in(name: str) -> type[Puzzle]:
    module, _, attribute = _BUILT_IN[name].partition(":")
    genre: type[Puzzle] = getattr(import_module(f".{module}", __package__), attribute)
    return genre


def all_genres() -> Iterator[type[Puzzle]]:
    return map(_built_in, _BUILT_IN)


_BY_PLAIN_NAME = {_plain(name): name for name in _BUILT_IN}


def find_genre(name: object) -> type[Puzzle]:
    """The genre with this name, alias or puzz.link name."""
    if not isinstance(name, str):
        raise PuzzleError("genre: write it as a name in quotes")
    wanted = _plain(name)
    if wanted in _BY_PLAIN_NAME:
        return _built_in(_BY_PLAIN_NAME[wanted])
    for genre in all_genres():
        names = (genre.genre, genre.display_name, *genre.aliases)
        if wanted and wanted in map(_plain, names + (genre.link.names if genre.link else ())):
            return genre
    raise unknown("genre", name, (genre.genre for genre in all_genres()))

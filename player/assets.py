"""The files of the page, which a server and a static site both have. Each is made when wanted."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.resources import files
from pathlib import PurePath

from ..drawing.fonts import roboto
from ..drawing.svg import dark_css
from ..formats.examples import small_example
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle, name_of
from ..setting.composing import composer_of
from . import catalogue
from .recent import thumbnail
from .wording import View

MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
GENRE_PICTURE = "genre-"

Assets = dict[str, Callable[[], bytes]]


def page_files(folder: str = "static") -> Assets:
    found = (files(__package__) / folder).iterdir()
    return {it.name: it.read_bytes for it in found if PurePath(it.name).suffix in MEDIA_TYPES}


@cache
def assets() -> Assets:
    return page_files() | {
        **dict.fromkeys(("Roboto-Regular.ttf", "Roboto-Medium.ttf"), roboto),
        "pictures.css": dark_css('[data-theme="dark"]').encode,
        "genres.json": _genres,
    }


@cache
def genre_pictures() -> Assets:
    """Apart from the rest, since this imports every genre."""
    return {
        f"{GENRE_PICTURE}{genre.genre}.svg": partial(_picture, genre)
        for genre in catalogue.playable()
    }


@cache
def _genres() -> bytes:
    return json.dumps([_about(genre) for genre in catalogue.playable()]).encode()


def _about(genre: type[Puzzle]) -> View:
    editor, composer = genre.controls.editor, None
    with suppress(PuzzleError):  # a genre that cannot be composed is still played
        composer = composer_of(genre) if genre.composer else None
    sides = editor.sides if editor else range(2, catalogue.LARGEST_SIDE + 1)
    return {
        "genre": genre.genre,
        "name": name_of(genre),
        "words": " ".join([*genre.aliases, genre.inventor]),
        "rules": genre.instructions or " ".join(genre.rules.values()),
        "settable": bool(editor and composer),
        "sizes": composer
        and {
            "usual": [composer.grid.height, composer.grid.width],
            "least": sides[0],
            "most": sides[-1],
            "mostMade": min(sides[-1], composer.largest_side),
            "square": bool(editor and editor.square),
        },
    }


@cache
def _picture(genre: type[Puzzle]) -> bytes:
    example = small_example(genre)
    return thumbnail(example.picture()).encode() if example else assets()["logo.svg"]()

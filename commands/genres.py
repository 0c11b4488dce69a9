"""The `genres` command."""

from inspect import getattr_static
from typing import Any

import click

from ..encoders.registry import all_genres, find_genre
from ..model.puzzle import Puzzle, name_of
from .options import genre_file_option
from .output import complain, say, say_json

FOR_EVERY_GENRE = (
    "solve", "check", "count", "verify", "forced", "minimize",
    "hint", "explain", "rate", "render", "convert", "export", "bench", "penpa",
)  # fmt: skip
# What only some genres support, and the attribute of the genre that provides it.
OPTIONAL = {"puzzlink": "link", "repair": "composer", "generate": "composer", "play": "controls"}


@click.command()
@click.argument("names", nargs=-1, metavar="[GENRE]...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a genre.")
@genre_file_option
def genres(names: tuple[str, ...], as_json: bool) -> None:
    """List the genres, or show the rules of some.

    \b
    Examples:
      puzzlesat genres
      puzzlesat genres kakuro
    """
    chosen = [find_genre(name) for name in names]
    chosen = chosen or list(all_genres(lambda error: complain(str(error), "warning")))
    if as_json:
        for genre in chosen:
            say_json(_record(genre))
    elif names:
        for index, genre in enumerate(chosen):
            if index:
                say()
            _say_rules(genre)
    else:
        _say_table(chosen)


def _extras(genre: type[Puzzle]) -> list[str]:
    """Found without importing the companions."""
    names = [name for name, attribute in OPTIONAL.items() if getattr_static(genre, attribute)]
    return [name for name in names if name != "generate" or not genre.hard_to_generate]


def _record(genre: type[Puzzle]) -> dict[str, Any]:
    return {
        "genre": genre.genre,
        "name": name_of(genre),
        "aliases": list(genre.aliases),
        "inventor": genre.inventor or None,
        "pzpr": genre.link.site_names if genre.link else [],
        "rules": dict(genre.rules),
        "supports": [*FOR_EVERY_GENRE, *_extras(genre)],
    }


def _say_table(chosen: list[type[Puzzle]]) -> None:
    rows = [["genre", *OPTIONAL, "also called"]]
    for genre in chosen:
        marks = ["yes" if name in _extras(genre) else "-" for name in OPTIONAL]
        rows.append([genre.genre, *marks, ", ".join(genre.aliases)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())
    say()
    say(f"Every genre supports {', '.join(FOR_EVERY_GENRE[:6])},")
    say(f"{', '.join(FOR_EVERY_GENRE[6:])}.")


def _say_rules(genre: type[Puzzle]) -> None:
    say(f"{genre.display_name} ({genre.genre})" if genre.display_name else genre.genre)
    if genre.inventor:
        say(f"Invented by {genre.inventor}.")
    if genre.instructions and genre.occasional_rules == tuple(genre.rules):
        say(genre.instructions)
    for name, sentence in genre.rules.items():
        say(f"  {name}: {sentence}")
    say(f"Supports {', '.join([*FOR_EVERY_GENRE, *_extras(genre)])}.")
    if genre.hard_to_generate:
        say(f"It is not generated. {genre.hard_to_generate}")

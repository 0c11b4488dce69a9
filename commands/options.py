"""Options that several commands share. Each group reaches the command as one argument."""

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from ..formats.draft import Reading
from ..solvers.session import BACKENDS, CONNECTIVITY, ENGINES, Config

Command = Callable[..., Any]


def _finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("it must be a number of seconds")
    return value


puzzles_argument = click.argument("sources", nargs=-1, required=True, metavar="PUZZLE...")
puzzle_argument = click.argument("source", metavar="PUZZLE")
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one line of JSON a puzzle."
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    callback=_finite,
    metavar="SECONDS",
    help="Time limit for each puzzle.",
)


def list_option(name: str, metavar: str, meaning: str) -> Callable[[Command], Command]:
    """An option that takes words with commas between them, and may be given again."""

    def split(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> list[str]:
        return " ".join(texts).replace(",", " ").split()

    return click.option(name, multiple=True, callback=split, metavar=metavar, help=meaning)


def _load_genres(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> None:
    ctx.meta["genre_files"] = paths  # for commands that start workers
    for path in paths:
        from ..encoders.plugins import load_genre_file

        load_genre_file(path)


genre_file_option = click.option(
    "--genre-file",
    multiple=True,
    metavar="FILE.py",
    is_eager=True,
    expose_value=False,
    callback=_load_genres,
    help="Run this Python file and use the genres that it defines.",
)


def reading_options(command: Command) -> Command:
    """Adds --genre, --stars, --ignore-drawings and --genre-file, and passes `reading`."""

    @click.option("--genre", metavar="NAME", help="The genre of a bare grid or a Penpa+ link.")
    @click.option("--stars", type=click.IntRange(min=1), metavar="N", help="Its star count.")
    @click.option(
        "--ignore-drawings", is_flag=True, help="Read a Sudoku link without what is only drawn."
    )
    @genre_file_option
    @functools.wraps(command)
    def wrapped(
        genre: str | None, stars: int | None, ignore_drawings: bool, **arguments: Any
    ) -> Any:
        return command(reading=Reading(genre, stars, ignore_drawings), **arguments)

    return wrapped


def solver_options(command: Command) -> Command:
    """Adds --backend, --engine and --connectivity, and passes `config`."""

    @click.option("--backend", type=click.Choice(BACKENDS), default="auto", help="The back end.")
    @click.option(
        "--engine",
        type=click.Choice(["auto", *ENGINES["sat"], *ENGINES["cpsat"]]),
        default="auto",
        help="A SAT solver, or CP-SAT's settings.",
    )
    @click.option(
        "--connectivity",
        type=click.Choice(["auto", *CONNECTIVITY["sat"], *CONNECTIVITY["cpsat"]]),
        default="auto",
        help="How loops are kept in one piece: cuts or tree on SAT, circuit or flow on CP-SAT.",
    )
    @functools.wraps(command)
    def wrapped(backend: str, engine: str, connectivity: str, **arguments: Any) -> Any:
        return command(config=Config(backend, engine, connectivity).resolved(), **arguments)

    return wrapped

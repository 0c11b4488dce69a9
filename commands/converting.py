"""convert."""

from collections.abc import Sequence

import click

from ..formats import writing
from ..formats.draft import Reading
from ..formats.files import write_atomically
from ..model.errors import PuzzleError
from . import options
from .output import SUCCESS, Task, for_each_puzzle, read_puzzle


@click.command()
@options.puzzles_argument
@click.option(
    "--to",
    default="toml",
    show_default=True,
    metavar="FORMAT",
    callback=lambda ctx, param, name: writing.format_name(name),
    help=f"One of {', '.join(writing.FORMATS)}.",
)
@click.option("-o", "--out", metavar="FILE", help="Write one puzzle here instead of printing it.")
@options.json_option
@options.reading_options
def convert(
    sources: Sequence[str], to: str, out: str | None, as_json: bool, reading: Reading
) -> None:
    """Write puzzles as files, or as links for other tools.

    A format that cannot hold a puzzle refuses it. With --json the output is a collection.

    \b
    Examples:
      puzzlesat convert examples/targets/small.toml --to penpa
      puzzlesat convert 'https://puzz.link/p?akari/3/2/ci' -o puzzle.toml
    """
    if out is not None:
        if len(sources) > 1 or as_json:
            raise click.UsageError("--out takes one puzzle and no --json: redirect the output")
        text = writing.convert(read_puzzle(sources[0], reading), to)
        write_atomically(out, text.removesuffix("\n") + "\n")
        return

    def work(task: Task) -> int:
        try:
            text = writing.convert(task.puzzle, to)
        except PuzzleError as error:
            raise PuzzleError(f"{task.entry.place}: {error}") from None
        if as_json:
            task.say_json({"puzzle": text})
        else:
            write_atomically("-", text.removesuffix("\n") + "\n")  # as UTF-8 in any locale
        return SUCCESS

    for_each_puzzle(sources, reading, as_json, work)

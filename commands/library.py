"""library."""

import click

from ..formats.native import write_toml
from ..hints.library import select
from ..hints.rating import LABELS
from .output import say, say_file, say_json


@click.command()
@click.option("--number", type=int, metavar="N", help="Print this puzzle's file.")
@click.option("--size", type=int, metavar="N", help="Only puzzles with this many rows.")
@click.option("--difficulty", type=click.Choice(LABELS), help="Only puzzles with this label.")
@click.option("--json", "as_json", is_flag=True, help="Print the puzzles as a collection.")
def library(number: int | None, size: int | None, difficulty: str | None, as_json: bool) -> None:
    """List or print the 1000 built-in Targets puzzles.

    \b
    Examples:
      puzzlesat library --size 7 --difficulty hard
      puzzlesat library --number 512 | puzzlesat hint -
    """
    chosen = select(number, size, difficulty)
    if as_json:
        for entry in chosen:
            say_json(entry.to_json())
    elif number is not None:
        say_file(write_toml(chosen[0].puzzle()))
    else:
        say("number  size  rating  label")
        for entry in chosen:
            say(f"{entry.number:6}  {entry.size}x{entry.size}   {entry.rating:6.2f}  {entry.label}")

"""What every command prints, and the status with which it exits."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import click

from ..formats.draft import Reading
from ..formats.sources import Entry, entries, load_one
from ..model.deadline import Deadline
from ..model.errors import PuzzleError, printable
from ..model.puzzle import Puzzle, name_of
from ..solvers.search import EncodingError

if TYPE_CHECKING:
    from ..model.picture import Picture

SUCCESS, NO, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130
PIPE_CLOSED = 141  # what a shell shows for any program whose reader has left
SOLVE_STATUS = {"unique": SUCCESS, "multiple": SUCCESS, "none": NO, "unknown": UNDECIDED}


def complain(message: str, kind: str = "error") -> None:
    click.echo(f"{kind}: {printable(message)}", err=True)


def say(text: str = "") -> None:
    """Print one line of a result. Control characters in it are spelled out."""
    click.echo(printable(text))


def say_file(text: str) -> None:
    """Print a file's content, as UTF-8 whatever the terminal's encoding."""
    click.echo(text.encode(), nl=False)


def say_json(record: Mapping[str, Any]) -> None:
    click.echo(json.dumps(record))


def drawn(*pictures: "Picture") -> str:
    """Pictures as text for the terminal, side by side where they fit."""
    from ..drawing.terminal import draw

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return draw(pictures, colour=colour and os.environ.get("TERM") != "dumb")


def show(*pictures: "Picture") -> None:
    click.echo(drawn(*pictures))


def leave(status: int) -> NoReturn:
    sys.stdout.flush()
    sys.exit(status)


def _error_record(error: Exception) -> dict[str, Any]:
    return {"genre": None, "status": "error", "error": str(error)}


def read_puzzle(source: str, reading: Reading) -> Puzzle:
    """The one puzzle that a command works on, with its warnings printed."""
    try:
        puzzle = load_one(source, reading)
    except PuzzleError as error:
        if click.get_current_context().params.get("as_json"):
            say_json(_error_record(error))
        raise
    for warning in puzzle.warnings:
        complain(warning, "warning")
    return puzzle


def load_entry(entry: Entry, reading: Reading) -> Puzzle:
    """One of several puzzles, with its warnings printed under its place."""
    puzzle = entry.load(reading)
    for warning in puzzle.warnings:
        complain(f"{entry.place}: {warning}", "warning")
    return puzzle


class Task(NamedTuple):
    """One of the several puzzles that a command was given."""

    entry: Entry
    puzzle: Puzzle
    started: float  # when reading began, by `perf_counter`
    several: bool = False  # it is one of several, so results must say which

    @property
    def heading(self) -> str:
        puzzle = self.puzzle
        name = puzzle.title or name_of_entry(self.entry)
        size = f"{puzzle.grid.height}x{puzzle.grid.width}"
        return f"{name} ({name_of(type(puzzle))}, {size})"

    def deadline(self, timeout: float | None) -> Deadline:
        """The time limit, which reading has begun to use."""
        spent = time.perf_counter() - self.started
        return Deadline(timeout and max(0.0, timeout - spent))

    def say_json(self, record: Mapping[str, Any]) -> None:
        warnings = {"warnings": list(self.puzzle.warnings)} if self.puzzle.warnings else {}
        identity = _identity(self.entry, self.several)
        say_json({**identity, "genre": self.puzzle.genre, **record, **warnings})


def name_of_entry(entry: Entry) -> Any:
    """Its id in a collection, or else its path or link."""
    return entry.place if entry.id is None else entry.id


def _identity(entry: Entry, several: bool) -> dict[str, Any]:
    return {"id": name_of_entry(entry)} if several else {}


def for_each_puzzle(
    sources: Sequence[str], reading: Reading, as_json: bool, work: Callable[[Task], int]
) -> NoReturn:
    leave(try_each_puzzle(sources, reading, as_json, work))


def try_each_puzzle(
    sources: Sequence[str],
    reading: Reading,
    as_json: bool,
    work: Callable[[Task], int],
    refused: Callable[[Entry], None] = lambda entry: None,
) -> int:
    """Try every puzzle, and give the highest status that `work` returned."""
    highest = SUCCESS
    many = len(sources) > 1 or any(map(os.path.isdir, sources))
    for entry in entries(sources):
        started, several = time.perf_counter(), many or entry.id is not None
        try:
            status = work(Task(entry, load_entry(entry, reading), started, several))
        except (PuzzleError, EncodingError) as error:
            complain(str(error))
            if as_json:
                say_json(_identity(entry, several) | _error_record(error))
            refused(entry)
            status = BAD_INPUT
        highest = max(highest, status)
        if status == INTERRUPTED:
            complain("interrupted")
            break
    return highest

"""generate."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..model.deadline import OutOfTime
from ..model.errors import quoted
from ..setting.symmetry import SYMMETRIES
from ..solvers.search import Interrupted
from . import options
from .output import INTERRUPTED, NO, SUCCESS, UNDECIDED, complain, leave, say_file
from .progress import progress_bar

if TYPE_CHECKING:
    from ..setting.generate import Generated

SETTING_FLAGS = ("pieces", "walls", "signs", "stars", "min-region", "digits")  # short for --set


def _size(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,6})(?:[x×]([0-9]{1,6}))?", text.strip().lower())
    if not found:
        raise click.BadParameter(f"write rows x columns, like 8x10, not {quoted(text)}")
    return int(found[1]), int(found[2] or found[1])


def _settings(ctx: click.Context, param: click.Parameter, texts: Sequence[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for text in texts:
        name, equals, value = map(str.strip, text.partition("="))
        if not (name and equals):
            raise click.BadParameter(f"write NAME=VALUE, not {quoted(text)}")
        if name in settings:
            raise click.BadParameter(f"{quoted(name)} is set twice")
        settings[name] = value
    return settings


def _setting_flags(command: options.Command) -> options.Command:
    for name in SETTING_FLAGS:
        command = click.option(f"--{name}", hidden=True)(command)
    return command


class _Bars:
    """A progress bar for the stage in hand. It is wiped before anything else is printed."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._number = 1
        self._stage = ""
        self._open = ExitStack()

    def show(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self.close()
            self._stage = stage
            label = f"puzzle {self._number} of {self._count}: {stage}"
            self._advance = self._open.enter_context(progress_bar(label))
        self._advance(done, total)

    def next_puzzle(self) -> None:
        self.close()
        self._number += 1

    def close(self) -> None:
        self._stage = ""
        self._open.close()


@click.command()
@click.argument("genre_name", metavar="GENRE")
@click.option("--size", callback=_size, metavar="RxC", help="Rows x columns, or one side.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzles.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many.")
@click.option("--symmetry", type=click.Choice(SYMMETRIES), help="Of the layout and the clues.")
@click.option(
    "--difficulty",
    metavar="LABEL",
    help="Aim for easy, medium, hard or expert. With any, deep search may be needed.",
)
@click.option(
    "--set",
    "assigned",
    multiple=True,
    callback=_settings,
    metavar="NAME=VALUE",
    help="A setting of the genre's own. A wrong name lists the right ones.",
)
@_setting_flags
@click.option("-o", "--out", metavar="FILE", help="Write here; a .jsonl file is a collection.")
@click.option("--json", "as_json", is_flag=True, help="Print a collection, one line a puzzle.")
@options.timeout_option
@options.genre_file_option
def generate(
    genre_name: str,
    size: tuple[int, int] | None,
    seed: int | None,
    count: int,
    symmetry: str | None,
    difficulty: str | None,
    assigned: dict[str, str],
    out: str | None,
    as_json: bool,
    timeout: float | None,
    **chosen: Any,
) -> None:
    """Make new puzzles, each proven to have one solution.

    \b
    Examples:
      puzzlesat generate GENRE --size 9x9 --seed 1
      puzzlesat generate GENRE --count 12 --difficulty easy -o set.jsonl
    """
    from ..encoders.registry import find_genre
    from ..formats.files import write_atomically
    from ..setting import generate as service

    genre = find_genre(genre_name)
    as_json = as_json or Path(out or "").suffix.lower() == ".jsonl"
    if out and count > 1 and not as_json:
        raise click.UsageError("several puzzles need a collection: give -o a .jsonl file")
    if count > 1 and not as_json:
        complain("a file holds one puzzle; --json gives a collection that commands read", "note")
    if seed is None:
        seed = secrets.randbelow(1_000_000)
        complain(str(seed), "seed")
    settings = {key.replace("_", "-"): value for key, value in chosen.items() if value is not None}
    for name in settings.keys() & assigned.keys():
        raise click.UsageError(f"{name} is set twice, by --{name} and by --set")
    settings |= assigned
    texts: list[str] = []
    status = SUCCESS

    def deliver(made: "Generated") -> int:
        texts.append(_line(made, seed) if as_json else _file(made, seed, count))
        if not out:
            say_file(texts.pop())
        return _shortfall(made, difficulty)

    try:
        with closing(_Bars(count)) as bars:
            for made in service.generate(
                genre,
                size,
                seed,
                count,
                symmetry=symmetry,
                settings=settings,
                difficulty=difficulty,
                timeout=timeout,
                progress=bars.show,
            ):
                bars.next_puzzle()
                status = max(status, deliver(made))
    except service.NoPuzzle as refusal:
        complain(str(refusal))
        status = max(status, NO)
    except OutOfTime:
        complain("time ran out before a unique puzzle was found")
        status = UNDECIDED
    except KeyboardInterrupt as stop:
        if isinstance(stop, Interrupted) and stop.found:
            deliver(stop.found)
        complain("interrupted")
        status = INTERRUPTED
    if out and texts:
        write_atomically(out, "".join(texts))
    leave(status)


def _name(made: "Generated", seed: int) -> str:
    grid = made.puzzle.grid
    return f"{made.puzzle.genre}-{grid.height}x{grid.width}-{seed}-{made.number}"


def _file(made: "Generated", seed: int, count: int) -> str:
    from ..formats.native import write_toml

    heading = "\n" * (made.number > 1) + f"# {_name(made, seed)}\n" * (count > 1)
    return heading + write_toml(made.puzzle)


def _line(made: "Generated", seed: int) -> str:
    from ..formats.native import write_toml

    record: dict[str, Any] = {
        "id": _name(made, seed),
        "genre": made.puzzle.genre,
        "puzzle": write_toml(made.puzzle),
        "status": "unique",
        "final": made.final,
    }
    if made.rating:
        record |= {"rating": made.rating.rating, "label": made.rating.label}
    return json.dumps(record) + "\n"


def _shortfall(made: "Generated", difficulty: str | None) -> int:
    """Say in what the puzzle is less than was asked for, and give the exit status for that."""
    from ..hints.telling import DEEP_SEARCH

    if made.rating and DEEP_SEARCH.name in made.rating.techniques:
        tried = "no attempt was found that a person can finish step by step"
        complain(f"puzzle {made.number} needs deep search; {tried}", "warning")
    elif made.rating and difficulty and made.rating.label != difficulty:
        nearest = f"the nearest that was found is {made.rating.label}"
        complain(f"puzzle {made.number} is not {difficulty}; {nearest}", "warning")
    if not made.final:
        complain(f"stopped early: puzzle {made.number} is unique, but unfinished", "not final")
    return SUCCESS if made.final else UNDECIDED

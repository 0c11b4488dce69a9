"""convert."""

from collections.abc import Sequence

import click

from ..formats import writing
from ..formats.draft import Reading
from ..formats.files import write_atomically
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.session import Config
from . import options
from .output import SOLVE_STATUS, SUCCESS, Task, complain, for_each_puzzle, leave, read_puzzle
from .rendering import REMARKS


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
@click.option("--solution", is_flag=True, help="Write the puzzle solved.")
@options.json_option
@options.timeout_option
@options.solver_options
@options.reading_options
def convert(
    sources: Sequence[str],
    to: str,
    out: str | None,
    solution: bool,
    as_json: bool,
    timeout: float | None,
    config: Config,
    reading: Reading,
) -> None:
    """Write puzzles as files, or as links for other tools.

    A format that cannot hold a puzzle refuses it. With --json the output is a collection.

    \b
    Examples:
      puzzlesat convert examples/targets/small.toml --to penpa
      puzzlesat convert 'https://puzz.link/p?akari/3/2/ci' -o puzzle.toml
      puzzlesat convert examples/akari/small.toml --to pzprv3 --solution
    """
    if solution and not writing.FORMATS[to].write_solved:
        able = [name for name, format in writing.FORMATS.items() if format.write_solved]
        raise click.UsageError(f"--solution needs --to {' or '.join(able)}")

    def converted(puzzle: Puzzle, place: str) -> tuple[str | None, int]:
        text = writing.convert(puzzle, to)  # a refusal need not wait for the search
        if not solution:
            return text, SUCCESS
        result = search.solve(puzzle, config, Deadline(timeout))
        if remark := REMARKS[result.status, bool(result.solutions)]:
            complain(f"{place}: {remark}", "warning")
        solved = writing.convert(puzzle, to, result.solutions[0]) if result.solutions else None
        return solved, SOLVE_STATUS[result.status]

    if out is not None:
        if len(sources) > 1 or as_json:
            raise click.UsageError("--out takes one puzzle and no --json: redirect the output")
        text, status = converted(read_puzzle(sources[0], reading), out)
        if text is not None:
            write_atomically(out, text.removesuffix("\n") + "\n")
        leave(status)

    def work(task: Task) -> int:
        try:
            text, status = converted(task.puzzle, task.entry.place)
        except PuzzleError as error:
            raise PuzzleError(f"{task.entry.place}: {error}") from None
        if as_json:
            task.say_json({"puzzle": text})
        elif text is not None:
            write_atomically("-", text.removesuffix("\n") + "\n")  # as UTF-8 in any locale
        return status

    for_each_puzzle(sources, reading, as_json, work)

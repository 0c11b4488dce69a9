"""hint, explain and rate."""

from collections.abc import Sequence

import click

from ..formats.draft import Reading
from ..formats.files import write_atomically
from ..formats.marks import read_marks
from ..hints import path, rating
from ..hints.pictures import Illustrator
from ..model.answer import Marks
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..model.words import counted
from . import options
from .output import (
    NO,
    SUCCESS,
    UNDECIDED,
    Task,
    complain,
    for_each_puzzle,
    leave,
    read_puzzle,
    say,
    say_file,
    say_json,
    show,
)

EXIT_STATUS = {"wrong": NO, "impossible": NO, "stopped": UNDECIDED}

marks_option = click.option(
    "--marks", "marks_file", metavar="FILE", help="Start from the marks in this TOML or JSON file."
)


def _read(source: str, marks_file: str | None, reading: Reading) -> tuple[Puzzle, Marks]:
    if source == marks_file == "-":
        raise PuzzleError("the puzzle and the marks cannot both come from standard input")
    puzzle = read_puzzle(source, reading)
    return puzzle, Marks() if marks_file is None else read_marks(marks_file, puzzle)


@click.command()
@options.puzzle_argument
@marks_option
@click.option("--reveal", is_flag=True, help="Also give the step and its reason.")
@options.json_option
@options.timeout_option
@options.reading_options
def hint(
    source: str,
    marks_file: str | None,
    reveal: bool,
    as_json: bool,
    timeout: float | None,
    reading: Reading,
) -> None:
    """Say where to look next, or which marks are wrong.

    \b
    Examples:
      puzzlesat hint examples/targets/nine.toml
      puzzlesat hint examples/targets/nine.toml --reveal
    """
    puzzle, marks = _read(source, marks_file, reading)
    found = path.hint(puzzle, marks, Deadline(timeout))
    if as_json:
        say_json({"genre": puzzle.genre, **found.to_json()})
    elif found.steps:
        (step,) = found.steps
        if found.status == "multiple":
            complain("the puzzle has several solutions; this step holds in each", "warning")
        draw = Illustrator(puzzle)
        show(draw.step(found.end, step) if reveal else draw.marks(found.start, step.focus))
        say(found.message)
        say(step.text if reveal else "Add --reveal for the step and its reason.")
    else:
        show(Illustrator(puzzle).ending(found))
        say(found.message)
    leave(NO if found.outcome == "open" else EXIT_STATUS.get(found.outcome, SUCCESS))


@click.command()
@options.puzzle_argument
@marks_option
@click.option("--html", is_flag=True, help="Make a page with a picture for each step.")
@click.option("-o", "--out", metavar="FILE", help="Write that page here instead of printing it.")
@options.json_option
@options.timeout_option
@options.reading_options
def explain(
    source: str,
    marks_file: str | None,
    html: bool,
    out: str | None,
    as_json: bool,
    timeout: float | None,
    reading: Reading,
) -> None:
    """Give every step to the solution, with its reason.

    \b
    Examples:
      puzzlesat explain examples/targets/small.toml
      puzzlesat explain examples/targets/nine.toml --html -o steps.html
    """
    from ..hints.page import to_html

    if out is not None and not (html or out.lower().endswith((".html", ".htm"))):
        raise click.UsageError("--out writes the HTML page: add --html, or name a .html file")
    if as_json and html and out is None:
        raise click.UsageError("--json and --html cannot both be printed: add --out for the page")
    puzzle, marks = _read(source, marks_file, reading)
    found = path.explain(puzzle, marks, Deadline(timeout))
    told = [step for step in found.steps if not step.is_routine]
    if out is not None:
        write_atomically(out, to_html(puzzle, found))
        click.echo(f"wrote {counted(len(told), 'step')}. {found.message}", err=True)
    if as_json:
        say_json({"genre": puzzle.genre, **found.to_json()})
    elif html and out is None:
        say_file(to_html(puzzle, found))
    elif out is None:
        for number, step in enumerate(told, 1):
            say(f"{number}. [{step.technique.title}] {step.text}")
        show(Illustrator(puzzle).ending(found))
        say(found.message)
    leave(EXIT_STATUS.get(found.outcome, SUCCESS))


@click.command()
@options.puzzles_argument
@options.json_option
@options.timeout_option
@options.reading_options
def rate(sources: Sequence[str], as_json: bool, timeout: float | None, reading: Reading) -> None:
    """Rate difficulty by the hardest steps and their number.

    \b
    Example:
      puzzlesat rate examples/targets/small.toml examples/targets/nine.toml
    """

    def unrated(task: Task, status: str, why: str) -> None:
        if as_json:
            task.say_json({"status": status, "rating": None, "label": None})
        else:
            say(f"{task.heading}: {why}")

    def work(task: Task) -> int:
        try:
            rated = rating.rate(task.puzzle, Deadline(timeout))
        except rating.NotUnique as refusal:
            unrated(task, refusal.status, f"{refusal}, so it cannot be rated")
            return NO
        except OutOfTime:
            unrated(task, "unknown", "the time ran out before it was rated")
            return UNDECIDED
        if as_json:
            task.say_json({"status": "unique", **rated.to_json()})
        else:
            hardest = counted(rated.techniques.get(rated.hardest, 0), "step")
            say(
                f"{task.heading}: {rated.rating:.2f} {rated.label} "
                f"(hardest: {rated.hardest}, {hardest} of {sum(rated.techniques.values())})"
            )
        return SUCCESS

    for_each_puzzle(sources, reading, as_json, work)

"""render."""

import os
import sys
from collections.abc import Sequence
from itertools import islice

import click

from ..drawing import images
from ..drawing.images import MEDIA_TYPES, Exhibit
from ..formats.draft import Reading
from ..formats.files import write_atomically
from ..formats.sources import entries
from ..model.deadline import Deadline
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.session import Config
from . import options
from .output import SOLVE_STATUS, SUCCESS, complain, leave, load_entry

MOST_PUZZLES = 1000

# By the verdict and whether there is an answer to draw.
REMARKS = {
    ("unique", True): "",
    ("multiple", True): "one of several solutions",
    ("unknown", True): "a solution, not proven unique in the time allowed",
    ("unknown", False): "no solution was found in the time allowed",
    ("none", False): "there is no solution",
}


def _kind(out: str, as_booklet: bool) -> str:
    kind = os.path.splitext(out)[1][1:].lower()
    if kind not in MEDIA_TYPES:
        raise PuzzleError(f"{out}: the file's name must end in .svg, .png or .pdf")
    if as_booklet and kind != "pdf":
        raise PuzzleError(f"{out}: a booklet, of several puzzles or with --title, must be a .pdf")
    return kind


def _solve_all(
    puzzles: Sequence[Puzzle], config: Config, timeout: float | None
) -> tuple[list[Exhibit], int]:
    """Each puzzle with its answer, and the exit status that `solve` would give."""
    exhibits, status = [], SUCCESS
    quiet = len(puzzles) == 1 or not sys.stderr.isatty()
    with click.progressbar(puzzles, label="solving", file=sys.stderr, hidden=quiet) as each:
        for puzzle in each:
            result = search.solve(puzzle, config, Deadline(timeout))
            answer = puzzle.marks(result.solutions[0]) if result.solutions else None
            exhibits.append(Exhibit(puzzle, answer, REMARKS[result.status, answer is not None]))
            status = max(status, SOLVE_STATUS[result.status])
    return exhibits, status


@click.command()
@options.puzzles_argument
@click.option("-o", "--out", required=True, metavar="FILE", help="A .svg, .png or .pdf file.")
@click.option("--solution", is_flag=True, help="Draw the puzzle solved.")
@click.option("--title", metavar="TEXT", help="Make a booklet with this title.")
@click.option("--no-answers", is_flag=True, help="Leave out a booklet's answer section.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="A booklet's page size.",
)
@options.timeout_option
@options.solver_options
@options.reading_options
def render(
    sources: Sequence[str],
    out: str,
    solution: bool,
    title: str | None,
    no_answers: bool,
    paper: str,
    timeout: float | None,
    config: Config,
    reading: Reading,
) -> None:
    """Draw a puzzle as SVG, PNG or PDF, or several as a PDF booklet.

    \b
    Examples:
      puzzlesat render examples/targets/small.toml -o targets.png --solution
      puzzlesat render examples/targets -o booklet.pdf --title "Target practice"
    """
    if solution and no_answers:
        raise PuzzleError("--solution and --no-answers contradict each other")
    found = list(islice(entries(sources), MOST_PUZZLES + 1))
    if not 0 < len(found) <= MOST_PUZZLES:
        raise PuzzleError(f"{', '.join(sources[:3])}: render takes 1 to {MOST_PUZZLES} puzzles")
    puzzles = [load_entry(entry, reading) for entry in found]
    as_booklet = len(puzzles) > 1 or title is not None
    kind = _kind(out, as_booklet)

    exhibits, status = [Exhibit(puzzle) for puzzle in puzzles], SUCCESS
    if solution or (as_booklet and not no_answers):
        exhibits, status = _solve_all(puzzles, config, timeout)
    for entry, exhibit in zip(found, exhibits, strict=True):
        if exhibit.remark:
            complain(f"{entry.place}: {exhibit.remark}", "warning")

    if as_booklet:
        from ..drawing.booklet import booklet

        drawn = booklet(exhibits, title or "Puzzles", paper, answers=not no_answers)
    else:
        puzzle, answer, remark = exhibits[0]
        if solution and answer is None:
            complain(f"{out}: not written, as there is no solution to draw")
            leave(status)
        drawn = images.render(puzzle, kind, answer, remark)
    for warning in drawn.warnings:
        complain(warning, "warning")
    write_atomically(out, drawn.content)
    leave(status)

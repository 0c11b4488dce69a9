"""render."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import click

from ..drawing import images
from ..drawing.images import MEDIA_TYPES, Exhibit
from ..formats.draft import Reading
from ..formats.examples import small_example
from ..formats.files import write_atomically
from ..formats.sources import entries
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers import search
from ..solvers.session import Config
from . import options
from .output import SOLVE_STATUS, SUCCESS, complain, leave, load_entry

MOST_PUZZLES = 1000
RATING_SECONDS = 20  # for each puzzle, unless --timeout says otherwise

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
    for puzzle in _with_progress(puzzles, "solving"):
        result = search.solve(puzzle, config, Deadline(timeout))
        answer = puzzle.marks(result.solutions[0]) if result.solutions else None
        exhibits.append(Exhibit(puzzle, answer, REMARKS[result.status, answer is not None]))
        status = max(status, SOLVE_STATUS[result.status])
    return exhibits, status


def _with_progress(puzzles: Sequence[Puzzle], label: str) -> Iterator[Puzzle]:
    quiet = len(puzzles) == 1 or not sys.stderr.isatty()
    with click.progressbar(puzzles, label=label, file=sys.stderr, hidden=quiet) as each:
        yield from each


def _difficulties(places: Mapping[Puzzle, str], timeout: float | None) -> dict[Puzzle, str]:
    """The label of each puzzle that is unique and can be rated in time."""
    from ..hints.rating import NotUnique, rate

    labels = {}
    for puzzle in _with_progress(list(places), "rating"):
        deadline = Deadline(RATING_SECONDS if timeout is None else timeout)
        try:
            labels[puzzle] = rate(puzzle, deadline).label
        except NotUnique as refusal:
            complain(f"{places[puzzle]}: {refusal}", "warning")
        except OutOfTime:
            complain(f"{places[puzzle]}: not rated in the time allowed", "warning")
    return labels


def _examples(places: Mapping[Puzzle, str]) -> dict[str, Exhibit]:
    """The solved example of each genre that has one."""
    examples = filter(None, map(small_example, dict.fromkeys(map(type, places))))
    solved, _ = _solve_all(list(examples), Config(), None)
    for example in solved:
        if example.puzzle in places:
            complain(f"{places[example.puzzle]}: it is the solved example too", "warning")
    return {example.puzzle.genre: example for example in solved}


@click.command()
@options.puzzles_argument
@click.option("-o", "--out", required=True, metavar="FILE", help="A .svg, .png or .pdf file.")
@click.option("--solution", is_flag=True, help="Draw the puzzle solved.")
@click.option("--title", metavar="TEXT", help="Make a booklet with this title.")
@click.option("--no-answers", is_flag=True, help="Leave out a booklet's answer section.")
@click.option("--no-ratings", is_flag=True, help="Leave out a booklet's difficulties.")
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
    no_ratings: bool,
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

        places = {puzzle: entry.place for puzzle, entry in zip(puzzles, found, strict=True)}
        sound = {shown.puzzle: places[shown.puzzle] for shown in exhibits if not shown.remark}
        labels = {} if no_ratings else _difficulties(sound, timeout)
        drawn = booklet(
            exhibits, title or "Puzzles", paper, not no_answers, _examples(places), labels
        )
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

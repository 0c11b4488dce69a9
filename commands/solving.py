"""solve, count, verify and export."""

import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import click

from ..formats.draft import Reading
from ..model.answer import Answer, differing_cells
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.words import counted
from ..solvers import search
from ..solvers.search import Interrupted, Result, Seconds, Status, Tally
from ..solvers.session import Config
from . import options
from .output import (
    INTERRUPTED,
    NO,
    SOLVE_STATUS,
    SUCCESS,
    UNDECIDED,
    Task,
    complain,
    drawn,
    for_each_puzzle,
    leave,
    read_puzzle,
    say,
    say_json,
)
from .progress import status_line
from .punctual import GRACE, Tell, glance, punctually

if TYPE_CHECKING:
    from ..model.picture import Picture

VERDICTS = {
    "unique": "unique: this is the only solution",
    "multiple": "multiple: there is more than one solution",
    "none": "none: there is no solution",
    "unknown": "unknown: stopped before a verdict",
}


def decide(
    task: Task, config: Config, deadline: Deadline, near: Answer | None = None
) -> tuple[Result, bool]:
    """The verdict on a puzzle, and whether Ctrl-C cut it short."""
    puzzle, found = task.puzzle, list[Answer]()

    def work(on_solution: Tell) -> Result:
        result = search.solve(puzzle, config, deadline, task.started, near, on_solution)
        return replace(result, puzzle=None)

    try:
        if moment := glance(puzzle, deadline):
            result = search.solve(puzzle, config, moment, task.started, near)
            if result.status != "unknown":
                return result, False
        with status_line("looking for a solution") as tell:

            def hear(answer: Answer) -> None:
                found.append(answer)
                tell("a solution exists; looking for a second")

            return punctually(work, puzzle, deadline, hear), False
    except Interrupted as stop:
        return stop.found, True
    except (OutOfTime, KeyboardInterrupt) as stop:
        status: Status = "multiple" if len(found) == 2 else "unknown"
        seconds = Seconds(total=time.perf_counter() - task.started)
        result = Result(puzzle.genre, status, tuple(found), config.backend, seconds)
        return result, isinstance(stop, KeyboardInterrupt)


def show_in_time(
    task: Task, deadline: Deadline, pictures: Callable[[], Sequence["Picture"]]
) -> bool:
    """False if there was no time to draw them, which takes seconds on a vast grid."""
    try:
        click.echo(punctually(lambda _: drawn(*pictures()), task.puzzle, deadline, grace=GRACE))
    except OutOfTime:
        complain("no time was left to draw the grid", "warning")
        return False
    return True


def show_result(task: Task, result: Result, deadline: Deadline, both: bool = False) -> None:
    """The heading, the first answer or with `both` the two, and the verdict."""
    answers = result.solutions[: 2 if both else 1]

    def pictures() -> list["Picture"]:
        marks = list(map(task.puzzle.marks, answers))
        made = list(map(task.puzzle.picture, marks))
        for picture in made if len(marks) == 2 else ():
            picture.highlights.update(differing_cells(*marks))
        return made

    say(task.heading)
    if answers and not show_in_time(task, deadline, pictures):
        for rows in filter(None, chain(*answers)):
            click.echo("".join(" ".join(row) + "\n" for row in rows))
    verdict = VERDICTS[result.status]
    if result.status == "unknown" and result.solutions:
        verdict += "; this solution may not be the only one"
    say(f"{verdict} ({result.backend}, {result.seconds.total:.3f} s)")


@click.command()
@options.puzzles_argument
@click.option(
    "--code", type=click.IntRange(min=1), metavar="ROW", help="Print this row's solution code."
)
@options.json_option
@options.timeout_option
@options.solver_options
@options.reading_options
def solve(
    sources: Sequence[str],
    code: int | None,
    as_json: bool,
    timeout: float | None,
    config: Config,
    reading: Reading,
) -> None:
    """Solve, prove the solution unique, and draw it.

    \b
    Examples:
      puzzlesat solve examples/targets/small.toml
      puzzlesat solve 'https://puzz.link/p?akari/3/2/ci' --json
    """

    def work(task: Task) -> int:
        if code and code > task.puzzle.grid.height:
            raise PuzzleError(f"{task.entry.place}: --code: the grid has no row {code}")
        deadline = task.deadline(timeout)
        result, interrupted = decide(task, config, deadline)
        codes = [task.puzzle.row_code(answer, code - 1) for answer in result.solutions if code]
        if as_json:
            task.say_json(result.to_json() | ({"codes": codes} if code else {}))
        else:
            show_result(task, result, deadline)
            if codes:
                say(f"solution code of row {code}: {codes[0]}")
            say()
        if interrupted:
            return INTERRUPTED
        return SOLVE_STATUS[result.status]

    for_each_puzzle(sources, reading, as_json, work)


@click.command()
@options.puzzles_argument
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop at this many.")
@options.json_option
@options.timeout_option
@options.solver_options
@options.reading_options
def count(
    sources: Sequence[str],
    limit: int | None,
    as_json: bool,
    timeout: float | None,
    config: Config,
    reading: Reading,
) -> None:
    """Count the distinct solutions.

    \b
    Example:
      puzzlesat count examples/drafts/ambiguous.toml --limit 100
    """

    def work(task: Task) -> int:
        deadline, seen = task.deadline(timeout), deque([0], maxlen=1)
        counting = partial(search.count, task.puzzle, limit, config, deadline)
        try:
            tally = punctually(counting, task.puzzle, deadline, seen.append)
            status = UNDECIDED if tally.timed_out else SUCCESS
        except OutOfTime:
            tally, status = Tally(seen[0], exact=False), SUCCESS if limit in seen else UNDECIDED
        except KeyboardInterrupt:
            tally, status = Tally(seen[0], exact=False), INTERRUPTED
        if as_json:
            task.say_json({"count": tally.solutions, "exact": tally.exact})
        else:
            solutions = counted(tally.solutions, "solution")
            say(f"{task.heading}: {'' if tally.exact else 'at least '}{solutions}")
        return status

    for_each_puzzle(sources, reading, as_json, work)


@click.command()
@options.puzzle_argument
@click.argument("answer_file", metavar="ANSWER")
@options.json_option
@options.reading_options
def verify(source: str, answer_file: str, as_json: bool, reading: Reading) -> None:
    """Check an answer by the rules alone, with no solver.

    ANSWER is JSON as `solve --json` prints it, or a pzprv3 file with a player's marks.

    \b
    Example:
      puzzlesat verify examples/targets/small.toml examples/targets/small.answer.json
    """
    from ..formats.answers import answer_violations

    puzzle = read_puzzle(source, reading)
    violations = answer_violations(answer_file, puzzle)
    if as_json:
        listed = [violation.to_json() for violation in violations]
        say_json({"genre": puzzle.genre, "valid": not violations, "violations": listed})
    else:
        say("not valid" if violations else "valid")
        for violation in violations:
            say(f"  {violation.text}. {puzzle.rules.get(violation.rule, '')}".rstrip())
    leave(NO if violations else SUCCESS)


@click.command()
@options.puzzle_argument
@click.option("--to", type=click.Choice(["dimacs"]), default="dimacs", expose_value=False)
@click.option("-o", "--out", metavar="FILE", help="Write here instead of printing.")
@options.reading_options
def export(source: str, out: str | None, reading: Reading) -> None:
    """Write the constraints for another solver, connectivity included.

    \b
    Example:
      puzzlesat export examples/targets/small.toml --to dimacs
    """
    from ..formats.files import write_atomically
    from ..solvers.cnf import complete_cnf
    from ..solvers.dimacs import dimacs_lines

    model = read_puzzle(source, reading).model()
    lines = dimacs_lines(model, *complete_cnf(model))
    if out:
        write_atomically(out, "".join(lines))
    else:
        sys.stdout.writelines(lines)

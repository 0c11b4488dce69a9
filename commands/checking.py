"""check: the setter's verdict, with its reason."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, islice
from typing import TYPE_CHECKING, Any

import click

from ..formats.draft import Reading
from ..model.answer import Answer, differing_cells
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.grid import cell_name, cells_json
from ..model.words import listed
from ..solvers.search import Interrupted, Result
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
    leave,
    name_of_entry,
    say,
    try_each_puzzle,
)
from .progress import status_line
from .punctual import GRACE, Tell, punctually
from .roll import Roll, rating_text
from .solving import decide, show_in_time, show_result
from .start import Start

if TYPE_CHECKING:
    from ..model.picture import Picture
    from ..setting.conflict import Conflict

STATUS = SOLVE_STATUS | {"multiple": NO}


@click.command()
@options.puzzles_argument
@click.option("--watch", is_flag=True, help="Check one file again at every save, until Ctrl-C.")
@click.option("--keep", metavar="ANSWER", help="Start from this answer, and say if it is wrong.")
@click.option("--certificate", metavar="DIR", help="Write a proof that others can check.")
@click.option("--rate", is_flag=True, help="Rate each unique puzzle too.")
@options.json_option
@options.timeout_option
@options.solver_options
@options.reading_options
def check(
    sources: Sequence[str],
    watch: bool,
    keep: str | None,
    certificate: str | None,
    rate: bool,
    as_json: bool,
    timeout: float | None,
    config: Config,
    reading: Reading,
) -> None:
    """Say whether the solution is unique, and if not, why.

    Two solutions are shown with their differences marked. With no solution, the clues and rules
    that conflict are shown, and the fewest clues whose removal leaves one. Several puzzles end
    with a table.

    \b
    Examples:
      puzzlesat check examples/drafts/ambiguous.toml
      puzzlesat check examples/targets --rate
      puzzlesat check examples/targets/small.toml --keep examples/targets/small.answer.json
      puzzlesat check --watch draft.toml
    """
    if certificate and not watch:
        from ..formats.sources import entries

        if len(sources) > 1 or (sources[0] != "-" and len(list(islice(entries(sources), 2))) > 1):
            raise PuzzleError("--certificate takes one puzzle")

    if keep == "-" and (watch or "-" in sources):
        raise PuzzleError("--keep needs a file here, since standard input can be read only once")
    start = Start(keep, remembers=watch)

    def check_all(deadline: Deadline | None = None) -> int:
        earlier = count()
        roll = Roll()

        def work(task: Task) -> int:
            if certificate and next(earlier):  # standard input cannot be looked through first
                raise PuzzleError(f"{task.entry.place}: --certificate takes one puzzle")
            limit = deadline or task.deadline(timeout)
            return _check(task, config, limit, as_json, certificate, rate, roll, start)

        status = try_each_puzzle(sources, reading, as_json, work, roll.add_refused)
        if not as_json:
            roll.show(rate)
        return status

    if not watch:
        leave(check_all())
    if len(sources) > 1 or not os.path.isfile(sources[0]):
        raise PuzzleError("--watch takes one file, which must exist")
    from ..setting.watch import Superseded, saves

    for deadline in saves(sources[0], timeout):
        complain(f"checking {sources[0]}", time.strftime("%H:%M:%S"))
        with suppress(Superseded):
            if check_all(deadline) == INTERRUPTED:
                leave(INTERRUPTED)


def _check(
    task: Task,
    config: Config,
    deadline: Deadline,
    as_json: bool,
    certificate: str | None,
    rate: bool,
    roll: Roll,
    start: Start,
) -> int:
    near = start.answer(task)
    result, interrupted = decide(task, config, deadline, near)
    start.note(result)
    record: dict[str, Any] = {"id": name_of_entry(task.entry), **result.to_json()}
    record |= {"rating": None, "label": None} if rate else {}
    status = STATUS[result.status]
    if not as_json:
        if task.several and task.puzzle.title:  # without one, the heading names the file
            say(f"{record['id']}:")
        show_result(task, result, deadline, both=True)
    if result.status == "multiple":
        differs = differing_cells(*map(task.puzzle.marks, result.solutions))
        record["differs"] = cells_json(differs)
        if not as_json:
            say(f"The two differ at {listed([cell_name(cell) for cell in differs])}.")
    elif result.status == "none":
        conflict, interrupted = _diagnose(task, deadline, near)
        record["conflict"] = conflict.to_json()
        if not as_json:
            _show_conflict(task, conflict, deadline)
    elif result.status == "unique" and rate:
        status = _rate(task, deadline, record)
        if not as_json:
            say(f"rating: {rating_text(record) or 'stopped before it was rated'}")
    roll.add(task, record)
    if as_json:
        task.say_json(record)
    else:
        say()
    if interrupted or status == INTERRUPTED:
        return INTERRUPTED
    if certificate and not _certify(task, result, certificate, deadline):
        return UNDECIDED
    return status


def _rate(task: Task, deadline: Deadline, record: dict[str, Any]) -> int:
    from ..hints.rating import rate

    try:
        rated = punctually(lambda _: rate(task.puzzle, deadline), task.puzzle, deadline)
    except OutOfTime:
        return UNDECIDED
    except KeyboardInterrupt:
        return INTERRUPTED
    record |= {"rating": rated.rating, "label": rated.label}
    return SUCCESS


def _diagnose(task: Task, deadline: Deadline, near: Answer | None) -> tuple["Conflict", bool]:
    from ..setting.conflict import Conflict, find_conflict

    def work(tell: Tell) -> Conflict:
        return find_conflict(task.puzzle, deadline, near)

    try:
        with status_line("there is no solution; looking for the conflict"):
            return punctually(work, task.puzzle, deadline, grace=GRACE), False
    except Interrupted as stop:
        return stop.found, True
    except (OutOfTime, KeyboardInterrupt) as stop:
        unexplained = Conflict("Stopped before finding what conflicts.")
        return unexplained, isinstance(stop, KeyboardInterrupt)


def _show_conflict(task: Task, conflict: "Conflict", deadline: Deadline) -> None:
    from ..setting.report import conflict_lines

    def pictures() -> list["Picture"]:
        picture = task.puzzle.picture()
        picture.highlights.update(conflict.cells)
        return [picture]

    show_in_time(task, deadline, pictures)
    for line in conflict_lines(conflict):
        say(line)


def _certify(task: Task, result: Result, folder: str, deadline: Deadline) -> bool:
    """False if time ran out."""
    from ..setting.certificate import write_certificate

    if result.status not in ("unique", "none"):
        complain(f"none written, since the verdict is {result.status}", "certificate")
        return True
    try:
        write_certificate(task.puzzle, next(iter(result.solutions), None), folder, deadline)
    except OutOfTime:
        complain("none written, since time ran out", "certificate")
        return False
    complain(f"written to {folder}", "certificate")
    return True

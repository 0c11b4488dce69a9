"""repair."""

from typing import TYPE_CHECKING, Any

import click

from ..formats.draft import Reading
from ..model.answer import Answer
from ..model.deadline import Deadline
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..setting.symmetry import SYMMETRIES
from ..solvers.search import Interrupted
from . import options
from .output import (
    INTERRUPTED,
    NO,
    SUCCESS,
    UNDECIDED,
    complain,
    leave,
    read_puzzle,
    say,
    say_file,
    say_json,
)
from .progress import progress_bar

if TYPE_CHECKING:
    from ..setting.repair import Repaired
    from ..setting.suggest import Suggestions


@click.command()
@options.puzzle_argument
@click.option("--keep", metavar="ANSWER.json", help="The solution that is to be left.")
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES),
    help="Of the layout and the clues. Left out, it is the draft's own.",
)
@options.list_option("--lock", "PLACES", "Leave these clues and cells alone: r1c3,r4c2.")
@options.list_option("--only", "KINDS", "Add or change only these kinds of clue.")
@click.option("--difficulty", metavar="LABEL", help="Add clues until it rates no harder than this.")
@click.option("--suggest", is_flag=True, help="List the best single changes, and apply none.")
@click.option(
    "--limit", type=click.IntRange(1, 50), default=5, metavar="N", help="How many to suggest."
)
@click.option("--seed", type=int, default=0, metavar="N", help="Another seed, another repair.")
@click.option("-o", "--out", metavar="FILE", help="Write the puzzle here instead of printing it.")
@options.json_option
@options.timeout_option
@options.reading_options
def repair(
    source: str,
    keep: str | None,
    symmetry: str | None,
    lock: list[str],
    only: list[str],
    difficulty: str | None,
    suggest: bool,
    limit: int,
    seed: int,
    out: str | None,
    as_json: bool,
    timeout: float | None,
    reading: Reading,
) -> None:
    """Add or change a few clues until one solution is left.

    \b
    Examples:
      puzzlesat repair examples/drafts/ambiguous.toml
      puzzlesat repair examples/drafts/ambiguous.toml --suggest
    """
    from ..formats.answers import read_answer
    from ..setting import repair as repairs
    from ..setting import suggest as suggestions
    from ..setting.minimize import named_clues

    if suggest and out:
        raise click.UsageError("--suggest changes nothing, so there is nothing for -o to write")
    if suggest and difficulty:
        raise click.UsageError("--suggest does not rate; clues lists what makes a solve easier")
    if source == keep == "-":
        raise click.UsageError("the puzzle and the answer cannot both come from standard input")
    draft = read_puzzle(source, reading)
    answer = None if keep is None else read_answer(keep, draft)
    locked = named_clues(draft, lock, cells=True)
    design: dict[str, Any] = {"symmetry": symmetry, "locked": locked, "only": only}
    deadline = Deadline(timeout)
    found: Repaired | Suggestions
    try:
        with progress_bar("repairing") as progress:
            if suggest:
                found = suggestions.suggest(
                    draft, answer, limit, deadline, progress, seed, **design
                )
            else:
                found = repairs.repair(
                    draft, answer, deadline, progress, seed, difficulty=difficulty, **design
                )
        status = SUCCESS if found.final else UNDECIDED
    except repairs.NoRepair as refusal:
        complain(str(refusal))
        if as_json:
            say_json({"genre": draft.genre, "error": str(refusal)})
        leave(NO)
    except Interrupted as stop:
        found, status = stop.found, INTERRUPTED
    if isinstance(found, repairs.Repaired):
        shortfall = f"it may be harder than {difficulty}" if difficulty else "fewer changes may do"
        _show_repair(found, answer, out, as_json, shortfall)
        if found.solution and symmetry is None:
            _note_lost_symmetry(draft, found.puzzle)
    else:
        _show_suggestions(draft, found, as_json)
    leave(status)


def _show_repair(
    found: "Repaired", keep: Answer | None, out: str | None, as_json: bool, shortfall: str
) -> None:
    from ..formats.files import write_atomically
    from ..formats.native import write_toml

    text = write_toml(found.puzzle)
    if out and found.solution:
        write_atomically(out, text)
    if as_json:
        say_json({"genre": found.puzzle.genre, "puzzle": text, **found.to_json()})
    elif not (out and found.solution):
        say_file(text)
    for edit in found.edits:
        complain(edit.text, "change")
    if found.solution is None:
        unwritten = ", so the file was not written" if out else ""
        complain(f"stopped before the puzzle was proven unique{unwritten}", "not final")
        return
    complain(
        f"after {counted(len(found.edits), 'change')}" if found.edits else "no change is needed",
        "unique",
    )
    if keep and keep.grid != found.solution.grid:
        complain(
            "clues alone could not single out the answer, so some cells are built over", "note"
        )
    if not found.final:
        complain(f"stopped early: {shortfall}", "not final")


def _note_lost_symmetry(draft: Puzzle, repaired: Puzzle) -> None:
    from ..setting.design import lost_symmetries

    if lost := lost_symmetries(draft, repaired):
        complain(f"no repair was found that keeps the draft's symmetry {listed(lost)}", "note")


def _show_suggestions(draft: Puzzle, found: "Suggestions", as_json: bool) -> None:
    from ..formats.native import write_toml

    if as_json:
        records: list[dict[str, Any]] = [
            {**suggestion.to_json(), "puzzle": write_toml(suggestion.puzzle)}
            for suggestion in found.best
        ]
        say_json(
            {
                "genre": draft.genre,
                "suggestions": records,
                "unique": found.unique,
                "final": found.final,
            }
        )
    elif found.unique:
        say("unique: no change is needed")
    elif found.final and not found.best:
        say("no single change leaves fewer solutions; repair can make several")
    else:
        for rank, suggestion in enumerate(found.best, 1):
            say(f"{rank}. {suggestion.text}")
    if not found.final:
        complain("stopped early: there may be better changes", "not final")

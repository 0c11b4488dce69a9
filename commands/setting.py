"""forced and minimize."""

from collections.abc import Mapping, Sequence
from random import Random

import click

from ..formats.draft import Reading
from ..model.deadline import Deadline
from ..model.grid import Cell
from ..model.puzzle import Puzzle
from ..model.words import counted, listed
from ..setting.symmetry import SYMMETRIES
from ..solvers.search import Interrupted, NotUnique
from ..solvers.session import Config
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
    show,
)
from .progress import progress_bar


@click.command()
@options.puzzle_argument
@options.json_option
@options.timeout_option
@options.solver_options
@options.reading_options
def forced(
    source: str, as_json: bool, timeout: float | None, config: Config, reading: Reading
) -> None:
    """Show what all solutions share, and what each other cell can hold.

    \b
    Example:
      puzzlesat forced examples/drafts/ambiguous.toml
    """
    from ..setting import forced as service

    puzzle = read_puzzle(source, reading)
    try:
        with progress_bar("settling") as progress:
            found = service.forced(puzzle, config, Deadline(timeout), progress, candidates=True)
        status = NO if found.status == "none" else SUCCESS if found.final else UNDECIDED
    except Interrupted as stop:
        found, status = stop.found, INTERRUPTED
    if as_json:
        say_json({"genre": puzzle.genre, **found.to_json(puzzle)})
    elif found.status == "none":
        say("none: there is no solution; check shows why")
    else:
        unsettled = found.unsettled(puzzle)
        picture = puzzle.picture(found.marks)
        picture.highlights.update(unsettled)
        show(picture)
        if found.status == "unique":
            say("unique: everything is settled")
        else:
            say(f"{found.status}: {counted(len(unsettled), 'marked cell')} not settled")
            _show_candidates(puzzle, found.candidates or {}, found.all_candidates)
    if not found.final:
        complain("stopped early: what is shown is proven, and more may be", "not final")
    leave(status)


def _show_candidates(puzzle: Puzzle, candidates: Mapping[Cell, list[str]], exact: bool) -> None:
    if all(len(tokens) == 1 for tokens in candidates.values()):
        return
    joint = "" if all(len(token) == 1 for it in candidates.values() for token in it) else "/"
    texts = {cell: joint.join(tokens) for cell, tokens in candidates.items()}
    widths = [max(len(texts[cell]) for cell in column) for column in puzzle.grid.columns]
    say("candidates:" if exact else "candidates, and perhaps more:")
    for row in puzzle.grid.rows:
        say("  " + "  ".join(texts[cell].ljust(widths[cell[1]]) for cell in row).rstrip())


@click.command()
@options.puzzle_argument
@options.list_option("--lock", "CLUES", "Keep these clues: r1c3,r4c2.")
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES),
    default="none",
    help="Remove a clue only together with its images.",
)
@click.option("--difficulty", metavar="LABEL", help="Keep the clues that hold it to this rating.")
@click.option("--seed", type=int, help="Try the clues in a shuffled order.")
@click.option("-o", "--out", metavar="FILE", help="Write the puzzle here instead of printing it.")
@options.json_option
@options.timeout_option
@options.solver_options
@options.reading_options
def minimize(
    source: str,
    lock: Sequence[str],
    symmetry: str,
    difficulty: str | None,
    seed: int | None,
    out: str | None,
    as_json: bool,
    timeout: float | None,
    config: Config,
    reading: Reading,
) -> None:
    """Remove clues until none can go and the solution stays unique.

    \b
    Example:
      puzzlesat minimize examples/akari/small.toml --symmetry 180
    """
    from ..formats.files import write_atomically
    from ..formats.native import write_toml
    from ..setting import minimize as service

    puzzle = read_puzzle(source, reading)
    locked = service.named_clues(puzzle, lock)
    rng = None if seed is None else Random(seed)
    try:
        with progress_bar("trimming") as progress:
            found = service.minimize(
                puzzle,
                locked,
                symmetry,
                Deadline(timeout),
                rng,
                progress,
                config=config,
                difficulty=difficulty,
            )
        status = SUCCESS if found.final else UNDECIDED
    except NotUnique as refusal:
        complain(str(refusal))
        if as_json:
            say_json({"genre": puzzle.genre, "status": refusal.status, "error": str(refusal)})
        leave(UNDECIDED if refusal.status == "unknown" else NO)
    except service.TooHard as refusal:
        complain(str(refusal))
        if as_json:
            say_json({"genre": puzzle.genre, "status": "unique", "error": str(refusal)})
        leave(NO)
    except Interrupted as stop:
        if not isinstance(stop.found, service.Minimized):  # not yet known to be unique
            raise
        found, status = stop.found, INTERRUPTED
    text = write_toml(found.puzzle)
    if out:
        write_atomically(out, text)
    if as_json:
        removed = [clue.to_json() for clue in found.removed]
        say_json({"genre": puzzle.genre, "puzzle": text, "removed": removed, "final": found.final})
    elif not out:
        say_file(text)
    complain(listed([clue.text for clue in found.removed]) or "nothing", "removed")
    if not found.final:
        complain("stopped early: the puzzle is unique, but more clues may go", "not final")
    leave(status)

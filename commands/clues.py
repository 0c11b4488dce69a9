"""clues."""

from typing import TYPE_CHECKING

import click

from ..formats.draft import Reading
from ..model.deadline import Deadline
from ..model.puzzle import Puzzle
from ..model.words import counted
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
    say_json,
    show,
)
from .progress import progress_bar

if TYPE_CHECKING:
    from ..setting.clues import Menu


@click.command()
@options.puzzle_argument
@click.option("--keep", required=True, metavar="ANSWER", help="The solution that you intend.")
@options.list_option("--only", "KINDS", "List only these kinds of clue.")
@click.option("--near", metavar="CELL", help="List only the clues near this cell, such as r3c5.")
@click.option("--difficulty", metavar="LABEL", help="The solver's techniques; hard if left out.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List only the best.")
@options.json_option
@options.timeout_option
@options.reading_options
def clues(
    source: str,
    keep: str,
    only: list[str],
    near: str | None,
    difficulty: str | None,
    limit: int | None,
    as_json: bool,
    timeout: float | None,
    reading: Reading,
) -> None:
    """List the true clues that could be added, first those that let a person go on.

    \b
    Example:
      puzzlesat clues examples/targets/small.toml --keep examples/targets/small.answer.json
    """
    from ..formats.answers import read_answer
    from ..setting import clues as service
    from ..setting.fairness import USUAL

    if source == keep == "-":
        raise click.UsageError("the puzzle and the answer cannot both come from standard input")
    puzzle, answer = read_puzzle(source, reading), read_answer(keep)
    cell = None if near is None else puzzle.grid.cell(near)
    try:
        with progress_bar("trying clues") as progress:
            menu = service.true_clues(
                puzzle, answer, only, cell, difficulty or USUAL, Deadline(timeout), progress
            )
        status = SUCCESS if menu.final else UNDECIDED
    except service.WrongAnswer as refusal:
        complain(str(refusal))
        if as_json:
            say_json({"genre": puzzle.genre, "error": str(refusal)})
        leave(NO)
    except Interrupted as stop:
        menu, status = stop.found, INTERRUPTED
    menu = menu._replace(offers=menu.offers[:limit])
    if as_json:
        say_json(
            {
                "genre": puzzle.genre,
                "clues": [offer.to_json() for offer in menu.offers],
                "sticking": menu.sticking and menu.sticking.to_json(),
                "final": menu.final,
            }
        )
    else:
        _show(puzzle, menu)
    if not menu.final:
        complain("stopped early: the clues are true, but their order is rough", "not final")
    leave(status)


def _show(puzzle: Puzzle, menu: "Menu") -> None:
    if stuck := menu.sticking:
        picture = puzzle.picture(stuck.marks)
        picture.highlights.update(stuck.cells)
        show(picture)
        left = counted(len(stuck.cells), "marked cell")
        say(f"With {stuck.label} techniques the solve sticks here, with {left} open.")
    elif menu.final:
        say("The easiest techniques finish this puzzle as it is.")
    for rank, offer in enumerate(menu.offers, 1):
        say(f"{rank}. {offer.text}{offer.effect and ': '}{offer.effect}")
    if not menu.offers:
        say("There is no such clue to add; repair can alter the layout.")

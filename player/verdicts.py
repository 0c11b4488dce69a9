"""A draft's verdict as the page shows it."""

from dataclasses import replace

from ..companions.steps import EMPTY
from ..drawing.svg import to_svg
from ..model.answer import Marks, differing_cells
from ..model.puzzle import Puzzle
from ..model.words import counted
from ..setting.forced import Forced
from .desk import View, as_sentence
from .jobs import Verdict
from .workers import Errand


def verdict_json(puzzle: Puzzle, verdict: Verdict | None, checker: Errand) -> View:
    """`working` stays true after the status is known, while its reason is being found."""
    failure, working = as_sentence(checker.failure), bool(checker.label)
    lines, pictures = [], []
    if verdict is None:
        status, working = ("unknown", False) if failure else ("checking", True)
        lines = [failure] if failure else []
    elif (status := verdict.status) == "unique":
        lines = ["There is exactly one solution, so every cell is forced."]
    elif status == "none":
        lines = list(verdict.conflict) or [failure or "Looking for the clues that conflict."]
    else:
        differing = set(differing_cells(*verdict.solutions))
        lines = [
            _forced_line(puzzle, verdict) or failure or "Finding the forced cells.",
            f"These two differ in {counted(len(differing), 'cell')}:",
        ]
        pictures = [
            to_svg(replace(puzzle.picture(marks), highlights=differing, legend=[]))
            for marks in verdict.solutions
        ]
    return {"status": status, "lines": lines, "pictures": pictures, "working": working}


def _forced_line(puzzle: Puzzle, verdict: Verdict) -> str:
    if verdict.forced is None:
        return ""
    free = {cell for cell in puzzle.grid.cells if len(puzzle.answer_tokens(cell)) > 1}
    settled = free.difference(Forced("multiple", verdict.forced, True).unsettled(puzzle))
    doubt = "" if verdict.complete else ", and time ran out before the rest were tried"
    return f"Forced: {len(settled)} of {counted(len(free), 'cell')}{doubt}."


def worth_drawing(verdict: Verdict) -> Marks:
    """The forced marks, less what is ruled out, and less the blanks of a whole solution."""
    marks = verdict.forced or Marks()
    blank = marks.holding(EMPTY) if verdict.status == "unique" else ()
    cells = {cell: token for cell, token in marks.cells.items() if cell not in blank}
    return Marks(cells, marks.lines, marks.borders)

"""The live check of a draft, and its verdict as the page shows it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..companions.controls import Sheet
from ..companions.steps import EMPTY
from ..drawing.svg import to_svg
from ..model.answer import Answer, Marks, differing_cells
from ..model.errors import PuzzleError
from ..model.grid import Cell
from ..model.puzzle import Clue, Puzzle
from ..model.words import counted, listed
from ..setting.forced import Forced
from ..setting.report import conflict_lines
from . import jobs
from .slots import JobSlot
from .wording import View, as_sentence, in_page_words

MOST_REMEDIES = 6


class LiveCheck:
    def __init__(self, puzzle: Puzzle, slot: JobSlot) -> None:
        self._puzzle = puzzle
        self._slot = slot
        self._verdict: jobs.Verdict | None = None
        self._pictures: list[str] = []
        self._kept: Answer | None = None
        self._last_answer: Answer | None = None  # of any earlier state, as a place to start from

    def start(self, puzzle: Puzzle) -> None:
        self._puzzle, self._verdict, self._pictures = puzzle, None, []
        self._slot.start("Checking", partial(jobs.verdict, puzzle, self._last_answer), self._take)

    def stop(self) -> None:
        self._slot.cancel()

    def _take(self, verdict: jobs.Verdict) -> None:
        self._verdict = verdict
        self._last_answer = next(iter(verdict.solutions), self._last_answer)
        if verdict.status == "multiple":
            differing = set(self._differing(verdict))
            self._pictures = [
                to_svg(replace(self._puzzle.picture(marks), highlights=differing, legend=[]))
                for marks in map(self._puzzle.marks, verdict.solutions)
            ]

    def _differing(self, verdict: jobs.Verdict) -> list[Cell]:
        return differing_cells(*map(self._puzzle.marks, verdict.solutions))

    @property
    def remedies(self) -> Sequence[Sequence[Clue]]:
        """Groups of clues, without any one of which there is a solution."""
        conflict = self._verdict and self._verdict.conflict
        return conflict.removals[:MOST_REMEDIES] if conflict else ()

    @property
    def blamed(self) -> set[Cell]:
        conflict = self._verdict and self._verdict.conflict
        return conflict.cells if conflict else set()

    @property
    def forced(self) -> Sheet:
        """The forced marks, less the blanks of a whole solution, and the candidates in pencil."""
        if not ((verdict := self._verdict) and (marks := verdict.forced)):
            return Sheet()
        cells, lines = marks.cells, marks.lines
        if verdict.status == "unique":
            cells = {cell: token for cell, token in cells.items() if token != EMPTY}
            lines = {pair: strands for pair, strands in lines.items() if strands}
        pencil = {
            cell: set(tokens)
            for cell, tokens in verdict.candidates.items()
            if cell not in marks.cells and set(tokens) < set(self._puzzle.answer_tokens(cell))
        }
        return Sheet(Marks(cells, lines, marks.borders), pencil)

    def keep(self, index: int) -> Answer | None:
        """The answer to write clues for: one of those on show, or else the one chosen before."""
        shown = self._verdict.solutions if self._verdict else ()
        if index in range(len(shown)):
            self._kept = shown[index]
        elif not (self._kept and self._solves(self._kept)):
            self._kept = next(iter(shown), None)
        return self._kept

    def _solves(self, answer: Answer) -> bool:
        try:
            return not self._puzzle.violations(answer)
        except PuzzleError:  # it is of another size or genre
            return False

    def to_json(self) -> View:
        """`working` stays true after the status is known, while its reason is being found."""
        verdict, working = self._verdict or jobs.Verdict("unknown"), bool(self._slot.label)
        status = "checking" if working and verdict.status == "unknown" else verdict.status
        unfinished = not (verdict.forced or verdict.conflict)
        ending = "" if working else in_page_words(self._slot.failure) or "The check was stopped."
        return {
            "status": status,
            "lines": [line for line in self._lines(verdict, ending) if line],
            "pictures": self._pictures,
            "remedies": [
                f"Take away {listed([clue.text for clue in clues])}" for clues in self.remedies
            ],
            "working": working,
            "seconds": self._slot.seconds,
            "again": unfinished and not working,
        }

    def _lines(self, verdict: jobs.Verdict, ending: str) -> list[str]:
        """`ending` says why no more is coming, if no more is."""
        if verdict.status == "unknown":
            if not verdict.solutions:
                return [ending]
            return ["A solution exists.", ending or "Looking for a second."]
        if verdict.status == "unique":
            return ["There is exactly one solution, so every cell is forced."]
        if verdict.status == "multiple":
            return [
                self._forced_line(verdict) or ending or "Finding the forced cells.",
                f"These two differ in {counted(len(self._differing(verdict)), 'cell')}:",
            ]
        if not verdict.conflict:
            return [ending or "Looking for the clues that conflict."]
        return list(map(_unlabelled, conflict_lines(verdict.conflict)))

    def _forced_line(self, verdict: jobs.Verdict) -> str:
        if verdict.forced is None:
            return ""
        puzzle = self._puzzle
        free = {cell for cell in puzzle.grid.cells if len(puzzle.answer_tokens(cell)) > 1}
        settled = free.difference(Forced("multiple", verdict.forced, True).unsettled(puzzle))
        doubt = "" if verdict.complete else ", and time ran out before the rest were tried"
        return f"Forced: {len(settled)} of {counted(len(free), 'cell')}{doubt}."


def _unlabelled(line: str) -> str:
    """An indented clue or rule, without the word that tells a terminal's reader which it is."""
    return f" {as_sentence(line.partition(': ')[2])}" if line.startswith(" ") else line

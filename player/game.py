"""One puzzle being played: the marks made on it, and the time that they took."""

import time
from typing import Any

from ..companions.controls import Sheet
from ..formats.marks import marks_from_json, marks_to_json
from ..formats.native import write_toml
from ..model.errors import PuzzleError
from ..model.fields import whole_number
from ..model.grid import cell_name
from ..model.puzzle import Puzzle
from . import catalogue
from .history import History
from .saves import Record

LONGEST_GAME = 10**9  # seconds


class Clock:
    """Runs while any page is watching."""

    def __init__(self, seconds: float = 0) -> None:
        self._seconds = seconds
        self._since = time.monotonic()
        self._watchers: set[object] = set()

    @property
    def seconds(self) -> float:
        return self._seconds + (time.monotonic() - self._since if self._watchers else 0)

    def watch(self, watcher: object, watching: bool) -> None:
        self._seconds, self._since = self.seconds, time.monotonic()
        (self._watchers.add if watching else self._watchers.discard)(watcher)


class Game:
    def __init__(self, puzzle: Puzzle, record: Record | None = None) -> None:
        self.puzzle = puzzle
        self.text = write_toml(puzzle)
        self.entry = catalogue.entry_of(puzzle)
        self.history = History([Sheet()])
        self.clock = Clock()
        self.hints = 0
        self.peeked = False  # at the solution
        if record:
            self.history = History.from_json(record["history"], self._read_sheet)
            self.clock = Clock(whole_number(record["seconds"], "seconds", high=LONGEST_GAME))
            self.hints = whole_number(record["hints"], "hints")
            self.peeked = bool(record["peeked"])

    def restart(self) -> None:
        self.history.push(Sheet())
        self.clock, self.hints, self.peeked = Clock(), 0, False

    def to_json(self) -> Record:
        return {
            "puzzle": self.text,
            "history": self.history.to_json(_sheet_to_json),
            "seconds": int(self.clock.seconds),
            "hints": self.hints,
            "peeked": self.peeked,
        }

    def _read_sheet(self, record: Record) -> Sheet:
        puzzle = self.puzzle
        pencil = {puzzle.grid.cell(name): set(tokens) for name, tokens in record["pencil"].items()}
        if any(tokens.difference(puzzle.answer_tokens(cell)) for cell, tokens in pencil.items()):
            raise PuzzleError("a pencil mark is not among the puzzle's tokens")
        return Sheet(marks_from_json(puzzle, record["marks"]), pencil)


def _sheet_to_json(sheet: Sheet) -> dict[str, Any]:
    pencil = {cell_name(cell): sorted(tokens) for cell, tokens in sheet.pencil.items()}
    return {"marks": marks_to_json(sheet.marks), "pencil": pencil}

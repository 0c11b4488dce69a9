"""One puzzle being played: the marks made on it, and the time and the help that they took."""

import time
from dataclasses import dataclass
from hashlib import sha256

from ..companions.controls import Sheet
from ..companions.steps import Step
from ..formats.marks import marks_from_json, marks_to_json
from ..formats.native import write_toml
from ..model.errors import PuzzleError
from ..model.fields import whole_number
from ..model.grid import cell_name
from ..model.puzzle import Puzzle
from ..model.words import counted
from .history import History
from .saves import Lasting, Record

LONGEST_GAME = 10**9  # seconds


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]


class Clock:
    """All the time spent on a puzzle. It never goes back, so of two readings the later is true."""

    def __init__(self, seconds: float = 0) -> None:
        self._seconds = seconds
        self._since = time.monotonic()
        self.running = False

    @property
    def seconds(self) -> float:
        return self._seconds + (time.monotonic() - self._since if self.running else 0)

    def run(self, running: bool) -> None:
        self._seconds, self._since, self.running = self.seconds, time.monotonic(), running

    def reach(self, seconds: float) -> None:
        self._seconds += max(0, seconds - self.seconds)


@dataclass
class Turn(Sheet):
    """A sheet that knows when it was last cleared, so that undoing a restart restores the time."""

    restarted: int = 0  # the clock's reading then


class Game:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.text = write_toml(puzzle)
        self.name = f"game-{digest(self.text)}"
        self.history = History([Turn()])
        self.clock = Clock()
        self.hints = 0
        self.peeked = False  # at the solution
        self.solved = False
        self.rating: float | None = None  # of a puzzle made by New
        self._hinted: set[str] = set()

    @property
    def seconds(self) -> float:
        """The time since the last restart."""
        return max(0, self.clock.seconds - self.history.now.restarted)

    @property
    def help_taken(self) -> str:
        """A restart does not undo it: what has been seen is known."""
        if self.peeked:
            return "after a look at the solution"
        return f"with {counted(self.hints, 'hint')}" if self.hints else "without a hint"

    def count_hint(self, step: Step) -> None:
        """The same hint counts once, however often it is asked for."""
        name = digest(repr(sorted(step.facts)))[:8]
        self.hints += name not in self._hinted
        self._hinted.add(name)

    def to_json(self) -> Record:
        return {
            "puzzle": self.text,
            "history": self.history.to_json(_turn_to_json),
            "seconds": int(self.clock.seconds),
            "hints": self.hints,
            "hinted": sorted(self._hinted),
            "peeked": self.peeked,
            "solved": self.solved,
            "rating": self.rating,
        }

    def take(self, record: Record) -> "Game":
        """Become what was saved, or stay as it is if the record is damaged."""
        history = History.from_json(record["history"], self._read_turn)
        seconds = whole_number(record["seconds"], "seconds", high=LONGEST_GAME)
        hints, hinted = whole_number(record["hints"], "hints"), map(str, record.get("hinted", ()))
        peeked, rating = bool(record["peeked"]), record.get("rating")
        self.rating = None if rating is None else float(rating)
        self.history, self.hints, self._hinted, self.peeked = history, hints, set(hinted), peeked
        self.solved = bool(record.get("solved"))
        if self.solved:
            self.clock = Clock()
        self.clock.reach(seconds)
        return self

    def _read_turn(self, record: Record) -> Turn:
        puzzle = self.puzzle
        pencil = {puzzle.grid.cell(name): set(tokens) for name, tokens in record["pencil"].items()}
        if any(tokens.difference(puzzle.answer_tokens(cell)) for cell, tokens in pencil.items()):
            raise PuzzleError("a pencil mark is not among the puzzle's tokens")
        restarted = whole_number(record.get("restarted", 0), "restarted", high=LONGEST_GAME)
        return Turn(marks_from_json(puzzle, record["marks"]), pencil, restarted)


def _turn_to_json(turn: Turn) -> Lasting:
    pencil = {cell_name(cell): sorted(tokens) for cell, tokens in turn.pencil.items()}
    return Lasting(marks=marks_to_json(turn.marks), pencil=pencil, restarted=turn.restarted)

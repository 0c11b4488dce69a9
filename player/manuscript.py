"""One puzzle being set: its edits, and any text that has been typed but not yet applied."""

from typing import NamedTuple

from ..formats.native import write_toml
from ..formats.reading import parse
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .catalogue import admit
from .history import History
from .saves import Record


class Typed(NamedTuple):
    text: str
    base: str  # the draft's text when the typing began


class Unopenable(Exception):
    """A saved draft that is not damaged, but may be of a genre that is not loaded."""


class Manuscript:
    def __init__(self, name: str, history: History[Puzzle]) -> None:
        self.name = name
        self.history = history
        self.typed: Typed | None = None

    def to_json(self) -> Record:
        return {**self.history.to_json(write_toml), "typed": self.typed}

    @classmethod
    def from_json(cls, name: str, record: Record) -> "Manuscript":
        try:
            kept = cls(name, History.from_json(record, lambda text: admit(parse(text))))
        except PuzzleError as error:
            raise Unopenable(f"the saved draft cannot be opened: {error}") from None
        if typed := record.get("typed"):
            kept.typed = Typed(*map(str, typed))
        return kept

    def take(self, record: Record) -> None:
        kept = self.from_json(self.name, record)
        self.history, self.typed = kept.history, kept.typed

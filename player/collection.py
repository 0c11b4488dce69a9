"""A user's own puzzles, opened together."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ..formats import sources
from ..formats.draft import Reading
from ..formats.native import write_toml
from ..formats.reading import parse
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle, name_of
from .catalogue import Entry, Series, admit
from .game import digest
from .saves import Record

MOST_PUZZLES = 2000


class Collection(Series):
    def __init__(self, name: str, labels: Sequence[str], texts: Sequence[str]) -> None:
        self._texts = list(texts)
        self.key = digest("".join(texts))
        entries = [
            Entry(number, partial(parse, text), label=str(label))
            for number, (label, text) in enumerate(zip(labels, texts, strict=True), 1)
        ]
        super().__init__(str(name) or "Collection", entries)

    def entry_of(self, puzzle: Puzzle) -> Entry | None:
        text = write_toml(puzzle)
        return self.entries[self._texts.index(text)] if text in self._texts else None

    def to_json(self) -> Record:
        labels = [entry.label for entry in self.entries]
        return {"name": self.name, "labels": labels, "puzzles": self._texts}

    @classmethod
    def from_json(cls, record: Record) -> "Collection":
        return cls(record["name"], record["labels"], record["puzzles"])


class Gathered(NamedTuple):
    collection: Collection
    refusals: list[str]  # why each puzzle that is left out is
    warnings: list[str]


def gather(
    name: str, found: Iterable[sources.Entry], reading: Reading, deadline: Deadline | None = None
) -> Gathered:
    """The puzzles that can be played. It is refused only if there is none."""
    labels: dict[str, str] = {}
    refusals, warnings = [], []
    for number, entry in enumerate(found, 1):
        if number > MOST_PUZZLES:
            raise PuzzleError(f"the player's limit is {MOST_PUZZLES} puzzles in a collection")
        try:
            (deadline or Deadline()).check()
            puzzle = _admitted(entry, reading)
        except OutOfTime:
            raise PuzzleError("the collection takes too long to read: split it") from None
        except PuzzleError as error:
            refusals.append(str(error))
            continue
        warnings += [f"{entry.place}: {warning}" for warning in puzzle.warnings]
        size = f"{name_of(type(puzzle))} {puzzle.grid.height} × {puzzle.grid.width}"
        given = "" if entry.id in (None, entry.place) else str(entry.id)
        if (text := write_toml(puzzle)) in labels:
            refusals.append(f"{entry.place}: it repeats an earlier puzzle")
        labels.setdefault(text, puzzle.title or given or size)
    if not labels:
        raise PuzzleError(refusals[0])
    return Gathered(Collection(name, list(labels.values()), list(labels)), refusals, warnings)


def _admitted(entry: sources.Entry, reading: Reading) -> Puzzle:
    puzzle = entry.load(reading)
    try:
        return admit(puzzle)
    except PuzzleError as error:
        raise PuzzleError(f"{entry.place}: {error}") from None

"""The puzzles to measure, in sets of one genre from one collection."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..formats.native import write_toml
from ..formats.sources import Entry, entries
from ..model.errors import PuzzleError, printable, unknown
from ..model.puzzle import Puzzle

MADE = "made-"  # starts the names of the default collections, whose sets are named by genre alone


class Case(NamedTuple):
    entry: Entry
    puzzle: Puzzle

    @classmethod
    def of(cls, puzzle: Puzzle, name: str) -> "Case":
        return cls(Entry(name, write_toml(puzzle), name), puzzle)

    @property
    def name(self) -> str:
        return printable(str(self.entry.id or self.entry.place))


def read_sets(sources: Iterable[str], only: Sequence[str], seed: int) -> dict[str, list[Case]]:
    """Each set is shuffled, so that any start of it is a fair sample."""
    sets: dict[str, list[Case]] = {}
    for entry in entries(sources):
        try:
            puzzle = entry.load()
        except PuzzleError as error:
            if (entry.expected or {}).get("status") != "error":
                print(f"left out: {printable(str(error))}", file=sys.stderr)
            continue
        sets.setdefault(_set_name(entry, puzzle.genre), []).append(Case(entry, puzzle))
    if not sets:
        raise PuzzleError("there are no puzzles to measure")
    for name in only:
        if name not in sets:
            raise unknown("set", name, sets)
    for name, cases in sets.items():
        Random(f"{seed}/{name}").shuffle(cases)
    return {name: sets[name] for name in only or sets}


def _set_name(entry: Entry, genre: str) -> str:
    """Like "akari", "star-battle-hard" or, from a mixed collection, "mine/akari"."""
    stem = Path(entry.place.rpartition(":")[0]).stem
    if entry.id is None or stem.startswith(MADE):
        return genre
    return stem if stem.startswith(genre) else f"{stem}/{genre}"

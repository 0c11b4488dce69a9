"""The genres that can be played, and puzzles in numbered series."""

import json
import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple

from ..encoders.registry import all_genres
from ..formats.reading import parse
from ..hints import library
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle, name_of

LARGEST_SIDE = 100


class Entry(NamedTuple):
    number: int
    puzzle: Callable[[], Puzzle]
    size: int = 0  # only of a built-in puzzle
    rating: float | None = None
    label: str = ""  # only in a collection


class Series:
    """Puzzles that are played one after another."""

    key = ""  # by which an address names it

    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        self.name = name
        self.entries = entries

    def entry_of(self, puzzle: Puzzle) -> Entry | None:
        """A built-in puzzle's title ends with its number."""
        number = puzzle.title.rpartition(" ")[2]
        entry = next((it for it in self.entries if str(it.number) == number), None)
        return entry if entry and entry.puzzle() == puzzle else None

    def numbered(self, number: int) -> Entry:
        known = self.of_size(0)
        if not 1 <= number <= len(known):
            raise PuzzleError(f"the {self.name} puzzles are numbered 1 to {len(known)}")
        return known[number - 1]

    def of_size(self, size: int) -> Sequence[Entry]:
        """All of them, if none has that size."""
        if not self.entries:
            raise PuzzleError(f"{self.name} has no built-in puzzles")
        return [entry for entry in self.entries if entry.size == size] or self.entries

    def following(self, size: int, number: int) -> Entry:
        choices = self.of_size(size)
        return next((entry for entry in choices if entry.number > number), choices[0])

    def at_random(self, size: int, but: int) -> Entry:
        choices = self.of_size(size)
        return random.choice([entry for entry in choices if entry.number != but] or choices)


@cache
def playable() -> list[type[Puzzle]]:
    """This imports every genre."""
    return [genre for genre in all_genres() if genre.controls]


def admit_genre(genre: type[Puzzle]) -> type[Puzzle]:
    if genre.controls is None:
        raise PuzzleError(f"{name_of(genre)} cannot be played in the browser: it has no controls")
    return genre


def admit(puzzle: Puzzle) -> Puzzle:
    """Refuse a puzzle that the page cannot show."""
    admit_genre(type(puzzle))
    height, width = puzzle.grid.height, puzzle.grid.width
    if max(height, width) > LARGEST_SIDE:
        raise PuzzleError(
            f"the grid is {height}x{width}: the player's limit is {LARGEST_SIDE} a side"
        )
    return puzzle


def first_puzzle() -> Puzzle:
    """What a new player sees: the start of the library."""
    return library.entry(1).puzzle()


@cache
def built_in(genre: type[Puzzle]) -> Series:
    """By size, and within a size from easy to hard. Most genres have none."""
    return Series(name_of(genre), _in_file(genre) or _in_library(genre))


def _in_file(genre: type[Puzzle]) -> list[Entry]:
    file = files(__package__) / "puzzles" / f"{genre.genre}.jsonl"
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return [
        Entry(number, partial(_titled, record["puzzle"], number), record["size"], record["rating"])
        for number, record in enumerate(map(json.loads, lines), 1)
    ]


def _in_library(genre: type[Puzzle]) -> list[Entry]:
    kept = library.entries() if type(first_puzzle()) is genre else ()
    return [Entry(it.number, it.puzzle, it.size, it.rating) for it in kept]


def _titled(text: str, number: int) -> Puzzle:
    puzzle = parse(text)
    return puzzle.edited(title=f"{name_of(type(puzzle))} {number}")

"""The genres that can be played, and the numbered puzzles of each."""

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
from ..model.words import listed

LARGEST_SIDE = 100


class Entry(NamedTuple):
    number: int
    size: int
    rating: float
    puzzle: Callable[[], Puzzle]


@cache
def playable() -> list[type[Puzzle]]:
    return [genre for genre in all_genres() if genre.controls]


def admit(puzzle: Puzzle) -> Puzzle:
    """Refuse a puzzle that the page cannot show."""
    if puzzle.controls is None:
        raise PuzzleError(
            f"{name_of(type(puzzle))} cannot be played in the browser, though the other commands "
            f"take it. The player has {listed([name_of(genre) for genre in playable()])}"
        )
    height, width = puzzle.grid.height, puzzle.grid.width
    if max(height, width) > LARGEST_SIDE:
        raise PuzzleError(
            f"the grid is {height}x{width}: the player's limit is {LARGEST_SIDE} a side"
        )
    return puzzle


@cache
def entries(genre: type[Puzzle]) -> Sequence[Entry]:
    """By size, and within a size from easy to hard."""
    if genre.genre == library.GENRE:
        return [Entry(it.number, it.size, it.rating, it.puzzle) for it in library.entries()]
    file = files(__package__) / "puzzles" / f"{genre.genre}.jsonl"
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return [
        Entry(number, record["size"], record["rating"], partial(_titled, record["puzzle"], number))
        for number, record in enumerate(map(json.loads, lines), 1)
    ]


def _titled(text: str, number: int) -> Puzzle:
    puzzle = parse(text)
    return puzzle.edited(title=f"{name_of(type(puzzle))} {number}")


def entry_of(puzzle: Puzzle) -> Entry | None:
    """A built-in puzzle's title ends with its number."""
    number, known = puzzle.title.rpartition(" ")[2], entries(type(puzzle))
    entry = next((it for it in known if str(it.number) == number), None)
    return entry if entry and entry.puzzle() == puzzle else None


def numbered(genre: type[Puzzle], number: int) -> Entry:
    known = of_size(genre, 0)
    if not 1 <= number <= len(known):
        raise PuzzleError(f"the {name_of(genre)} puzzles are numbered 1 to {len(known)}")
    return known[number - 1]


def of_size(genre: type[Puzzle], size: int) -> Sequence[Entry]:
    """All of them, if none has that size."""
    if not entries(genre):
        raise PuzzleError(f"{name_of(genre)} has no built-in puzzles")
    return [entry for entry in entries(genre) if entry.size == size] or entries(genre)


def following(genre: type[Puzzle], size: int, number: int) -> Entry:
    choices = of_size(genre, size)
    return next((entry for entry in choices if entry.number > number), choices[0])


def at_random(genre: type[Puzzle], size: int, but: int) -> Entry:
    choices = of_size(genre, size)
    return random.choice([entry for entry in choices if entry.number != but] or choices)

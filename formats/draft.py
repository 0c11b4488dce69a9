"""What a reader finds, and what the user says about it, made into a puzzle."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.fields import whole_number
from ..model.puzzle import Puzzle


class Reading(NamedTuple):
    """What the user says about input that does not say it itself."""

    genre: str | None = None
    stars: int | None = None
    ignore_drawings: bool = False  # shapes in a variant Sudoku link that carry no logic

    def required_genre(self, subject: str) -> type[Puzzle]:
        if self.genre is None:
            raise PuzzleError(f"{subject} does not say its genre: name it with --genre")
        return find_genre(self.genre)


class Parsed(NamedTuple):
    """A genre and the keys of a puzzle file, not yet checked."""

    genre: type[Puzzle]
    data: Mapping[str, Any]
    warnings: Sequence[str] = ()

    def build(self, reading: Reading) -> Puzzle:
        """The puzzle. Whatever `reading` says must agree with what the input said."""
        genre, data = self.genre, self.data
        if reading.genre is not None:
            wanted = find_genre(reading.genre)
            # A subclass is a variant, which the user may well mean by a link to its parent.
            if not same_rules(wanted, genre) and not _is_variant(wanted, genre):
                raise PuzzleError(f"this is {genre.genre}, but --genre says {wanted.genre}")
            genre = wanted
        if reading.stars is not None:
            if "stars" not in genre.keys:
                raise PuzzleError(f"--stars is given, but {genre.genre} has no stars")
            key = next((key for key in data if key.strip().lower() == "stars"), "stars")
            if whole_number(data.get(key, reading.stars), "stars") != reading.stars:
                raise PuzzleError(
                    f"the star count is {quoted(data[key])}, but --stars says {reading.stars}"
                )
            data = {**data, key: reading.stars}
        return genre(data, self.warnings)


def same_rules(one: type[Puzzle], other: type[Puzzle]) -> bool:
    """Whether two genres differ only in name and wording."""
    parts = ("keys", "read", "encode", "check")
    return (
        (issubclass(one, other) or issubclass(other, one))
        and one.rules.keys() == other.rules.keys()
        and one.link == other.link
        and all(getattr(one, part) == getattr(other, part) for part in parts)
    )


def _is_variant(genre: type[Puzzle], parent: type[Puzzle]) -> bool:
    return issubclass(genre, parent) and set(parent.keys) <= set(genre.keys)

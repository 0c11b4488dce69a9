"""Penpa's genre tags, such as "starbattle" and "slant (gokigen)", which follow from the names."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..encoders.registry import all_genres, find_genre
from ..model.errors import PuzzleError, quoted
from ..model.puzzle import Puzzle, name_of
from .draft import Reading, same_rules

NO_CONFLICTS, LETTERS = "noconflict", "alphabet"
_SWITCHES = (NO_CONFLICTS, LETTERS, "non-alphanumeric", "puzzlehunt")  # they name no rule


def tags_of(genre: type[Puzzle]) -> list[str]:
    """Penpa+ keeps those that it knows."""
    names = [_plain(genre.genre), name_of(genre).lower()]
    return [genre.penpa_tag] if genre.penpa_tag else list(dict.fromkeys(names))


def tagged_genre(tags: Sequence[str], reading: Reading) -> type[Puzzle]:
    """The genre that the user or else the tags name. A tag for any further rule is refused."""
    named = {tag: _named(tag) for tag in tags[:20] if tag not in _SWITCHES}
    known = [genre for genre in named.values() if genre]
    if reading.genre is None and known:
        genre = max(known, key=lambda it: len(it.__mro__))
    else:
        genre = reading.required_genre("a Penpa+ link")
    for tag, other in named.items():
        is_meant = other is not None and (issubclass(genre, other) or same_rules(genre, other))
        if not is_meant and _plain(tag) not in _plain(genre.genre):
            raise PuzzleError(
                f"the link is tagged {quoted(tag)}, which is not read as {genre.genre}: "
                "if the tag stands for no rule, remove it in Penpa+"
            )
    return genre


def _named(tag: str) -> type[Puzzle] | None:
    for name in filter(str.strip, re.split("[(/)]", tag[:80])):
        with suppress(PuzzleError):
            return find_genre(name)
    return next((genre for genre in all_genres() if genre.penpa_tag == tag), None)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())

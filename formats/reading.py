"""From text in any known format to a puzzle."""

from typing import NamedTuple

from ..model.puzzle import Puzzle
from .native import read_toml


class Reading(NamedTuple):
    """What the user says about input that does not say it itself."""

    genre: str | None = None
    stars: int | None = None


def parse(text: str, reading: Reading | None = None) -> Puzzle:
    return read_toml(text)

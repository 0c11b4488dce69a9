"""The built-in Targets puzzles. `benchmarks/make_library.py` writes the file that holds them."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ..encoders.registry import find_genre
from ..formats.native import write_toml
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .rating import label_for

FILE = "library.txt"
GENRE = "targets"


class Entry(NamedTuple):
    number: int
    rating: float
    rows: tuple[str, ...]  # a letter for each cell's region

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def label(self) -> str:
        return label_for(self.rating)

    def puzzle(self) -> Puzzle:
        grid = [list(row) for row in self.rows]
        return find_genre(GENRE)({"title": f"Targets {self.number}", "grid": grid})

    def to_json(self) -> dict[str, Any]:
        """A line of a collection."""
        return {
            "id": f"{GENRE}-{self.number}",
            "number": self.number,
            "genre": GENRE,
            "size": f"{self.size}x{self.size}",
            "rating": self.rating,
            "label": self.label,
            "puzzle": write_toml(self.puzzle()),
            "status": "unique",
        }


@cache
def entries() -> tuple[Entry, ...]:
    """All of them: by size, and within a size from easy to hard."""
    lines = files(__package__).joinpath(FILE).read_text(encoding="ascii").splitlines()
    records = (line.split() for line in lines if not line.startswith("#"))
    return tuple(
        Entry(number, float(rating), tuple(rows))
        for number, (rating, *rows) in enumerate(records, 1)
    )


def entry(number: int) -> Entry:
    if not 1 <= number <= len(entries()):
        raise PuzzleError(f"the library's puzzles are numbered 1 to {len(entries())}, not {number}")
    return entries()[number - 1]


def select(
    number: int | None = None, size: int | None = None, label: str | None = None
) -> list[Entry]:
    """The puzzles that match everything given. A choice that leaves none is refused."""
    chosen = [
        one
        for one in (entries() if number is None else [entry(number)])
        if size in (None, one.size) and label in (None, one.label)
    ]
    if not chosen:
        sizes = f"{entries()[0].size} to {entries()[-1].size}"
        labels = ", ".join(dict.fromkeys(one.label for one in entries()))
        raise PuzzleError(f"no library puzzle matches: it has sizes {sizes}, and labels {labels}")
    return chosen

"""What a genre tells `repair` and `generate`: what its clues are and how they may change."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from .answer import Marks
from .constraints import ClueKey
from .errors import PuzzleError
from .grid import Cell, Grid, cell_name, cells_json
from .limits import check_size
from .model import Model
from .puzzle import Puzzle

Genre = TypeVar("Genre", bound=Puzzle)

UNSIGHTLY = math.inf  # the blemish of a step that only a repair may take

Wish = Mapping[Cell, str]  # answer tokens that are wanted together
Images = Callable[[Cell], Sequence[Cell]]  # a cell under each turn or reflection, itself first
# Solves a model, granting all the wishes it can, the earlier first. None if it has no solution.
Planter = Callable[[Model, Sequence[Wish]], Marks | None]


def _refutes_nothing(rival: Marks) -> bool:
    return False


class Change(NamedTuple):
    """One step in editing a puzzle."""

    clues: Mapping[ClueKey, str]  # what is written at each place afterwards
    refutes: Callable[[Marks], bool] = _refutes_nothing  # whether it rules another answer out
    retokens: Mapping[Cell, str] = {}  # the answer's cells that it builds over, as they become
    blemish: float = 0  # how much worse the puzzle looks for it; the lower the better

    def answer_after(self, answer: Marks) -> Marks:
        return replace(answer, cells={**answer.cells, **self.retokens})


class Edit(NamedTuple):
    """One difference between a draft and its repair."""

    cells: Sequence[Cell]
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"cells": cells_json(self.cells), "text": self.text}


class Composer(ABC, Generic[Genre]):
    """Edits and invents puzzles of one genre and size. It never decides what is unique."""

    settings: ClassVar[tuple[str, ...]] = ()  # the names of the genre's own settings
    usual_side: ClassVar[int] = 10
    largest_side: ClassVar[int] = 30  # of a generated puzzle

    def __init__(
        self,
        genre: type[Genre],
        size: tuple[int, int] | None = None,
        chosen: Mapping[str, Any] | None = None,
        images: Callable[[Cell, Grid], Sequence[Cell]] = lambda cell, grid: (cell,),
    ) -> None:
        self.genre = genre
        self.chosen = chosen or {}
        for name in self.chosen:
            if name not in self.settings:
                has = f"its settings are {', '.join(self.settings)}" if self.settings else ""
                raise PuzzleError(f"{genre.genre} has no setting {name}: {has or 'it has none'}")
        self.read_settings()
        height, width = size or (self.side(), self.side())
        check_size(height, width, genre.max_side)
        self.grid = Grid(height, width)
        self.images: Images = lambda cell: images(cell, self.grid)

    def read_settings(self) -> None:
        """Take the genre's own settings from `chosen`, refusing bad ones."""

    def side(self) -> int:
        """The side of the grid when no size is asked for."""
        return self.usual_side

    def orbits(self) -> list[list[Cell]]:
        """The groups of cells that the symmetry treats alike."""
        return [
            sorted(set(images))
            for cell in self.grid.cells
            if cell == min(images := self.images(cell))
        ]

    # Generating.

    @abstractmethod
    def blank(self) -> Genre:
        """The grid from which a setter starts."""

    def impossibility(self) -> str | None:
        """Why no puzzle of this size, symmetry and settings exists, where that is plain."""
        return None

    @abstractmethod
    def start(self, rng: Random, plant: Planter) -> tuple[Genre, Marks] | None:
        """A random puzzle with every clue shown, and one of its answers. None to be asked again."""

    def patience(self) -> int:
        """How many rival answers to rule out before a starting grid is given up."""
        return 10 + len(self.grid.cells) // 2

    def kept(self, puzzle: Genre, rng: Random) -> Iterable[ClueKey]:
        """The clues that stay in a generated puzzle even if it could do without them."""
        return ()

    def flaw(self, puzzle: Genre, answer: Marks) -> str | None:
        """What would keep a person from publishing this puzzle, if anything."""
        return None

    def finished(self, puzzle: Genre) -> Genre:
        """The same puzzle, tidied for printing."""
        return puzzle

    # Editing.

    @abstractmethod
    def changes(self, puzzle: Genre, answer: Marks) -> Iterator[Change]:
        """Every step after which the answer, but for the step's `retokens`, is still one."""

    @abstractmethod
    def corrected(self, puzzle: Genre, answer: Marks) -> Genre:
        """The puzzle with the clues that contradict the answer put right, as far as they can be."""

    def nudges(self, puzzle: Genre) -> Iterator[Change]:
        """Steps that alter the layout with no regard for any answer."""
        return iter(())

    def reworked(
        self, puzzle: Genre, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[Genre, Marks] | None:
        """Where no one step tells two answers apart: something else done near their difference."""
        return None

    def applied(self, puzzle: Genre, change: Change) -> Genre:
        in_grid = {key: token for key, token in change.clues.items() if not isinstance(key, str)}
        return puzzle.with_tokens(in_grid)

    def edits(self, before: Genre, after: Genre) -> list[Edit]:
        """What was changed, in words."""
        return [
            Edit((cell,), self.wording(cell_name(cell), old, after.tokens[cell]))
            for cell, old in before.tokens.items()
            if old != after.tokens[cell]
        ]

    def wording(self, place: str, old: str, new: str) -> str:
        return f"changed {place} from {old} to {new}"

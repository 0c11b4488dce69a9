"""What a genre tells `repair` and `generate`: what its clues are and how they may change."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ..model.answer import Marks
from ..model.constraints import ClueKey
from ..model.errors import PuzzleError, quoted
from ..model.grid import Cell, Grid, cell_name, cells_json
from ..model.limits import check_size
from ..model.model import Model
from ..model.puzzle import Puzzle
from ..model.words import listed

Genre = TypeVar("Genre", bound=Puzzle)

UNSIGHTLY = math.inf  # the blemish of a step that only a repair may take

Wish = Mapping[Cell, str]  # answer tokens that are wanted together
Images = Callable[[Cell], Sequence[Cell]]  # a cell under each turn or reflection, itself first
# Solves a model, granting all the wishes it can, the earlier first. None if it has no solution.
Planter = Callable[[Model, Sequence[Wish | Marks]], Marks | None]


def _refutes_nothing(rival: Marks) -> bool:
    return False


class Change(NamedTuple):
    """One step in editing a puzzle."""

    clues: Mapping[ClueKey, str]  # what is written at each place afterwards
    refutes: Callable[[Marks], bool] = _refutes_nothing  # whether it rules another answer out
    retokens: Mapping[Cell, str] = {}  # the answer's cells that it builds over, as they become
    blemish: float = 0  # how much worse the puzzle looks for it; the lower the better
    overwrites: bool = False  # a true clue goes, so answers that it ruled out may come back

    def answer_after(self, answer: Marks) -> Marks:
        return replace(answer, cells={**answer.cells, **self.retokens})


class Draft(NamedTuple):
    """A puzzle in the making, and the answer that is to be its only one."""

    puzzle: Puzzle
    answer: Marks


class Edit(NamedTuple):
    """One difference between a draft and its repair."""

    cells: Sequence[Cell]
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"cells": cells_json(self.cells), "text": self.text}


class Composer(ABC, Generic[Genre]):
    """Edits and invents puzzles of one genre and size. It never decides what is unique."""

    usual_side: ClassVar[int] = 10
    usual_symmetry: ClassVar[str] = "none"  # of the layout, when none is asked for
    largest_side: ClassVar[int] = 30  # of a generated puzzle
    gentle_starts: ClassVar[int] = 1  # tried for a puzzle without chains, before one with will do

    def __init__(
        self,
        genre: type[Genre],
        size: tuple[int, int] | None = None,
        chosen: Mapping[str, Any] | None = None,
        images: Callable[[Cell, Grid], Sequence[Cell]] = lambda cell, grid: (cell,),
    ) -> None:
        self.genre = genre
        self.chosen = chosen or {}
        self.ease = 0.0  # from -1 to 1: how far starting grids should lean towards easy puzzles
        self.exacting = True  # whether to insist on what is only a matter of taste
        self.wanted_kinds: Collection[str] = ()  # if some are set, `changes` need offer no others
        names = self.setting_names()
        for name in self.chosen:
            if name not in names:
                has = listed(names) or "none"
                raise PuzzleError(f"{genre.genre} has no setting {quoted(name)}; it has {has}")
        self.read_settings()
        height, width = size or (self.side(), self.side())
        check_size(height, width, genre.max_side)
        self.grid = Grid(height, width)
        self.images: Images = lambda cell: images(cell, self.grid)

    def setting_names(self) -> tuple[str, ...]:
        return ()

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

    def auditions(self) -> int:
        """How many puzzles to make and rate in search of one of the difficulty asked for."""
        return 5 + 6000 // max(len(self.grid.cells), 50)

    def may_be_hard(self) -> bool:
        """Whether a puzzle of this size is only asked to have a way in, which `kept` gives it."""
        return False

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
        """Every step after which the answer is still one."""

    def rebuildings(
        self, puzzle: Genre, answer: Marks, doubtful: Container[Cell]
    ) -> Iterator[Change]:
        """Steps that build over cells of the answer and leave the rest of it an answer.

        Those that tell nothing about the `doubtful` cells may be left out.
        """
        return iter(())

    @abstractmethod
    def corrected(self, puzzle: Genre, answer: Marks) -> Genre:
        """The puzzle with the clues that contradict the answer put right, as far as they can be."""

    def alternatives(self, puzzle: Genre, clue: ClueKey) -> Iterator[Change]:
        """The other values that a clue could have, where they are few."""
        return iter(())

    def loosened(self, puzzle: Genre) -> Genre:
        """The puzzle without all that `corrected` can put right."""
        return puzzle.without(clue.key for clue in puzzle.clues())

    def nudges(self, puzzle: Genre) -> Iterator[Change]:
        """Steps that alter the layout with no regard for any answer."""
        return iter(())

    def reworked(
        self, puzzle: Genre, answer: Marks, cells: Sequence[Cell], rng: Random, plant: Planter
    ) -> tuple[Genre, Marks] | None:
        """Where no one step tells two answers apart: something else done near their difference."""
        return None

    def written(self, puzzle: Genre) -> dict[ClueKey, str]:
        """What stands at each place that a step can change. A place left out holds ""."""
        return dict(puzzle.tokens.items())

    def applied(self, puzzle: Genre, change: Change) -> Genre:
        in_grid = {key: token for key, token in change.clues.items() if not isinstance(key, str)}
        return puzzle.with_tokens(in_grid)

    def respects(self, draft: Genre, puzzle: Genre) -> bool:
        """Whether the puzzle is a fair edit of the draft, as all that is reached by steps is."""
        return True

    def differences(self, before: Genre, after: Genre) -> dict[ClueKey, str]:
        """The places that differ, with what stood there before."""
        old, new = self.written(before), self.written(after)
        return {key: old.get(key, "") for key in old | new if old.get(key) != new.get(key)}

    def edits(self, before: Genre, after: Genre) -> list[Edit]:
        """The differences in words."""
        return [
            Edit([cell], self.wording(cell_name(cell), old, after.tokens[cell]))
            for cell, old in before.tokens.items()
            if old != after.tokens[cell]
        ]

    def wording(self, place: str, old: str, new: str) -> str:
        return f"changed {place} from {old} to {new}"

    # Keeping a setter's design.

    def kinds(self) -> tuple[str, ...]:
        """All that `kind` can give."""
        return ("clue",)

    def kind(self, puzzle: Genre, place: ClueKey) -> str:
        """One word for what a step would write at this place of the puzzle."""
        return self.kinds()[0]

    def foreign_kinds(self) -> tuple[str, ...]:
        """The kinds that published puzzles lack, which are added only on request."""
        return ()

    def cells_at(self, place: ClueKey) -> Sequence[Cell]:
        """Where a place is drawn, which may be in the margin: at the cells in its name."""
        if not isinstance(place, str):
            return (place,)
        return [(int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d+)c(\d+)", place)]

    def prepared(self, puzzle: Genre) -> Collection[ClueKey]:
        """The places that the setter has left ready for a clue."""
        return {place for place, text in self.written(puzzle).items() if "?" in text}

    def printed(self, puzzle: Genre) -> set[Cell]:
        """The cells whose pattern a symmetry is to keep."""
        in_grid = {cell for cell, token in puzzle.tokens.items() if token != "."}
        return in_grid.union(*(self.cells_at(clue.key) for clue in puzzle.clues()))

    def riches(self, puzzle: Genre, rng: Random) -> Sequence[Wish]:
        """What makes an answer a pleasure to find, as wishes for a `Planter`."""
        return ()

"""The shapes that one cell's region can still take."""

from collections.abc import Iterable, Iterator, Mapping

from ...model.answer import Marks
from ...model.constraints import ClueKey
from ...model.grid import ARROWS, Cell, edge
from .genre import LightMaze, arrow_key, label_key

MOST_TRIES = 3000  # cells added while growing one region's shapes


class TooMany(Exception):
    """The region is still too open for its shapes to be listed."""


def can_differ(choices: Mapping[Cell, frozenset[str]]) -> bool:
    """Whether every cell can have a different digit, by augmenting paths."""
    holder: dict[str, Cell] = {}

    def seat(cell: Cell, tried: set[str]) -> bool:
        for digit in choices[cell] - tried:
            tried.add(digit)
            if digit not in holder or seat(holder[digit], tried):
                holder[digit] = cell
                return True
        return False

    return all(seat(cell, set()) for cell in choices)


class Shapes:
    """After iterating, `looked_at` and `clues` hold all that the list of shapes rests on."""

    def __init__(
        self, puzzle: LightMaze, marks: Marks, digits: Mapping[Cell, frozenset[str]], start: Cell
    ) -> None:
        self._puzzle = puzzle
        self._borders = marks.borders
        self._digits = digits
        self._start = start
        self._tries = 0
        self.looked_at = {start}
        self.clues: dict[ClueKey, None] = {}

    def __iter__(self) -> Iterator[frozenset[Cell]]:
        return self._grow([], [self._start], {self._start})

    def _grow(
        self, shape: list[Cell], fringe: list[Cell], seen: set[Cell]
    ) -> Iterator[frozenset[Cell]]:
        """Redelmeier's method: each cell of the fringe is taken, or left out for good."""
        for index, cell in enumerate(fringe):
            self._tries += 1
            if self._tries > MOST_TRIES:
                raise TooMany
            self.looked_at.add(cell)
            around = self._puzzle.grid.neighbours(cell)
            borders = [self._borders.get(edge(cell, near)) for near in around if near in shape]
            grown = [*shape, cell]
            if True not in borders and can_differ({one: self._digits[one] for one in grown}):
                if len(grown) < len(self._puzzle.digits):
                    fresh = [near for near in around if near not in seen]
                    yield from self._grow(grown, fringe[index + 1 :] + fresh, seen.union(fresh))
                elif self._is_whole(grown) and self._meets_clues(grown):
                    yield frozenset(grown)
            if False in borders:
                return

    def _is_whole(self, shape: list[Cell]) -> bool:
        return all(
            near in shape or self._borders.get(edge(cell, near)) is not False
            for cell in shape
            for near in self._puzzle.grid.neighbours(cell)
        )

    def _meets_clues(self, shape: list[Cell]) -> bool:
        broken = next(self._broken_clues(shape), None)
        self.clues.update(dict.fromkeys(broken or ()))
        return broken is None

    def _broken_clues(self, shape: list[Cell]) -> Iterator[Iterable[ClueKey]]:
        puzzle = self._puzzle
        for cell, way in puzzle.arrows:
            if cell in shape:
                inside = [far in shape for far in puzzle.grid.ray(cell, ARROWS[way])]
                if inside == sorted(inside, reverse=True):  # the region never resumes
                    yield [arrow_key(cell, way)]
        for cell in puzzle.labels.keys() & shape:
            for other, label in puzzle.labels.items():
                if (label == puzzle.labels[cell]) != (other in shape):
                    yield [label_key(cell), label_key(other)]

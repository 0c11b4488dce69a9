"""Attacks as constraints."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from operator import neg
from typing import Any, TypeVar

from ..kit import FALSE, Cell, Grid, Model, Step
from .pieces import Piece

# Beyond this length a line gets one variable for "a rider is on it", to keep clauses short.
LONG_LINE = 12
# Up to this length, a clause for each pair loads faster than a count.
SHORT_LINE = 4

Item = TypeVar("Item")


def chains(rows: Iterable[Sequence[Item | None]], step: Step) -> Iterator[list[Item]]:
    """The unbroken runs along a step, in a grid whose gaps are None."""
    down, right = max(step, (-step[0], -step[1]))
    flat: list[Any] = []
    for row in rows:
        flat += [*row, *[None] * abs(right)]  # so that no run wraps round to the next row
        width = len(row) + abs(right)
    stride = down * width + right
    for first in range(min(stride, len(flat))):
        line = flat[first::stride] if (down, right) == step else flat[first::stride][::-1]
        yield from [list(run) for unbroken, run in groupby(line, bool) if unbroken]


class Attacks:
    """Forbids attacks on pieces, and gathers in `covers` the literals that cover each cell."""

    def __init__(
        self,
        model: Model,
        placed: Mapping[Piece, Mapping[Cell, int]],
        occupied: Mapping[Cell, int],
        grid: Grid,
    ) -> None:
        self._model = model
        self._placed = placed
        self._occupied = occupied
        self._rows = grid.rows
        self._open = [[cell if cell in occupied else None for cell in row] for row in grid.rows]
        self._movers: dict[tuple[Piece, ...], Mapping[Cell, int]] = {tuple(placed): occupied}
        self.covers: dict[Cell, list[int]] = {cell: [held] for cell, held in occupied.items()}
        for step, mover in self._moves("rides"):
            if step > (0, 0):
                self._ride(step, mover)
        for step, mover in self._moves("leaps"):
            self._leap(step, mover)
        for step, mover in self._moves("hops"):
            self._hop(step, mover, flies_on=False)
        for step, mover in self._moves("shots"):
            self._hop(step, mover, flies_on=True)

    def _moves(self, kind: str) -> Iterator[tuple[Step, Mapping[Cell, int]]]:
        """Each step of this kind, with a literal a cell for "a piece with that move is here"."""
        for step in sorted({step for piece in self._placed for step in getattr(piece, kind)}):
            able = tuple(piece for piece in self._placed if step in getattr(piece, kind))
            if able not in self._movers:
                self._movers[able] = {
                    cell: self._model.any_of(self._placed[piece][cell] for piece in able)
                    for cell in self._occupied
                }
            yield step, self._movers[able]

    def _ride(self, step: Step, rider: Mapping[Cell, int]) -> None:
        """A rider is alone between two walls, so no piece ever blocks it."""
        model, occupied, covers = self._model, self._occupied, self.covers
        for line in chains(self._open, step):
            if len(line) == 1:
                continue
            riders = [*map(rider.__getitem__, line)]
            rule = model.rule("peace", line)
            if rider is occupied and len(line) <= SHORT_LINE:
                rule.clauses += combinations(map(neg, riders), 2)
            elif rider is occupied:
                rule.at_most(1, riders)
                if len(line) > LONG_LINE:
                    riders = [model.any_of(riders)]
            else:
                riders = [model.any_of(riders)]
                rule.at_most(1, [occupied[cell] for cell in line], when=riders)
            for cell in line:
                covers[cell] += riders

    def _leap(self, step: Step, leaper: Mapping[Cell, int]) -> None:
        for cell, here in leaper.items():
            target = cell[0] + step[0], cell[1] + step[1]
            if target in self._occupied:
                self._attack(here, target, (cell, target))

    def _hop(self, step: Step, hopper: Mapping[Cell, int], flies_on: bool) -> None:
        model = self._model
        for line in chains(self._rows, step):
            approaching = FALSE  # a hopper is behind, with nothing in between
            attacked = FALSE  # a hopper is behind, with its one obstacle in between
            for index, cell in enumerate(line):
                empty = -self._occupied[cell] if cell in self._occupied else FALSE
                if cell in self._occupied and attacked != FALSE:
                    self._attack(attacked, cell, line[: index + 1])
                jumped = model.all_of([approaching, -empty])
                still_flying = model.all_of([attacked, empty]) if flies_on else FALSE
                attacked = model.any_of([jumped, still_flying])
                unhindered = model.all_of([approaching, empty])
                approaching = model.any_of([hopper.get(cell, FALSE), unhindered])

    def _attack(self, attack: int, target: Cell, cells: Sequence[Cell]) -> None:
        self._model.rule("peace", cells).clause(-attack, -self._occupied[target])
        self.covers[target].append(attack)

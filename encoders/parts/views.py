"""The two sides from which a rule sees an answer: drawn on the board, or as literals.

They share no logic, so that a rule's check can catch a fault in its constraints.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from ...model.answer import Marks
from ...model.constraints import FALSE, TRUE
from ...model.grid import COMPASS, Cell, areas, edge, moved
from ...model.model import Model
from ..kit.digits import Digits, digits_of

if TYPE_CHECKING:
    from .genre import Genre

Value = TypeVar("Value")

NUMBERED = "not ."  # stands for a token where a law is about all the cells that are not empty


class _View:
    def __init__(self, puzzle: "Genre") -> None:
        self.puzzle, self.grid = puzzle, puzzle.grid
        self._kept: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Something that several rules or clues need, made the first time."""
        if key not in self._kept:
            self._kept[key] = make()
        value: Value = self._kept[key]
        return value


class Board(_View):
    """A puzzle with a finished answer on it. Blocked cells hold nothing, and are in no region."""

    def __init__(self, puzzle: "Genre", marks: Marks) -> None:
        super().__init__(puzzle)
        self.marks, self.cells = marks, marks.cells

    @cached_property
    def _exits(self) -> dict[Cell, str]:
        return self.marks.all_exits()

    def exits(self, cell: Cell) -> str:
        """The compass letters of the lines that leave a cell, one for each strand."""
        return self._exits.get(cell, "")

    def holding(self, token: str) -> set[Cell]:
        held: set[Cell] | None = self._kept.get(token)
        if held is not None:
            return held
        if token == NUMBERED:
            return self.once(token, lambda: self.cells.keys() - self.marks.holding("."))
        return self.once(token, lambda: self.marks.holding(token) - self.puzzle.blocked)

    def areas(self, token: str) -> list[list[Cell]]:
        """The connected groups of cells with this token."""
        return self.once(("areas", token), lambda: areas(self.holding(token)))

    def area(self, cell: Cell) -> list[Cell]:
        """The connected cells with the same token as this one."""
        token = self.cells[cell]
        by_cell = self.once(("area", token), lambda: _by_cell(self.areas(token)))
        return by_cell.get(cell, [])

    @cached_property
    def regions(self) -> list[list[Cell]]:
        return self.marks.regions(filterfalse(self.puzzle.blocked.__contains__, self.grid.cells))

    def region(self, cell: Cell) -> list[Cell]:
        return self._region_of.get(cell, [])

    @cached_property
    def _region_of(self) -> dict[Cell, list[Cell]]:
        return _by_cell(self.regions)

    def is_straight(self, cell: Cell) -> bool:
        return self.exits(cell) in ("NS", "EW", "NESW")

    def arm(self, cell: Cell, way: str) -> int:
        """How many steps the line goes straight on from a cell, by a compass letter."""
        steps = 0
        while way in self.exits(cell):
            cell, steps = moved(cell, COMPASS[way]), steps + 1
        return steps


def _by_cell(groups: list[list[Cell]]) -> dict[Cell, list[Cell]]:
    return {cell: group for group in groups for cell in group}


class Encoding(_View):
    """A puzzle's model in the making. What lies outside the grid or is blocked is FALSE."""

    def __init__(self, puzzle: "Genre", model: Model) -> None:
        super().__init__(puzzle)
        self.model, self.rule = model, model.rule
        self.narrowed: dict[Cell, Collection[str]] = {}  # see `Law.narrow`

    def holding(self, token: str) -> Mapping[Cell, int]:
        """A literal for each cell that may have this answer token."""

        def literals() -> dict[Cell, int]:
            if token == NUMBERED:
                return {cell: -empty for cell, empty in self.holding(".").items()}
            blocked, cells = self.puzzle.blocked, self.model.cells.items()
            return {cell: it[token] for cell, it in cells if token in it and cell not in blocked}

        return self.once(token, literals)

    def holds(self, cell: Cell, token: str) -> int:
        held: Mapping[Cell, int] = self._kept.get(token) or self.holding(token)
        return held.get(cell, FALSE)

    @cached_property
    def digits(self) -> Digits:
        """A literal for each number that each cell may hold."""
        return {**{cell: {} for cell in self.grid.cells}, **digits_of(self.model)}

    def line(self, cell: Cell, way: str) -> int:
        """Whether a line leaves a cell, by a compass letter."""
        down, right = COMPASS[way]
        near = cell[0] + down, cell[1] + right
        strands = self.model.lines.get((cell, near) if down + right > 0 else (near, cell))
        return strands[0] if strands else FALSE

    def lines_from(self, cell: Cell, way: str) -> Iterator[int]:
        """Each step of a line that goes straight on from a cell, to one past the grid's edge."""
        while cell in self.grid:
            yield self.line(cell, way)
            cell = moved(cell, COMPASS[way])
        yield FALSE

    def straight(self, cell: Cell) -> int:
        """Whether the line goes straight through a cell."""
        model, line = self.model, self.line
        ways = (model.all_of((line(cell, a), line(cell, b))) for a, b in ("NS", "EW"))
        return self.once(("straight", cell), lambda: model.any_of(ways))

    def border(self, one: Cell, other: Cell) -> int:
        """Whether a border divides two neighbours. The frame is one."""
        return self.model.borders.get(edge(one, other), TRUE)

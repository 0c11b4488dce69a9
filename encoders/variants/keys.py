"""The keys of one clue's table, in the ways that people write them."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from ...model.errors import PuzzleError, quoted, unknown
from ...model.fields import whole_number
from ...model.grid import Cell, cell_name
from ...model.limits import MAX_NUMBER

if TYPE_CHECKING:
    from .frame import Frame

Value = TypeVar("Value")
Cells = tuple[Cell, ...]

MOST_CELLS = 256
REQUIRED: Any = object()


class Key(Generic[Value]):
    """A key of a clue's table, and the attribute that holds it. `default` may take the frame."""

    name: str

    def __init__(
        self,
        read: Callable[[Any, "Frame", str], Value],
        write: Callable[[Value], str | int] | None = None,
        default: Any = REQUIRED,
    ) -> None:
        self.read, self.write, self.default = read, write, default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def usual(self, frame: "Frame") -> Any:
        return self.default(frame) if callable(self.default) else self.default

    @overload
    def __get__(self, clue: None, owner: type) -> Self: ...
    @overload
    def __get__(self, clue: object, owner: type) -> Value: ...
    def __get__(self, clue: Any, owner: type) -> Any:
        return self if clue is None else self.usual(clue.frame)


def whole(low: int = 0, high: int = MAX_NUMBER, default: Any = REQUIRED) -> Key[int]:
    return Key(lambda value, frame, name: whole_number(value, name, low, high), default=default)


def word(*choices: str, default: Any = REQUIRED, **synonyms: str) -> Key[str]:
    """One of some words. A keyword lists what else is written for one: `rising="+ /"`."""
    meant = {other: it for it, others in synonyms.items() for other in others.split()}

    def read(value: object, frame: "Frame", name: str) -> str:
        text = str(value).strip().lower()
        if meant.get(text, text) not in choices:
            raise unknown(name, value, choices)
        return meant.get(text, text)

    return Key(read, default=default)


def _parts(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else str(value).replace(",", " ").split()


def number_list(are_digits: bool = True, default: Any = REQUIRED) -> Key[tuple[int, ...]]:
    def read(value: object, frame: "Frame", name: str) -> tuple[int, ...]:
        low, high = (frame.values[0], frame.values[-1]) if are_digits else (0, MAX_NUMBER)
        parts = _parts(value)
        if high < 10 and len(parts) == 1 and isinstance(value, str | int):  # run together, like 147
            parts = list(str(parts[0]))
        if not 0 < len(parts) <= MOST_CELLS:
            raise PuzzleError(f'{name}: list some numbers, like "1 4", not {quoted(value)}')
        return tuple(sorted(whole_number(part, name, low, high) for part in parts))

    return Key(read, lambda numbers: " ".join(map(str, numbers)), default)


def one_cell() -> Key[Cell]:
    return Key(lambda value, frame, name: frame.grid.cell(value), cell_name)


def straight(first: Cell, last: Cell) -> list[Cell]:
    """The cells from one to another, along a row, a column or a diagonal."""
    down, right = last[0] - first[0], last[1] - first[1]
    if down and right and abs(down) != abs(right):
        raise PuzzleError(f"{cell_name(first)} and {cell_name(last)} are not in a straight line")
    steps = max(abs(down), abs(right)) or 1
    cells = (
        (first[0] + down * n // steps, first[1] + right * n // steps) for n in range(steps + 1)
    )
    return list(dict.fromkeys(cells))


def names(cells: Sequence[Cell]) -> str:
    return " ".join(map(cell_name, cells))


def cell_list(fewest: int = 1, most: int = MOST_CELLS, repeats: bool = False) -> Key[Cells]:
    """Cells in order. "r1c1-r1c9" stands for all those of a straight run."""

    def read(value: object, frame: "Frame", name: str) -> Cells:
        cells: list[Cell] = []
        for part in _parts(value)[: MOST_CELLS + 1]:
            ends = list(map(frame.grid.cell, re.split("[-–]", str(part), maxsplit=MOST_CELLS)))
            cells += [ends[0], *(cell for run in pairwise(ends) for cell in straight(*run)[1:])]
        if not cells or (not repeats and len(set(cells)) < len(cells)):
            raise PuzzleError(f'{name}: list each cell once, like "r1c1 r1c2"')
        if not fewest <= len(cells) <= most:
            count = fewest if fewest == most else f"{fewest} to {most}"
            raise PuzzleError(f"{name}: list {count} cells, not {len(cells)}")
        return tuple(cells)

    return Key(read, names)

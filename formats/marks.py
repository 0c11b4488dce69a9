"""A player's marks, as JSON and as a file in JSON or TOML."""

import json
import sys
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..model.answer import ON_LINE, UNSETTLED, Marks, by_cell
from ..model.errors import PuzzleError, quoted
from ..model.fields import Fields, lower_keys, whole_number
from ..model.grid import COMPASS, Cell, Edge, cell_name, edge, edge_name, moved, sides
from ..model.limits import MAX_PUZZLE_BYTES
from ..model.model import Model
from ..model.puzzle import Puzzle

VERSION = 1
KEYS = ("version", "grid", "cells", "ruled_out", "lines", "borders")
DASH = "-"  # an empty cell. In `grid`, a full stop is a cell that has no mark yet.
MOST_STRANDS = 2


def marks_to_json(marks: Marks) -> dict[str, Any]:
    """The parts that hold anything. `marks_from_json` reads them back."""

    def by_edge(values: Mapping[Edge, object]) -> dict[str, object]:
        return {edge_name(pair): values[pair] for pair in sorted(values)}

    parts = {
        "cells": {cell_name(cell): token for cell, token in sorted(marks.cells.items())},
        "ruled_out": {
            cell_name(cell): sorted(tokens) for cell, tokens in sorted(marks.ruled_out.items())
        },
        "lines": by_edge(marks.lines),
        "borders": by_edge(marks.borders),
    }
    return {"version": VERSION} | {key: part for key, part in parts.items() if part}


def marks_from_json(puzzle: Puzzle, data: object) -> Marks:
    """Read marks, refusing any that cannot be made on this puzzle's grid."""
    parts = lower_keys(data, KEYS, "marks")
    version = parts.get("version", VERSION)
    if type(version) is not int or version != VERSION:
        raise PuzzleError(
            f"version: this program reads marks of version {VERSION}, not {quoted(version)}"
        )
    reader = _Reader(puzzle)
    if "grid" in parts:
        rows = Fields({"grid": parts["grid"]}, KEYS).rows("grid", _grid_token, puzzle.grid)
        parts["grid"] = {cell_name(cell): token for cell, token in by_cell(rows).items()}
    for key in KEYS[1:]:
        table = parts.get(key, {})
        if not isinstance(table, Mapping):
            raise PuzzleError(f"{key}: write it as a table, with cells such as r1c2 for keys")
        for place, value in table.items():
            try:
                getattr(reader, key)(place, value)
            except PuzzleError as error:
                raise PuzzleError(f"{key}: {error}") from None
    return reader.marks


def read_marks(path: str, puzzle: Puzzle) -> Marks:
    """Read a marks file, or standard input for -."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(MAX_PUZZLE_BYTES + 1)
        else:
            with open(path, "rb") as file:
                content = file.read(MAX_PUZZLE_BYTES + 1)
        if len(content) > MAX_PUZZLE_BYTES:
            raise PuzzleError(f"the limit is {MAX_PUZZLE_BYTES:,} bytes")
        text = content.decode("utf-8-sig")
        is_json = text.lstrip().startswith("{")
        return marks_from_json(puzzle, json.loads(text) if is_json else tomllib.loads(text))
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"{path}: marks are written in TOML or JSON: {error}") from None


def _grid_token(text: str) -> str:
    """Refuse a run of blanks, so that a row without spaces is split into cells."""
    if len(text) > 1 and (DASH in text or "." in text or "*" in text):
        raise PuzzleError(f"{quoted(text)} is no mark")
    return text


class _Reader:
    """One method for each key of the file."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.marks = Marks()

    @cached_property
    def _model(self) -> Model:
        """It knows which marks there are besides the tokens of answers."""
        return self._puzzle.model()

    @cached_property
    def _rim(self) -> dict[str, Edge]:
        """The frame's edges, such as r0c1-r1c1, which a loop along the grid's lines may use."""
        grid = self._puzzle.grid
        if self._puzzle.finds_regions:
            return {}
        pairs = (
            edge(cell, near) for cell in grid.cells for near in sides(cell) if near not in grid
        )
        return {edge_name(pair): pair for pair in pairs}

    def grid(self, place: str, written: str) -> None:
        puzzle = self._puzzle
        cell = puzzle.grid.cell(place)
        copied = written == puzzle.tokens.get(cell) and written not in puzzle.answer_tokens(cell)
        if written in (".", UNSETTLED) or copied:
            return
        if puzzle.draws_lines and not written.upper().strip("NESW"):
            for way in dict.fromkeys(written.upper()):
                near = cell_name(moved(cell, COMPASS[way]))
                if moved(cell, COMPASS[way]) not in puzzle.grid:
                    raise PuzzleError(f"{place}: its exit {way} leaves the grid")
                self.lines(f"{place}-{near}", written.upper().count(way))
            written = ON_LINE
        self.cells(place, written)

    def cells(self, place: str, written: object) -> None:
        cell = self._puzzle.grid.cell(place)
        _put(self.marks.cells, cell, self._token(cell, written), place)

    def ruled_out(self, place: str, written: object) -> None:
        cell = self._puzzle.grid.cell(place)
        tokens = written.split() if isinstance(written, str) else written
        if not isinstance(tokens, list):
            raise PuzzleError(f'{place}: list what it cannot be, like ["1", "2"]')
        for token in tokens:
            self.marks.ruled_out.setdefault(cell, set()).add(self._token(cell, token))

    def lines(self, place: str, written: object) -> None:
        if not self._puzzle.draws_lines:
            raise PuzzleError(f"{self._puzzle.genre} has no lines between cell centres")
        count = int(written) if isinstance(written, bool) else written
        for pair in self._route(place):
            _put(self.marks.lines, pair, whole_number(count, place, high=MOST_STRANDS), place)

    def borders(self, place: str, written: object) -> None:
        if not self._puzzle.finds_regions and not self._model.borders:
            raise PuzzleError(f"{self._puzzle.genre} has no borders to draw")
        rim = self._rim.get(str(place).strip().lower())
        pairs = [rim] if rim else list(self._route(place))
        if len(pairs) > 1 or not isinstance(written, bool):
            raise PuzzleError(f"{place}: name two neighbours and give true or false")
        _put(self.marks.borders, pairs[0], written, place)

    def _token(self, cell: Cell, written: object) -> str:
        allowed = self._puzzle.answer_tokens(cell)
        text = "." if written == DASH else str(written)
        for token in text, text.upper(), text.lower():
            if type(written) in (str, int) and token in allowed:
                return token
        if text in self._model.cells.get(cell, ()):
            return text
        choices = [DASH if token == "." else token for token in list(allowed)[:20]]
        raise PuzzleError(
            f"{cell_name(cell)} cannot hold {quoted(written)}: write one of {' '.join(choices)}"
        )

    def _route(self, place: str) -> Iterator[Edge]:
        """The edges along "r1c1-r1c4-r3c4"."""
        corners = [self._puzzle.grid.cell(name) for name in str(place).split("-")]
        if len(corners) < 2:
            raise PuzzleError(f'{quoted(place)} is no edge: write it like "r1c1-r1c2"')
        for one, other in pairwise(corners):
            (top, left), (bottom, right) = edge(one, other)
            if (top == bottom) == (left == right):
                raise PuzzleError(f"{quoted(place)} does not run along a row or a column")
            rows, columns = range(top, bottom + 1), range(left, right + 1)
            yield from pairwise((row, col) for row in rows for col in columns)


def _put(table: dict[Any, Any], key: object, value: object, place: str) -> None:
    if table.setdefault(key, value) != value:
        raise PuzzleError(f"{place} is marked twice, in different ways")

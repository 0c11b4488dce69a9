"""Laying out a new Slalom: gates are scattered, and black cells hem in the tightest loop."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from ..kit import ARROWS, Cell, Grid, moved, sides
from ..parts import Board, Cells, Genre
from ..parts.layers import Entries, Keys
from .gates import BLACK, ENDS, START, THROUGH, Passages

GATES = 0.11  # for each cell
LENGTHS = 1, 1, 2, 2, 3, 4


def _gate(tokens: Mapping[Cell, str], token: str, first: Cell, length: int) -> dict[Cell, str]:
    """A gate and the black cells at its ends, where the frame is not. Empty if it does not fit."""
    down, right = ARROWS[ENDS[token][1]]
    before, *cells, after = (moved(first, (down * at, right * at)) for at in range(-1, length + 1))
    posts = [post for post in (before, after) if post in tokens]
    if any(tokens.get(cell) != "." or token in map(tokens.get, sides(cell)) for cell in cells):
        return {}
    if not posts or any(tokens[post][0] not in f".{BLACK}123456789" for post in posts):
        return {}
    return dict.fromkeys(cells, token) | {post: BLACK for post in posts if tokens[post] == "."}


def _is_passable(grid: Grid, tokens: Mapping[Cell, str]) -> bool:
    """Whether each cell of every gate has room on both sides."""
    return all(
        tokens.get(moved(cell, step)) in (".", START)
        for cell in grid.cells
        if tokens[cell] in ENDS
        for arrow, step in ARROWS.items()
        if arrow not in ENDS[tokens[cell]]
    )


class CourseCells(Cells):
    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        grid, gates = puzzle.grid, 0
        tokens = puzzle.tokens | {rng.choice(grid.cells): START}
        for first in rng.sample(grid.cells, len(grid.cells)):
            gate = _gate(tokens, rng.choice(list(ENDS)), first, rng.choice(LENGTHS))
            if gate and gates < GATES * len(tokens) and _is_passable(grid, tokens | gate):
                tokens, gates = tokens | gate, gates + 1
        return self.spelled(grid, dict(tokens.items()))


class BuiltPassages(Passages):
    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        """A black cell off the loop, or a short gate across it."""
        tokens, exits = board.puzzle.tokens, board.exits(cell)
        if tokens[cell] == "." and not exits:
            yield {cell: BLACK}
        for token in ENDS:
            if exits == THROUGH[token] and (gate := _gate(tokens, token, cell, 1)):
                yield dict(gate.items())

"""Small boards that show how an unusual piece attacks."""

from collections.abc import Iterator
from typing import Any

from ..kit import Picture, Symbol
from .pieces import Piece, describe

LONGEST_DRAWN = 4  # a longer move is left to its sentence


def diagrams(puzzle: Any) -> Iterator[tuple[str, Picture]]:
    for piece in filter(describe, puzzle.stock):
        if (reach := _reach(piece)) <= LONGEST_DRAWN:
            yield piece.name, _attacks(puzzle, piece, reach)


def _reach(piece: Piece) -> int:
    """Far enough to show a leap once, a ride twice and what lies behind an obstacle."""
    reaches = [max(map(abs, step)) for step in piece.leaps]
    reaches += [2 * max(map(abs, step)) for step in piece.rides]
    return max(3 if piece.hops or piece.shots else 2, *reaches, 0)


def _attacks(puzzle: Any, piece: Piece, reach: int) -> Picture:
    rows = [["."] * (2 * reach + 1) for _ in range(2 * reach + 1)]
    if piece.hops or piece.shots:
        rows[reach][reach + 1] = rows[reach - 2][reach] = rows[reach + 1][reach - 1] = "#"
    board, centre = puzzle.edited(grid=rows), (reach, reach)
    picture = Picture(board.grid)
    targets = board.attacked(centre, piece, ())
    picture.fill(targets, "lit")
    picture.fill(board.walls, "wall")
    picture.add(Symbol(centre, piece.name, piece.letter))
    picture.add(*(Symbol(cell, "dot", "·") for cell in targets))
    return picture

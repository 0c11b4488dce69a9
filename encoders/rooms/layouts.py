"""Rooms that are drawn round an answer."""

from collections.abc import Container, Iterable, Mapping
from random import Random

from ..kit import Cell, edge
from ..parts import Genre, Rooms


def grown(
    puzzle: Genre, cores: Iterable[Iterable[Cell]], rng: Random, idle: Container[Cell] = ()
) -> dict[Cell, int]:
    """A room for each core, by number. They spread, and cross an old border only if they must.

    Nor do they spread from the `idle` cells until they must.
    """
    room_of = {cell: number for number, core in enumerate(cores) for cell in core}
    while steps := [
        (cell, near)
        for cell in room_of
        for near in puzzle.grid.neighbours(cell)
        if near not in room_of
    ]:
        steps = [step for step in steps if step[0] not in idle] or steps
        steps = [step for step in steps if edge(*step) not in puzzle.borders] or steps
        for cell, near in rng.sample(steps, (len(steps) + 1) // 2):
            room_of.setdefault(near, room_of[cell])
    return room_of


def with_rooms(puzzle: Genre, room_of: Mapping[Cell, object]) -> Genre:
    layer = next(layer for layer in puzzle.gives if isinstance(layer, Rooms))
    borders = {(a, b) for a, b in puzzle.grid.edges if room_of.get(a) != room_of.get(b)}
    return puzzle.edited(**layer.divided(puzzle.grid, borders))

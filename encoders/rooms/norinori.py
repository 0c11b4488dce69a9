"""Norinori: shade dominoes, so that every region has two shaded cells."""

from itertools import permutations
from random import Random

from .. import links
from ..parts import Board, Genre, InEach, Rooms, Shading, each_room
from ..parts.areas import Dominoes
from .laws import SHADED
from .layouts import grown, with_rooms

TIGHT = 0.4  # the share of new rooms that stay small, and give a solver somewhere to start


class TwoEach(InEach):
    fitted = True

    def fit(self, board: Board, rng: Random) -> Genre:
        """Each shaded cell gets half a room. The halves pair off as dominoes, then trade mates."""
        puzzle, shaded = board.puzzle, sorted(board.holding("#"))
        idle = {cell for area in board.areas("#") if rng.random() < TIGHT for cell in area}
        half = grown(puzzle, ([cell] for cell in shaded), rng, idle)
        meeting = {(half[a], half[b]) for a in half for b in board.grid.neighbours(a)}
        mate = {half[a]: half[b] for area in board.areas("#") for a, b in permutations(area)}
        for a, b in rng.sample(sorted(meeting), len(meeting)):
            c, d = mate[a], mate[b]
            were_one = puzzle.labels[shaded[a]] == puzzle.labels[shaded[b]]
            if len({a, b, c, d}) == 4 and (c, d) in meeting and were_one:
                mate |= {a: b, b: a, c: d, d: c}
        return with_rooms(puzzle, {cell: min(it, mate[it]) for cell, it in half.items()})


class Norinori(Genre):
    """`grid` holds the rooms' labels."""

    genre, display_name, inventor = "norinori", "Norinori", "Nikoli"
    gives = (Rooms("grid", sizes=(2, 7)),)
    finds = Shading(density=1)
    sheet = TwoEach("#", 2, each_room, room="Every room has two shaded cells."), Dominoes("#")
    usual_side = 8
    link = links.Link(("norinori",), (links.Rooms("grid"),), answer=SHADED, harmless_flags="d")

"""Heteromino: regions of three, with no two that look the same side by side."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random
from typing import Any

from .. import links
from ..kit import Cell, Link, sides
from ..parts import Cells, Wall
from ..parts.pieces import Laid, Piece, Piecemeal, blob
from ..parts.postures import posture
from .tiling import Tiled, Tiling, Unlike

BLACK_CHANCE = 0.15  # of each try at a piece, away from other black cells


class Heteromino(Tiled, Piecemeal):
    genre, display_name, inventor = "heteromino", "Heteromino", "Naoki Inaba"
    gives = (Cells(Wall()),)
    finds = Tiling({"i": "###", "l": "##/#."}, size="The white cells divide into regions of three.")
    sheet = (Unlike(False, unlike="Regions that share a side differ in shape or in direction."),)
    usual_side = 8
    link = Link(
        ("heteromino",),
        (links.Cells(links.NUMBER10, {"7": "#"}, in_file={"*": "#"}),),
        answer=(links.Borders(outer=True),),
    )

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        crowding = sum(bool(laid[near].printed) for near in sides(start) if near in laid)
        if rng.random() < BLACK_CHANCE / (1 + 4 * crowding):
            return Piece([start], {start: "#"})
        cells = blob(start, 3, free, rng)
        beside = {posture(laid[near].cells) for it in cells for near in sides(it) if near in laid}
        return Piece(cells) if len(cells) == 3 and posture(cells) not in beside else None

    def nudges(self, cell: Cell) -> Iterator[Mapping[Any, str]]:
        """A black cell moves a step, or three cells turn black."""
        white = [near for near in self.grid.neighbours(cell) if near not in self.blocked]
        if cell in self.blocked:
            yield from ({cell: ".", near: "#"} for near in white)
        else:
            yield from (dict.fromkeys((cell, *pair), "#") for pair in combinations(white, 2))

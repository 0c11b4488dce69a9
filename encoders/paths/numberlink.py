"""Numberlink: paths that join equal numbers."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import count, pairwise
from random import Random
from typing import Any, Self

from ...model.constraints import Connected
from .. import links
from ..kit import ON_LINE, TRUE, Cell, Link, Violation, cell_name, counted, sides
from ..parts import Board, Cells, Encoding, Lines, Nowhere, Number, Option
from ..parts.directed import stray_faults, walk
from ..parts.pieces import Laid, Piece, Piecemeal
from .pairing import paired, taut_twin

QUICK_CELLS = 200  # on a larger grid, search outweighs loading
SHORTEST = 4  # cells of a generated path, but for a few


def _unused(numbers: Container[str]) -> str:
    return next(it for it in map(str, count(1)) if it not in numbers)


class Paths(Lines):
    says = {
        "path": "Every number is an end of one path. Paths do not branch, cross or share a cell.",
        "pair": "The two ends of a path have the same number.",
    }
    task, lattice, noun = "Join each pair of equal numbers with a path.", "cells", "path"

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        model, puzzle = encoding.model, encoding.puzzle
        ends, visited = puzzle.given["grid"], encoding.holding(ON_LINE)
        lines = {pair: line for pair, (line,) in model.lines.items()}
        paired(model, encoding.grid, ends, visited, lines)
        model.rule("path").records.append(Connected(visited, lines, dict.fromkeys(ends, TRUE)))
        if not ends:  # a solver would otherwise refute every loop in turn
            model.rule("path").at_most(0, list(lines.values()))
        if model.plain and not puzzle.options["full"]:
            taut_twin(model, encoding.grid, ends, lines)
        model.search_heavy = len(visited) > QUICK_CELLS

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        ends = board.puzzle.given["grid"]
        for cell in sorted(board.holding(ON_LINE).union(ends)):
            if (exits := len(board.exits(cell))) != 2 - (cell in ends):
                yield Violation("path", [cell], f"{cell_name(cell)} has {counted(exits, 'exit')}")
        walks = [walk(board.marks, end, way, ends) for end in ends for way in board.exits(end)]
        for cells in walks:
            one, other = cells[0], cells[-1]
            if one < other and ends.get(other, ends[one]) != ends[one]:
                text = f"the {ends[one]} at {cell_name(one)} is joined to a {ends[other]}"
                yield Violation("pair", cells, text)
        yield from stray_faults("path", board, walks)


class Numberlink(Piecemeal):
    """As on puzz.link, cells may stay empty unless `full` is set, and a ? is joined to a ?."""

    genre, display_name = "numberlink", "Numberlink"
    gives = (
        Cells(Number(zero=False, leaves=None, glyph="ring")),
        Option("full", "the paths fill the grid, which puzz.link does not ask"),
    )
    finds = Paths()
    sheet = (Nowhere(".", full="The paths visit every cell.").when("full"),)
    usual_side = 8
    max_side = 60
    link = Link(("numlin",), (links.Cells(),), answer=(links.Lines(),))

    def impossibility(self) -> str | None:
        for token, times in Counter(self.given["grid"].values()).items():
            if times % 2:
                return f"Numbers come in pairs, but the grid has {counted(times, token)}."
        return None

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        """A path that hugs what is laid, and never runs beside itself."""
        path = [start]

        def room(cell: Cell) -> float:
            return len(free.intersection(sides(cell))) + 1.5 * rng.random()

        for _ in range(2):  # from either end
            for _ in range(rng.randint(3, self.grid.height + self.grid.width)):
                onward = [it for it in sides(path[-1]) if it in free and it not in path]
                if onward := [it for it in onward if sum(map(path.count, sides(it))) == 1]:
                    path.append(min(onward, key=room))
            path.reverse()
        if len(path) < SHORTEST - (rng.random() < 0.05):
            return None
        number = _unused({token for piece in laid.values() for token in piece.printed.values()})
        return Piece(path, {path[0]: number, path[-1]: number}, list(pairwise(path)))

    def nudges(self, cell: Cell) -> Iterator[Mapping[Any, str]]:
        """An end moves a step, or a new pair is put close together."""
        ends = self.given["grid"]
        number = _unused(ends.values())
        if cell in ends:
            beside = self.grid.neighbours(cell)
            yield from ({cell: ".", near: ends[cell]} for near in beside if near not in ends)
        else:
            close = self.grid.neighbours(cell, ((0, 2), (1, -1), (1, 1), (2, 0)))
            yield from ({cell: number, near: number} for near in close if near not in ends)

    def tidied(self) -> Self:
        ends = self.given["grid"]
        numbers = {old: str(new) for new, old in enumerate(dict.fromkeys(ends.values()), 1)}
        return self.rewritten({cell: numbers[token] for cell, token in ends.items()})

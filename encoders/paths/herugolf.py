"""Herugolf: every ball is hit into a hole of its own, each shot one cell shorter than the last."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from ...model.places import Place
from .. import links
from ..kit import (
    FALSE,
    ON_LINE,
    ORTHOGONAL,
    Cell,
    Edge,
    Link,
    Marks,
    Picture,
    Rule,
    Symbol,
    Text,
    Violation,
    cell_name,
    counted,
    edge,
    numbers,
)
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Lines, Mark, Number
from ..parts.directed import bends, stray_faults, walk
from ..parts.pieces import Laid, Piece, Piecemeal

HOLE, WATER = "h", "w"
ROUTES = 12  # of which a new puzzle takes the longest
SHORTEST, DULL_CHANCE = 5, 0.3  # a route of fewer cells, or none, is only taken so often


class Shot(NamedTuple):
    start: Cell
    cells: tuple[Cell, ...]  # all that it passes over, then where it lands


def _holes(puzzle: Genre) -> list[Cell]:
    return [cell for cell, token in puzzle.given["grid"].items() if token == HOLE]


def _possible_shots(encoding: Encoding) -> dict[Shot, int]:
    """Those that are part of some way from a ball to a hole, the longest first."""
    grid, given = encoding.grid, encoding.puzzle.given["grid"]
    balls, holes = numbers(given), set(_holes(encoding.puzzle))
    solid = holes.union(balls)
    barred = given.keys() - holes if encoding.model.plain else balls.keys()
    shots, lying = list[Shot](), set[Cell]()
    for length in range(max(grid.height, grid.width), 0, -1):
        encoding.model.deadline.check()
        starts, lying = lying - holes | {at for at in balls if balls[at] == length}, set()
        for start in sorted(starts):
            for step in ORTHOGONAL:
                cells = tuple(grid.ray(start, step)[:length])
                if (
                    len(cells) == length
                    and solid.isdisjoint(cells[:-1])
                    and cells[-1] not in barred
                ):
                    shots.append(Shot(start, cells))
                    lying.add(cells[-1])
    useful, playable = [], set[tuple[Cell, int]]()
    for start, cells in reversed(shots):
        if cells[-1] in holes or (cells[-1], len(cells) - 1) in playable:
            useful.append(Shot(start, cells))
            playable.add((start, len(cells)))
    return encoding.model.new_for(reversed(useful))


def _shots(encoding: Encoding) -> dict[Shot, int]:
    return encoding.once("shots", lambda: _possible_shots(encoding))


def _flights(marks: Marks, puzzle: Genre) -> Iterator[tuple[list[Cell], list[int]]]:
    """The cells of each ball's line, and the index of each at which a shot should land."""
    balls = numbers(puzzle.given["grid"])
    for ball, length in balls.items():
        cells = walk(marks, ball, marks.exits(ball)[:1] or "N", {*balls, *_holes(puzzle)})
        lengths = range(length, 0, -1)[: len(cells)]
        yield cells, [index for index in accumulate(lengths) if index < len(cells)]


def _landings(marks: Marks, puzzle: Genre) -> set[Cell]:
    return {cells[index] for cells, stops in _flights(marks, puzzle) for index in stops}


class Shots(Lines):
    says = {
        "shot": "A ball's first shot goes straight for as many cells as its number. Each further "
        "one is a cell shorter and may turn, and the last lands in a hole.",
        "apart": "Every hole takes one ball. No line meets another, or itself, or passes over a "
        "ball or a hole.",
    }
    task = "Draw the shots that bring every ball into a hole, H."

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        model, given = encoding.model, encoding.puzzle.given["grid"]
        along: dict[Edge, list[int]] = {pair: [] for pair in encoding.grid.edges}
        over: dict[Cell, list[int]] = {cell: [] for cell in encoding.grid.cells}
        played: dict[tuple[Cell, int], list[int]] = {it: [] for it in numbers(given).items()}
        landed: dict[tuple[Cell, int], list[int]] = {}
        for (start, cells), shot in _shots(encoding).items():
            played.setdefault((start, len(cells)), []).append(shot)
            landed.setdefault((cells[-1], len(cells) - 1), []).append(shot)
            for pair in pairwise((start, *cells)):
                along[edge(*pair)].append(shot)
                over[pair[1]].append(shot)
        for lie, shots in played.items():
            missed = -model.any_of(landed[lie]) if lie in landed else FALSE
            encoding.rule("shot", lie[:1]).exactly(1, [missed, *shots])
        for pair, shots in along.items():
            (line,) = model.lines[pair]
            encoding.rule("shot", pair).clause(-line, *shots)
            model.definitions.clauses += [(-shot, line) for shot in shots]
        for cell, shots in over.items():
            encoding.rule("apart", (cell,)).count(shots, given.get(cell) == HOLE, 1)

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        holes, flights = _holes(board.puzzle), list(_flights(board.marks, board.puzzle))
        ends = {*holes, *numbers(board.puzzle.given["grid"])}
        for cell in sorted(board.holding(ON_LINE).union(holes)):
            if (exits := len(board.exits(cell))) > 2 - (cell in ends) or not exits:
                text = f"{cell_name(cell)} has {counted(exits, 'line')}"
                yield Violation("apart", [cell], text)
        for cells, stops in flights:
            name = f"the ball from {cell_name(cells[0])}"
            if early := [index for index in bends(cells) if index not in stops]:
                yield Violation(
                    "shot", cells, f"{name} turns in the air at {cell_name(cells[early[0]])}"
                )
            elif cells[-1] not in holes or len(cells) - 1 not in stops:
                yield Violation("shot", cells, f"{name} does not land in a hole")
        yield from stray_faults("shot", board, [cells for cells, _ in flights])

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        super().draw(puzzle, picture, marks)
        for cell in sorted(_landings(marks, puzzle).difference(_holes(puzzle))):
            picture.add(Symbol(cell, "dot", "o", size=2.2))


class Water(ClueLaw):
    says = {"water": "A ball may fly over water, but does not land in it."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        landings = board.once("landings", lambda: _landings(board.marks, board.puzzle))
        return None if cell in landings else WATER

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        if not encoding.model.plain:  # which lists no such shot
            rule.at_most(0, [it for shot, it in _shots(encoding).items() if shot.cells[-1] == cell])

    def fault(self, board: Board, cell: Cell) -> str:
        return "has a ball landing in it"


class Ball(Number):
    def __init__(self) -> None:
        super().__init__(leaves=None, glyph="ring")
        self.pattern, self.help = "0*[1-9][0-9]{0,2}", "a number for a ball"


class Hole(Mark):
    def shapes(self, place: Place, token: str) -> Iterator[Symbol | Text]:
        yield from (Symbol(place, "square", "", given=True), Text(place, self.text))


_CODE = links.Code(
    "[0-9a-fh]|-[0-9a-f]{2}",
    lambda text: [HOLE] if text == "h" else links.NUMBER16.read(text),
    lambda token: "h" if token == HOLE else links.NUMBER16.write(token),
    "ijklmnopqrstuvwxyz",
)


class Herugolf(Piecemeal):
    genre, display_name = "herugolf", "Herugolf"
    gives = (Cells(Ball(), Hole(HOLE, "hole", leaves=None), Mark(WATER, "pond", fill="ice")),)
    finds = Shots()
    sheet = (Water(),)
    max_side = 100
    link = Link(
        ("herugolf",),
        (links.Cells(links.BITS, {"1": WATER}), links.Cells(_CODE, skip=WATER)),
        file=(links.Cells(in_file={"H": HOLE, "i": WATER}), links.Lines()),
    )

    def impossibility(self) -> str | None:
        balls, holes = len(numbers(self.tokens)), len(_holes(self))
        text = f"There must be a hole for each ball, but there are {holes} for {balls}."
        return text if balls != holes else None

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        found = filter(None, (self._route(start, free, rng) for _ in range(ROUTES)))
        longest = max(found, key=lambda piece: len(piece.cells), default=Piece([start]))
        is_dull = len(longest.cells) < SHORTEST
        return None if is_dull and rng.random() > DULL_CHANCE else longest

    def _route(self, start: Cell, free: set[Cell], rng: Random) -> Piece | None:
        """Shots from the start, or back from it."""
        first = rng.randint(2, 5)
        lengths = range(first, 0, -1)[: rng.randint(2, first)]
        path, is_ball = [start], rng.random() < 0.5
        for length in lengths if is_ball else reversed(lengths):
            rays = [self.grid.ray(path[-1], step)[:length] for step in ORTHOGONAL]
            rays = [it for it in rays if len(free.intersection(it).difference(path)) == length]
            if not rays:
                return None
            path += rng.choice(rays)
        ball, hole = (start, path[-1]) if is_ball else (path[-1], start)
        return Piece(path, {ball: str(first), hole: HOLE}, list(pairwise(path)))

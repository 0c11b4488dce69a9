"""Pencils: straight pencils, each of which draws a line as long as itself from its tip."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from random import Random

from .. import links
from ..kit import (
    ARROWS,
    FALSE,
    ON_LINE,
    ORTHOGONAL,
    Cell,
    Link,
    Marks,
    Picture,
    Rule,
    Violation,
    areas,
    cell_name,
    counted,
    edge,
    moved,
    sides,
    sight_line,
)
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Lines, Number
from ..parts.directed import arcs_of, carry, stray_faults, walk
from ..parts.pieces import Laid, Piece, Piecemeal
from .pencil_marks import PencilMarks, behind, bodies, same_pencil
from .signs import Pointer

TIP = Pointer("tip", glyph="tip")
NAMES = {"^": "up", ">": "right", "v": "down", "<": "left"}


def _tip(encoding: Encoding, cell: Cell, way: str) -> int:
    literals = encoding.holds(cell, ON_LINE), encoding.holds(behind(cell, way), way)
    return encoding.once(("tip", cell, way), lambda: encoding.model.all_of(literals))


class Drawings(Lines):
    """A cell of a pencil has the arrow that points to its tip, and the tip is on the line."""

    says = {
        "pencil": "A pencil is a straight row of cells, with a tip of its own in the next cell.",
        "line": "A line runs from each tip through as many further cells as its pencil has. Lines "
        "do not branch or meet, and every cell is in a pencil or on a line.",
    }
    task = "Fill the grid with pencils and the lines that they draw."
    glyphs = dict(zip(ARROWS, ARROWS, strict=True))

    def __init__(self) -> None:
        super().__init__(off=">")
        self.words = {ON_LINE: "on a line"}
        self.words |= {way: f"in a pencil that points {name}" for way, name in NAMES.items()}

    def tokens(self, puzzle: Genre, cell: Cell) -> Collection[str]:
        return self.words.keys()

    def encode(self, encoding: Encoding) -> None:
        """Cells are counted up along a pencil, and from its tip down again to 0."""
        super().encode(encoding)
        model, grid, holds, arcs = encoding.model, encoding.grid, encoding.holds, arcs_of(encoding)
        count = {cell: model.one_of(range(max(grid.height, grid.width))) for cell in grid.cells}
        for cell in grid.cells:
            rule, line = encoding.rule("pencil", (cell,)), encoding.rule("line", (cell,))
            tips = [_tip(encoding, cell, way) for way in ARROWS]
            rule.at_most(1, tips)
            for (way, step), tip in zip(ARROWS.items(), tips, strict=True):
                held, ahead, back = holds(cell, way), moved(cell, step), behind(cell, way)
                rule.clause(-held, holds(ahead, way), _tip(encoding, ahead, way))
                line.clause(-held, holds(back, way), count[cell].get(1, FALSE))
                if back in grid:
                    carry(line, (held, holds(back, way)), count[back], count[cell], 1)
                    carry(line, (tip,), count[back], count[cell])
            line.exactly(1, [-holds(cell, ON_LINE), *tips, *arcs.entering(cell)])
            line.exactly(1, [-holds(cell, ON_LINE), count[cell][0], *arcs.leaving(cell)])
        for tail, _, head, arc in arcs:
            carry(encoding.rule("line", (tail, head)), (arc,), count[tail], count[head], -1)

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        pencils, lines = bodies(board.marks), []
        tips = [tip for _, tip, _ in pencils]
        for cells, tip, _ in pencils:
            name, exits = f"the pencil at {cell_name(cells[0])}", board.exits(tip)
            if not exits or tips.count(tip) > 1:
                yield Violation("pencil", cells, f"{name} has no tip of its own")
                continue
            lines.append(line := walk(board.marks, tip, exits[0], tips))
            if len(exits + board.exits(line[-1])) > 2 or line[-1] in tips:
                yield Violation("line", line, f"the line of {name} forks or meets another")
            elif len(line) != len(cells) + 1:
                text = f"{name} has {counted(len(cells), 'cell')}, and its line {len(line) - 1}"
                yield Violation("line", [*cells, *line], text)
        yield from stray_faults("line", board, lines)

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        super().draw(puzzle, picture, marks)
        for cells, tip, way in bodies(marks):
            picture.fill(cells, "lit")
            picture.borders |= {
                edge(it, near) for it in cells for near in sides(it) if near not in cells
            }
            if tip in puzzle.grid and puzzle.tokens[tip] != way:
                picture.add(*(it._replace(given=False) for it in TIP.shapes(tip, way)))


class Clues(ClueLaw):
    says = {
        "number": "A number lies in a pencil, and is its length without the tip.",
        "tip": "A given tip is the tip of a pencil.",
    }
    opening_share = 0.65

    def name_for(self, token: str) -> str:
        return "tip" if token in ARROWS else "number"

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token != "."

    def shows(self, board: Board, cell: Cell) -> str | None:
        def shown() -> dict[Cell, str]:
            pencils = bodies(board.marks)
            tips = {tip: way for _, tip, way in pencils if board.exits(tip)}
            return tips | {it: str(len(cells)) for cells, _, _ in pencils for it in cells}

        return board.once("shown", shown).get(cell)

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return board.cells[cell] in ARROWS if token == "?" else self.shows(board, cell) == token

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        if token in ARROWS:
            return rule.clause(_tip(encoding, cell, token))
        rule.clause(-encoding.holds(cell, ON_LINE))
        for way, (down, right) in ARROWS.items() if token != "?" else ():
            rays = (
                encoding.grid.ray(cell, it)[: int(token)] for it in ((down, right), (-down, -right))
            )
            seen = [
                it
                for ray in rays
                for it in sight_line(encoding.model, (encoding.holds(c, way) for c in ray))
            ]
            rule.exactly(int(token) - 1, seen, when=[encoding.holds(cell, way)])
        return None

    def fault(self, board: Board, cell: Cell) -> str:
        return "does not fit a pencil"


class Pencils(Piecemeal):
    genre, display_name, inventor = "pencils", "Pencils", "Nikoli"
    gives = (Cells(Number(zero=False), TIP),)
    finds = Drawings()
    sheet = (Clues(),)
    usual_side = 7
    max_side = 40
    link = Link(
        ("pencils",),
        (links.Cells(links.NUMBER_OR_ARROW, in_file={"o-2": "?"}),),
        answer=(PencilMarks(),),
    )

    def pieces(self, answer: Marks) -> list[list[Cell]]:
        return areas(self.grid.cells, lambda it: answer.lines[it] or same_pencil(answer, *it))

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        """Begun at the blunt end of the pencil, or at the end of its line."""
        length, path, step = (
            rng.choice((1, 2, 2, 3, 3, 3, 4, 4, 5)),
            [start],
            rng.choice(ORTHOGONAL),
        )
        from_blunt_end = rng.random() < 0.5
        for index in range(2 * length):
            is_straight = (index < length) == from_blunt_end
            onward = [moved(path[-1], step)] if is_straight else sides(path[-1])
            if not (onward := [cell for cell in onward if cell in free and cell not in path]):
                return None
            path.append(min(onward, key=lambda it: len(free & {*sides(it)}) + 2 * rng.random()))
        path = path if from_blunt_end else path[::-1]
        way = next(way for way in ARROWS if behind(path[1], way) == path[0])
        return Piece(path, {}, list(pairwise(path[length:])), dict.fromkeys(path[:length], way))

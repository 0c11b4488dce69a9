"""Guide Arrow: the unshaded cells form a tree, and arrows show the way to the star."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from .. import links
from ..kit import (
    ARROWS,
    DIAGONAL,
    FALSE,
    ORTHOGONAL,
    TRUE,
    Cell,
    PuzzleError,
    Rule,
    Violation,
    cell_name,
    moved,
    sides,
)
from ..parts import (
    Apart,
    Board,
    ClueLaw,
    CluesAre,
    Connected,
    Encoding,
    Genre,
    Mark,
    No2x2,
    Shading,
)
from ..parts.areas import reaching_frame
from ..parts.landmarks import Landmarks, landmark
from ..parts.layers import Keys

STAR = "*"
NAMES = {"^": "up", "v": "down", "<": "left", ">": "right"}


class WithOneStar(Landmarks):
    single = (STAR,)

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        return self.rewritten(puzzle, {rng.choice(puzzle.grid.cells): STAR})


class Tree(ClueLaw):
    says = {
        "loop": "The unshaded cells form no loop, not even a 2x2 block.",
        "arrow": "An arrow shows the first step of the way to the star through unshaded cells.",
    }

    def name_for(self, token: str) -> str:
        return "arrow"

    def scope(self, puzzle: Genre, cell: Cell) -> list[Cell]:
        return [cell, *puzzle.grid.neighbours(cell)]

    def _onward(self, encoding: Encoding) -> dict[tuple[Cell, Cell], int]:
        """Each pair of unshaded neighbours is one step, and each cell but the star takes one."""
        grid, white, star = encoding.grid, encoding.holding("."), landmark(encoding.puzzle, STAR)
        steps = encoding.model.new_for([*grid.edges, *(pair[::-1] for pair in grid.edges)])
        for one, other in grid.edges:
            there, back = steps[one, other], steps[other, one]
            rule = encoding.rule("loop", (one, other))
            rule.clauses += (-white[one], -white[other], there, back), (-there, -back)
            rule.clauses += [
                (-step, white[cell]) for step in (there, back) for cell in (one, other)
            ]
        for cell, held in white.items():
            ways = [steps[cell, near] for near in grid.neighbours(cell)]
            encoding.rule("loop", (cell,)).exactly(1, [TRUE if cell == star else -held, *ways])
        return steps

    def encode(self, encoding: Encoding) -> None:
        encoding.once(self, lambda: self._onward(encoding))
        No2x2(".", loop="").encode(encoding)
        # The same in the form that a person uses, and so that hints can: no shaded cell is ringed.
        shaded = encoding.holding("#")
        reaching_frame(encoding.rule("loop"), encoding.grid, shaded, ORTHOGONAL + DIAGONAL)
        super().encode(encoding)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        steps = encoding.once(self, lambda: self._onward(encoding))
        rule.clause(encoding.holds(moved(cell, ARROWS[token]), "."))
        rule.clause(steps.get((cell, moved(cell, ARROWS[token])), FALSE))

    def shows(self, board: Board, cell: Cell) -> str | None:
        return board.once(self, lambda: _ways_to_star(board)).get(cell)

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas("."):
            cells = set(area)
            steps = sum(near in cells for cell in area for near in sides(cell)) // 2
            if steps >= len(area):
                yield Violation("loop", area, f"the area at {cell_name(area[0])} has a loop")
        yield from super().faults(board)


def _ways_to_star(board: Board) -> dict[Cell, str]:
    star, white = landmark(board.puzzle, STAR), board.holding(".")
    ways, queue = {star: ""}, [star]
    for row, col in queue:
        for way, (down, right) in ARROWS.items():
            if (near := (row - down, col - right)) in white and near not in ways:
                ways[near] = way
                queue.append(near)
    return ways


class Star(links.Codec):
    """Its column and row, before the arrows. A file counts them in half cells."""

    def _put(self, board: links.Board, texts: Sequence[str], scale: int) -> None:
        col, row = ((int(it) - 1) // scale if it.isdecimal() else -1 for it in [*texts, "", ""][:2])
        if (row, col) not in board.grid:
            raise PuzzleError("the star is not in the grid")
        board.data["grid"] = [
            [STAR if it == (row, col) else "." for it in r] for r in board.grid.rows
        ]

    def _place(self, board: Any, scale: int) -> list[str]:
        row = next(number for number, row in enumerate(board.data["grid"]) if STAR in row)
        return [str(scale * it + 1) for it in (board.data["grid"][row].index(STAR), row)]

    def read(self, board: links.Board, body: links.Body) -> None:
        self._put(board, body.take(links.NUMBER16, 2), 1)

    def write(self, board: links.Board) -> str:
        return links.NUMBER16.spell(self._place(board, 1))

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        self._put(board, lines.line().split(), 2)

    def save(self, board: links.Board) -> list[str]:
        return [" ".join(self._place(board, 2))]


class GuideArrow(Genre):
    genre, display_name, inventor = "guide-arrow", "Guide Arrow", "Naoki Inaba"
    gives = (
        WithOneStar(
            *(
                Mark(way, f"{NAMES[way]} arrow", it, glyph=way)
                for way, it in zip(NAMES, "↑↓←→", strict=True)
            ),
            Mark("?", "question mark"),
            Mark(STAR, "star", glyph="star", fixes="."),
        ),
    )
    finds = Shading(density=0.6)
    sheet = CluesAre("."), Apart("#"), Connected("."), Tree()
    usual_side = 8
    link = links.Link(
        ("guidearrow",),
        (Star(), links.Cells(links.FOUR_CELL, dict(zip("1234", NAMES, strict=True)), skip=STAR)),
        answer=(links.Shaded(),),
    )

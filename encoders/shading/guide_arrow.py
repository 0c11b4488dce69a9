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
    Fields,
    Grid,
    PuzzleError,
    Rule,
    Violation,
    cell_name,
    moved,
)
from ..parts import (
    Apart,
    Board,
    Cells,
    ClueLaw,
    CluesAre,
    Connected,
    Encoding,
    Genre,
    Mark,
    No2x2,
    Shading,
)
from ..parts.areas import reaching
from ..parts.layers import Keys, Writing

STAR = "*"
NAMES = {"^": "up", "v": "down", "<": "left", ">": "right"}


def _star(puzzle: Genre) -> Cell:
    return next(cell for cell, token in puzzle.tokens.items() if token == STAR)


class WithOneStar(Cells):
    def read(self, puzzle: Genre, fields: Fields) -> None:
        super().read(puzzle, fields)
        if (stars := list(puzzle.tokens.values()).count(STAR)) != 1:
            raise PuzzleError(f"grid: it needs one star, *, and has {stars}")

    def blank(self, grid: Grid) -> Keys:
        return self.spelled(grid, {grid.cells[0]: STAR})

    def rewritten(self, puzzle: Genre, writing: Writing) -> Keys:
        old: Writing = {_star(puzzle): "."} if STAR in writing.values() else {}
        return super().rewritten(puzzle, {**old, **writing})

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
        grid, white, star = encoding.grid, encoding.holding("."), _star(encoding.puzzle)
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
        grid, shaded = encoding.grid, encoding.holding("#")
        rim = {cell: TRUE for cell in grid.cells if len(grid.neighbours(cell)) < 4}
        reaching(encoding.rule("loop"), grid, shaded, rim, ORTHOGONAL + DIAGONAL)
        super().encode(encoding)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        steps = encoding.once(self, lambda: self._onward(encoding))
        rule.clause(encoding.holds(moved(cell, ARROWS[token]), "."))
        rule.clause(steps.get((cell, moved(cell, ARROWS[token])), FALSE))

    def shows(self, board: Board, cell: Cell) -> str | None:
        def ways() -> dict[Cell, str]:
            found, queue = {_star(board.puzzle): ""}, [_star(board.puzzle)]
            for row, col in queue:
                for way, (down, right) in ARROWS.items():
                    if (near := (row - down, col - right)) in board.holding(
                        "."
                    ) and near not in found:
                        found[near] = way
                        queue.append(near)
            return found

        return board.once(self, ways).get(cell)

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas("."):
            if sum(
                len(set(board.grid.neighbours(it)).intersection(area)) for it in area
            ) >= 2 * len(area):
                yield Violation("loop", area, f"the area at {cell_name(area[0])} has a loop")
        yield from super().faults(board)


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

"""Sashigane: L-shaped regions, with circles at their bends and arrows at their ends."""

from collections.abc import Iterator
from random import Random

from ...model.grid import OPPOSITE
from .. import links
from ..kit import ARROWS, FALSE, Cell, ClueKey, Link, Marks, Rule, Violation, cell_name, moved
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Number, Regions
from ..parts.lines import region_wishes
from .signs import Pointer
from .stretches import arm, stretch


def _roles(encoding: Encoding) -> dict[Cell, dict[str, int]]:
    """Each cell is a bend, ?, or lies on an arm and has the arrow that points to the bend."""
    grid, one_of = encoding.grid, encoding.model.one_of

    def roles(cell: Cell) -> dict[str, int]:
        return one_of(["?", *(way for way, step in ARROWS.items() if moved(cell, step) in grid)])

    return encoding.once("roles", lambda: {cell: roles(cell) for cell in grid.cells})


def _ways(board: Board, cell: Cell) -> str:
    return "".join(way for way, step in ARROWS.items() if arm(board, cell, step))


class Elbows(Regions):
    says = {"elbow": "Every region is an L, one cell wide, with two arms of any lengths."}

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        roles = _roles(encoding)
        for (one, other), border in encoding.model.borders.items():
            way, rule = ">" if one[0] == other[0] else "v", encoding.rule("elbow", (one, other))
            rule.clause(border, roles[one][way], roles[other][OPPOSITE[way]])
            for tail, head, arrow in (one, other, way), (other, one, OPPOSITE[way]):
                rule.clause(-roles[tail][arrow], -border)
                rule.clause(-roles[tail][arrow], roles[head]["?"], roles[head].get(arrow, FALSE))
        for cell, role in roles.items():
            rule = encoding.rule("elbow", (cell,))
            for ways in "^v", "<>":
                flanks = [encoding.border(cell, moved(cell, ARROWS[way])) for way in ways]
                rule.clauses += (-role["?"], *flanks), (-role["?"], -flanks[0], -flanks[1])
                across = [held for way, held in role.items() if way not in f"?{ways}"]
                rule.clauses += [(-held, flank) for held in across for flank in flanks]

    def faults(self, board: Board) -> Iterator[Violation]:
        for region in board.regions:
            ways = [_ways(board, cell) for cell in region]
            bends = [it for it in ways if len(it) > 1 and it not in ("^v", "><")]
            if len(bends) != 1 or len(bends[0]) != 2:
                yield Violation("elbow", region, f"the region at {cell_name(region[0])} is no L")

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        grid, elbows = puzzle.grid, []
        for bend in rng.choices(grid.cells, k=2 * len(grid.cells)):
            steps = (ARROWS[rng.choice(ways)] for ways in ("^v", "<>"))
            upright, level = (grid.ray(bend, step)[: rng.randint(1, 5)] for step in steps)
            if upright and level:
                elbows.append([bend, *upright, *level])
        return region_wishes(puzzle, elbows)


class Signs(ClueLaw):
    says = {
        "circle": "A circle is at the bend of its L, and a number in it is the size of the L.",
        "arrow": "An arrow is at an end of its L, and points towards the bend.",
    }
    opening_share = 0.45

    def name_for(self, token: str) -> str:
        return "arrow" if token in ARROWS else "circle"

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token != "."

    def shows(self, board: Board, cell: Cell) -> str | None:
        ways = _ways(board, cell)
        if len(ways) == 2 and ways[0] != OPPOSITE[ways[1]]:
            return str(len(board.region(cell)))
        return ways if len(ways) == 1 else None

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        shown = self.shows(board, cell) or ""
        return shown.isdecimal() if token == "?" else shown == token

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        for key, token in super().true_clues(board):
            yield from ((key, it) for it in (token, *"?" * token.isdecimal()))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(_roles(encoding)[cell].get(token if token in ARROWS else "?", FALSE))
        if token in ARROWS:
            rule.clause(encoding.border(cell, moved(cell, ARROWS[OPPOSITE[token]])))
        elif token != "?":
            seen = [it for step in ARROWS.values() for it in stretch(encoding, cell, step)]
            rule.exactly(int(token) - 1, seen)

    def fault(self, board: Board, cell: Cell) -> str:
        return "does not fit its region"


class Sashigane(Genre):
    """A ? is a circle with no number."""

    genre, display_name, inventor = "sashigane", "Sashigane", "Nikoli"
    gives = (Cells(Number(zero=False, glyph="ring"), Pointer("arrow")),)
    finds = Elbows()
    sheet = (Signs(),)
    link = Link(("sashigane",), (links.Cells(links.NUMBER_OR_ARROW),), answer=(links.Borders(),))
    spellings = dict.fromkeys("o○◯", "?")

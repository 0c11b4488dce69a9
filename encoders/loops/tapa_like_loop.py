"""Tapa-Like Loop: one loop, with clues that give its passes through the eight cells round them."""

from functools import cache
from itertools import product

from .. import links
from ..kit import ON_LINE, Cell, Link, Rule, areas, moved, one_pattern
from ..parts import Board, Cells, Encoding, Genre, Loop, NumberList
from ..parts.rings import RING, RingClues, lists
from .codes import TAPA_LIKE_LOOP

WAYS = "EESSWWNN"  # from each cell of the ring to the next


class Passes(RingClues):
    says = {
        "clue": "The loop keeps out of clues. A clue lists how many cells the loop takes on each "
        "of its passes through the eight round it. A ? is any one pass, or if alone perhaps none."
    }

    def shows(self, board: Board, cell: Cell) -> str | None:
        around = board.holding(ON_LINE).intersection(board.grid.touching(cell))
        lengths = sorted(str(len(it)) for it in areas(around, board.marks.lines.get))
        return None if board.cells[cell] == ON_LINE else "".join(lengths) or "0"

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return super().met(board, cell, token) or (token, self.shows(board, cell)) == ("?", "0")

    def fault(self, board: Board, cell: Cell) -> str:
        shown = self.shows(board, cell)
        return f"has passes of {', '.join(shown)}" if shown else "is on the loop"

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(-encoding.holds(cell, ON_LINE))
        ring = [moved(cell, step) for step in RING]
        steps = list(map(encoding.line, ring, WAYS))
        corners = [encoding.holds(corner, ON_LINE) for corner in ring[::2]]
        one_pattern(rule, steps + corners, _patterns(token.strip("0")))


@cache
def _patterns(clue: str) -> frozenset[tuple[bool, ...]]:
    return frozenset(
        pattern
        for pattern, passes in _passes_of_patterns().items()
        if lists(clue, passes) or (clue, passes) == ("?", "")
    )


@cache
def _passes_of_patterns() -> dict[tuple[bool, ...], str]:
    """By the ring's eight steps and four corners: only a corner can be visited with no step."""
    found = {}
    for steps in product((False, True), repeat=len(RING)):
        gap = 0 if all(steps) else steps.index(False)
        runs = "".join("-" if step else " " for step in steps[gap:] + steps[:gap]).split()
        passes = "".join(str(min(len(run) + 1, len(RING))) for run in runs)
        stepped = [steps[at - 1] or steps[at] for at in range(0, len(RING), 2)]
        for corners in product(*({True, is_stepped} for is_stepped in stepped)):
            found[steps + corners] = passes + "1" * (sum(corners) - sum(stepped))
    return found


class TapaLikeLoop(Genre):
    genre, display_name = "tapa-like-loop", "Tapa-Like Loop"
    gives = (Cells(NumberList()),)
    finds = Loop(density=0.7)
    sheet = (Passes("."),)
    link = Link(
        ("tapaloop",), (links.Cells(TAPA_LIKE_LOOP),), answer=(links.Lines(), links.Notes())
    )

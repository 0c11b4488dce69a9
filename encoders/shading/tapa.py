"""Tapa: one connected wall, with clues that give its runs in the eight cells around them."""

from functools import cache
from itertools import groupby, product

from .. import links
from ..kit import FALSE, Cell, Companion, Fields, Link, Rule, areas, one_pattern
from ..parts import Board, Cells, Connected, Encoding, Genre, No2x2, NumberList, Shading
from ..parts.rings import RING, RingClues, lists


class RunsRound(RingClues):
    says = {"clue": "A clue is unshaded, and lists the lengths of the shaded runs round it."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        (row, col), shaded = cell, board.holding("#")
        around = tuple([step for step in RING if (row + step[0], col + step[1]) in shaded])
        return _spelled(around) if board.cells[cell] == "." else None

    def fault(self, board: Board, cell: Cell) -> str:
        shown = self.shows(board, cell)
        return f"has runs of {', '.join(shown)}" if shown else "is shaded"

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        shaded = encoding.holding("#")
        rule.clause(-shaded.get(cell, FALSE))
        ring = [shaded.get((cell[0] + down, cell[1] + right), FALSE) for down, right in RING]
        one_pattern(rule, ring, _rings(token.strip("0")))


@cache
def _spelled(shaded: tuple[Cell, ...]) -> str:
    """Cells of the ring follow each other exactly when they share a side."""
    return "".join(sorted(str(len(run)) for run in areas(shaded))) or "0"


@cache
def _rings(clue: str) -> frozenset[tuple[bool, ...]]:
    """Every shading of the ring that fits a clue."""
    return frozenset(ring for ring, runs in _runs_of_rings().items() if lists(clue, runs))


@cache
def _runs_of_rings() -> dict[tuple[bool, ...], str]:
    found = {}
    for ring in product((False, True), repeat=len(RING)):
        gap = 0 if all(ring) else ring.index(False)
        runs = groupby(ring[gap:] + ring[:gap])
        found[ring] = "".join(str(len(list(run))) for dark, run in runs if dark)
    return found


class Tapa(Genre):
    """Each `?` is one run of unknown length. puzz.link also lets a lone `?` stand for 0, but
    published puzzles depend on its being a run, so it is read that way, with a warning.
    """

    genre, display_name, inventor = "tapa", "Tapa", "Serkan Yürekli"
    gives = (Cells(NumberList()),)
    finds = Shading(density=0.7)
    sheet = RunsRound("."), No2x2("#"), Connected("#")
    link = Link(
        ("tapa",),
        (links.Cells(links.TAPA),),
        file=(links.Together(links.Cells(links.TAPA), links.Shaded()),),
    )
    spellings = Companion(".dialects", "TapaDialect")

    def read(self, fields: Fields) -> None:
        super().read(fields)
        if "?" in self.tokens.values():
            fields.warnings.append("a lone ? is one run of shaded cells, not 0 as puzz.link allows")

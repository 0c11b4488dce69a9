"""Barns: one loop through every cell, which slides straight over ice and may cross itself there."""

from random import Random

from ...model.places import Place, cells_at
from .. import links
from ..kit import Cell, Link, Rule
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Mark, Nowhere, Walls
from .crossings import CrossesOnlyOn, CrossingLoop, exits

ICE = "i"
FREEZING = 0.6  # the chance that new ice spreads to a cell beside it where the loop goes straight


class Slides(ClueLaw):
    says = {"ice": "The loop does not turn on ice."}
    fitted = True

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token == ICE

    def shows(self, board: Board, cell: Cell) -> str | None:
        return ICE if board.is_straight(cell) or not board.exits(cell) else None

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        north, east, south, west = exits(encoding, cell)
        rule.clauses += (north, -south), (-north, south), (east, -west), (-east, west)

    def fault(self, board: Board, cell: Cell) -> str:
        return "is not passed in a straight line"

    def fit(self, board: Board, rng: Random) -> Genre:
        ice = [cell for cell, _ in self.told(board.puzzle)]
        shores = [near for cell in ice for near in board.grid.neighbours(cell)]
        ice += [cell for cell in shores if rng.random() < FREEZING]
        return board.puzzle.rewritten({cell: self.shows(board, cell) or "." for cell in ice})


class Barriers(ClueLaw):
    says = {"wall": "The loop does not cross a wall."}
    on = "walls"

    def shows(self, board: Board, place: Place) -> str | None:
        one, other = cells_at(place)
        return None if board.marks.lines[one, other] else "|"

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        one, other = cells_at(place)
        rule.clauses += [(-line,) for line in encoding.model.lines[one, other]]

    def fault(self, board: Board, place: Place) -> str:
        return "is crossed"


class Barns(Genre):
    genre, display_name, inventor = "barns", "Barns", "Nikoli"
    gives = Cells(Mark(ICE, "cell of ice", fill="ice", leaves=None)), Walls()
    finds = CrossingLoop(density=1)
    sheet = (
        Nowhere("."),
        CrossesOnlyOn(ICE, crossing="The loop crosses itself only on ice."),
        Slides(),
        Barriers(),
    )
    usual_side = 8
    link = Link(
        ("barns",), (links.Cells(links.BITS, {"1": ICE}), links.Walls()), answer=(links.Lines(),)
    )

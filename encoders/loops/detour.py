"""Detour: one loop through every cell, with numbers that count its turns in each room."""

from collections.abc import Collection

from .. import links
from ..kit import Cell, Link, Rule, counted
from ..parts import Board, ClueLaw, Encoding, Genre, Loop, Nowhere, RoomNumbers, Rooms, its_room
from .covering import colour_imbalance
from .signs import CornerNumber


class Turns(ClueLaw):
    says = {"turns": "A number counts the cells of its room in which the loop turns."}

    def scope(self, puzzle: Genre, cell: Cell) -> Collection[Cell]:
        return its_room(puzzle, cell)

    def shows(self, board: Board, cell: Cell) -> str:
        room = self.scope(board.puzzle, cell)
        return str(sum(board.exits(it) in ("NE", "ES", "SW", "NW") for it in room))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        turns = []
        for each in self.scope(encoding.puzzle, cell):
            north, east, south, west = (encoding.line(each, way) for way in "NESW")
            upright, level = encoding.model.differ(north, south), encoding.model.differ(east, west)
            rule.clauses += (upright, -level), (-upright, level)  # either tells a turn
            turns.append(upright)
        rule.exactly(int(token), turns)

    def fault(self, board: Board, cell: Cell) -> str:
        return f"counts {counted(int(self.shows(board, cell)), 'turn')}"


class Detour(Genre):
    genre, display_name = "detour", "Detour"
    gives = Rooms(sizes=(2, 5)), RoomNumbers(CornerNumber())
    finds = Loop(density=1)
    sheet = Nowhere("."), Turns()
    usual_side = 8
    link = Link(
        ("detour",),
        (links.Rooms(since=2), links.RoomNumbers()),
        answer=(links.Lines(), links.Notes()),
    )

    def impossibility(self) -> str | None:
        return colour_imbalance(self)

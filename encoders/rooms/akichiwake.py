"""Akichiwake: Heyawake whose numbers measure the largest unshaded area in a room."""

from collections.abc import Collection
from math import dist

from ...model.constraints import Connected as OnePiece
from ..kit import TRUE, Cell, Link, Rule, counted
from ..parts import (
    Apart,
    Board,
    ClueLaw,
    Connected,
    Encoding,
    Genre,
    Option,
    RoomNumbers,
    Rooms,
    Shading,
    its_room,
)
from .laws import NUMBERED_ROOMS, SHADED, ShortSpans, doorways, pieces


class NoLargerArea(ClueLaw):
    says = {"limit": "Within a numbered room, no unshaded area has more cells than the number."}

    def scope(self, puzzle: Genre, cell: Cell) -> Collection[Cell]:
        return its_room(puzzle, cell)

    def shows(self, board: Board, cell: Cell) -> str:
        clear = board.holding(".").intersection(its_room(board.puzzle, cell))
        return str(max(map(len, pieces(board.puzzle, clear)), default=0))

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return int(self.shows(board, cell)) <= int(token)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        """An area is flooded from its first cell, over the later ones."""
        room, most = sorted(its_room(encoding.puzzle, cell)), int(token)
        clear = encoding.holding(".")
        near = {it: doorways(encoding.puzzle, it) for it in room}
        for index, first in enumerate(room[: max(len(room) - most, 0)]):
            encoding.model.deadline.check()
            later = [it for it in room[index + 1 :] if dist(first, it) <= most]
            flooded = {first: clear[first]} | encoding.model.new_for(later)
            for one, wet in flooded.items():
                onward = (it for it in near[one] if it in flooded and it != first)
                rule.clauses += [(-wet, -clear[it], flooded[it]) for it in onward]
            rule.at_most(most, flooded.values())

    def fault(self, board: Board, cell: Cell) -> str:
        size = counted(int(self.shows(board, cell)), "cell")
        return f"is not met: its room's largest unshaded area has {size}"


class OneAreaAsLarge(NoLargerArea):
    says = {"reach": "Within a numbered room, some unshaded area has as many cells as the number."}

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return int(self.shows(board, cell)) >= int(token)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        puzzle, clear = encoding.puzzle, encoding.holding(".")
        member = encoding.model.new_for(its_room(puzzle, cell))
        rule.exactly(int(token), member.values())
        near = {it: doorways(puzzle, it) for it in member}
        rule.clauses += [(-member[it], clear[it]) for it in member]
        if int(token) > 1:
            rule.clauses += [(-member[a], *[member[b] for b in near[a]]) for a in member]
            joins = {(a, b): TRUE for a in member for b in near[a] if a < b}
            rule.records.append(OnePiece(member, joins))


class Akichiwake(Genre):
    genre, display_name, inventor = "akichiwake", "Akichiwake", "Prasanna Seshadri"
    aliases = ("akichi",)
    gives = (
        Rooms(sizes=(2, 12), boxes=True),
        RoomNumbers(),
        Option("at_most", "a number need not be reached"),
    )
    finds = Shading(density=0.7)
    sheet = (
        NoLargerArea(),
        OneAreaAsLarge().when("at_most", False),
        Apart("#"),
        ShortSpans(),
        Connected("."),
    )
    usual_side = 8
    link = Link(("akichi",), NUMBERED_ROOMS, answer=SHADED, flags={"x": "at_most"})

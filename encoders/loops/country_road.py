"""Country Road: one loop that visits each room once, and leaves no gap across a border."""

from collections.abc import Iterator

from .. import links
from ..kit import ON_LINE, Link, Violation, cell_name
from ..parts import Board, Count, Encoding, Genre, Law, Loop, Option, RoomNumbers, Rooms, its_room
from .signs import CornerNumber
from .visits import VisitedOnce


class GuardedBorders(Law):
    says = {"border": "Of two cells with a border between them, the loop visits at least one."}

    def encode(self, encoding: Encoding) -> None:
        for pair in sorted(encoding.puzzle.borders):
            encoding.rule(self.name, pair).clause(*(encoding.holds(it, ON_LINE) for it in pair))

    def faults(self, board: Board) -> Iterator[Violation]:
        for pair in filter(board.holding(".").issuperset, sorted(board.puzzle.borders)):
            names = " and ".join(map(cell_name, pair))
            yield Violation(self.name, pair, f"the loop misses both {names}, across a border")


class CountryRoad(Genre):
    genre, display_name, inventor = "country-road", "Country Road", "Nikoli"
    gives = (
        Rooms(sizes=(2, 6)),
        RoomNumbers(CornerNumber(zero=False)),
        Option("empty", "rooms need not be visited"),
    )
    finds = Loop(density=0.6)
    sheet = (
        VisitedOnce().when("empty", False),
        VisitedOnce(True, empty="The loop enters each room once at most.").when("empty"),
        Count(ON_LINE, its_room, number="A number counts the cells of its room on the loop."),
        GuardedBorders(),
    )
    link = Link(
        ("country",),
        (links.Rooms(since=2), links.RoomNumbers()),
        file=(links.Flags({"country_empty": "e"}), links.Rooms(since=2), links.RoomNumbers()),
        answer=(links.Lines(), links.Notes()),
        flags={"e": "empty"},
    )

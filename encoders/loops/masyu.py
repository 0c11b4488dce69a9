"""Masyu: one loop that goes straight through white pearls and turns on black ones."""

from .. import links
from ..kit import COMPASS, ON_LINE, Cell, Companion, Link, Rule, moved
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Loop, Mark, Nowhere, Option

COLOURS = {"w": "white", "b": "black"}


class Pearls(ClueLaw):
    says = {
        "white": "The loop goes straight through a white pearl, and turns in a cell next to it.",
        "black": "The loop turns on a black pearl, and goes straight through the next cells.",
    }

    def name_for(self, token: str) -> str:
        return COLOURS[token]

    def shows(self, board: Board, cell: Cell) -> str | None:
        here, *beside = map(board.is_straight, (cell, *board.marks.linked(cell)))
        return None if not beside or here == all(beside) else "w" if here else "b"

    def narrow(self, encoding: Encoding) -> None:
        encoding.narrowed |= {cell: (ON_LINE,) for cell, _ in self.told(encoding.puzzle)}

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        rule.clause(encoding.holds(cell, ON_LINE))
        first = {way: encoding.line(cell, way) for way in COMPASS}
        second = {way: encoding.line(moved(cell, step), way) for way, step in COMPASS.items()}
        for way, back in "NS", "SN", "EW", "WE":
            ahead, behind = first[way], first[back]
            if token == "w":
                rule.clauses += (-ahead, behind), (-ahead, -second[way], -second[back])
            else:
                rule.clauses += (-ahead, -behind), (ahead, behind), (-ahead, second[way])


class Masyu(Genre):
    genre, display_name, inventor = "masyu", "Masyu", "Nikoli"
    gives = (
        Cells(
            Mark("w", "white pearl", "○", glyph="ring"), Mark("b", "black pearl", "●", glyph="disc")
        ),
        Option("full", "the loop visits every cell"),
    )
    finds = Loop()
    sheet = Pearls(), Nowhere(".").when("full")
    link = Link(
        ("mashu", "masyu", "pearl"),
        (links.Cells(links.CIRCLES),),
        answer=(links.Lines(),),
        flags={"f": "full"},
    )
    spellings = dict.fromkeys("1o○◯⚪", "w") | dict.fromkeys("2●⬤⚫", "b")
    tatham = Companion("..tatham", "PEARL")

    @property
    def pearls(self) -> dict[Cell, str]:
        return {cell: COLOURS[token] for cell, token in self.given["grid"].items()}

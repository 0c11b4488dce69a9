"""Battleship: find the fleet, from the totals of the rows and columns and a few sightings."""

from itertools import product

from .. import links
from ..kit import Cell, Marks, Picture, Rule, Symbol, sides
from ..links.settings import FLEETS
from ..parts import (
    Bank,
    Board,
    Cells,
    ClueLaw,
    CluesAre,
    Count,
    Encoding,
    Genre,
    Margins,
    Mark,
    Number,
)
from .banks import SETS, FromTheBank, NamedBank, NoCornerTouch, Placing

SHIPS = {"fleet-4": FLEETS["d"], "fleet-3": FLEETS["c"], "fleet-5": FLEETS["e"]} | SETS
WATER, ANY_PART = "~", "#"
PARTS = {
    mark.token: mark
    for mark in (  # in the site's order
        Mark(WATER, "water", glyph="water"),
        Mark("^", "top end", "▲", glyph="hull ^"),
        Mark("v", "bottom end", "▼", glyph="hull v"),
        Mark("<", "left end", "◀", glyph="hull <"),
        Mark(">", "right end", "▶", glyph="hull >"),
        Mark("m", "middle", "■", glyph="block"),
        Mark("o", "one-cell ship", glyph="disc"),
        Mark("nw", "top left bend", "◢", glyph="hull nw"),
        Mark("ne", "top right bend", "◣", glyph="hull ne"),
        Mark("sw", "bottom left bend", "◥", glyph="hull sw"),
        Mark("se", "bottom right bend", "◤", glyph="hull se"),
    )
}
# By the sides on which the ship goes on. Any other part is a middle.
ENDS = {
    "": "o",
    "S": "^",
    "N": "v",
    "E": "<",
    "W": ">",
    "ES": "nw",
    "SW": "ne",
    "NE": "sw",
    "NW": "se",
}
TOTALS = links.Outside("top", "left")
SIGHTINGS = links.Cells(tokens={str(number): token for number, token in enumerate(PARTS)})
FLEET = NamedBank(SHIPS, FLEETS, "d")


def _part(marks: Marks, cell: Cell) -> str:
    ways = (
        way for way, near in zip("NESW", sides(cell), strict=True) if marks.cells.get(near) == "#"
    )
    return ENDS.get("".join(ways), "m") if marks.cells[cell] == "#" else WATER


class Ships(Placing):
    task = "Shade cells to place the ships of the fleet, which may be turned."

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        """A part takes its shape once the cells beside it are known."""
        for cell in sorted(marks.holding("#")):
            is_known = all(near in marks.cells for near in puzzle.grid.neighbours(cell))
            part = PARTS[_part(marks, cell) if is_known else "m"]
            if puzzle.tokens[cell] not in PARTS:
                picture.add(Symbol(cell, part.glyph, part.text, paint="shade"))
        puzzle.draw_unshaded(picture, marks)


class Sighted(ClueLaw):
    says = {"part": "A given part is an end, a bend, a middle or a whole ship, as it is drawn."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token in PARTS and token != WATER

    def scope(self, puzzle: Genre, cell: Cell) -> list[Cell]:
        return [cell, *puzzle.grid.neighbours(cell)]

    def shows(self, board: Board, cell: Cell) -> str | None:
        return _part(board.marks, cell) if board.cells[cell] == "#" else None

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        north, east, south, west = near = [encoding.holds(it, "#") for it in sides(cell)]
        if token == "m":
            rule.clauses += product((north, south), (east, west))
        else:
            (ways,) = (ways for ways, end in ENDS.items() if end == token)
            rule.clauses += [
                (it if way in ways else -it,) for way, it in zip("NESW", near, strict=True)
            ]


class Afloat(CluesAre):
    def shows(self, board: Board, cell: Cell) -> None:
        """A part is better shown with its shape."""


class Battleship(Genre):
    genre, display_name = "battleship", "Battleship"
    aliases = ("battleships",)
    gives = (
        Cells(*PARTS.values(), Mark(ANY_PART, "part of any shape", fill="grey")),
        Margins(Number(), sides=("top", "left"), complete=True),
        Bank(SHIPS),
    )
    finds = Ships()
    sheet = (
        FromTheBank(shape="The ships in the grid are exactly those of the fleet."),
        NoCornerTouch(touch="No two ships touch, even at a corner."),
        Count("#", on="margins", number="A number counts the ships' cells in its row or column."),
        Afloat(
            "#", ANY_PART, *ENDS.values(), "m", ship="A given part, or a grey cell, is in a ship."
        ),
        Sighted().sparingly(),
        CluesAre(".", WATER, water="No ship lies on a cell with waves.").sparingly(),
    )
    link = links.Link(
        ("battleship",),
        (TOTALS, SIGHTINGS, FLEET),
        file=(
            FLEET,
            links.Framed(TOTALS, SIGHTINGS),
            links.Shaded(given=lambda token: "#" * (token not in (".", WATER))),
        ),
        unknown=ANY_PART,
    )

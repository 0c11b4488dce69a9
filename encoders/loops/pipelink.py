"""Pipelink: one loop through every cell, which may cross itself, with some pieces given."""

from .. import links
from ..kit import Cell, Link, Rule
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Mark, Nowhere
from .codes import PIPELINK
from .crossings import CrossingLoop
from .pipes import BENDS, EXITS, Pipe, lay

PIECES = {ways: token for token, ways in EXITS.items()}
NAMES = {"+": "crossing", "ns": "north-south pipe", "ew": "west-east pipe"}
NAMES |= {token: f"{name} bend" for token, name in BENDS.items()}


class Pieces(ClueLaw):
    says = {"piece": "A given piece is part of the loop, and nothing is added in its cell."}

    def shows(self, board: Board, cell: Cell) -> str | None:
        return PIECES.get(board.exits(cell))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        lay(encoding, rule, cell, token)


class _Look(links.Flags):
    """Where other files have their flags, this has a word for how the site draws it."""

    def load(self, board: links.Board, lines: links.FileLines) -> None:
        lines.line()

    def save(self, board: links.Board) -> list[str]:
        return ["pipe"]


class Pipelink(Genre):
    genre, display_name, inventor = "pipelink", "Pipelink", "Nikoli"
    gives = (Cells(*(Pipe(*it) for it in NAMES.items()), Mark("?", "piece that is not told")),)
    finds = CrossingLoop(density=1)
    sheet = Nowhere("."), Pieces()
    link = Link(
        ("pipelink",),
        (links.Cells(PIPELINK),),
        file=(_Look(), links.Cells(PIPELINK)),
        answer=(links.Lines(),),
    )

"""Reflect Link: one loop that bounces off every mirror, and crosses itself at every cross."""

from collections.abc import Iterable, Iterator
from random import Random

from ...model.picture import Shape, Stroke
from ...model.places import Place
from .. import links
from ..kit import Cell, ClueKey, Link, Rule, Text
from ..parts import Board, Cells, ClueLaw, Encoding, Genre
from ..parts.signs import Numbered
from .arms import Arm, add_up
from .codes import REFLECT_LINK
from .crossings import CROSSING, CrossesOnlyOn, CrossingLoop
from .pipes import BENDS, EXITS, Pipe, lay

CROSS = "+"
TRIANGLES = dict(zip(BENDS, "◣◢◥◤", strict=True))


class Mirror(Numbered):
    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        (row, col), facing = place, self.letters
        down, right = 0.5 if facing[0] == "n" else -0.5, 0.5 if facing[1] == "w" else -0.5
        corners = (row + down, col + right), (row - down, col + right), (row + down, col - right)
        yield Stroke(corners, TRIANGLES[facing], "steel", filled=True)
        if number := self.number(token):
            yield Text(place, number, spot="bottom" if down > 0 else "top")


class Mirrors(ClueLaw):
    says = {
        "mirror": "The loop turns at every mirror, on its open sides. A number counts the cells "
        "of the two straight stretches that meet there, its own cell once."
    }

    def shows(self, board: Board, cell: Cell) -> str | None:
        facing = next((it for it in BENDS if EXITS[it] == board.exits(cell)), None)
        return facing and f"{facing}{1 + sum(board.arm(cell, way) for way in EXITS[facing])}"

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        shown = self.shows(board, cell)
        return shown is not None and token in (shown, shown[:2])

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        lay(encoding, rule, cell, token[:2])
        if token[2:]:
            one, other = (Arm(encoding, cell, way) for way in EXITS[token[:2]])
            add_up(rule, one, other, int(token[2:]) - 1)

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        for key, token in super().true_clues(board):
            yield from ((key, token), (key, token[:2]))


class Crosses(ClueLaw):
    says = {"cross": "The loop crosses itself at every cross."}
    fitted = True

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token == CROSS

    def shows(self, board: Board, cell: Cell) -> str | None:
        return CROSS if board.exits(cell) == CROSSING else None

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        lay(encoding, rule, cell, CROSS)

    def fit(self, board: Board, rng: Random) -> Genre:
        told = self.told(board.puzzle)
        return board.puzzle.rewritten({cell: self.shows(board, cell) or "." for cell, _ in told})


class ReflectLink(Genre):
    """A mirror is named by the way that it faces, so the loop leaves ne to the north and east."""

    genre, display_name, inventor = "reflect-link", "Reflect Link", "Nikoli"
    gives = (
        Cells(
            *(Mirror(letters, f"{name} mirror") for letters, name in BENDS.items()),
            Pipe(CROSS, "cross", leaves=None),
        ),
    )
    finds = CrossingLoop(density=0.75)
    sheet = Mirrors(), Crosses(), CrossesOnlyOn(CROSS, elsewhere="It crosses itself nowhere else.")
    link = Link(("reflect",), (links.Cells(REFLECT_LINK),), answer=(links.Lines(),))

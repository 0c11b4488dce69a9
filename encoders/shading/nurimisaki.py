"""Nurimisaki: a connected land whose capes are exactly the circles."""

from collections.abc import Iterator
from random import Random

from .. import links
from ..kit import Cell, Violation, cell_name
from ..parts import Board, Cells, Connected, Encoding, Genre, Law, No2x2, Number, Sees, Shading


def _capes(board: Board) -> set[Cell]:
    land = board.holding(".")
    return {cell for cell in land if len(land.intersection(board.grid.neighbours(cell))) == 1}


class Capes(Law):
    says = {"cape": "The circles are just the unshaded cells with exactly one unshaded neighbour."}
    fitted = True

    def encode(self, encoding: Encoding) -> None:
        for cell, held in encoding.holding(".").items():
            around = encoding.grid.neighbours(cell)
            land = [encoding.holds(near, ".") for near in around]
            rule = encoding.rule("cape", [cell, *around])
            if cell in encoding.puzzle.settled:
                rule.exactly(1, land)
            else:
                rule.clauses += [
                    (-held, -one, *land[:at], *land[at + 1 :]) for at, one in enumerate(land)
                ]

    def faults(self, board: Board) -> Iterator[Violation]:
        for cell in sorted(_capes(board) ^ board.puzzle.settled.keys()):
            fault = (
                "a circle, but no cape" if cell in board.puzzle.settled else "a cape with no circle"
            )
            yield Violation("cape", [cell], f"{cell_name(cell)} is {fault}")

    def fit(self, board: Board, rng: Random) -> Genre:
        return board.puzzle.rewritten(
            dict.fromkeys(board.cells, ".") | dict.fromkeys(_capes(board), "?")
        )


class Nurimisaki(Genre):
    genre, display_name, inventor = "nurimisaki", "Nurimisaki", "Nikoli"
    gives = (Cells(Number(zero=False, fixes=".", glyph="ring", spare=True)),)
    finds = Shading(density=0.6)
    sheet = (
        Capes(),
        Sees(
            ".", sight="A number counts the unshaded cells in its straight line, itself included."
        ),
        No2x2("#"),
        No2x2(".", open="No 2x2 block is all unshaded cells."),
        Connected("."),
    )
    usual_side = 8
    link = links.Link(("nurimisaki",), (links.Cells(),), answer=(links.Shaded(),))

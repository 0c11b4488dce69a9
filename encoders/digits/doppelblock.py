"""Doppelblock: two shaded cells in every line, with clues that sum the digits between them."""

from itertools import combinations

from ...model.places import line_from
from .. import links
from ..kit import FALSE, Cell, Rule
from ..parts import (
    Board,
    Cells,
    ClueLaw,
    Digits,
    Encoding,
    Genre,
    Givens,
    InEach,
    Margins,
    Number,
    each_line,
)
from .laws import NoRepeats

OUTSIDE = links.Outside("top", "left")


class SumBetween(ClueLaw):
    says = {"sum": "A number outside is the sum of the digits between its line's shaded cells."}
    on = "margins"

    def shows(self, board: Board, place: Cell) -> str | None:
        parts = " ".join(board.cells[cell] for cell in line_from(board.grid, place)).split("#")
        return str(sum(map(int, parts[1].split()))) if len(parts) == 3 else None

    def demand(self, encoding: Encoding, rule: Rule, place: Cell, token: str) -> None:
        model, line, total = encoding.model, line_from(encoding.grid, place), int(token)
        values, shaded = range(1, len(line) - 1), [encoding.holds(cell, "#") for cell in line]
        places: dict[int, list[int]] = {value: [] for value in values}
        begun = FALSE
        for cell, is_shaded in zip(line, shaded, strict=True):
            for value, held in encoding.digits[cell].items():
                places[value].append(model.all_of((begun, held)))
            begun = model.differ(begun, is_shaded)
        rule.sum([(model.any_of(places[value]), value) for value in values], total, total)
        for first, last in combinations(range(len(line)), 2):
            count = last - first - 1
            if not sum(values[:count]) <= total <= sum(values[len(values) - count :]):
                rule.clause(-shaded[first], -shaded[last])


class Doppelblock(Genre):
    genre, display_name, inventor = "doppelblock", "Doppelblock", "Naoki Inaba"
    gives = Cells(Number(zero=False)), Margins(Number(), sides=("top", "left"))
    finds = Digits(lambda puzzle, cell: range(1, puzzle.grid.height - 1), "#")
    sheet = (
        InEach("#", 2, each_line, shaded="Every row and column has two shaded cells."),
        NoRepeats(complete=True, line="The other cells of a line hold each digit once, from 1 up."),
        SumBetween(),
        Givens().sparingly(),
    )
    square, max_side, usual_side = True, 20, 6
    link = links.Link(
        ("doppelblock",),
        (OUTSIDE, links.Cells(optional=True)),
        file=(
            links.Framed(
                OUTSIDE, links.Together(links.Cells(prefix="q"), links.Digits({"-": "#"}))
            ),
        ),
    )

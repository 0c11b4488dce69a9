"""Skyscrapers: a Latin square of heights, with clues that count the buildings in view."""

from itertools import accumulate

from ...model.places import line_from
from .. import links
from ..kit import FALSE, Cell, Companion, Rule
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Givens, LatinSquare, Margins, Number


class InView(ClueLaw):
    says = {
        "view": "Digits are the heights of buildings. A number outside counts those that it sees "
        "along its line, where a higher one hides the lower ones behind it."
    }
    on = "margins"

    def shows(self, board: Board, place: Cell) -> str:
        heights = [int(board.cells[cell]) for cell in line_from(board.grid, place)]
        return str(len(set(accumulate(heights, max))))

    def demand(self, encoding: Encoding, rule: Rule, place: Cell, token: str) -> None:
        model, side, seen = encoding.model, encoding.grid.height, []
        reached = dict.fromkeys(range(1, side + 2), FALSE)  # by a building so far, or a higher one
        for index, cell in enumerate(line_from(encoding.grid, place)):
            heights = encoding.digits[cell]
            seen.append(model.any_of(model.all_of((it, -reached[n])) for n, it in heights.items()))
            # The buildings still to be seen must all be higher.
            rule.clauses += [
                (-it,) for n, it in heights.items() if index + 1 + side - n < int(token)
            ]
            for n in range(side, 0, -1):
                reached[n] = model.any_of((reached[n], reached[n + 1], heights.get(n, FALSE)))
        rule.exactly(int(token), seen)


class Skyscrapers(Genre):
    genre, display_name = "skyscrapers", "Skyscrapers"
    aliases = ("towers",)
    gives = Cells(Number(zero=False)), Margins(Number(zero=False))
    finds = LatinSquare()
    sheet = InView(), Givens().sparingly()
    square, max_side, usual_side = True, 30, 6
    tatham = Companion("..tatham", "TOWERS")
    link = links.Link(
        ("skyscrapers", "building", "skyscraper"),
        (links.Outside(), links.Cells(optional=True)),
        file=(
            links.Framed(links.Outside(), links.Together(links.Cells(prefix="q"), links.Digits())),
        ),
    )

"""Kropki: a Latin square with a dot between all neighbours that are consecutive or double."""

from ...model.places import Place, cells_at
from .. import links
from ..kit import Rule
from ..parts import Board, Cells, ClueLaw, Dots, Encoding, Genre, LatinSquare, Mark

WHITE = Mark("w", "white dot", "○", glyph="ring", leaves=None)
BLACK = Mark("b", "black dot", "●", glyph="disc", leaves=None)


class Pairs(ClueLaw):
    says = {
        "white": "The digits beside a white dot differ by 1.",
        "black": "Of the digits beside a black dot, one is twice the other.",
        "bare": "Neighbours with no dot between them do neither.",
    }
    on, exhaustive = "dots", True

    def name_for(self, token: str) -> str:
        return {"w": "white", "b": "black", ".": "bare"}[token]

    def _possible(self, board: Board, place: Place) -> str:
        low, high = sorted(int(board.cells[cell]) for cell in cells_at(place))
        return "w" * (high - low == 1) + "b" * (high == 2 * low) or "."

    def shows(self, board: Board, place: Place) -> str:
        possible = self._possible(board, place)  # 1 and 2 may have either dot
        return possible[int(sum(place)) % len(possible)]

    def met(self, board: Board, place: Place, token: str) -> bool:
        return token in self._possible(board, place)

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        pair = [encoding.digits[cell] for cell in cells_at(place)]
        for one, other in pair, pair[::-1]:
            for value, held in one.items():
                near: dict[str, set[float]] = {
                    "w": {value - 1, value + 1},
                    "b": {2 * value, value / 2},
                }
                allowed = near.get(token) or {*other} - near["w"] - near["b"]
                rule.clause(-held, *(literal for it, literal in other.items() if it in allowed))


class Kropki(Genre):
    genre, display_name = "kropki", "Kropki"
    gives = Cells(), Dots(WHITE, BLACK, on=("edges",))
    finds = LatinSquare()
    sheet = (Pairs(),)
    square, max_side, usual_side = True, 30, 7
    link = links.Link(("kropki",), (links.EdgeDots(),), answer=(links.Digits(),))

"""Mid-loop: one loop, with dots at the middles of some of its straight stretches."""

from collections.abc import Iterable

from ...model.picture import Shape
from ...model.places import Place, cells_at
from .. import links
from ..kit import ON_LINE, Link, Rule, Symbol
from ..parts import Board, Cells, ClueLaw, Dots, Encoding, Genre, Loop, Mark, Nowhere, Option
from .arms import Arm, same_length


class Dot(Mark):
    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        """As small in a cell as on an edge."""
        yield Symbol(place, "disc", "●", given=True, size=0.42 if len(cells_at(place)) == 1 else 1)


def _axes(place: Place) -> list[str]:
    """The ways back and ahead along which the loop could go through a place."""
    return ["NS"] if place[0] % 1 else ["WE"] if place[1] % 1 else ["NS", "WE"]


class Midpoints(ClueLaw):
    says = {"dot": "The loop goes straight through every dot, and turns equally far either side."}
    on = "dots"

    def shows(self, board: Board, place: Place) -> str | None:
        first, last = cells_at(place)[0], cells_at(place)[-1]
        for back, ahead in map(tuple, _axes(place)):
            is_passed = ahead in board.exits(first)
            if is_passed and board.arm(first, back) == board.arm(last, ahead):
                return "b"
        return None

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        first, last = cells_at(place)[0], cells_at(place)[-1]
        rule.clause(encoding.holds(first, ON_LINE))
        rule.clause(*(encoding.line(first, axis[1]) for axis in _axes(place)))
        for back, ahead in map(tuple, _axes(place)):
            same_length(rule, Arm(encoding, first, back), Arm(encoding, last, ahead))

    def fault(self, board: Board, place: Place) -> str:
        return "is not the middle of a straight stretch"


class MidLoop(Genre):
    genre, display_name, inventor = "mid-loop", "Mid-loop", "Nikoli"
    gives = (
        Cells(),
        Dots(Dot("b", "dot"), on=("cells", "edges")),
        Option("full", "the loop visits every cell"),
    )
    finds = Loop()
    sheet = Midpoints(), Nowhere(".").when("full")
    link = Link(("midloop",), (links.Dots(),), answer=(links.Lines(),), flags={"f": "full"})

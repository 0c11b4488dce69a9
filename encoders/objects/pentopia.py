"""Pentopia: place some shapes of a bank, so that the arrows point at the nearest ones."""

from collections.abc import Collection, Iterable

from ...model.picture import Shape
from ...model.places import Place
from .. import links
from ..kit import ARROWS, FALSE, Arrow, Cell, Rule, Text, moved
from ..parts import Bank, Board, Cells, ClueLaw, CluesAre, Encoding, Genre, Option
from ..parts.signs import Sign
from .banks import SETS, FromTheBank, NamedBank, NoCornerTouch, Placing

SHAPES = {"pentominoes": SETS["pentominoes"]} | SETS
BITS = {"^": 1, ">": 8, "v": 2, "<": 4}
WAYS = {str(n): "".join(way for way, bit in BITS.items() if n & bit) or "?" for n in range(16)}
CLUES = links.Cells(tokens={"?": "?"} | WAYS)


class Arrows(Sign):
    pattern, help = r"\?|[<>^v]{1,4}", "one to four arrows such as ^>, ?"
    label, keys = "Arrows", "^>v<?"

    def tidied(self, token: str) -> str:
        return "".join(way for way in ARROWS if way in token) or token

    def noun(self, token: str) -> str:
        return f"clue {token}"

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        return [Arrow(place, way, True) if way in ARROWS else Text(place, way) for way in token]

    def typed(self, before: str, key: str, continues: bool) -> str:
        """A key adds its arrow, or takes it away."""
        return (
            "".join(way for way in ARROWS if (way in before) != (way == key) and key in ARROWS)
            or key
        )


class Nearest(ClueLaw):
    says = {"arrows": "A clue's arrows show every way, of the four, in which a shape is nearest."}

    def scope(self, puzzle: Genre, cell: Cell) -> Collection[Cell]:
        return [far for step in ARROWS.values() for far in puzzle.grid.ray(cell, step)]

    def shows(self, board: Board, cell: Cell) -> str | None:
        for reach in range(1, max(board.grid.height, board.grid.width)):
            far = {way: moved(cell, (reach * y, reach * x)) for way, (y, x) in ARROWS.items()}
            if ways := "".join(way for way in ARROWS if far[way] in board.holding("#")):
                return ways
        return None

    def narrow(self, encoding: Encoding) -> None:
        for cell, token in self.told(encoding.puzzle):
            others = [step for way, step in ARROWS.items() if way not in token]
            encoding.narrowed.update(dict.fromkeys(encoding.grid.neighbours(cell, others), (".",)))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        sooner: list[int] = []  # along the first arrow, with which the others agree
        for reach in range(1, 1 + min(len(encoding.grid.ray(cell, ARROWS[it])) for it in token)):
            far = {
                way: encoding.holds(moved(cell, (reach * down, reach * right)), "#")
                for way, (down, right) in ARROWS.items()
            }
            first = far[token[0]]
            rule.clauses += [(*sooner, -far[way]) for way in ARROWS if way not in token]
            for way in token[1:]:
                rule.clauses += (*sooner, -first, far[way]), (*sooner, first, -far[way])
            sooner.append(first)
        rule.clause(*sooner or [FALSE])


class Pentopia(Genre):
    genre, display_name, inventor = "pentopia", "Pentopia", "Bram de Laat"
    gives = Cells(Arrows()), Bank(SHAPES), Option("transparent", "shapes may cover clues")
    finds = Placing()
    sheet = (
        FromTheBank(False, shape="Every shaded area is one of the shapes, and none is used twice."),
        NoCornerTouch(),
        Nearest(),
        CluesAre(".", clue="No shape covers a clue.").when("transparent", False),
    )
    usual_side = 8
    link = links.Link(
        ("pentopia",),
        (CLUES, NamedBank(SETS)),
        file=(NamedBank(SETS), CLUES, links.Shaded()),
        flags={"t": "transparent"},
    )

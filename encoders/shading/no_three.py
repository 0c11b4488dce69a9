"""No Three: each circle touches one shaded cell, and no three in a line are evenly spaced."""

from collections.abc import Iterator

from ...model.places import Place, cells_at
from .. import links
from ..kit import Rule, Violation, cell_name
from ..parts import (
    Apart,
    Board,
    Cells,
    ClueLaw,
    Connected,
    Dots,
    Encoding,
    Genre,
    Law,
    Mark,
    Shading,
)


class Circles(ClueLaw):
    says = {"circle": "A circle lies on exactly one shaded cell."}
    on = "dots"

    def met(self, board: Board, place: Place, token: str) -> bool:
        return len(board.holding("#").intersection(cells_at(place))) == 1

    def shows(self, board: Board, place: Place) -> str | None:
        """One inside a cell would give that cell away."""
        return "w" if len(cells_at(place)) > 1 and self.met(board, place, "w") else None

    def demand(self, encoding: Encoding, rule: Rule, place: Place, token: str) -> None:
        rule.exactly(1, [encoding.holds(cell, "#") for cell in cells_at(place)])


class Uneven(Law):
    says = {"three": "No three shaded cells that follow each other in a line are evenly spaced."}

    def encode(self, encoding: Encoding) -> None:
        for line in encoding.grid.lines.values():
            shaded = [encoding.holds(cell, "#") for cell in line]
            for gap in range(1, (len(line) + 1) // 2):
                for first in range(len(line) - 2 * gap):
                    span = slice(first, first + 2 * gap + 1)
                    literals = [it if at % gap else -it for at, it in enumerate(shaded[span])]
                    encoding.rule("three", line[span]).clause(*literals)

    def faults(self, board: Board) -> Iterator[Violation]:
        for line in board.grid.lines.values():
            shaded = [cell for cell in line if board.cells[cell] == "#"]
            for three in zip(shaded, shaded[1:], shaded[2:], strict=False):
                if sum(three[0]) + sum(three[2]) == 2 * sum(three[1]):
                    text = f"{', '.join(map(cell_name, three))} are evenly spaced"
                    yield Violation("three", three, text)


class NoThree(Genre):
    genre, display_name, inventor = "no-three", "No Three", "Nikoli"
    gives = Cells(), Dots(Mark("w", "circle", "○", glyph="ring"))
    finds = Shading(density=1)
    sheet = Circles(), Apart("#"), Uneven(), Connected(".")
    usual_side = 8
    link = links.Link(("nothree",), (links.Dots(),), answer=(links.Shaded(),))

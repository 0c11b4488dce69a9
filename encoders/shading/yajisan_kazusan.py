"""Yajisan-Kazusan: arrows that count shaded cells, unless they are shaded themselves."""

from .. import links
from ..kit import ARROWS, Cell, Rule
from ..parts import Apart, ArrowNumber, Board, Cells, ClueLaw, Connected, Encoding, Genre, Shading


class TrueUnlessShaded(ClueLaw):
    says = {"arrow": "An unshaded number counts the shaded cells its way. A shaded one may lie."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token[0].isdecimal()

    def scope(self, puzzle: Genre, cell: Cell) -> list[Cell]:
        return [cell, *puzzle.grid.ray(cell, ARROWS[puzzle.tokens[cell][-1]])]

    def _count(self, board: Board, cell: Cell, way: str) -> int:
        return sum(board.cells[far] == "#" for far in board.grid.ray(cell, ARROWS[way]))

    def shows(self, board: Board, cell: Cell) -> str:
        ways = sorted(ARROWS, key=lambda way: -len(board.grid.ray(cell, ARROWS[way])))
        printed = board.puzzle.tokens[cell][-1]
        way = printed if printed in ARROWS else ways[sum(cell) % 2]
        return f"{self._count(board, cell, way) + (board.cells[cell] == '#')}{way}"

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return board.cells[cell] == "#" or self._count(board, cell, token[-1]) == int(token[:-1])

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        seen = [encoding.holds(far, "#") for far in encoding.grid.ray(cell, ARROWS[token[-1]])]
        rule.exactly(int(token[:-1]), seen, when=[encoding.holds(cell, ".")])


class YajisanKazusan(Genre):
    genre, display_name, inventor = "yajisan-kazusan", "Yajisan-Kazusan", "Nikoli"
    gives = (Cells(ArrowNumber()),)
    finds = Shading(density=1)
    sheet = TrueUnlessShaded(), Apart("#"), Connected(".")
    usual_side = 7
    link = links.Link(("yajikazu",), (links.Cells(links.ARROW_NUMBER),), answer=(links.Shaded(),))

"""Castle Wall: one loop round the white clues and not the black, with lengths counted by arrows."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from ...model.picture import Paint, Shape
from ...model.places import Place
from .. import links
from ..kit import ARROWS, Cell, ClueKey, Link, Rule, Symbol, counted, edge
from ..kit.enclosure import enclosure, is_enclosed
from ..parts import ArrowNumber, Board, Cells, ClueLaw, CluesAre, Encoding, Genre, Loop
from ..parts.layers import Entries, Keys
from .codes import CASTLE_WALL

if TYPE_CHECKING:
    from ...companions.exchange import Sketch


class Tower(ArrowNumber):
    """A white or black clue cell: its letter, and perhaps a number and an arrow."""

    def __init__(self, name: str, fill: Paint) -> None:
        super().__init__(fill=fill)
        self.letter, self.name, self.label = name[0], name, f"{name.capitalize()} clue"
        self.pattern = rf"{self.letter}((\?|[0-9]{{1,6}})[<>^v])?"
        self.help = f"{self.letter} or {self.letter}2> for a {name} clue"

    def tidied(self, token: str) -> str:
        return self.letter + super().tidied(token[1:])

    def noun(self, token: str) -> str:
        return f"{self.name} {token[1:] or 'cell'}"

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        if self.letter == "w":
            yield Symbol(place, "square", "□", given=True, size=1.38)
        yield from super().shapes(place, token[1:] or "?")

    def typed(self, before: str, key: str, continues: bool) -> str:
        return self.letter + (
            "" if key == "?" else super().typed(before[1:] or ".", key, continues)
        )


class Sides(ClueLaw):
    says = {"side": "White clues lie inside the loop, black ones outside, and grey ones on either."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token[0] in "wb"

    def shows(self, board: Board, cell: Cell) -> str | None:
        return None if board.exits(cell) else "w" if is_enclosed(board.marks, cell) else "b"

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return self.shows(board, cell) in (token[0], None)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        inside = encoding.once(self, lambda: enclosure(encoding.model, self.name, encoding.grid))
        rule.clauses += [(it if token[0] == "w" else -it,) for it in inside[cell]]

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is {'inside' if self.shows(board, cell) == 'w' else 'outside'} the loop"

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        return iter(())  # `Lengths` gives them, with their numbers


class Lengths(ClueLaw):
    says = {"length": "A number counts the steps that the loop takes along its arrow's line."}

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token[-2:-1].isdecimal()

    def scope(self, puzzle: Genre, cell: Cell) -> list[Cell]:
        arrow = puzzle.tokens[cell][-1]
        return [cell, *puzzle.grid.ray(cell, ARROWS[arrow])]

    def _steps(self, board: Board, cell: Cell, arrow: str) -> int:
        ray = board.grid.ray(cell, ARROWS[arrow])
        return sum(board.marks.lines[edge(*pair)] for pair in pairwise(ray))

    def met(self, board: Board, cell: Cell, token: str) -> bool:
        return self._steps(board, cell, token[-1]) == _number(token)

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        number, ray = _number(token), self.scope(encoding.puzzle, cell)[1:]
        for at, far in enumerate(ray if encoding.model.plain else ()):
            ahead = encoding.puzzle.tokens[far]  # a clue that looks the same way counts the rest
            if ahead[-1] == token[-1] and self.concerns(encoding.puzzle, ahead):
                number, ray = number - _number(ahead), ray[:at]
                break
        lines = encoding.model.lines
        rule.exactly(number, [line for pair in pairwise(ray) for line in lines[edge(*pair)]])

    def fault(self, board: Board, cell: Cell) -> str:
        return f"sees {counted(self._steps(board, cell, board.puzzle.tokens[cell][-1]), 'step')}"

    def _clue(self, board: Board, cell: Cell, arrow: str) -> str:
        return f"{Sides().shows(board, cell)}{self._steps(board, cell, arrow)}{arrow}"

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        for cell in sorted(board.holding(".")):
            seeing = [arrow for arrow in ARROWS if self._steps(board, cell, arrow)]
            yield from ((cell, self._clue(board, cell, arrow)) for arrow in seeing)
            if not seeing:
                yield cell, str(Sides().shows(board, cell))

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        """A clue in line with the cell turns to face it."""
        for arrow, (down, right) in ARROWS.items():
            for far in board.grid.ray(cell, (-down, -right)):
                if far in board.puzzle.given["grid"]:
                    yield {far: self._clue(board, far, arrow)}


def _number(token: str) -> int:
    return int(token[:-1].lstrip("wb"))


class CastleWall(Genre):
    """A clue with no letter is grey, and ? is a grey cell with no number."""

    genre, display_name, inventor = "castle-wall", "Castle Wall", "Palmer Mebane"
    gives = (Cells(Tower("white", "white"), Tower("black", "wall"), ArrowNumber(fill="grey")),)
    finds = Loop(density=0.6)
    sheet = CluesAre(".", clue="The loop keeps out of every clue's cell."), Sides(), Lengths()
    link = Link(("castle",), (links.Cells(CASTLE_WALL, blank="0,-1,0"),), answer=(links.Lines(),))

    @classmethod
    def traced(cls, sketch: "Sketch") -> Keys:
        """Authors outline every clue, and a white one has nothing else."""
        grid, marked = sketch.grid, sketch.texts.keys() | sketch.shades.keys()
        for cell in set(grid.cells).difference(sketch.shades):
            around = grid.neighbours(cell)
            is_pocket = cell not in marked and marked.issuperset(around)  # in the others' outlines
            if sketch.walls.issuperset(edge(cell, near) for near in around) and not is_pocket:
                sketch.symbols.setdefault(cell, "square")
        sketch.drop_outlines(sketch.shades.keys() | sketch.symbols.keys())  # type: ignore[arg-type]
        return {}

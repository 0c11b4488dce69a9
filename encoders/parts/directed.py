"""Lines that run one way. The way is no part of the answer, so it never makes a second solution."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ...model.answer import Marks, Violation
from ...model.constraints import FALSE, Rule
from ...model.grid import COMPASS, OPPOSITE, Cell, cell_name, edge, moved
from .views import Board, Encoding

WAY_OF_ARROW = dict(zip("^>v<", "NESW", strict=True))

Tally = Mapping[int, int]  # a literal for each number that a cell may have; one holds at most


class Arcs:
    """Gives each line between two cells one direction. Ways are compass letters."""

    def __init__(self, encoding: Encoding) -> None:
        model = encoding.model
        self._arcs: dict[tuple[Cell, str], int] = {}
        for (one, other), strands in model.lines.items():
            for line in strands:
                way = "E" if one[0] == other[0] else "S"
                self._arcs[one, way] = forth = model.new()
                self._arcs[other, OPPOSITE[way]] = back = model.new()
                model.definitions.clauses += (-forth, line), (-back, line), (-forth, -back)
                model.definitions.clause(-line, forth, back)

    def out(self, cell: Cell, way: str) -> int:
        """Whether a line leaves a cell, going that way."""
        return self._arcs.get((cell, way), FALSE)

    def into(self, cell: Cell, way: str) -> int:
        """Whether a line enters a cell, going that way."""
        return self.out(moved(cell, COMPASS[OPPOSITE[way]]), way)

    def leaving(self, cell: Cell) -> list[int]:
        return [self.out(cell, way) for way in COMPASS]

    def entering(self, cell: Cell) -> list[int]:
        return [self.into(cell, way) for way in COMPASS]

    def __iter__(self) -> Iterator[tuple[Cell, str, Cell, int]]:
        """The tail, the way, the head and the literal of each."""
        for (tail, way), arc in self._arcs.items():
            yield tail, way, moved(tail, COMPASS[way]), arc


def arcs_of(encoding: Encoding) -> Arcs:
    return encoding.once("arcs", lambda: Arcs(encoding))


def carry(rule: Rule, when: Sequence[int], source: Tally, target: Tally, change: int = 0) -> None:
    """If all of `when` hold, the target's number is the source's plus `change`."""
    if FALSE not in when:
        unless = [-literal for literal in when]
        for one, other, shift in (source, target, change), (target, source, -change):
            rule.clauses += [(*unless, -it, other.get(n + shift, FALSE)) for n, it in one.items()]


# For checkers.


def walk(marks: Marks, start: Cell, way: str, stops: Container[Cell] = ()) -> list[Cell]:
    """The cells of the line that leaves `start` one way, to a stop, an end, a fork or the start."""
    cells = [start]
    while way in marks.exits(cells[-1]):
        cells.append(cell := moved(cells[-1], COMPASS[way]))
        way = marks.exits(cell).replace(OPPOSITE[way], "")
        if cell in stops or cell == start or len(way) != 1:
            break
    return cells


def bends(cells: Sequence[Cell]) -> list[int]:
    """The index of each cell in which a walk turns."""
    around = enumerate(zip(cells, cells[2:], strict=False), 1)
    return [index for index, (one, other) in around if one[0] != other[0] and one[1] != other[1]]


def stray_faults(rule: str, board: Board, walks: Iterable[Sequence[Cell]]) -> Iterator[Violation]:
    """The lines that are on none of the walks, as one fault."""
    walked = {edge(*pair) for cells in walks for pair in pairwise(cells)}
    stray = [pair for pair, drawn in board.marks.lines.items() if drawn and pair not in walked]
    if cells := sorted({cell for pair in stray for cell in pair}):
        yield Violation(rule, cells, f"the line at {cell_name(cells[0])} is no part of a path")

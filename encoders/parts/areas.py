"""Laws about the shapes and sizes of the connected areas of one token."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from ...model.answer import Violation
from ...model.constraints import TRUE, Connected, Rule, Sides
from ...model.grid import DIAGONAL, ORTHOGONAL, Cell, Edge, Grid, Step, cell_name, sides
from ...model.words import counted
from ..kit import island, within_reach
from .laws import Law
from .views import Board, Encoding


def is_rectangle(area: Collection[Cell]) -> bool:
    rows, columns = map(set, zip(*area, strict=True))
    return len(rows) * len(columns) == len(area)


def groups(grid: Grid, cells: Collection[Cell], steps: Collection[Step]) -> list[list[Cell]]:
    """Some cells, split into the groups that these steps join."""
    left, found = set(cells), []
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            found.append(group := [first])
            for cell in group:
                joined = sorted(left.intersection(grid.neighbours(cell, steps)))
                left.difference_update(joined)
                group += joined
    return found


def reaching(
    rule: Rule,
    grid: Grid,
    marked: Mapping[Cell, int],
    roots: Mapping[Cell, int] | None,
    steps: Collection[Step] = ORTHOGONAL,
) -> None:
    """By these steps every marked cell is joined to a root, or with no roots to all the others."""
    links: Mapping[Edge, int] = Sides(grid, marked)
    if set(steps) != set(ORTHOGONAL):
        pairs = ((cell, near) for cell in marked for near in grid.neighbours(cell, steps))
        links = {(one, other): TRUE for one, other in pairs if one < other and other in marked}
    possible = None if roots is None else {cell: roots[cell] for cell in roots if cell in marked}
    rule.records.append(Connected(marked, links, possible))


def reaching_frame(
    rule: Rule, grid: Grid, marked: Mapping[Cell, int], steps: Collection[Step] = ORTHOGONAL
) -> None:
    """By these steps every marked cell is joined to one at the edge of the grid."""
    rim = {cell: TRUE for cell in grid.cells if len(grid.neighbours(cell)) < 4}
    reaching(rule, grid, marked, rim, steps)


def sized_area(
    encoding: Encoding,
    rule: Rule,
    marked: Mapping[Cell, int],
    cell: Cell,
    size: int,
    when: int = TRUE,
    grid: Grid | None = None,
) -> None:
    """The area of marked cells round a cell has this size."""
    grid = grid or encoding.grid
    barred = {it for it in grid.cells if marked.get(it, -TRUE) == -TRUE}
    reach = within_reach(grid, cell, size, barred)
    island(encoding.model, rule, grid, marked, size, reach, when)


def sized_rectangle(
    encoding: Encoding, rule: Rule, token: str, cell: Cell, size: int, when: int = TRUE
) -> None:
    """The same, and far quicker, where other laws make that area a rectangle."""
    grid, choices = encoding.grid, []
    for height in (it for it in range(1, min(size, grid.height) + 1) if size % it == 0):
        width = size // height
        tops = range(max(0, cell[0] - height + 1), min(cell[0], grid.height - height) + 1)
        lefts = range(max(0, cell[1] - width + 1), min(cell[1], grid.width - width) + 1)
        for top, left in product(tops, lefts):
            box = set(product(range(top, top + height), range(left, left + width)))
            choices.append(chosen := encoding.model.new())
            for near in sorted({near for inside in box for near in (inside, *sides(inside))}):
                held = encoding.holds(near, token)
                rule.clause(-chosen, held if near in box else -held)
    rule.clause(-when, *choices)


class Rectangular(Law):
    says = {"rectangle": "Every area of {cells} is a rectangle."}

    def encode(self, encoding: Encoding) -> None:
        for square in encoding.grid.squares:
            held = [encoding.holds(cell, self.token) for cell in square]
            encoding.rule(self.name, square).clauses += [
                [it if at == missing else -it for at, it in enumerate(held)] for missing in range(4)
            ]

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas(self.token):
            if not is_rectangle(area):
                yield Violation(
                    self.name, area, f"the area at {cell_name(area[0])} is no rectangle"
                )


class Dominoes(Law):
    says = {"domino": "The {cells} form dominoes, no two of which share a side."}

    def encode(self, encoding: Encoding) -> None:
        for cell, held in encoding.holding(self.token).items():
            around = encoding.grid.neighbours(cell)
            beside = [encoding.holds(near, self.token) for near in around]
            encoding.rule(self.name, [cell, *around]).exactly(1, beside, when=[held])

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas(self.token):
            if len(area) != 2:
                text = f"the area at {cell_name(area[0])} has {counted(len(area), 'cell')}"
                yield Violation(self.name, area, text)


class ConnectedByCorners(Law):
    says = {"connected": "The {cells} are all joined, across sides or corners."}

    def encode(self, encoding: Encoding) -> None:
        held = encoding.holding(self.token)
        reaching(encoding.rule(self.name), encoding.grid, held, None, ORTHOGONAL + DIAGONAL)

    def faults(self, board: Board) -> Iterator[Violation]:
        found = groups(board.grid, board.holding(self.token), ORTHOGONAL + DIAGONAL)
        for group in sorted(found, key=len)[:-1]:
            yield Violation(self.name, group, f"the area at {cell_name(group[0])} is cut off")


class ShortRuns(Law):
    """For a genre's `taste`: no straight run of the token is longer than so many cells."""

    def __init__(self, token: str, longest: int) -> None:
        super().__init__(token)
        self.longest = longest

    def encode(self, encoding: Encoding) -> None:
        for line in encoding.grid.lines.values():
            held = [encoding.holds(cell, self.token) for cell in line]
            for first in range(len(line) - self.longest):
                encoding.rule("").clause(*(-it for it in held[first : first + self.longest + 1]))


def no_checkerboard(encoding: Encoding, name: str, token: str, implied: bool = False) -> None:
    """No 2x2 block has the token on just one of its diagonals."""
    for square in encoding.grid.squares:
        a, b, c, d = (encoding.holds(cell, token) for cell in square)
        encoding.rule(name, square, implied=implied).clauses += (-a, b, c, -d), (a, -b, -c, d)

"""Lines that may cross, each going straight on."""

from collections.abc import Iterator
from random import Random

from ...model.constraints import Loop as LoopRecord
from ...model.constraints import Node
from ..kit import FALSE, ON_LINE, Cell, Companion, Marks, Violation, cell_name, counted, edge, sides
from ..parts import Board, Encoding, Genre, Law, Lines
from .walks import curves

CROSSING = "NESW"
WISHED_PIECES = 0.4  # of the cells of a planted answer


def exits(encoding: Encoding, cell: Cell) -> list[int]:
    return [encoding.line(cell, way) for way in CROSSING]


class CrossingLines(Lines):
    """Any number of closed lines."""

    tutor = Companion(".crossing_tutor", "CrossingTutor")

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        for cell, visited in encoding.holding(ON_LINE).items():
            ways, rule = exits(encoding, cell), encoding.rule("passing", (cell,))
            for at, way in enumerate(ways):
                others = ways[:at] + ways[at + 1 :]
                rule.clauses += (-visited, *others), (way, *(-other for other in others))

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        for cell in sorted(board.holding(ON_LINE)):
            if (count := len(board.exits(cell))) not in (2, 4):
                text = f"{cell_name(cell)} has {counted(count, 'exit')}, not 2 or 4"
                yield Violation("passing", [cell], text)


class CrossingLoop(CrossingLines):
    says = {
        "passing": "The loop never branches or ends. Where it crosses itself, it goes straight on.",
        "single": "There is exactly one loop.",
    }
    task = "Draw one loop through the centres of cells."
    noun = "loop"

    def encode(self, encoding: Encoding) -> None:
        """Where the loop could cross, the upright line has a node to itself, joined in a turn."""
        super().encode(encoding)
        model, visited = encoding.model, encoding.holding(ON_LINE)
        nodes: dict[Node, int] = dict(visited)
        links: dict[tuple[Node, Node], int] = {}
        upright: dict[Cell, Node] = {cell: cell for cell in visited}
        for cell in visited:
            north, east, south, west = ways = exits(encoding, cell)
            if FALSE not in ways:
                upright[cell] = cell, "upright"
                nodes[cell] = model.any_of((east, west))
                nodes[upright[cell]] = model.any_of((north, south))
                links[cell, upright[cell]] = turn = model.differ(north, south)
                level = model.differ(east, west)
                model.rule("passing", (cell,), implied=True).clauses += (
                    (turn, -level),
                    (-turn, level),
                )
        for (one, other), strands in model.lines.items():
            for line in strands:
                links[(one, other) if one[0] == other[0] else (upright[one], upright[other])] = line
        single = model.rule("single")
        single.clause(*visited.values())
        single.records.append(LoopRecord(nodes, links))

    def faults(self, board: Board) -> Iterator[Violation]:
        yield from super().faults(board)
        found = curves(board.marks)
        if not found:
            yield Violation("single", [], "there is no line at all")
        for curve in sorted(found, key=len)[:-1]:
            cells = sorted({cell for pair in curve for cell in pair})
            text = f"the line through {cell_name(cells[0])} is apart from the rest"
            yield Violation("single", cells, text)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """Some crossings and more bends come first, or long lines would cross in most cells."""
        inner = [cell for row in puzzle.grid.rows[1:-1] for cell in row[1:-1]]
        pieces = []
        for cell in rng.sample(inner, int(WISHED_PIECES * len(inner))):
            ways = rng.choice((CROSSING, "NE", "ES", "SW", "NW"))
            around = zip(CROSSING, sides(cell), strict=True)
            pieces.append(Marks(lines={edge(cell, near): int(way in ways) for way, near in around}))
        return pieces + super().wishes(puzzle, rng)


class CrossesOnlyOn(Law):
    """The loop crosses itself only in cells with the token. A new puzzle gets it where it does."""

    fitted = True

    def encode(self, encoding: Encoding) -> None:
        for cell, token in encoding.puzzle.tokens.items():
            if token != self.token:
                encoding.rule(self.name, (cell,)).at_most(2, exits(encoding, cell))

    def faults(self, board: Board) -> Iterator[Violation]:
        for cell, token in board.puzzle.tokens.items():
            if token != self.token and board.exits(cell) == CROSSING:
                yield Violation(self.name, [cell], f"the loop crosses itself at {cell_name(cell)}")

    def fit(self, board: Board, rng: Random) -> Genre:
        crossed = [cell for cell in board.grid.cells if board.exits(cell) == CROSSING]
        return board.puzzle.rewritten(dict.fromkeys(crossed, self.token))

"""The laws that several genres of rooms share."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ...model.constraints import Connected
from .. import links
from ..kit import TRUE, Cell, Violation, areas, cell_name, edge
from ..parts import Board, Count, Encoding, Genre, Law, each_room, its_room

ROOM_COUNT = Count("#", its_room, number="A number counts the shaded cells in its room.")
NUMBERED_ROOMS = links.Rooms(), links.RoomNumbers()
SHADED = (links.Shaded(),)


def doorways(puzzle: Genre, cell: Cell) -> list[Cell]:
    """The neighbours that no border parts from a cell."""
    return [it for it in puzzle.grid.neighbours(cell) if edge(cell, it) not in puzzle.borders]


def pieces(puzzle: Genre, cells: set[Cell]) -> list[list[Cell]]:
    """The areas of some cells, which end at every border."""
    return areas(cells, lambda pair: pair not in puzzle.borders)


class OneBlockEach(Law):
    says = {
        "block": "In every room, one connected block of cells is shaded.",
        "border": "No two shaded cells meet across a border.",
    }

    def encode(self, encoding: Encoding) -> None:
        puzzle, model, shaded = encoding.puzzle, encoding.model, encoding.holding("#")
        for pair in sorted(puzzle.borders):
            encoding.rule("border", pair).clause(-shaded[pair[0]], -shaded[pair[1]])
        for name, cells in each_room(puzzle).items():
            rule = encoding.rule("block", cells, about=name)
            nodes = {cell: shaded[cell] for cell in cells}
            rule.clause(*nodes.values())
            if len(cells) < 3:
                continue
            near = {cell: doorways(puzzle, cell) for cell in cells}
            joins = {(one, other): TRUE for one in cells for other in near[one] if one < other}
            rule.records.append(Connected(nodes, joins))
            lone = model.new()  # spares the solver most of its lazy cuts
            rule.at_most(1, nodes.values(), when=[lone])
            rule.clauses += [(-nodes[c], lone, *[nodes[it] for it in near[c]]) for c in cells]

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle, shaded = board.puzzle, board.holding("#")
        for one, other in filter(shaded.issuperset, sorted(puzzle.borders)):
            text = f"{cell_name(one)} and {cell_name(other)} are both shaded, across a border"
            yield Violation("border", [one, other], text)
        for name, cells in each_room(puzzle).items():
            if (count := len(pieces(puzzle, shaded.intersection(cells)))) != 1:
                yield Violation("block", cells, f"{name} has {count} blocks of shaded cells")


class ShortSpans(Law):
    says = {"span": "No straight line of unshaded cells crosses two room borders."}

    def encode(self, encoding: Encoding) -> None:
        shaded, borders = encoding.holding("#"), encoding.puzzle.borders
        for line in encoding.grid.lines.values():
            crossings = [at for at, pair in enumerate(pairwise(line)) if pair in borders]
            for first, second in pairwise(crossings):
                span = line[first : second + 2]
                encoding.rule("span", span).clause(*[shaded[cell] for cell in span])

    def faults(self, board: Board) -> Iterator[Violation]:
        for line in board.grid.lines.values():
            for run in (list(run) for token, run in groupby(line, board.cells.get) if token == "."):
                if (crossed := len(board.puzzle.borders.intersection(pairwise(run)))) > 1:
                    ends = f"{cell_name(run[0])} to {cell_name(run[-1])}"
                    text = f"the unshaded line from {ends} crosses {crossed} borders"
                    yield Violation("span", run, text)

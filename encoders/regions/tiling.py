"""An exact cover by listed shapes, and the laws about them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from ..kit import Cell, Edge, Marks, Rule, Step, Violation, cell_name, counted, edge, moved, sides
from ..kit.shapes import orientations
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Law, Regions, Wall
from ..parts.layers import Keys
from ..parts.lines import region_wishes
from ..parts.postures import free_shape, posture
from ..parts.signs import BLOCKED, Sign

PENTOMINOES = {
    "f": ".##/##./.#.", "i": "#####", "l": "####/#...", "n": "###./..##", "p": "###/##.",
    "t": "###/.#./.#.", "u": "#.#/###", "v": "###/#../#..", "w": "##./.##/..#",
    "x": ".#./###/.#.", "y": "####/.#..", "z": "##./.#./.##",
}  # fmt: skip


class Shape(NamedTuple):
    """One way up of a named shape."""

    name: str
    steps: tuple[Step, ...]  # from its first cell to each


class Tile(NamedTuple):
    """A shape in place, as one of its cells sees it."""

    shape: Shape
    step: Step  # that cell's
    chosen: int


class Tiling(Regions):
    """Every region is one of `shapes`, turned or flipped. They must be all the shapes of a size."""

    def __init__(self, shapes: Mapping[str, str], **says: str) -> None:
        super().__init__(**says)
        self.drawings, self.size = shapes, min(shapes.values()).count("#")

    def shapes(self) -> list[Shape]:
        return [
            Shape(name, it) for name, text in self.drawings.items() for it in orientations(text)
        ]

    def _placed(self, puzzle: Genre, clued: bool) -> Iterator[tuple[Shape, list[Cell]]]:
        """Each shape, and where its first cell can be: by the layout, or by the clues too."""
        cells = [cell for cell in puzzle.grid.cells if cell not in puzzle.blocked]
        law = next((law for law in puzzle.laws if isinstance(law, ShapeClue) and clued), None)
        told = dict(law.told(puzzle)) if law else {}
        open_to = cache(lambda token: {cell for cell in cells if told.get(cell, token) == token})
        for shape in self.shapes():
            fits = cells
            for down, right in shape.steps:
                room = open_to(law.on_shape(shape, (down, right)) if law else "")
                fits = [(row, col) for row, col in fits if (row + down, col + right) in room]
            yield shape, fits

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        model, puzzle, covering = encoding.model, encoding.puzzle, tiles(encoding)
        joining: dict[Edge, list[int]] = {pair: [] for pair in encoding.grid.edges}
        for shape, fits in self._placed(puzzle, model.plain):
            model.deadline.check()
            pairs = {edge(step, near) for step in shape.steps for near in sides(step)}
            inner = sorted(pair for pair in pairs if set(pair) <= set(shape.steps))
            rim = sorted(pairs.difference(inner))
            for (row, col), chosen in model.new_for(fits).items():
                for step in shape.steps:
                    covering[row + step[0], col + step[1]].append(Tile(shape, step, chosen))
                for (a, b), (c, d) in inner:
                    joining[(row + a, col + b), (row + c, col + d)].append(chosen)
                for (a, b), (c, d) in rim:  # these follow, but shorten hints and proofs
                    border = encoding.border((row + a, col + b), (row + c, col + d))
                    model.definitions.clause(-chosen, border)
        for pair, choices in joining.items():
            border = model.borders[pair]
            model.definitions.clauses += [(-chosen, -border) for chosen in choices]
            encoding.rule(self.name, pair).clause(border, *choices)
        for cell, found in covering.items():
            encoding.rule(self.name, (cell,)).exactly(1, [tile.chosen for tile in found])

    def faults(self, board: Board) -> Iterator[Violation]:
        for region in board.regions:
            if len(region) != self.size:
                text = f"the region at {cell_name(region[0])} has {counted(len(region), 'cell')}"
                yield Violation(self.name, region, text)

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """Every shape has one chance, however many ways up it has."""
        placed = [it for it in self._placed(puzzle, clued=False) if it[1]]
        weights = [1 / len(orientations(self.drawings[shape.name])) for shape, _ in placed]
        drawn = rng.choices(placed, weights, k=len(puzzle.grid.cells) // 2) if placed else []
        starts = [(shape, rng.choice(fits)) for shape, fits in drawn]
        return region_wishes(puzzle, ([moved(at, it) for it in s.steps] for s, at in starts))


def tiles(encoding: Encoding) -> dict[Cell, list[Tile]]:
    """The tiles that could cover each cell in play."""
    cells, blocked = encoding.grid.cells, encoding.puzzle.blocked
    return encoding.once("tiles", lambda: {cell: [] for cell in cells if cell not in blocked})


class Tiled(Genre):
    """A genre whose answer is a `Tiling`."""

    def impossibility(self) -> str | None:
        assert isinstance(self.finds, Tiling)
        cells, size = len(self.grid.cells) - len(self.blocked), self.finds.size
        if cells % size:
            return f"{counted(cells, 'cell')} cannot be divided into regions of {size}."
        return None


class Floor(Cells):
    """Clues and black cells. A new one has black corners where `size` does not divide the grid."""

    def __init__(self, sign: Sign, size: int) -> None:
        super().__init__(sign, Wall())
        self.size = size

    def scattered(self, puzzle: Genre, rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        grid, spare = puzzle.grid, len(puzzle.grid.cells) % self.size
        corners = {row[end] for row in (grid.rows[0], grid.rows[-1]) for end in (0, -1)}
        black: list[Cell] = []
        for orbit in sorted(rng.sample(orbits, len(orbits)), key=corners.isdisjoint):
            if len(black) + len(orbit) <= spare:
                black += orbit
        return self.spelled(grid, dict.fromkeys(black, BLOCKED))


class ShapeClue(ClueLaw):
    """A clue that follows from the shape on its cell. A plain model lists only tiles that suit."""

    def on_shape(self, shape: Shape, step: Step) -> str:
        """The clue that one cell of a shape would show."""
        raise NotImplementedError

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        for shape, step, chosen in () if encoding.model.plain else tiles(encoding)[cell]:
            if self.on_shape(shape, step) != token:
                rule.clause(-chosen)


class Unlike(Law):
    """Neighbouring regions differ. With `turned`, turning or flipping one makes no difference."""

    def __init__(self, turned: bool, **says: str) -> None:
        super().__init__(**says)
        self.turned = turned

    def encode(self, encoding: Encoding) -> None:
        model, kinds = encoding.model, {}
        for cell, found in tiles(encoding).items():
            choices: dict[object, list[int]] = {}
            for shape, _, chosen in found:
                choices.setdefault(shape.name if self.turned else shape, []).append(chosen)
            kinds[cell] = {kind: model.any_of(each) for kind, each in choices.items()}
        for (one, other), border in model.borders.items():
            if one in kinds and other in kinds:
                encoding.rule(self.name, (one, other)).clauses += [
                    (-border, -held, -kinds[other][kind])
                    for kind, held in kinds[one].items()
                    if kind in kinds[other]
                ]

    def faults(self, board: Board) -> Iterator[Violation]:
        form = {it[0]: (free_shape if self.turned else posture)(it) for it in board.regions}
        regions = ((board.region(one), board.region(other)) for one, other in board.grid.edges)
        for one, other in sorted({edge(a[0], b[0]) for a, b in regions if a and b and a is not b}):
            if form[one] == form[other]:
                text = f"the regions at {cell_name(one)} and {cell_name(other)} are alike"
                yield Violation(self.name, board.region(one) + board.region(other), text)

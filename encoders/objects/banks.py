"""Placing the shapes of a bank, turned or flipped at will."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations

from .. import links
from ..kit import (
    ORTHOGONAL,
    TRUE,
    Cell,
    Companion,
    Step,
    Violation,
    cell_name,
    moved,
)
from ..kit.shapes import orientations
from ..links.settings import SHAPES
from ..parts import Board, Encoding, Law, Shading
from ..parts.postures import free_shape

SETS = {"tetrominoes": SHAPES["t"], "double-tetrominoes": SHAPES["d"], "pentominoes": SHAPES["p"]}


class Placing(Shading):
    task = "Shade cells to place shapes from the bank, which may be turned or flipped."
    controls = Companion("..objects.controls", "GivenControls")


class NamedBank(links.Bank):
    """The site's form of a `Bank` whose `sets` have names."""

    def __init__(
        self,
        sets: Mapping[str, list[str]],
        presets: Mapping[str, list[str]] = SHAPES,
        default: str = "p",
    ) -> None:
        super().__init__("shapes", presets, default)
        self._sets = sets

    def save(self, board: links.Board) -> list[str]:
        named = copy(board)
        named.data = {"shapes": self._sets.get(board.data["shapes"], board.data["shapes"])}
        return super().save(named)


class FromTheBank(Law):
    says = {"shape": "Every shaded area is one of the shapes, and each shape is used exactly once."}

    def __init__(self, all_used: bool = True, **says: str) -> None:
        super().__init__("#", **says)
        self.all_used = all_used

    def encode(self, encoding: Encoding) -> None:
        model, shaded, bank = encoding.model, encoding.holding("#"), encoding.puzzle.bank
        covering: dict[Cell, list[int]] = {cell: [] for cell in shaded}
        for forms, number in Counter(tuple(orientations(it)) for it in bank).items():
            choices = []
            for steps in forms:
                rim = {moved(step, way) for step in steps for way in ORTHOGONAL}.difference(steps)
                for cells, around in _placings(shaded, steps, sorted(rim)):
                    model.deadline.check()
                    choices.append(chosen := model.new())
                    model.definitions.clauses += [(-chosen, shaded[it]) for it in cells]
                    model.definitions.clauses += [(-chosen, -shaded[it]) for it in around]
                    for cell in cells:
                        covering[cell].append(chosen)
            about = f"the shape {next(it for it in bank if tuple(orientations(it)) == forms)}"
            rule = encoding.rule(self.name, encoding.grid.cells, about=about)
            rule.count(choices, number * self.all_used, number)
        for cell, choices in covering.items():
            encoding.rule(self.name, (cell,)).clause(-shaded[cell], *choices)
        if self.all_used:
            total = "".join(bank).count("#")
            encoding.rule(self.name, implied=True).exactly(total, shaded.values())

    def faults(self, board: Board) -> Iterator[Violation]:
        drawings = {_outline(_cells(drawing)): drawing for drawing in board.puzzle.bank}
        left = Counter(_outline(_cells(drawing)) for drawing in board.puzzle.bank)
        for area in board.areas("#"):
            outline = _outline(tuple(area))
            left[outline] -= 1
            if left[outline] < 0:
                fault = "is used too often" if outline in drawings else "is not in the bank"
                yield Violation(self.name, area, f"the shape at {cell_name(area[0])} {fault}")
        for outline in +left if self.all_used else ():
            yield Violation(self.name, [], f"the shape {drawings[outline]} is missing")


def _placings(
    shaded: Mapping[Cell, int], steps: Sequence[Step], rim: Sequence[Step]
) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """Wherever a shape fits: its cells, and those beside it that might be shaded."""
    fits = list(shaded)
    for down, right in steps[1:]:
        fits = [(row, col) for row, col in fits if (row + down, col + right) in shaded]
    for row, col in fits:
        around = [cell for down, right in rim if (cell := (row + down, col + right)) in shaded]
        if all(shaded[cell] != TRUE for cell in around):
            yield [(row + down, col + right) for down, right in steps], around


def _cells(drawing: str) -> tuple[Cell, ...]:
    rows = enumerate(drawing.split("/"))
    return tuple((row, col) for row, line in rows for col, it in enumerate(line) if it == "#")


_outline = lru_cache(4096)(free_shape)


class NoCornerTouch(Law):
    """For the shapes of a bank, one of which may well touch itself."""

    says = {"touch": "No two shapes touch, even at a corner."}

    def encode(self, encoding: Encoding) -> None:
        holds, curls = encoding.holds, dict[tuple[Cell, Cell], list[int]]()
        shaded = encoding.holding("#")
        for steps in {steps for it in encoding.puzzle.bank for steps in orientations(it)}:
            gaps = [
                (first, second)
                for (first, one), (second, other) in combinations(enumerate(steps), 2)
                if other[0] - one[0] == 1 == abs(other[1] - one[1])
                and {(one[0], other[1]), (other[0], one[1])}.isdisjoint(steps)
            ]
            for cells, _ in _placings(shaded, steps, ()) if gaps else ():
                whole = encoding.model.all_of(shaded[cell] for cell in cells)
                for first, second in gaps:
                    curls.setdefault((cells[first], cells[second]), []).append(whole)
        for a, b, c, d in encoding.grid.squares:
            for pair, others in ((a, d), (b, c)), ((b, c), (a, d)):
                if pair[0] in shaded and pair[1] in shaded:
                    joined = [holds(cell, "#") for cell in others] + curls.get(pair, [])
                    rule = encoding.rule(self.name, (a, b, c, d))
                    rule.clause(-shaded[pair[0]], -shaded[pair[1]], *joined)

    def faults(self, board: Board) -> Iterator[Violation]:
        for one in sorted(board.holding("#")):
            for other in sorted(board.holding("#").intersection(board.grid.touching(one))):
                if one < other and board.area(one) is not board.area(other):
                    text = f"two shapes touch at {cell_name(one)} and {cell_name(other)}"
                    yield Violation(self.name, [one, other], text)

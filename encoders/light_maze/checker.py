"""The rules of the Light Maze, checked on a finished answer with no solver."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import Protocol

from ..kit import ARROWS, Cell, Grid, Marks, Violation, cell_name, division_faults, regions_by_cell
from .light import COLOURS, SumClue, beam, shine

Regions = Mapping[Cell, Collection[Cell]]


class Printed(Protocol):
    grid: Grid
    digit_tokens: tuple[str, ...]
    symbols: tuple[str, ...]
    givens: dict[Cell, str]
    arrows: list[tuple[Cell, str]]
    labels: dict[Cell, str]
    sums: list[SumClue]


def faults(puzzle: Printed, marks: Marks) -> Iterator[Violation]:
    regions = regions_by_cell(marks, puzzle.digit_tokens)
    for cell, symbol in puzzle.givens.items():
        if marks.cells[cell] != symbol:
            text = f"{cell_name(cell)} holds {marks.cells[cell]}, but {symbol} is given"
            yield Violation("given", [cell], text)
    for name, cells in puzzle.grid.lines.items():
        held = {marks.cells[cell] for cell in cells}
        if missing := [symbol for symbol in puzzle.symbols if symbol not in held]:
            yield Violation("line", cells, f"{name} lacks {' '.join(missing)}")
    yield from division_faults(marks, puzzle.digit_tokens)
    yield from _wrong_sums(puzzle, marks)
    yield from _false_arrows(puzzle, regions)
    yield from _broken_hints(puzzle, regions)


def _wrong_sums(puzzle: Printed, marks: Marks) -> Iterator[Violation]:
    for clue in puzzle.sums:
        cells = beam(puzzle.grid, clue.side, clue.line)
        colours = shine(marks.cells[cell] for cell in cells)
        lit = [cell for cell, colour in zip(cells, colours, strict=True) if colour == clue.colour]
        if (total := sum(int(marks.cells[cell]) for cell in lit)) != clue.total:
            text = f"the digits lit {COLOURS[clue.colour]} add up to {total}"
            yield Violation("sum", lit or cells, f"{clue.text} is not met: {text}")


def _false_arrows(puzzle: Printed, regions: Regions) -> Iterator[Violation]:
    for cell, way in puzzle.arrows:
        ahead = "".join(
            "o" if far in regions.get(cell, ()) else "-"
            for far in puzzle.grid.ray(cell, ARROWS[way])
        )
        if "-o" not in ahead:
            fault = "points at no cell of its region beyond a gap"
            text = f"the arrow {way} at {cell_name(cell)} "
            yield Violation(
                "arrow", [cell], text + (fault if cell in regions else "is on a filter")
            )


def _broken_hints(puzzle: Printed, regions: Regions) -> Iterator[Violation]:
    for cell in puzzle.labels:
        if cell not in regions:
            yield Violation(
                "label", [cell], f"{cell_name(cell)} has a region label but is a filter"
            )
    for (one, label), (other, other_label) in combinations(puzzle.labels.items(), 2):
        if (other in regions.get(one, ())) != (label == other_label):
            must = "must" if label == other_label else "must not"
            text = f"{cell_name(one)} and {cell_name(other)} {must} share a region"
            yield Violation("label", [one, other], text)

"""Every answer of a tiny puzzle, found with its checker and no solver."""

from itertools import product

from puzzlesat.model.answer import ON_LINE, Marks
from puzzlesat.model.grid import edge


def answers(puzzle):
    drawings = _line_drawings(puzzle) if puzzle.draws_lines else _fillings(puzzle)
    return [puzzle.answer(marks) for marks in drawings if not any(puzzle.check(marks))]


def _fillings(puzzle):
    cells = puzzle.grid.cells
    for tokens in product(*map(puzzle.answer_tokens, cells)):
        yield Marks(dict(zip(cells, tokens, strict=True)))


def _line_drawings(puzzle):
    """Every set of single lines with at most two at a cell, and every way to mark the rest."""
    grid = puzzle.grid
    usable = {cell for cell in grid.cells if ON_LINE in puzzle.answer_tokens(cell)}
    edges = [pair for pair in grid.edges if usable.issuperset(pair)]

    def extend(lines, index):
        if index == len(edges):
            yield lines
            return
        yield from extend(lines, index + 1)
        pair = edges[index]
        if all(sum(edge(c, n) in lines for n in grid.neighbours(c)) < 2 for c in pair):
            yield from extend(lines | {pair}, index + 1)

    for lines in extend(frozenset(), 0):
        touched = [cell for pair in lines for cell in pair]
        if sum(touched.count(cell) == 1 for cell in touched) > 2:
            continue  # more loose ends than any one line has
        options = [
            [ON_LINE] if cell in touched else set(puzzle.answer_tokens(cell)) - {ON_LINE}
            for cell in grid.cells
        ]
        for tokens in product(*options):
            drawn = {pair: int(pair in lines) for pair in grid.edges}
            yield Marks(dict(zip(grid.cells, tokens, strict=True)), drawn)

"""Exhaustive searches for the genres whose regions are unknown. They use no solver."""

from itertools import product

from puzzlesat.model.answer import Marks


def latin_squares(grid, symbols, fixed):
    """Every Latin square that agrees with `fixed`, as tokens by cell."""

    def extend(tokens, cells):
        if not cells:
            yield tokens
            return
        cell, *rest = cells
        used = {token for (row, col), token in tokens.items() if row == cell[0] or col == cell[1]}
        for symbol in symbols:
            if symbol not in used:
                yield from extend({**tokens, cell: symbol}, rest)

    return extend(dict(fixed), [cell for cell in grid.cells if cell not in fixed])


def divisions(grid, tokens, size):
    """Every way to cut the cells of `tokens` into connected regions of `size` different tokens."""
    if not tokens:
        yield []
        return
    shapes = {frozenset([min(tokens)])}
    for _ in range(size - 1):
        shapes = {
            shape | {near}
            for shape in shapes
            for cell in shape
            for near in grid.neighbours(cell)
            if near in tokens and tokens[near] not in map(tokens.get, shape)
        }
    for shape in shapes:
        rest = {cell: token for cell, token in tokens.items() if cell not in shape}
        yield from ([shape, *others] for others in divisions(grid, rest, size))


def borders(grid, regions):
    inner = {pair for region in regions for pair in product(region, repeat=2)}
    return {pair: pair not in inner for pair in grid.edges}


def candidates(puzzle, fixed):
    """Every Latin square with `fixed`, in each of its divisions. The checker judges the clues."""
    size = sum(map(puzzle.in_region, puzzle.symbols))
    for tokens in latin_squares(puzzle.grid, puzzle.symbols, fixed):
        inside = {cell: token for cell, token in tokens.items() if puzzle.in_region(token)}
        for regions in divisions(puzzle.grid, inside, size):
            yield puzzle.answer(Marks(tokens, borders=borders(puzzle.grid, regions)))

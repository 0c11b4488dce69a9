"""Chained Block: numbered blocks that touch at corners, with no shape twice in one chain."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from .. import links
from ..kit import DIAGONAL, FALSE, ORTHOGONAL, TRUE, Cell, Model, Violation, cell_name, within_reach
from ..parts import Board, Cells, Encoding, Genre, Law, Number, Shading
from ..parts.areas import groups
from ..parts.postures import free_shape
from .islands import Islands
from .laws import GIVEN_SHADED

Drawing = Sequence[Sequence[int]]  # a literal for each cell of a box


def _raised(model: Model, rows: Drawing, most: int) -> Drawing:
    """A drawing moved up to the top of its box and cut to so many rows, then transposed."""
    begun, firsts = FALSE, []
    for row in rows:
        firsts.append(model.all_of([used := model.any_of(row), -begun]))
        begun = model.any_of([begun, used])
    return [
        [
            model.any_of(map(model.all_of, zip(firsts, column[down:], strict=False)))
            for down in range(most)
        ]
        for column in zip(*rows, strict=True)
    ]


class Chains(Law):
    says = {
        "chain": "Every block touches another at a corner, and those that do form a chain.",
        "twins": "No chain has two blocks of one shape, turned or flipped.",
    }

    def encode(self, encoding: Encoding) -> None:
        model, grid, shaded = encoding.model, encoding.grid, encoding.holding("#")
        given = encoding.puzzle.given["grid"]
        sizes = {cell: int(it) if model.plain and it != "?" else 0 for cell, it in given.items()}
        blocks = {seed: self._block(encoding, seed, size) for seed, size in sizes.items()}
        for seed, block in blocks.items():
            encoding.rule("chain", (seed,)).clause(
                *(
                    model.all_of([held, shaded[near], -block.get(near, FALSE)])
                    for cell, held in block.items()
                    for near in grid.neighbours(cell, DIAGONAL)
                )
            )
        label = {cell: [model.new() for _ in range(len(given).bit_length())] for cell in shaded}
        for one, other in ((a, b) for a in shaded for b in grid.touching(a)):
            apart = -shaded[one], -shaded[other]
            bits = zip(label[one], label[other], strict=True)
            model.definitions.clauses += [(*apart, -mine, theirs) for mine, theirs in bits]
        forms = {seed: self._forms(encoding, blocks[seed], sizes[seed]) for seed in blocks}
        for one, other in combinations(blocks, 2):
            if sizes[one] == sizes[other] or 0 in (sizes[one], sizes[other]):
                unchained = list(map(model.differ, label[one], label[other]))
                rule, second = encoding.rule("twins", (one, other)), forms[other][0]
                for first in forms[one]:
                    pairs = ((first.get(at, FALSE), second.get(at, FALSE)) for at in first | second)
                    rule.clause(*unchained, *(model.differ(*pair) for pair in pairs))

    def _block(self, encoding: Encoding, seed: Cell, size: int) -> dict[Cell, int]:
        """Whether each cell is in the seed's block. Any area that is not has a seed of its own."""
        model, grid, shaded = encoding.model, encoding.grid, encoding.holding("#")
        others = encoding.puzzle.settled.keys() - {seed}
        block = model.new_for(within_reach(grid, seed, size or len(shaded), others)) | {seed: TRUE}
        for cell, held in block.items():
            model.definitions.clause(-held, shaded[cell])
            for near in grid.neighbours(cell):
                model.definitions.clause(-held, -shaded[near], block.get(near, FALSE))
        return block

    def _forms(
        self, encoding: Encoding, block: dict[Cell, int], size: int
    ) -> list[dict[Cell, int]]:
        """The block in the corner of its box, turned and flipped in all eight ways."""
        rows, columns = (sorted(set(axis)) for axis in zip(*block, strict=True))
        drawing = [[block.get((row, col), FALSE) for col in columns] for row in rows]
        forms: list[dict[Cell, int]] = []
        for down in 1, -1:
            raised = _raised(encoding.model, drawing[::down], min(size or len(rows), len(rows)))
            for right in 1, -1:
                flush = _raised(
                    encoding.model, raised[::right], min(size or len(columns), len(columns))
                )
                form = {(r, c): it for r, row in enumerate(flush) for c, it in enumerate(row)}
                forms += form, {(col, row): it for (row, col), it in form.items()}
        return forms

    def faults(self, board: Board) -> Iterator[Violation]:
        for chain in groups(board.grid, board.holding("#"), ORTHOGONAL + DIAGONAL):
            blocks = [area for area in board.areas("#") if area[0] in chain]
            if len(blocks) == 1:
                yield Violation(
                    "chain", chain, f"the block at {cell_name(chain[0])} touches no other"
                )
            for one, other in combinations(blocks, 2):
                if len(one) == len(other) and free_shape(one) == free_shape(other):
                    text = f"the blocks at {cell_name(one[0])} and {cell_name(other[0])} are alike"
                    yield Violation("twins", one + other, text)


class ChainedBlock(Genre):
    genre, display_name, inventor = "chained-block", "Chained Block", "Nikoli"
    gives = (Cells(Number(zero=False, fixes="#", fill="wall", density=0.17, apart=True)),)
    finds = Shading(density=0.45)
    sheet = (
        Islands(
            "#",
            island="Every area of shaded cells, a block, holds exactly one clue.",
            size="A number is the size of its block.",
        ),
        Chains(),
    )
    max_side, usual_side = 30, 6
    link = links.Link(("chainedb",), (links.Cells(),), file=(GIVEN_SHADED,))

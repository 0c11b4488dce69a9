"""Evolmino: along each arrow, every block of squares is the last one with a square added."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from .. import links
from ..kit import (
    FALSE,
    Cell,
    Companion,
    Marks,
    Model,
    Picture,
    Rule,
    Symbol,
    Violation,
    areas,
    cell_name,
)
from ..kit.tally import tallies
from ..parts import Board, Cells, CluesAre, Encoding, Genre, Law, Mark, Objects
from ..parts.areas import reaching
from ..parts.postures import posture
from .arrows import ArrowPaths, Arrows

SQUARE = "s"
Block = Mapping[Cell, int]  # a literal for each cell that it may hold


class Squares(Objects):
    controls = Companion("..objects.controls", "GivenControls")

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        placed = [cell for cell in sorted(marks.holding(SQUARE)) if puzzle.tokens[cell] != SQUARE]
        picture.add(*(Symbol(cell, "hollow square", "□", paint="shade") for cell in placed))
        puzzle.draw_unshaded(picture, marks)


class Evolving(Law):
    says = {
        "block": "Squares that share sides form a block, and exactly one of them is on an arrow.",
        "arrow": "Every arrow passes through two blocks or more.",
        "growth": "Along an arrow, each block is the one before it with one square added, and is "
        "neither turned nor flipped.",
    }

    def encode(self, encoding: Encoding) -> None:
        grid, square, arrows = (
            encoding.grid,
            encoding.holding(SQUARE),
            encoding.puzzle.figures["arrows"],
        )
        roots = {cell: square[cell] for arrow in arrows for cell in arrow if cell in square}
        owners: dict[Cell, list[int]] = {cell: [] for cell in square}
        for arrow in arrows:
            encoding.rule("arrow", arrow).at_least(2, [encoding.holds(it, SQUARE) for it in arrow])
            for pair in pairwise(arrow):
                encoding.rule("block", pair).clause(*[-encoding.holds(it, SQUARE) for it in pair])
            blocks = list(_blocks(encoding, arrow, square.keys() - roots.keys()))
            for block, _ in blocks:
                for cell, held in block.items():
                    owners[cell].append(held)
            for (before, _), (after, exists) in pairwise(blocks):
                _grow(encoding.model, encoding.rule("growth", arrow), before, after, exists)
        for cell, held in square.items():
            encoding.rule("block", (cell,)).exactly(1, [-held, *owners[cell]])
        reaching(encoding.rule("block"), grid, square, roots)

    def faults(self, board: Board) -> Iterator[Violation]:
        arrows = board.puzzle.figures["arrows"]
        on_arrows = {cell for arrow in arrows for cell in arrow}
        for block in board.areas(SQUARE):
            if (count := len(on_arrows.intersection(block))) != 1:
                text = f"the block at {cell_name(block[0])} has {count} squares on arrows"
                yield Violation("block", block, text)
        for arrow in arrows:
            blocks = [board.area(cell) for cell in arrow if board.cells[cell] == SQUARE]
            if len(blocks) < 2:
                text = f"the arrow from {cell_name(arrow[0])} has too few blocks"
                yield Violation("arrow", arrow, text)
            for before, after in pairwise(blocks):
                lessened = (set(after) - {it} for it in after if len(after) > 1)
                if posture(before) not in map(posture, lessened):
                    text = f"the block at {cell_name(after[0])} is not the last one and a square"
                    yield Violation("growth", before + after, text)


def _blocks(
    encoding: Encoding, arrow: Sequence[Cell], free: set[Cell]
) -> Iterator[tuple[Block, int]]:
    """The arrow's first block, its second and so on, each with whether there is one."""
    model, grid, square = encoding.model, encoding.grid, encoding.holding(SQUARE)
    most = (len(arrow) + 1) // 2
    passed = list(tallies(model, [encoding.holds(cell, SQUARE) for cell in arrow], most))
    for rank in range(most):
        anchors = {
            cell: model.all_of((square[cell], before[rank], -before[rank + 1]))
            for cell, before in list(zip(arrow, passed, strict=False))[2 * rank :]
            if cell in square
        }
        near = [area for area in areas(free | anchors.keys()) if anchors.keys() & area]
        block = model.new_for(cell for area in near for cell in area if cell in free) | anchors
        meaning = model.definitions
        for cell, held in block.items():
            beside = [it for it in grid.neighbours(cell) if it in square]
            for it in beside:
                rule = meaning if it in free else encoding.rule("block", (cell, it))
                rule.clause(-held, -square[it], block.get(it, FALSE))
            if cell in free:
                meaning.clause(-held, *[block.get(it, FALSE) for it in beside])
                meaning.clauses += (-held, passed[-1][rank + 1]), (-held, square[cell])
        yield block, passed[-1][rank + 1]


def _grow(model: Model, rule: Rule, before: Block, after: Block, exists: int) -> None:
    """A block is slid up or down, then sideways, and lies on all of the next but one square."""
    columns, rows = {col for _, col in before}, {row for row, _ in after}
    halfway = model.new_for((row, col) for row in sorted(rows) for col in sorted(columns))
    slid, added = model.new_for(after), model.new_for(after)
    for axis, (source, target) in enumerate(((before, halfway), (halfway, slid))):
        starts, stops = ({cell[axis] for cell in block} for block in (source, target))
        slides = model.new_for(sorted({stop - start for start in starts for stop in stops}))
        rule.exactly(1, [-exists, *slides.values()])
        for far, chosen in slides.items():
            model.deadline.check()
            down, right = (0, far) if axis else (far, 0)
            for (row, col), held in source.items():
                rule.clause(-chosen, -held, target.get((row + down, col + right), FALSE))
            for (row, col), held in target.items():
                rule.clause(-chosen, -held, source.get((row - down, col - right), FALSE))
    rule.exactly(1, [-exists, *added.values()])
    for cell, held in after.items():
        old, new = slid[cell], added[cell]
        rule.clauses += (-held, old, new), (-old, held), (-new, held), (-old, -new)


class Shut(CluesAre):
    def shows(self, board: Board, cell: Cell) -> str | None:
        is_clear = all(cell not in arrow for arrow in board.puzzle.figures["arrows"])
        return super().shows(board, cell) if is_clear else None


CELLS = links.Cells(links.TRITS, {"1": "#", "2": SQUARE}, in_file={"#": "#", "0": SQUARE})


class Evolmino(Genre):
    """`arrows` lists the cells of each arrow, from its tail to its head."""

    genre, display_name, inventor = "evolmino", "Evolmino", "Nikoli"
    gives = (
        Cells(
            Mark(SQUARE, "square", "□", glyph="hollow square"), Mark("#", "black cell", fill="wall")
        ),
        Arrows(),
    )
    finds = Squares({SQUARE: ("a square", "hollow square")}, density=0.7)
    sheet = (
        Evolving(),
        CluesAre(SQUARE, SQUARE, given="A given square stays where it is."),
        Shut(".", "#", black="A black cell has no square."),
    )
    usual_side, max_side = 7, 30
    link = links.Link(
        ("evolmino",),
        (CELLS, ArrowPaths()),
        answer=(links.Entries({"0": SQUARE}, given={SQUARE: SQUARE}.get),),
    )

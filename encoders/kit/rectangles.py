"""A division of the grid into rectangles, one round each of some cells."""

from collections.abc import Container, Mapping
from functools import lru_cache, reduce
from itertools import filterfalse, product
from operator import and_, or_

from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import DIAGONAL, Cell, Grid
from ...model.model import Model

MOST_BOXES = 60  # beyond this, listing the cells of each is dearer than stating the shape

Owned = dict[Cell, int]  # a literal for each cell that may lie in one rectangle
Box = int  # a rectangle, as a mask with a bit for each cell in reading order from a seed's base
Sides = tuple[range, range]  # a rectangle's rows and columns


def rectangles(
    model: Model, rule: str, area_rule: str, grid: Grid, seeds: Mapping[Cell, int | None]
) -> dict[Cell, Owned]:
    """Make the answer a division into rectangles, each holding one seed, and give their cells.

    A seed with a number is a clue: the area of its rectangle.
    """
    taken = sum(1 << row * grid.width + col for row, col in seeds)
    boxes, bases = {}, {}
    for seed, area in seeds.items():
        model.deadline.check()
        if area is not None:
            # Masks of the whole grid would take memory in proportion to its square.
            bases[seed] = max(seed[0] - area + 1, 0) * grid.width if area else 0
            boxes[seed] = _boxes(grid, seed, area, taken, bases[seed])
    if model.plain:
        _drop_clashing(model, boxes, bases, must_cover=len(boxes) == len(seeds))
    owned: dict[Cell, Owned] = {}
    for seed in seeds:
        listed = [_sides(box, bases[seed], grid) for box in boxes.get(seed, ())]
        if model.plain and seed in boxes and len(listed) <= MOST_BOXES:
            owned[seed] = _one_of(model, model.rule(area_rule), listed)
            continue
        model.deadline.check()
        owned[seed] = _any_rectangle(model, grid, seed, seeds)
        if seed in boxes:
            _match(model, model.rule(area_rule, (seed,), clue=seed), owned[seed], seed, listed)
    _divide(model, rule, grid, owned)
    return owned


def _boxes(grid: Grid, seed: Cell, area: int, taken: int, base: int) -> list[Box]:
    """The rectangles of this area that hold the seed and no other."""
    row, col = seed
    others = (taken ^ 1 << row * grid.width + col) >> base
    boxes = []
    for height, width, shape in _shapes(area, grid.height, grid.width):
        lefts = _starts(col, width, grid.width)
        for top in _starts(row, height, grid.height):
            lowered = shape << top * grid.width - base
            for left in lefts:
                if not (box := lowered << left) & others:
                    boxes.append(box)
    return boxes


@lru_cache(maxsize=1 << 14)
def _starts(place: int, length: int, size: int) -> range:
    """Where a side of this length can start in a line of this size, so as to cover the place."""
    return range(max(place - length + 1, 0), min(place, size - length) + 1)


@lru_cache(maxsize=256)
def _shapes(area: int, rows: int, columns: int) -> list[tuple[int, int, Box]]:
    """The height and width of each rectangle of this area, and its mask in the top left corner."""
    sizes = [(height, area // height) for height in range(1, rows + 1) if area % height == 0]
    return [
        (height, width, sum((1 << width) - 1 << down * columns for down in range(height)))
        for height, width in sizes
        if 0 < width <= columns
    ]


def _sides(box: Box, base: int, grid: Grid) -> Sides:
    top, left = divmod(base + (box & -box).bit_length() - 1, grid.width)
    bottom, right = divmod(base + box.bit_length() - 1, grid.width)
    return range(top, bottom + 1), range(left, right + 1)


def _drop_clashing(
    model: Model, boxes: dict[Cell, list[Box]], bases: Mapping[Cell, int], must_cover: bool
) -> None:
    """Drop the boxes that take a cell another seed needs, or miss one no other can reach."""
    waiting = [(seed, 0, 0) for seed in boxes]  # with the cells that it always and ever takes
    claimed = twice = 0
    changed = True
    while changed:
        model.deadline.check()
        changed = False
        exclusive = ~twice if must_cover else 0
        once = twice = 0
        undecided = []
        for seed, always, ever in waiting:
            kept, base = boxes[seed], bases[seed]
            near = claimed >> base
            barred, needed = near ^ always, ever & exclusive >> base & ~near
            if needed or barred & (ever or -1):
                kept = [box for box in kept if not box & barred and box & needed == needed]
            if not ever or len(kept) < len(boxes[seed]):
                boxes[seed], changed = kept, True
                if not kept:
                    return
                always, ever = reduce(and_, kept), reduce(or_, kept)
                claimed |= always << base
            if len(kept) > 1:
                undecided.append((seed, always, ever))
                twice |= once & (reach := ever << base)
                once |= reach
        waiting = undecided[::-1]


def _one_of(model: Model, rule: Rule, boxes: list[Sides]) -> Owned:
    """The cells of a rectangle that is one of the boxes."""
    if len(boxes) == 1:
        return dict.fromkeys(product(*boxes[0]), TRUE)
    model.deadline.check()
    covering: dict[Cell, list[int]] = {}
    chosen = model.new_for(boxes)
    rule.exactly(1, chosen.values())
    for box, choice in chosen.items():
        for cell in product(*box):
            covering.setdefault(cell, []).append(choice)
    return {
        cell: TRUE if len(choices) == len(boxes) else model.any_of(choices)
        for cell, choices in covering.items()
    }


def _any_rectangle(model: Model, grid: Grid, seed: Cell, seeds: Container[Cell]) -> Owned:
    """The cells of any rectangle round the seed that holds no other."""
    owned = {seed: TRUE}
    for down, right in DIAGONAL:
        column, row = (
            _arm(model, owned, [seed, *grid.ray(seed, step)], seeds)
            for step in ((down, 0), (0, right))
        )
        for one in column:
            for index, other in enumerate(row):
                corner = one[0], other[1]
                if corner in seeds:
                    model.definitions.clause(-owned[one], -owned[other])
                    row = row[:index]
                    break
                owned[corner] = model.all_of([owned[one], owned[other]])
    return owned


def _arm(model: Model, owned: Owned, ray: list[Cell], seeds: Container[Cell]) -> list[Cell]:
    """Let a rectangle stretch from the ray's first cell as far as the next seed."""
    for index, cell in enumerate(ray[1:]):
        if cell in seeds:
            return ray[1 : index + 1]
        if cell not in owned:
            owned[cell] = model.new()
            model.definitions.clause(-owned[cell], owned[ray[index]])
    return ray[1:]


def _match(model: Model, rule: Rule, owned: Owned, seed: Cell, boxes: list[Sides]) -> None:
    """The rectangle is one of the boxes. The seed's own row and column decide that."""
    row, col = seed
    chosen = model.new_for(boxes)
    rule.clause(*chosen.values())
    reaching: dict[Cell, list[int]] = {
        cell: [] for cell in owned if row == cell[0] or col == cell[1]
    }
    for (rows, columns), choice in chosen.items():
        model.deadline.check()
        top, bottom, left, right = rows[0], rows[-1], columns[0], columns[-1]
        for end in (top, col), (bottom, col), (row, left), (row, right):
            rule.clause(-choice, owned[end])
        for beyond in (top - 1, col), (bottom + 1, col), (row, left - 1), (row, right + 1):
            rule.clause(-choice, -owned.get(beyond, FALSE))
        for cell in {*product(rows, [col]), *product([row], columns)}:
            reaching[cell].append(choice)
    rule.clauses += [(-owned[cell], *choices) for cell, choices in reaching.items()]


def _divide(model: Model, rule: str, grid: Grid, owned: Mapping[Cell, Owned]) -> None:
    """Every cell is in one rectangle, and borders run between rectangles."""
    sure: dict[Cell, Cell] = {}  # the seed of each cell that only one can reach, and must
    owners: dict[Cell, dict[Cell, int]] = {}  # for all other cells
    for seed, cells in owned.items():
        for cell, literal in cells.items():
            if cell in sure:
                owners[cell] = {sure.pop(cell): TRUE, seed: literal}
            elif literal == TRUE and cell not in owners:
                sure[cell] = seed
            else:
                owners.setdefault(cell, {})[seed] = literal
    for cell in filterfalse(sure.__contains__, grid.cells):
        model.rule(rule, (cell,)).exactly(1, owners.setdefault(cell, {}).values())

    def border(*pair: Cell) -> int:
        one, other = (owners[cell] if cell in owners else {sure[cell]: TRUE} for cell in pair)
        return -model.any_of([model.all_of([one[s], other[s]]) for s in one if s in other])

    blank = {".": TRUE}
    model.cells.update(dict.fromkeys(grid.cells, blank))
    for pair in grid.edges:
        one, other = sure.get(pair[0]), sure.get(pair[1])
        model.borders[pair] = (FALSE if one == other else TRUE) if one and other else border(*pair)

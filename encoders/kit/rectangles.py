"""A division of the grid into rectangles, one round each of some cells."""

from collections.abc import Container, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import DIAGONAL, Cell, Grid
from ...model.model import Model

MOST_BOXES = 60  # beyond this, listing the cells of each is dearer than stating the shape

Owned = dict[Cell, int]  # a literal for each cell that may lie in one rectangle


class Box(NamedTuple):
    rows: range
    columns: range
    mask: int  # a bit for each cell, in reading order


def rectangles(
    model: Model, rule: str, area_rule: str, grid: Grid, seeds: Mapping[Cell, int | None]
) -> dict[Cell, Owned]:
    """Make the answer a division into rectangles, each holding one seed, and give their cells.

    A seed with a number is a clue: the area of its rectangle.
    """
    taken = sum(1 << row * grid.width + col for row, col in seeds)
    boxes = {}
    for seed, area in seeds.items():
        model.deadline.check()
        if area is not None:
            boxes[seed] = list(_boxes(grid, seed, area, taken))
    if model.plain:
        _drop_clashing(model, boxes, must_cover=len(boxes) == len(seeds))
    owned: dict[Cell, Owned] = {}
    for seed in seeds:
        model.deadline.check()
        if model.plain and seed in boxes and len(boxes[seed]) <= MOST_BOXES:
            owned[seed] = _one_of(model, model.rule(area_rule), boxes[seed])
            continue
        owned[seed] = _any_rectangle(model, grid, seed, seeds)
        if seed in boxes:
            _match(model, model.rule(area_rule, (seed,), clue=seed), owned[seed], seed, boxes[seed])
    _divide(model, rule, grid, owned)
    return owned


def _boxes(grid: Grid, seed: Cell, area: int, taken: int) -> Iterator[Box]:
    """The rectangles of this area that hold the seed and no other."""
    row, col = seed
    others = taken ^ 1 << row * grid.width + col
    for height in range(1, min(area, grid.height) + 1):
        width, left_over = divmod(area, height)
        if left_over or width > grid.width:
            continue
        shape = sum(((1 << width) - 1) << down * grid.width for down in range(height))
        lefts = range(max(col - width + 1, 0), min(col, grid.width - width) + 1)
        for top in range(max(row - height + 1, 0), min(row, grid.height - height) + 1):
            for left in lefts:
                if not (mask := shape << top * grid.width + left) & others:
                    yield Box(range(top, top + height), range(left, left + width), mask)


def _drop_clashing(model: Model, boxes: dict[Cell, list[Box]], must_cover: bool) -> None:
    """Drop the boxes that take a cell another seed needs, or miss one no other can reach."""
    undecided = list(boxes)
    fixed = 0
    changed = True
    while changed:
        model.deadline.check()
        spans = {}
        claimed, once, twice = fixed, fixed, fixed
        for seed in undecided:
            always, ever = -1, 0
            for _, _, mask in boxes[seed]:
                always &= mask
                ever |= mask
            if not ever:
                return
            spans[seed] = always, ever
            claimed |= always
            twice |= once & ever
            once |= ever
        changed = False
        undecided = []
        for seed, (always, ever) in spans.items():
            if always == ever:
                fixed |= always
                continue
            undecided.append(seed)
            barred, needed = claimed ^ always, ever & ~twice if must_cover else 0
            kept = [b for b in boxes[seed] if not b.mask & barred and b.mask & needed == needed]
            changed |= len(kept) < len(boxes[seed])
            boxes[seed] = kept


def _one_of(model: Model, rule: Rule, boxes: list[Box]) -> Owned:
    """The cells of a rectangle that is one of the boxes."""
    if len(boxes) == 1:
        return dict.fromkeys(product(boxes[0].rows, boxes[0].columns), TRUE)
    covering: dict[Cell, list[int]] = {}
    chosen = model.new_for(boxes)
    rule.exactly(1, chosen.values())
    for box, choice in chosen.items():
        model.deadline.check()
        for cell in product(box.rows, box.columns):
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


def _match(model: Model, rule: Rule, owned: Owned, seed: Cell, boxes: list[Box]) -> None:
    """The rectangle is one of the boxes. The seed's own row and column decide that."""
    row, col = seed
    chosen = model.new_for(boxes)
    rule.clause(*chosen.values())
    reaching: dict[Cell, list[int]] = {
        cell: [] for cell in owned if row == cell[0] or col == cell[1]
    }
    for (rows, columns, _), choice in chosen.items():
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
    owners: dict[Cell, dict[Cell, int]] = {cell: {} for cell in grid.cells}
    for seed, cells in owned.items():
        for cell, literal in cells.items():
            owners[cell][seed] = literal
    model.cells.update({cell: {".": TRUE} for cell in grid.cells})
    sure = {}
    for cell, held in owners.items():
        if len(held) == 1 and TRUE in held.values():
            [sure[cell]] = held
        else:
            model.rule(rule, (cell,)).exactly(1, held.values())
    for pair in grid.edges:
        one, other = pair
        if one in sure and other in sure:
            model.borders[pair] = FALSE if sure[one] == sure[other] else TRUE
        else:
            near = owners[other]
            shared = [model.all_of([lit, near[s]]) for s, lit in owners[one].items() if s in near]
            model.borders[pair] = -model.any_of(shared)

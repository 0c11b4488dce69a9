"""Regions of one size: each is a tree of cells, and every cell counts the cells that hang from it.

A region has just one such tree, but for a choice where it surrounds a hole. A solver that could
choose among many would have to refute a bad shape once for each.
"""

from collections.abc import Mapping, Sequence
from functools import reduce

from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import Cell, Grid
from ...model.model import Model

Mates = Mapping[Cell, Mapping[Cell, int]]  # for two nearby cells: whether they share a region
Unary = Sequence[int]  # a number: at least 1, at least 2, ...

SMALLEST_RING = 8
SMALLEST_RING_ROUND_A_REGION = 24


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def sized_regions(
    model: Model, name: str, grid: Grid, inside: Mapping[Cell, int], mates: Mates, size: int
) -> None:
    """Every cell that is `inside` lies in a tree of `size` mates, rooted at the first of them."""
    parents = {cell: model.new_for(grid.neighbours(cell)) for cell in grid.cells}
    load = {cell: [TRUE, *(model.new() for _ in range(size - 1))] for cell in grid.cells}
    for cell in grid.cells:
        rule = model.rule(name, (cell,))
        is_root = load[cell][-1]
        earlier = [same for other, same in mates[cell].items() if other < cell]
        rule.clause(-inside[cell], is_root, *earlier)
        rule.clauses += [(-is_root, -same) for same in earlier]
        rule.clause(-inside[cell], is_root, *parents[cell].values())
        rule.at_most(1, [is_root, *parents[cell].values()])
        branches = []
        for near, is_parent in parents[cell].items():
            rule.clause(-is_parent, mates[cell].get(near, FALSE))
            branches.append([model.all_of((parents[near][cell], big)) for big in load[near][:-1]])
        _add_up(model, rule, branches, load[cell][1:])
        _choose_tree_edges(model, rule, cell, inside, mates, parents, size)


def sized_trees(
    model: Model, grid: Grid, inside: Mapping[Cell, int], joins: Mates, size: int
) -> None:
    """The `joins` that hold make trees of `size` cells. That is quick to meet, slow to refute."""
    parents = {cell: model.new_for(joins[cell]) for cell in grid.cells}
    load = {cell: [TRUE, *(model.new() for _ in range(size - 1))] for cell in grid.cells}
    for cell in grid.cells:
        rule = model.rule("region")
        is_root = load[cell][-1] if size > 1 else inside[cell]
        rule.exactly(1, [-inside[cell], is_root, *parents[cell].values()])
        branches = []
        for near, joined in joins[cell].items():
            up, down = parents[cell][near], parents[near][cell]
            rule.clause(-up, joined)
            if near < cell:
                rule.clauses += (-joined, up, down), (-up, -down), (-joined, -is_root)
            branches.append([model.all_of((down, big)) for big in load[near][:-1]])
        _add_up(model, rule, branches, load[cell][1:])


def _add_up(model: Model, rule: Rule, numbers: Sequence[Unary], total: Unary) -> None:
    """The numbers add up to `total`, and so to no more than it can hold."""

    def add(one: Unary, other: Unary, result: Unary = ()) -> Unary:
        result = result or [model.new() for _ in total]
        ones, others = [TRUE, *one, FALSE], [TRUE, *other, FALSE]
        for i in range(len(one) + 1):
            for j in range(min(len(other), len(total) + 1 - i) + 1):
                if i + j:
                    reached = result[i + j - 1] if i + j <= len(total) else FALSE
                    rule.clauses.append((-ones[i], -others[j], reached))
                if i + j < len(total):
                    rule.clauses.append((ones[i + 1], others[j + 1], -result[i + j]))
        return result

    if total:
        *most, last = (*numbers, (), ())[: max(2, len(numbers))]
        add(reduce(add, most), last, total)


def _choose_tree_edges(
    model: Model,
    rule: Rule,
    cell: Cell,
    inside: Mapping[Cell, int],
    mates: Mates,
    parents: Mates,
    size: int,
) -> None:
    """The tree takes the edges above and left of a cell, unless the left one closes a cycle."""
    row, col = cell
    above, left, corner = (row - 1, col), (row, col - 1), (row - 1, col - 1)

    def same(other: Cell) -> int:
        return mates[cell].get(other, FALSE)

    square = model.all_of((same(above), same(corner)))
    ring = FALSE
    if size >= SMALLEST_RING and corner in inside:
        hole = -inside[corner] if size < SMALLEST_RING_ROUND_A_REGION else TRUE
        beyond = model.any_of(same((row - rise, col - 1)) for rise in range(2, size // 2 - 1))
        ring = model.all_of((hole, same(above), beyond))
    for near, may_skip in (above, ()), (left, (square, ring)):
        if near in mates[cell]:
            edge = parents[cell][near], parents[near][cell]
            rule.at_most(1, edge)
            rule.clause(-same(near), *may_skip, *edge)
            if near == left:
                rule.clauses += [(-square, -way) for way in edge]

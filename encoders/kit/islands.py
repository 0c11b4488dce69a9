"""Areas of marked cells that grow around clues."""

from collections.abc import Collection, Container, Mapping

from ...model.constraints import FALSE, TRUE, Connected, Rule, Sides
from ...model.grid import Cell, Grid
from ...model.model import Model

# Counting the steps to each cell guides search far better than lazy cuts do, but takes up to
# size / 2 literals a cell.
MOST_STEPS_TO_COUNT = 100_000


def within_reach(
    grid: Grid, start: Cell, size: int, barred: Container[Cell] = ()
) -> dict[Cell, int]:
    """The cells that an area of `size` around `start` may hold, and the steps to each."""
    distance = {start: 0}
    queue = [start]
    for cell in queue:
        if distance[cell] + 1 < size:
            for near in grid.neighbours(cell):
                if near not in distance and near not in barred:
                    distance[near] = distance[cell] + 1
                    queue.append(near)
    return distance


def island(
    model: Model,
    rule: Rule,
    grid: Grid,
    marked: Mapping[Cell, int],
    size: int,
    reach: Mapping[Cell, int],
    when: int = TRUE,
) -> dict[Cell, int]:
    """The area of marked cells around a start has `size` cells, all `within_reach` of that start.

    Gives a literal for each cell that may be part of it. Unless `when` holds, no cell is.
    """
    model.deadline.check()
    start, *others = reach
    member = {start: when} | model.new_for(others)
    around = {cell: grid.neighbours(cell) for cell in reach}
    clauses = rule.clauses
    for cell, inside in member.items():
        clauses.append((-inside, marked[cell]))
        for near in around[cell]:
            if near in marked:
                clauses.append((-inside, -marked[near], member.get(near, FALSE)))
    if when == TRUE:
        rule.exactly(size - 1, [member[cell] for cell in others])
    else:
        clauses += [(-member[cell], when) for cell in others]
        rule.at_most(size - 1, [member[cell] for cell in others])
        rule.at_least(size - 1, [member[cell] for cell in others], when=[when])
    if size * len(reach) > MOST_STEPS_TO_COUNT:
        rule.records.append(Connected(member, Sides(grid, member)))
        return member

    # `walk` has a literal for "a walk of this many steps within the area leads here". On a grid,
    # the walks from the start to one cell are all odd or all even.
    walk: dict[Cell, int] = {}
    for steps in range(1, size):
        shorter, walk = walk, {}
        for cell in others:
            if reach[cell] > steps:
                break
            if (steps - reach[cell]) % 2:
                continue
            if reach[cell] == 1 or steps + 2 >= size:
                walk[cell] = member[cell]
            else:
                walk[cell] = model.new()
                clauses.append((-walk[cell], member[cell]))
            if reach[cell] > 1:
                clauses.append([-walk[cell], *[shorter[n] for n in around[cell] if n in shorter]])
    return member


def one_clue_each(
    model: Model, rule: str, grid: Grid, marked: Mapping[Cell, int], clues: Collection[Cell]
) -> None:
    """Every area of marked cells holds exactly one of the `clues`, which must be marked cells."""
    links = Sides(grid, marked)
    model.rule(rule).records.append(Connected(marked, links, dict.fromkeys(clues, TRUE)))
    # Each area has a binary label, and each clue demands another.
    places = range(max(len(clues) - 1, 0).bit_length())
    label = {cell: [model.new() for _ in places] for cell in marked}
    for one, other in links:
        model.deadline.check()
        apart = (-marked[one], -marked[other])
        for left, right in zip(label[one], label[other], strict=True):
            model.definitions.clauses += (*apart, -left, right), (*apart, left, -right)
    for index, cell in enumerate(clues):
        use = model.rule(rule, (cell,))
        for place, digit in enumerate(label[cell]):
            use.clause(digit if index >> place & 1 else -digit)

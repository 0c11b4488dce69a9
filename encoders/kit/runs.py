"""Runs of marked cells along a line."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...model.bitboard import places
from ...model.constraints import FALSE, TRUE, Rule
from ...model.grid import Cell, Grid
from ...model.model import Model
from .shading import shading

Line = tuple[Sequence[Cell], Sequence[int]]


def runs(model: Model, rule: Rule, line: Sequence[int], lengths: Sequence[int]) -> None:
    """The literals that hold along the line form runs of just these lengths, in this order."""
    slack = len(line) + 1 - sum(lengths) - len(lengths)
    if slack < 0 or not lengths:
        rule.clauses += [(FALSE,)] if lengths else [(-literal,) for literal in line]
        return
    if {TRUE, FALSE}.issuperset(line):
        found = [*map(len, "".join(map({TRUE: "#", FALSE: " "}.__getitem__, line)).split())]
        rule.clause(TRUE if found == list(lengths) else FALSE)
        return
    clauses = rule.clauses
    # `shifted[n]` holds when a run starts at least n cells later than it could. Imaginary runs
    # before the first and after the last keep the ends of the line clear.
    previous = [TRUE] + [FALSE] * (slack + 1)
    start = 0
    for length in (*lengths, 0):
        shifted = [TRUE] * (slack + 2)
        if length:
            model.deadline.check()
            shifted[1:] = *model.new_for(range(slack)).values(), FALSE
            clauses += [(-more, less) for less, more in pairwise(shifted[1:-1])]
            clauses += [(-previous[n], shifted[n]) for n in range(1, slack + 1) if start]
            for n in range(slack + length):
                cover = shifted[min(n + 1, slack + 1)], -shifted[max(n - length + 1, 0)]
                clauses.append((*cover, line[start + n]))
        for n in range(slack + 1):
            if 0 <= (gap := start + n - 1) < len(line):
                clauses.append((previous[n + 1], -shifted[n], -line[gap]))
        previous = shifted
        start += length + 1


def shading_for_runs(model: Model, grid: Grid, lines: Iterable[Line]) -> dict[Cell, int]:
    """Like `shading`, but a plain model fixes the cells that these (cells, lengths) settle."""
    settled = settled_by_runs(model, list(lines)) if model.plain else {}
    shaded = shading(model, grid, [cell for cell in grid.cells if cell not in settled])
    for cell, filled in settled.items():
        shaded[cell] = TRUE if filled else FALSE
        if filled:
            model.cells[cell] = {"#": TRUE}
    return shaded


def settled_by_runs(model: Model, listed: Sequence[Line]) -> dict[Cell, bool]:
    """What follows from looking at one line at a time."""
    crossing: dict[Cell, list[tuple[int, int]]] = {}
    homes = [  # for each cell of each line, all the lines that it is in
        [crossing.setdefault(cell, []) for cell in cells] for cells, _ in listed
    ]
    for index, line in enumerate(homes):
        for place, home in enumerate(line):
            home.append((index, 1 << place))
    known = {True: [0] * len(listed), False: [0] * len(listed)}
    settled = {}
    waiting = set(range(len(listed)))
    while waiting:
        model.deadline.check()
        for index in sorted(waiting):
            cells, lengths = listed[index]
            full, empty = known[True][index], known[False][index]
            if (full | empty).bit_count() == len(cells):  # `runs` will check a finished line
                waiting.remove(index)
                continue
            may_fill, may_skip = _possible(len(cells), lengths, full, empty)
            if not may_fill | may_skip:
                return {}  # the solver will find the contradiction too
            news = (may_fill ^ may_skip) & ~(full | empty)
            for filled, fresh in (True, news & may_fill), (False, news & may_skip):
                masks = known[filled]
                for place in places(fresh) if fresh else ():
                    settled[cells[place]] = filled
                    for other, bit in homes[index][place]:
                        masks[other] |= bit
                        waiting.add(other)
            waiting.remove(index)
    return settled


def _possible(size: int, lengths: Sequence[int], full: int, empty: int) -> tuple[int, int]:
    """The cells of a line that can be filled, and that can be skipped, as bit masks."""
    whole = (1 << size) - 1
    fillable, skippable = whole & ~empty, (whole << 1 | 1) & ~full  # one skipped cell is added

    # Forwards: the places at which each run can start, given the runs before it.
    # The carry of each addition skips cells as far as it can.
    starts, reached = [], 1 | (1 & skippable) + skippable ^ skippable
    gaps = [reached]
    for length in lengths:
        if length > size:
            return 0, 0
        fits = reached & skippable >> length
        room, span = fillable, 1  # where so many cells in a row can be filled
        while span + span <= length:
            room &= room >> span
            span += span
        if length:
            fits &= room & room >> length - span
        starts.append(fits)
        reached = fits << length + 1
        reached |= (reached & skippable) + skippable ^ skippable
        gaps.append(reached)

    # Backwards: those from which the rest of the line can be finished as well.
    may_fill = may_skip = 0
    goal = reached & 1 << size + 1
    for index in range(len(lengths), -1, -1):
        passable, step = gaps[index] & skippable, 1
        while passable:
            goal |= goal >> step & passable
            passable &= passable >> step
            step *= 2
        may_skip |= goal >> 1 & gaps[index] & skippable
        if index:
            length = lengths[index - 1]
            goal = goal >> length + 1 & starts[index - 1]
            may_skip |= goal << length
            if goal & goal - 1:
                for step in range(length):
                    may_fill |= goal << step
            else:
                may_fill |= (goal << length) - goal
    return may_fill, may_skip & whole

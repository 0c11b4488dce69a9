"""Digits that add up to a total."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from ...model.constraints import TRUE, Rule
from ...model.grid import Cell
from ...model.model import Model
from .digits import Digits, places_of

MOST_SUBSETS = 300  # with more ways to make a total, adding up is cheaper than listing them


def digit_sum(rule: Rule, digit: Digits, cells: Iterable[Cell], total: int) -> None:
    """The digits in the cells add up to `total`."""
    terms = [(literal, value) for cell in cells for value, literal in digit[cell].items()]
    rule.sum(terms, total, total)


def cage(model: Model, rule: Rule, digit: Digits, cells: Sequence[Cell], total: int) -> None:
    """The cells hold different digits that add up to `total`."""
    places = places_of(digit, cells)
    if len(places) == len(cells) and [*places.values()].count([TRUE]) == len(cells):
        rule.clause(TRUE if sum(places) == total else -TRUE)
        return
    subsets = _subsets(tuple(sorted(places)), len(cells), total)
    if subsets is None:
        digit_sum(rule, digit, cells, total)
        for literals in places.values():
            rule.at_most(1, literals)
        return
    # A subset has as many digits as there are cells, so placing them all leaves room for no other.
    chosen = {subsets[0]: TRUE} if len(subsets) == 1 else model.new_for(subsets)
    rule.clause(*chosen.values())
    for value, literals in places.items():
        having = [choice for subset, choice in chosen.items() if subset >> value & 1]
        if TRUE not in literals:
            rule.clauses += [(-choice, *literals) for choice in having]
        if TRUE not in having:
            rule.clauses += [(-literal, *having) for literal in literals]


def cage_options(
    model: Model,
    cells: Iterable[Cell],
    values: Collection[int],
    cages: Sequence[tuple[Sequence[Cell], int]],
) -> dict[Cell, Collection[int]]:
    """The `values` for each cell. A plain model drops those that the (cells, total) rule out."""
    if not model.plain:
        return dict.fromkeys(cells, values)
    ordered = tuple(sorted(values))
    options = dict.fromkeys(cells, sum(1 << value for value in ordered))
    subsets = {
        index: listed
        for index, (members, total) in enumerate(cages)
        if (listed := _subsets(ordered, len(members), total)) is not None
    }
    within: dict[Cell, list[int]] = {cell: [] for cell in options}
    for index in subsets:
        for cell in cages[index][0]:
            within[cell].append(index)
    waiting = set(subsets)
    while waiting:
        model.deadline.check()
        for index in sorted(waiting, key=lambda index: len(subsets[index])):
            waiting.remove(index)
            members = cages[index][0]
            before = [*map(options.__getitem__, members)]
            if sum(map(int.bit_count, before)) <= len(before):  # `cage` will check a full one
                continue
            subsets[index], after = _narrowed(subsets[index], before)
            if after != before:
                for cell, old, new in zip(members, before, after, strict=True):
                    if new != old:
                        options[cell] = new
                        waiting.update(within[cell])
    listing = {mask: [v for v in ordered if mask >> v & 1] for mask in set(options.values())}
    return {cell: listing[mask] for cell, mask in options.items()}


def _narrowed(subsets: Sequence[int], options: list[int]) -> tuple[list[int], list[int]]:
    """The subsets that can fill a cage, and its cells' options. Sets of digits are bit masks."""
    somewhere = twice = placed = 0
    for mask in options:
        twice |= somewhere & mask
        somewhere |= mask
        if not mask & (mask - 1):
            placed |= mask
    fitting = []
    possible, needed = 0, -1
    for subset in subsets:
        if subset & somewhere == subset and subset & placed == placed:
            for mask in options:
                if not subset & mask:
                    break
            else:
                fitting.append(subset)
                possible |= subset
                needed &= subset
    homeless = needed & ~twice  # needed, and possible in just one cell
    free = possible & ~placed
    return fitting, [
        (mask & homeless or mask) & free if mask & (mask - 1) else mask for mask in options
    ]


@lru_cache(maxsize=1 << 14)
def _subsets(values: tuple[int, ...], size: int, total: int) -> Sequence[int] | None:
    """Each choice of `size` of the sorted values with this total, or None if there are many."""

    def choices(start: int, size: int, total: int) -> Iterator[int]:
        if size == 0:
            yield from [0] if total == 0 else []
        elif sum(values[start : start + size]) <= total <= sum(values[-size:]):
            for index in range(start, len(values) - size + 1):
                for rest in choices(index + 1, size - 1, total - values[index]):
                    yield rest | 1 << values[index]

    listed = tuple(islice(choices(0, size, total), MOST_SUBSETS + 1))
    return listed if len(listed) <= MOST_SUBSETS else None

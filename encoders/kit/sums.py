"""Digits that add up to a total."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice
from operator import or_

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
    sure = {value for cell in cells for value, held in digit[cell].items() if held == TRUE}
    if len(sure) == len(cells):
        rule.clause(TRUE if sum(sure) == total else -TRUE)
        return
    places = places_of(digit, cells)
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
    number = {cell: index for index, cell in enumerate(dict.fromkeys(cells))}
    options = [sum(1 << value for value in ordered)] * len(number)
    within: list[list[int]] = [[] for _ in number]
    members: list[list[int]] = []
    subsets: list[Sequence[int]] = []
    for caged, total in cages:
        if (listed := _subsets(ordered, len(caged), total)) is not None:
            members.append([*map(number.__getitem__, caged)])
            possible = reduce(or_, listed, 0)
            for member in members[-1]:
                within[member].append(len(subsets))
                options[member] &= possible
            subsets.append(listed)
    waiting = set(range(len(subsets)))
    while waiting:
        model.deadline.check()
        for index in sorted(waiting, key=[*map(len, subsets)].__getitem__):
            waiting.remove(index)
            before = [*map(options.__getitem__, members[index])]
            if sum(map(int.bit_count, before)) <= len(before):  # `cage` will check a full one
                continue
            subsets[index], after = _narrowed(subsets[index], before)
            if after != before:
                for member, new in zip(members[index], after, strict=True):
                    if new != options[member]:
                        options[member] = new
                        waiting.update(within[member])
    listing = {mask: [v for v in ordered if mask >> v & 1] for mask in set(options)}
    return dict(zip(number, map(listing.__getitem__, options), strict=True))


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

"""What follows from several clues and houses together. Only a plain model may say it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from ...model.constraints import Rule
from ...model.grid import Cell
from .wiring import Wiring

MOST_LEFT = 5  # cells in an implied total; a longer one tells too little


def _spans(wiring: Wiring) -> Iterator[frozenset[Cell]]:
    """Each house, and each run of neighbouring rows or columns, and each two regions."""
    grid, regions = wiring.grid, wiring.listing.frame.regions.values()
    for lines in grid.rows, grid.columns:
        for first, last in combinations(range(len(lines) + 1), 2):
            yield frozenset(cell for line in lines[first:last] for cell in line)
    full = [frozenset(cells) for cells in regions if len(cells) == len(wiring.values)]
    yield from full
    yield from (one | other for one, other in combinations(full, 2))


def innies_and_outies(wiring: Wiring, rule: Rule) -> None:
    """Whole houses have a known total, and so has what is left without the known clues."""
    known, said = list(wiring.totals.items()), set(wiring.totals)
    for span in _spans(wiring) if known else ():
        whole = sum(wiring.values) * len(span) // len(wiring.values)
        for share in 1, 0.5, 0.01:  # of a clue that must lie in the span for it to be taken away
            weights, rest, used = Counter(span), whole, set[Cell]()
            for cells, total in known:
                if len(cells & span) >= share * len(cells) and used.isdisjoint(cells):
                    weights.subtract(cells)
                    used |= cells
                    rest -= total
            innies, outies = frozenset(+weights), frozenset(-weights)
            left = innies | outies
            is_telling = len(left) <= MOST_LEFT or wiring.in_one_house(left)
            if used and is_telling and not (innies and outies) and left not in said:
                said.add(left)
                wiring.total(rule, sorted(left), -rest if outies else rest)


def shared_out(wiring: Wiring, rule: Rule) -> None:
    """Each digit of a house is in just one of the groups that lie in it, or in another cell."""
    for house in wiring.houses:
        inside = sorted((it for it in wiring.groups if it < house and len(it) > 1), key=len)
        waiting = set(inside)
        while waiting and len(house) == len(wiring.values):
            parts, left = [], set(house)
            for group in sorted(inside, key=lambda it: it not in waiting):
                if group <= left:
                    parts.append(wiring.groups[group])
                    left -= group
                    waiting.discard(group)
            parts += [wiring.digit[cell] for cell in sorted(left)]
            for value in wiring.values:
                rule.exactly(1, [part[value] for part in parts if value in part])

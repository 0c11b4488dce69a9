"""What follows from several clues and houses together. Only a plain model may say it."""

from ...model.constraints import Rule
from .leftovers import leftovers
from .wiring import Wiring

MOST_LEFT = 5  # cells in an implied total; a longer one tells too little


def innies_and_outies(wiring: Wiring, rule: Rule) -> None:
    for left in leftovers(wiring.listing.frame, dict(wiring.totals)):
        if len(left.cells) <= MOST_LEFT or wiring.in_one_house(left.cells):
            wiring.total(rule, sorted(left.cells), left.total)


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

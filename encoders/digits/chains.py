"""Wings and chains: one of a few candidates must hold, so whatever sees them all goes."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from ...companions.phrases import cell_list, listed
from ...companions.steps import Technique
from ...companions.tutor import Tutor
from ...model.grid import cell_name
from .houses import Candidate, Finding, Pencilled, Spots

XYZ_WING = Technique("XYZ-Wing", 4, "A cell of three candidates sees two cells of two.")
SHORT_CHAIN, LONG_CHAIN = 4, 8  # the most pairs at levels 4 and 5
_IN_A_DIGIT = "Follow one digit through houses where it has two places."
_IN_CELLS = "Follow cells that have two candidates."
_IN_BOTH = "Follow cells with two candidates and digits with two places."


class _Pair(NamedTuple):
    """If the first is false, the second is true: by a house, or else by their cell."""

    first: Candidate
    second: Candidate
    spots: Spots | None


def xyz_wings(board: Pencilled, tutor: Tutor) -> Iterator[Finding]:
    for pivot, three in board.digits.items():
        for digit in three if len(three) == 3 else ():
            wings = [
                (cell, other, house)
                for other in three
                if other != digit
                for cell, house in board.seen_from(pivot, other).items()
                if set(board.digits[cell]) == {digit, other}
            ]
            for (one, x, by_x), (two, y, by_y) in combinations(wings, 2):
                views = [board.seen_from(cell, digit) for cell in (pivot, one, two)]
                if x != y and (cells := sorted(set(views[0]).intersection(*views[1:]))):
                    reason = (
                        f"{cell_name(pivot)} can only be {listed(three, 'or')}. "
                        f"If it is {tutor.word(x)}, {cell_name(one)} is {tutor.word(digit)}; "
                        f"if it is {tutor.word(y)}, {cell_name(two)} is. "
                        f"One of the three cells is {tutor.word(digit)}"
                    )
                    seen = [by_x, by_y, *(view[cell] for view in views for cell in cells)]
                    struck = [(cell, digit) for cell in cells]
                    yield Finding(XYZ_WING, reason, struck, [pivot, one, two], [], seen)


def chains(board: Pencilled, tutor: Tutor, longest: int) -> Iterator[Finding]:
    """Alternating chains of pairs, shortest first."""
    pairs: dict[Candidate, list[_Pair]] = {candidate: [] for candidate in board.holding}
    for one, other, spots in _pairs(board):
        pairs[one].append(_Pair(one, other, spots))
        pairs[other].append(_Pair(other, one, spots))
    rivals = {candidate: _rivals(board, candidate) for candidate in pairs if pairs[candidate]}
    growing: list[tuple[_Pair, ...]] = [(pair,) for some in pairs.values() for pair in some]
    reached = {(chain[0].first, chain[0].second) for chain in growing}
    for _ in range(longest - 1):
        shorter, growing = growing, []
        for chain in shorter:
            start = chain[0].first
            for pair in (pair for rival in rivals[chain[-1].second] for pair in pairs[rival]):
                if (start, pair.second) not in reached:
                    reached.add((start, pair.second))
                    growing.append((*chain, pair))
        for chain in growing:
            ends = rivals[chain[0].first], rivals[chain[-1].second]
            if struck := sorted(ends[0].keys() & ends[1].keys()):
                by = [rivals[one.second][other.first] for one, other in pairwise(chain)]
                by += [end[candidate] for end in ends for candidate in struck]
                cells = [pair.first[0] for pair in chain if not pair.spots]
                filled = [pair.spots for pair in chain if pair.spots]
                seen = [spots for spots in by if spots]
                yield Finding(_named(chain), _told(chain, tutor), struck, cells, filled, seen)


def _pairs(board: Pencilled) -> Iterator[_Pair]:
    for cell, digits in board.digits.items():
        if len(digits) == 2:
            yield _Pair((cell, digits[0]), (cell, digits[1]), None)
    for spots, places in board.places.items():
        if spots.needed and len(places) == 2:
            yield _Pair((places[0], spots.digit), (places[1], spots.digit), spots)


def _rivals(board: Pencilled, candidate: Candidate) -> dict[Candidate, Spots | None]:
    cell, digit = candidate
    rivals: dict[Candidate, Spots | None] = {
        (other, digit): spots for other, spots in board.seen_from(cell, digit).items()
    }
    return rivals | {(cell, other): None for other in board.digits[cell] if other != digit}


def _named(chain: tuple[_Pair, ...]) -> Technique:
    level = 4 if len(chain) <= SHORT_CHAIN else 5
    houses = [pair.spots for pair in chain if pair.spots]
    ends_alike = chain[0].first[1] == chain[-1].second[1]
    if len(houses) == len(chain) and len({spots.digit for spots in houses}) == 1:
        ways = [spots.direction for spots in houses]
        name = "X-Chain" if len(chain) > 2 else "Turbot Fish"
        if len(chain) == 2 and None not in ways:
            name = "Skyscraper" if ways[0] == ways[1] else "Two-String Kite"
        return Technique(name, level, _IN_A_DIGIT)
    if not houses and ends_alike:
        return Technique("XY-Wing" if len(chain) == 3 else "XY-Chain", level, _IN_CELLS)
    is_w_wing = ends_alike and [bool(pair.spots) for pair in chain] == [False, True, False]
    return Technique("W-Wing" if is_w_wing else "alternating chain", level, _IN_BOTH)


def _told(chain: tuple[_Pair, ...], tutor: Tutor) -> str:
    moves: list[str] = []
    for (cell, digit), (then, held), spots in chain:
        outcome = f"it is {tutor.word(held)}"
        if spots:
            outcome = f"the {held} of {tutor.subject(spots.house)} is at {cell_name(then)}"
        denied = f"{cell_name(cell)} is not {tutor.word(digit)}"
        moves.append(f"Then {denied}, so {outcome}." if moves else f"if {denied}, {outcome}.")
    (one, first), (other, last) = chain[0].first, chain[-1].second
    either = f"{cell_name(one)} is {tutor.word(first)} or {cell_name(other)} is {tutor.word(last)}"
    if first == last:
        either = f"{cell_list({one, other}, 'or')} is {tutor.word(first)}"
    return f"{' '.join(moves)} Thus {either}"

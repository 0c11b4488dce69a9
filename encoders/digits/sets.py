"""Techniques in which some things have just as many places: locked candidates, sets and fish."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import combinations
from typing import TypeVar

from ...companions.phrases import cell_list, listed, number
from ...companions.steps import Technique
from ...companions.tutor import Tutor
from .houses import Finding, Pencilled, Spots

Key = TypeVar("Key")
Place = TypeVar("Place", bound=Hashable)

LOCKED = Technique("locked candidates", 2, "A digit's places in one house all lie in another.")
SIZES = {2: "pair", 3: "triple", 4: "quad"}
FISH = {2: "X-Wing", 3: "Swordfish", 4: "Jellyfish"}
SET_LEVEL, FISH_LEVEL = 3, 4


def _confined(
    options: Mapping[Key, Collection[Place]], size: int
) -> Iterator[tuple[tuple[Key, ...], set[Place]]]:
    """So many keys that have only so many places between them."""
    few = [key for key, places in options.items() if 1 < len(places) <= size]
    for keys in combinations(few, size):
        if len(places := {place for key in keys for place in options[key]}) == size:
            yield keys, places


def _digits(digits: Collection[str], word: str = "and") -> str:
    return listed(sorted(digits, key=int), word)


def _houses(board: Pencilled) -> list[dict[str, Spots]]:
    houses: defaultdict[object, dict[str, Spots]] = defaultdict(dict)
    for one in board.places:
        houses[one.house.name, one.house.clue, tuple(one.house.cells)][one.digit] = one
    return list(houses.values())


def locked_candidates(board: Pencilled, tutor: Tutor) -> Iterator[Finding]:
    for base, places in board.places.items():
        for cover in board.holding[places[0], base.digit] if base.needed and places else ():
            if set(places) < set(board.places[cover]):
                reason = (
                    f"the {base.digit} of {tutor.subject(base.house)} must go in "
                    f"{cell_list(places, 'or')}, within {tutor.subject(cover.house)}"
                )
                struck = [(cell, base.digit) for cell in board.places[cover] if cell not in places]
                yield Finding(LOCKED, reason, struck, [], [base], [cover])


def sets(board: Pencilled, tutor: Tutor) -> Iterator[Finding]:
    houses = _houses(board)
    for size in SIZES:
        for house in houses:
            yield from _naked(board, tutor, house, size)
        for house in houses:
            yield from _hidden(board, tutor, house, size)


def _naked(board: Pencilled, tutor: Tutor, house: dict[str, Spots], size: int) -> Iterator[Finding]:
    options = {cell: board.digits[cell] for one in house.values() for cell in board.places[one]}
    for cells, digits in _confined(dict(sorted(options.items())), size):
        if not all(d in house and cell in house[d].cells for cell in cells for d in options[cell]):
            continue
        seen = [house[digit] for digit in sorted(digits)]
        if struck := [(c, one.digit) for one in seen for c in board.places[one] if c not in cells]:
            summary = f"{number(size).title()} cells share just {number(size)} candidates."
            reason = (
                f"{cell_list(cells)} can only be {_digits(digits, 'or')}, "
                f"and use them up in {tutor.subject(seen[0].house)}"
            )
            technique = Technique(f"naked {SIZES[size]}", SET_LEVEL, summary)
            yield Finding(technique, reason, struck, list(cells), [], seen)


def _hidden(
    board: Pencilled, tutor: Tutor, house: dict[str, Spots], size: int
) -> Iterator[Finding]:
    options = {digit: board.places[one] for digit, one in house.items() if one.needed}
    for digits, cells in _confined(options, size):
        if struck := [(c, d) for c in sorted(cells) for d in board.digits[c] if d not in digits]:
            summary = f"{number(size).title()} digits share just {number(size)} places."
            reason = (
                f"in {tutor.subject(house[digits[0]].house)}, {_digits(digits)} fit only in "
                f"{cell_list(cells)}, and fill them"
            )
            technique = Technique(f"hidden {SIZES[size]}", SET_LEVEL, summary)
            yield Finding(technique, reason, struck, [], [house[d] for d in digits], [])


def fish(board: Pencilled, tutor: Tutor, size: int) -> Iterator[Finding]:
    lines: defaultdict[tuple[str, int], dict[int, Spots]] = defaultdict(dict)
    for one in board.places:
        if one.needed and (axis := one.direction) is not None:
            lines[one.digit, axis].setdefault(one.cells[0][axis], one)
    for (digit, axis), bases in lines.items():
        covers = lines.get((digit, 1 - axis), {})
        options = {one: [cell[1 - axis] for cell in board.places[one]] for one in bases.values()}
        for filled, crossings in _confined(options, size):
            seen = [covers[index] for index in sorted(crossings) if index in covers]
            own = {cell for one in filled for cell in board.places[one]}
            covered = {cell for one in seen for cell in board.places[one]}
            if own < covered:
                across, along = (
                    f"{('rows', 'columns')[way]} {listed(str(o.cells[0][way] + 1) for o in some)}"
                    for way, some in ((axis, filled), (1 - axis, seen))
                )
                reason = f"the {digit}s of {across} fit only in {along}, and take one of each"
                summary = f"In {number(size)} lines, one digit has just {number(size)} crossings."
                struck = [(cell, digit) for cell in sorted(covered - own)]
                technique = Technique(FISH[size], FISH_LEVEL, summary)
                yield Finding(technique, reason, struck, [], list(filled), seen)

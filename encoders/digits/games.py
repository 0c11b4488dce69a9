"""The game IDs of Simon Tatham's Keen and Unequal, and of Solo with cages."""

import re
from typing import Any

from ...model.answer import by_cell
from ...model.limits import check_size
from ...model.rows import EMPTY, in_rows
from ..kit import Cell, Grid, PuzzleError, grouped, moved
from ..tatham import NUMBER, SOLO, SOLO_JIGSAW, SOLO_SETTINGS, Game, Keys, grid_of, regions
from ..variants.keys import names
from ..variants.listing import LARGEST_SIDE

_OPERATIONS = {"a": "add", "s": "subtract", "m": "multiply", "d": "divide"}
_STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def _cages(walls: str, side: int) -> list[list[Cell]]:
    check_size(side, side, LARGEST_SIDE)
    labels: Any = regions(walls, side)
    return list(grouped(by_cell(labels)).values())


def _killer(text: str, width: int, height: int) -> Keys:
    if text.count(",") not in (2, 3):
        raise PuzzleError("the game ID must hold givens, cages and sums")
    *front, walls, written = text.split(",")
    keys = (SOLO_JIGSAW if front[1:] else SOLO).decode(",".join(front), width, height)
    side, clues = len(keys["grid"]), []
    sums = by_cell(grid_of(NUMBER)(written, side, side)["grid"])
    for cells in _cages(walls, side):
        totals = [sums[cell] for cell in cells if sums[cell] != EMPTY]
        if len(totals) != 1:
            raise PuzzleError(f"the cage at {names(cells[:1])} must have one sum")
        clues.append({"type": "cage", "sum": totals[0], "cells": names(cells)})
    return keys | {"clues": clues}


def _keen(text: str, side: int, height: int) -> Keys:
    walls, _, written = text.partition(",")
    if side != height or not re.fullmatch("(?:[asmd][0-9]{1,9}+)+", written) or len(walls) > 999:
        raise PuzzleError("the clues of the game ID are damaged")
    walls = re.sub("([_a-z])([0-9]{1,3})", lambda run: run[1] * int(run[2]), walls)
    cages, clues = _cages(walls, side), re.findall("([asmd])([0-9]+)", written)
    if len(clues) != len(cages):
        raise PuzzleError(f"the game ID has {len(cages)} cages, but {len(clues)} clues")
    tables = [
        {"type": "operation", "value": value, "by": _OPERATIONS[letter], "cells": names(cells)}
        for (letter, value), cells in zip(clues, cages, strict=True)
    ]
    return {"grid": [[EMPTY] * side] * side, "clues": tables}


def _unequal(text: str, side: int, height: int) -> Keys:
    cells = [re.fullmatch("([0-9]{1,2})([URDL]{0,4})", it) for it in text.rstrip(",").split(",")]
    if side != height or len(cells) != side * side or not all(cells):
        raise PuzzleError(f"the game ID must hold {side * side} cells, each like 0 or 3UL")
    written = dict(zip(Grid(side, side).cells, filter(None, cells), strict=True))
    signs = [
        {"type": "greater-than", "cells": names([cell, moved(cell, _STEPS[way])])}
        for cell, found in written.items()
        for way in found[2]
    ]
    givens = [found[1].lstrip("0") or EMPTY for found in written.values()]
    return {"grid": in_rows(givens, side), "clues": signs}


def _adjacent(keys: Keys, settings: str) -> Keys:
    """In this mode a sign is a bar between consecutive digits, and all of those are shown."""
    if not settings.startswith("a"):
        return keys
    pairs = (sorted(sign["cells"].split()) for sign in keys["clues"])
    dots = [{"type": "difference", "cells": pair} for pair in pairs]
    return keys | {"clues": [*dots, {"type": "negative-difference"}]}


SOLO_KILLER = Game("Solo", _killer, f"j?x?k{SOLO_SETTINGS}", mark="k", varied=SOLO.varied)
KEEN = Game("Keen", _keen, "(?:d[enhxu])?m?")
UNEQUAL = Game("Unequal", _unequal, "a?(?:d[tekxr])?", varied=_adjacent)

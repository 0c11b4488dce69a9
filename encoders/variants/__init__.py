"""The `clues` list of variant Sudoku, for any genre whose answer is digits.

A type of clue is imported only when a puzzle uses it.
"""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from ...model.errors import PuzzleError, unknown

if TYPE_CHECKING:
    from .clue import ClueType

_MODULES = {
    "cages": "cage sum all-different clone operation",
    "arrows": "arrow-sum pill-arrow double-arrow zipper region-sum",
    "lines": "thermo slow-thermo renban whisper palindrome between lockout entropic modular",
    "dots": "difference ratio xv greater-than quadruple",
    "cells": "odd even candidates minimum maximum indexer",
    "outside": "little-killer sandwich x-sum skyscraper numbered-room",
    "overall": "diagonal anti-knight anti-king disjoint-groups "
    "negative-difference negative-ratio negative-xv",
    "found": "sight same-region-count same-region",
}
_SHIPPED = {name: module for module, names in _MODULES.items() for name in names.split()}

DEFINED: dict[str, type["ClueType"]] = {}  # every type adds itself, and so do a plugin's


def type_names() -> tuple[str, ...]:
    return tuple({**_SHIPPED, **DEFINED})


def clue_type(name: str) -> type["ClueType"]:
    if name in _SHIPPED and name not in DEFINED:
        import_module(f".{_SHIPPED[name]}", __name__)
    if name not in DEFINED:
        from ..entry_points import installed

        # A package brings its types along with its genres.
        for load in installed(lambda genre: None).values():
            with suppress(PuzzleError):
                load()
    if name not in DEFINED:
        raise unknown("type", name, type_names())
    return DEFINED[name]

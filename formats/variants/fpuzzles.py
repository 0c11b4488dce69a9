"""Reading the JSON of f-puzzles, which SudokuPad also takes."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from ...encoders.variants.keys import names
from ...model.errors import PuzzleError, quoted
from ...model.fields import whole_number
from ...model.grid import Cell
from ...model.puzzle import Puzzle
from ..draft import Parsed, Reading
from .gathering import RULES_TEXT, Gathering, items, table, unpacked_table

# Each key, and its type of clue.
SWITCHES: dict[str, dict[str, str]] = {
    "diagonal+": {"type": "diagonal", "slope": "rising"},
    "diagonal-": {"type": "diagonal", "slope": "falling"},
    "antiknight": {"type": "anti-knight"},
    "antiking": {"type": "anti-king"},
    "disjointgroups": {"type": "disjoint-groups"},
    "nonconsecutive": {"type": "negative-difference"},
}
LINES = {
    "thermometer": "thermo", "slowthermometer": "slow-thermo", "renban": "renban",
    "whispers": "whisper", "palindrome": "palindrome", "betweenline": "between",
    "regionsumline": "region-sum", "zipperline": "zipper", "entropicline": "entropic",
    "modularline": "modular", "doublearrow": "double-arrow", "lockout": "lockout",
}  # fmt: skip
MARKS = {name: name for name in ("odd", "even", "minimum", "maximum")}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}
INDEXERS = {"columnindexer": "column", "rowindexer": "row"}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
LETTERS = {"X": 10, "V": 5}

_SETTINGS = (
    "size", "grid", "title", "author", "ruleset", "solution", "negative", "highlightConflicts",
    "disabledlogic", "truecandidatesoptions", "successMessage",
)  # fmt: skip
_DRAWINGS = ("line", "cage", "circle", "rectangle", "text")
_FOG = ("fogofwar", "foglight")
_COLOURS = ("c", "cArray")
_PLAYERS = ("centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray", "candidates")
_LOOKS = ("outlineC", "fontC", "baseC", "width", "height")
# The keys of one entry.
_ENTRIES: dict[str, Sequence[str]] = {
    **dict.fromkeys(LINES, ("lines",)),
    **dict.fromkeys(("whispers", "lockout"), ("lines", "value")),
    **dict.fromkeys(MARKS, ("cell",)),
    **dict.fromkeys(OUTSIDE, ("cell", "value")),
    **dict.fromkeys((*INDEXERS, "extraregion"), ("cells",)),
    **dict.fromkeys(("killercage", "difference", "ratio", "xv"), ("cells", "value")),
    "littlekillersum": ("cell", "cells", "direction", "value"),
    "arrow": ("cells", "lines"),
    "quadruple": ("cells", "values"),
    "clone": ("cells", "cloneCells"),
}


def rules_text(puzzle: Puzzle) -> str:
    return "\n".join(puzzle.rules_in_force().values())


def read_fpuzzles(packed: str, reading: Reading) -> Parsed:
    parsed = read_table(unpacked_table(unquote(packed)), reading)
    data = dict(parsed.data)
    if (rules := data.pop("notes", "")) and rules == rules_text(parsed.genre(data)):
        return Parsed(parsed.genre, data, [it for it in parsed.warnings if it != RULES_TEXT])
    return parsed


def read_table(data: dict[str, Any], reading: Reading) -> Parsed:
    table(data, "the link", (*_SETTINGS, *SWITCHES, *_ENTRIES, *_DRAWINGS, *_FOG))
    found = Gathering(data.get("size"), reading)
    found.credit(data.get("title"), data.get("author"), data.get("ruleset"))
    _read_grid(found, items(data.get("grid"), "grid"))
    for key, value in data.items():
        if key in SWITCHES and value:
            found.clues.append(SWITCHES[key])
        elif key in _FOG and value:
            found.warnings.append("the fog is ignored: every clue is taken to be in sight")
        for entry in items(value, key) if key in _ENTRIES or key in _DRAWINGS else ():
            if key in _ENTRIES:
                _read_entry(found, key, table(entry, key, (*_ENTRIES[key], *_LOOKS)))
            elif not (table(entry, key).get("fromConstraint") or entry.get("isNewConstraint")):
                found.drawing(f"a {key}")
    for name in items(data.get("negative"), "negative"):
        if name == "ratio":
            shown = [clue.get("value", 2) for clue in found.clues if clue["type"] == "ratio"]
            for value in dict.fromkeys([2, *(whole_number(it, "ratio") for it in shown)]):
                found.add("negative-ratio", value=value)
        elif name == "xv":
            found.add("negative-xv")
        elif name == "foglight":
            found.warnings.append("the fog is ignored: every clue is taken to be in sight")
        else:
            raise PuzzleError(f"the link has a negative rule {quoted(name)}, which is not read")
    return found.parsed()


def _read_grid(found: Gathering, rows: list[Any]) -> None:
    if [len(items(row, "grid")) for row in rows] != [found.side] * found.side:
        raise PuzzleError(f"the link is damaged: its grid is not {found.side}x{found.side}")
    usual = {cell: at for at, box in enumerate(found.boxes() or found.grid.rows) for cell in box}
    regions, known = {}, ("value", "given", "region", "givenPencilMarks", *_COLOURS, *_PLAYERS)
    for cell in found.grid.cells:
        entry = table(rows[cell[0]][cell[1]], "a cell", known)
        if entry.get("given") and entry.get("value") is not None:
            found.give(cell, [entry["value"]])
        if digits := items(entry.get("givenPencilMarks"), "givenPencilMarks"):
            found.mark("candidates", [cell], digits=digits)
        if (region := entry.get("region", usual[cell])) is not None:
            regions[cell] = whole_number(region, "region")
        if any(map(entry.get, _COLOURS)):
            found.warnings.append("the colours of cells are ignored, and may stand for a rule")
    found.divide(regions)


def _place(name: object) -> Cell:
    if not (found := re.fullmatch("R([0-9]{1,2})C([0-9]{1,2})", str(name).upper())):
        raise PuzzleError(f"the link is damaged: {quoted(name)} is no cell")
    return int(found[1]) - 1, int(found[2]) - 1


def _cells(value: object) -> list[Cell]:
    return list(map(_place, items(value, "cells")))


def _read_entry(found: Gathering, key: str, entry: dict[str, Any]) -> None:
    cells, value = _cells(entry.get("cells")), entry.get("value")
    lines = list(map(_cells, items(entry.get("lines"), key)))
    if key in LINES:
        for line in lines:
            found.line(LINES[key], line, gap=value)
    elif key in MARKS:
        found.mark(key, [_place(entry.get("cell"))])
    elif key in INDEXERS:
        found.mark("indexer", cells, of=INDEXERS[key])
    elif key in OUTSIDE:
        found.outside(OUTSIDE[key], _place(entry.get("cell")), value)
    elif key == "littlekillersum":
        if (step := DIRECTIONS.get(str(entry.get("direction")))) is None:
            raise PuzzleError("the link is damaged: a little killer clue has no direction")
        found.outside("little-killer", _place(entry.get("cell")), value, step)
    elif key == "killercage":
        if not re.fullmatch("[0-9]*", str(value or "").strip()):
            raise PuzzleError(f"a cage is labelled {quoted(value)}, which is no sum")
        found.add("cage", cells, sum=value)
    elif key == "xv":
        if str(value).upper() not in LETTERS:
            raise PuzzleError(f"an X or V is written {quoted(value)}, which is not read")
        found.add(key, cells, sum=LETTERS[str(value).upper()])
    elif key == "arrow":
        found.arrow(cells, lines)
    elif key == "quadruple":
        found.add(key, cells, digits=items(entry.get("values"), key))
    elif key == "clone":
        found.add(key, cells, twins=names(_cells(entry.get("cloneCells"))))
    else:
        found.add("all-different" if key == "extraregion" else key, cells, value=value)

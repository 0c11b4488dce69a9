"""Reading SudokuMaker's links, whose constraints are numbered."""

from collections.abc import Sequence
from math import isqrt
from typing import Any
from urllib.parse import unquote

from ...encoders.variants.keys import names
from ...encoders.variants.lines import thirds
from ...model.errors import PuzzleError, quoted
from ...model.fields import whole_number
from ...model.grid import Cell, moved
from ..draft import Parsed, Reading
from .gathering import Gathering, items, table, unpacked_table

GIVENS, REGIONS, DIFFERENCE, RATIO, XV, SUDOKU_RULES = 0, 1, 200, 201, 202, 2003

_SWITCHES: dict[int, dict[str, str]] = {
    10: {"type": "diagonal", "slope": "falling"},
    11: {"type": "diagonal", "slope": "rising"},
    12: {"type": "anti-king"},
    13: {"type": "anti-knight"},
    14: {"type": "disjoint-groups"},
    15: {"type": "negative-difference", "unless": "never"},
}
_MARKS = {100: "even", 101: "odd", 102: "maximum", 103: "minimum"}
_INDEXERS = {600: "row", 601: "column"}
_LINES = {
    400: "renban", 401: "whisper", 402: "palindrome", 403: "between", 404: "region-sum",
    407: "lockout", 409: "double-arrow",
}  # fmt: skip
_OUTSIDE = {
    500: "little-killer", 501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered-room",
}  # fmt: skip
_DRAWINGS = {2000: "a cosmetic line", 2001: "a cosmetic cage", 2002: "a cosmetic symbol"}
_REFUSED = {
    16: "a rule of global entropy",
    304: "look-and-say cages",
    405: "sequence lines",
    1000: "a custom constraint in JavaScript, which is never run",
}
# The keys of each constraint that is read.
_KEYS: dict[int, Sequence[str]] = {
    **dict.fromkeys((GIVENS, SUDOKU_RULES, *_SWITCHES), ()),
    **dict.fromkeys((*_MARKS, *_INDEXERS, 305), ("cells",)),
    **dict.fromkeys(_LINES, ("lines",)),
    **dict.fromkeys((*_OUTSIDE, 303), ("clues",)),
    REGIONS: ("regions",),
    DIFFERENCE: ("clues", "negative", "overrideNegativeRatios"),
    RATIO: ("clues", "negative", "overrideNegativeDifferences"),
    XV: ("clues", "negative"),
    300: ("thermometers", "slow"),
    301: ("cages",),
    302: ("groups",),
    401: ("lines", "minDifference"),
    406: ("lines", "groups"),
    408: ("bulbsWithArrows",),
}
_PUZZLE = (
    "cells", "constraints", "name", "author", "comment", "type", "size", "width", "height",
    "minDigit", "maxDigit", "id", "creationTimestamp", "messages", "exportSettings",
)  # fmt: skip


def read_sudokumaker(packed: str, reading: Reading) -> Parsed:
    data = table(unpacked_table(unquote(packed)).get("puzzle"), "the puzzle", _PUZZLE)
    cells = [table(cell or {}, "a cell") for cell in items(data.get("cells"), "cells")]
    found = Gathering(data.get("width") or data.get("size") or isqrt(len(cells)), reading)
    side = found.side
    if len(cells) != side * side or data.get("height", side) != side:
        raise PuzzleError("the grid is not square, and only square ones are read")
    if (data.get("minDigit", 1), data.get("maxDigit", side)) != (1, side):
        raise PuzzleError(f"the link has other digits than 1 to {side}, which are not read")
    found.credit(data.get("name"), data.get("author"), data.get("comment"))
    rules = [table(it, "a constraint") for it in items(data.get("constraints"), "constraints")]
    rules = [it for it in rules if not it.get("disabled") and it.get("enabled") is not False]
    kinds = [whole_number(rule.get("type"), "a constraint's type") for rule in rules]
    if data.get("type", "sudoku") != "sudoku" and SUDOKU_RULES not in kinds:
        raise PuzzleError(f"the link is of a {quoted(data['type'])} puzzle without Sudoku's rules")
    for cell, entry in zip(found.grid.cells, cells, strict=True):
        if entry.get("given") and GIVENS in kinds:
            found.give(cell, [entry.get("value")])
        elif entry.get("given"):
            found.warnings.append("left out the givens, which the link has switched off")
        if entry.get("colors"):
            found.warnings.append("the colours of cells are ignored, and may stand for a rule")
    for kind, rule in zip(kinds, rules, strict=True):
        if kind in _DRAWINGS:
            found.drawing(f"{_DRAWINGS[kind]} (type {kind})")
        elif kind not in _KEYS:
            what = _REFUSED.get(kind, f"a constraint of type {kind}")
            raise PuzzleError(f"the link has {what}: it is not read")
        else:
            known = ("type", "name", "style", "id", "enabled", *_KEYS[kind])
            _Constraint(found, table(rule, f"constraint {kind}", known), rules).read(kind)
    return found.parsed()


class _Constraint:
    def __init__(self, found: Gathering, rule: dict[str, Any], rules: list[dict[str, Any]]) -> None:
        self.found, self.rule, self.rules, self.side = found, rule, rules, found.side

    def cells(self, numbers: object) -> list[Cell]:
        last = self.side**2 - 1
        return [
            divmod(whole_number(it, "a cell", 0, last), self.side) for it in items(numbers, "cells")
        ]

    def lists(self, key: str) -> list[list[Cell]]:
        return list(map(self.cells, items(self.rule.get(key), key)))

    def tables(self, key: str, *known: str) -> list[dict[str, Any]]:
        return [table(entry, key, known) for entry in items(self.rule.get(key), key)]

    def read(self, kind: int) -> None:
        found, rule = self.found, self.rule
        if kind in _SWITCHES:
            found.clues.append(_SWITCHES[kind])
        elif kind in _MARKS:
            found.mark(_MARKS[kind], self.cells(rule.get("cells")))
        elif kind in _INDEXERS:
            found.mark("indexer", self.cells(rule.get("cells")), of=_INDEXERS[kind])
        elif kind in _LINES:
            for line in self.lists("lines"):
                found.line(_LINES[kind], line, gap=rule.get("minDifference"))
        elif kind in _OUTSIDE:
            self._outside(_OUTSIDE[kind])
        elif kind in (DIFFERENCE, RATIO, XV):
            self._dots(kind)
        elif kind == REGIONS:
            labels = [
                whole_number(it, "a region", -1) for it in items(rule.get("regions"), "regions")
            ]
            if len(labels) != self.side**2:
                raise PuzzleError("the link is damaged: its regions do not fit its grid")
            found.divide({divmod(at, self.side): it for at, it in enumerate(labels) if it >= 0})
        elif kind == 300:
            for line in self.lists("thermometers"):
                found.line("slow-thermo" if rule.get("slow") else "thermo", line)
        elif kind == 301:
            for cage in self.tables("cages", "cells", "value"):
                found.add("cage", self.cells(cage.get("cells")), sum=cage.get("value") or None)
        elif kind == 302:
            for group in filter(None, self.lists("groups")):
                for twin in group[1:]:
                    found.add("clone", group[:1], twins=names([twin]))
        elif kind == 303:
            for clue in self.tables("clues", "corner", "digits"):
                row, col = divmod(whole_number(clue.get("corner"), "a corner"), self.side + 1)
                cells = [(row - up, col - left) for up in (1, 0) for left in (1, 0)]
                found.add("quadruple", cells, digits=items(clue.get("digits"), "digits"))
        elif kind == 305 and rule.get("cells"):
            found.add("all-different", self.cells(rule["cells"]))
        elif kind == 406:
            self._grouped()
        elif kind == 408:
            for arrow in self.tables("bulbsWithArrows", "bulbCells", "arrows"):
                lines = list(map(self.cells, items(arrow.get("arrows"), "arrows")))
                found.arrow(self.cells(arrow.get("bulbCells")), lines)

    def _outside(self, kind: str) -> None:
        for clue in self.tables("clues", "outerCell", "value", "diagonal"):
            row, col = divmod(whole_number(clue.get("outerCell"), "outerCell"), self.side + 2)
            place, step = (row - 1, col - 1), None
            if kind == "little-killer":
                step = (1, -1) if clue.get("diagonal") == 1 else (1, 1)
                step = step if moved(place, step) in self.found.grid else (-1, -step[1])
            self.found.outside(kind, place, clue.get("value"), step)

    def _dots(self, kind: int) -> None:
        name = {DIFFERENCE: "difference", RATIO: "ratio", XV: "xv"}[kind]
        for clue in self.tables("clues", "edge", "value"):
            half, col = divmod(whole_number(clue.get("edge"), "an edge"), self.side)
            cell = half // 2, col
            pair = (cell, moved(cell, (1, 0))) if half % 2 else (moved(cell, (0, -1)), cell)
            self.found.add(name, pair, **{"sum" if kind == XV else "value": clue.get("value")})
        barred = items(self.rule.get("negative"), "negative")
        if kind == XV and barred:
            self.found.add("negative-xv", sums=barred)
        for value in barred if kind != XV else ():
            overridden = any(rule.get(f"overrideNegative{name.title()}s") for rule in self.rules)
            own = "white-dot" if kind == DIFFERENCE else "black-dot"
            self.found.add(f"negative-{name}", value=value, unless="dot" if overridden else own)

    def _grouped(self) -> None:
        """Its groups of digits are bit masks."""
        masks = sorted(
            whole_number(it, "a group") for it in items(self.rule.get("groups"), "groups")
        )
        digits, count = range(1, self.side + 1), len(masks)
        remainders = [digits[at::count] for at in range(count)]
        if masks == sorted(sum(1 << it for it in group) for group in thirds(digits)):
            kind, keys = "entropic", {}
        elif masks == sorted(sum(1 << it for it in group) for group in remainders):
            kind, keys = "modular", {"modulus": count}
        else:
            raise PuzzleError("the link has lines with groups of digits of its own: it is not read")
        for line in self.lists("lines"):
            self.found.line(kind, line, **keys)

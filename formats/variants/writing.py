"""Links for f-puzzles and SudokuPad."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from ...encoders.parts import Givens
from ...encoders.variants.clue import ClueType
from ...encoders.variants.genre import Listed, VariantGenre
from ...encoders.variants.listing import LARGEST_SIDE
from ...model.errors import PuzzleError
from ...model.picture import Cage, Picture, Shape, Stroke, Symbol, Text
from ...model.places import Place, cells_at
from ...model.puzzle import Puzzle
from ...solvers import search
from ..draft import Reading
from ..penpa_board import COLOURS
from .fpuzzles import (
    DIRECTIONS,
    INDEXERS,
    LETTERS,
    LINES,
    MARKS,
    OUTSIDE,
    SWITCHES,
    read_table,
    rules_text,
)
from .gathering import Gathering
from .lzstring import pack

F_PUZZLES = "https://www.f-puzzles.com/?load="
SUDOKUPAD = "https://sudokupad.app/fpuzzles"

# The keys that the sites draw by themselves. The others come from a script, and need a picture.
_DRAWN = {
    *SWITCHES, *MARKS, "negative", "givenPencilMarks", "killercage", "arrow", "thermometer",
    "difference", "ratio", "xv", "littlekillersum", "palindrome", "betweenline", "quadruple",
    "extraregion", "clone", "sandwichsum",
}  # fmt: skip
_KEY_OF = {kind: key for keys in (LINES, MARKS, OUTSIDE) for key, kind in keys.items()}
_INK, _GREY, _CLEAR = "#000000", "#b0b4bc", "#ffffff00"

Entry = tuple[str, Any]  # a key, and one item of its list or True


def write_fpuzzles(puzzle: Puzzle) -> str:
    data, lost = _described(puzzle)
    if lost:
        raise PuzzleError(f"it has no key for {lost[0].text}, which sudokupad could draw")
    return F_PUZZLES + quote(pack(json.dumps(data, separators=(",", ":"))), safe="")


def write_sudokupad(puzzle: Puzzle) -> str:
    """With an answer check, where the site can hold one: it takes a character for each cell."""
    data, _ = _described(puzzle)
    result = search.solve(puzzle)
    if result.status != "unique":
        found = "no solution" if result.status == "none" else "more than one solution"
        raise PuzzleError(f"it checks the answer, and the puzzle has {found}")
    if puzzle.grid.height < 10:
        data["solution"] = [int(token) for row in result.solutions[0].grid for token in row]
    return SUDOKUPAD + quote(pack(json.dumps(data, separators=(",", ":"))), safe="")


def _described(puzzle: Puzzle) -> tuple[dict[str, Any], list[ClueType]]:
    """The JSON, and the clues that it only draws, since they would not read back as they are."""
    if not isinstance(puzzle, VariantGenre) or not _has_only_listed_rules(puzzle):
        raise PuzzleError(f"it has none of the rules of {puzzle.genre}")
    if puzzle.grid.height > LARGEST_SIDE or puzzle.impossibility():
        raise PuzzleError(puzzle.impossibility() or f"its grids end at {LARGEST_SIDE} cells a side")
    lost = [clue for clue in puzzle.listed.values() if not _entries(clue)]
    while True:
        kept = [clue for clue in puzzle.listed.values() if clue not in lost]
        data = _table(puzzle, [entry for clue in kept for entry in _entries(clue)])
        back: Any = read_table(data, Reading()).build(Reading())
        changed = [clue for clue in kept if clue.key not in back.listed]
        if not changed and len(back.listed) == len(kept):
            break
        # A negative rule there may also bar what the dots show.
        lost += changed or puzzle.listed.of("negative-ratio")
    rules = [rules_text(puzzle if lost else back)]
    for clue in puzzle.listed.values():
        tag = {} if clue in lost else {"fromConstraint": clue.type}
        picture, keys = Picture(puzzle.grid), {key for key, _ in _entries(clue)}
        clue.draw(picture)
        if clue not in lost and keys <= _DRAWN:  # but for the ring that tells a sandwich apart
            picture.shapes = picture.shapes[: "sandwichsum" in keys]
            picture.legend = picture.legend * ("clone" in keys)
        for key, shape in _drawn(picture):
            data.setdefault(key, []).append(shape | tag)
        rules += picture.legend
    return data | {"ruleset": "\n".join(rules)}, lost


def _has_only_listed_rules(puzzle: VariantGenre) -> bool:
    genre = type(puzzle)
    return (
        (genre.encode, genre.check) == (VariantGenre.encode, VariantGenre.check)
        and all(type(law) in (Givens, Listed) for law in puzzle.sheet)
        and genre.finds.houses(puzzle).keys() <= {"line", "region"}
        and not genre.finds_regions
    )


def _table(puzzle: VariantGenre, entries: Iterable[Entry]) -> dict[str, Any]:
    grid, usual = puzzle.grid, Gathering(puzzle.grid.height, Reading()).boxes()
    cells: dict[Place, dict[str, Any]] = {cell: {} for cell in grid.cells}
    for cell, value in puzzle.givens.items():
        cells[cell] |= {"value": value, "given": True}
    regions = sorted(map(sorted, puzzle.regions.values()))
    if regions != sorted(map(sorted, usual)) or not regions:
        is_plain = regions in (grid.rows, grid.columns)
        label = {cell: at for at, region in enumerate(regions * (not is_plain)) for cell in region}
        for cell in grid.cells:
            cells[cell]["region"] = label.get(cell)
    data: dict[str, Any] = {"size": grid.height}
    data |= {
        key: text for key, text in (("title", puzzle.title), ("author", puzzle.author)) if text
    }
    data["grid"] = [[cells[cell] for cell in row] for row in grid.rows]
    for key, item in entries:
        if key == "givenPencilMarks":
            cells[item[0]][key] = item[1]
        elif item is True:
            data[key] = True
        elif key != "negative" or item not in data.get(key, ()):
            data.setdefault(key, []).append(item)
    return data


def _name(place: Place) -> str:
    return f"R{int(place[0]) + 1}C{int(place[1]) + 1}"


def _names(places: Sequence[Place]) -> list[str]:
    return list(map(_name, places))


def _entries(clue: Any) -> list[Entry]:
    """None if there is no key for it."""
    kind, cells = clue.type, _names(getattr(clue, "cells", ()))
    value = {"value": str(getattr(clue, clue.number))} if clue.amount else {}
    if kind in LINES.values():
        return [(_KEY_OF[kind], {"lines": [cells], **(value if kind == "whisper" else {})})]
    if kind in MARKS:
        return [(kind, {"cell": _name(clue.cell)})]
    if kind in OUTSIDE.values() and clue.margin:
        return [(_KEY_OF[kind], {"cell": _name(clue.margin), **value})]
    match kind:
        case "cage" | "difference" | "ratio" | "all-different":
            key = {"cage": "killercage", "all-different": "extraregion"}.get(kind, kind)
            return [(key, {"cells": cells, **value})]
        case "xv":
            letter = next(letter for letter, total in LETTERS.items() if total == clue.sum)
            return [(kind, {"cells": cells, "value": letter})]
        case "arrow-sum":
            return [("arrow", {"cells": [_name(clue.cell)], "lines": [[_name(clue.cell), *cells]]})]
        case "pill-arrow":
            line = [_name(clue.start), *cells]
            return [("arrow", {"cells": _names(clue.pill), "lines": [line]})]
        case "little-killer" if clue.margin:
            step = tuple(
                inner - outer for inner, outer in zip(clue.cells[0], clue.margin, strict=True)
            )
            way = next(name for name, it in DIRECTIONS.items() if it == step)
            arrow = {"cell": _name(clue.margin), "direction": way}
            return [("littlekillersum", {**arrow, "cells": cells, **value})]
        case "quadruple":
            return [(kind, {"cells": cells, "values": list(clue.digits)})]
        case "clone":
            return [(kind, {"cells": cells, "cloneCells": _names(clue.twins)})]
        case "indexer":
            return [
                (key, {"cells": [_name(clue.cell)]})
                for key, of in INDEXERS.items()
                if of == clue.of
            ]
        case "candidates":
            return [("givenPencilMarks", (clue.cell, list(clue.digits)))]
        case "negative-ratio" | "negative-xv":
            return [("negative", kind.removeprefix("negative-"))]
    return [(key, True) for key, table in SWITCHES.items() if table == clue.written()]


def _drawn(picture: Picture) -> Iterator[Entry]:
    for one, other in sorted(picture.borders):
        wide, tall = (0.07, 1) if one[0] == other[0] else (1, 0.07)
        yield "rectangle", _outline([one, other], _INK, _INK) | {"width": wide, "height": tall}
    yield from filter(None, map(_shape, picture.shapes))


def _outline(cells: Sequence[Place], fill: str, outline: str) -> dict[str, Any]:
    return {"cells": _names(cells), "baseC": fill, "outlineC": outline, "fontC": _INK}


def _shape(shape: Shape) -> Entry | None:
    colour = COLOURS.get(getattr(shape, "paint", None) or "", _GREY)
    match shape:
        case Stroke(points):
            return "line", {
                "lines": [_names(points)],
                "outlineC": colour,
                "width": 1.5 * shape.width,
            }
        case Cage(cells, label):
            return "cage", {"cells": _names(cells), "outlineC": _INK, "fontC": _INK, "value": label}
        case Text(place, text, spot="corner"):
            looks = {"outlineC": _CLEAR, "fontC": _INK}
            return "cage", {"cells": _names(cells_at(place)), "value": text, **looks}
        case Text(place, text):
            return "text", {
                "cells": _names(cells_at(place)),
                "value": text,
                "fontC": _INK,
                "size": 0.7,
            }
        case Symbol(place, name, text) if name.startswith("sign"):
            return _shape(Text(place, {"^": "∧", "v": "∨"}.get(text, text)))
        case Symbol(place, name):
            is_solid, side = name in ("patch", "block"), 0.6 if name == "diamond" else 0.8
            sign = _outline(cells_at(place), colour + "99" if is_solid else _CLEAR, colour)
            sign |= {"width": side, "height": side} | ({"angle": 45} if name == "diamond" else {})
            return "circle" if name in ("patch", "hoop") else "rectangle", sign
    return None

"""Writing Penpa+ links: for editing, and for solving with an answer check."""

import json
import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from ..companions.exchange import Sketch
from ..companions.sketching import PictureExchange
from ..model.errors import PuzzleError, quoted
from ..model.puzzle import Puzzle
from . import penpa_packing as packing
from .draft import Reading
from .native import inline_pairs
from .penpa import SETTINGS, VERSION, exchange_of, read_penpa, seal_of
from .penpa_answer import Check, check_of
from .penpa_board import empty_layer
from .penpa_drawing import custom_colours, draw_layer
from .penpa_tags import NO_CONFLICTS, tags_of

SITE = "https://swaroopg92.github.io/penpa-edit/"
LARGEST_SIDE = 100  # Penpa's own limit
CELL_PIXELS = 38

_TOOLS = {
    "edit_mode": "surface", "surface": ["", 1], "line": ["1", 3], "lineE": ["1", 3],
    "wall": ["", 3], "cage": ["1", 10], "number": ["1", 2], "symbol": ["circle_L", 1],
    "special": ["thermo", ""], "board": ["", ""], "move": ["1", ""],
    "combi": ["battleship", ""], "sudoku": ["1", 9], "multicolor": ["", 1],
}  # fmt: skip
_SETTERS_TOOLS = _TOOLS | {
    "surface": ["", 4], "line": ["1", 2], "lineE": ["1", 2], "wall": ["", 2],
    "number": ["1", 1], "sudoku": ["1", 1],
}  # fmt: skip
# Ruling (solid, dashed, none), dots at the corners (yes, no) and frame (yes, no).
_LATTICES = {"cells": "121", "dashed": "221", "dots": "221", "corners": "312", "none": "321"}


def write_penpa(puzzle: Puzzle) -> str:
    sketch = _sketch(puzzle)
    return f"{SITE}#m=edit&p={_payload(puzzle, sketch, _rules(puzzle))}"


def write_penpa_solve(puzzle: Puzzle) -> str:
    from ..solvers.search import solve

    puzzle = puzzle.edited(notes=None)  # they may give the answer away
    sketch, result = _sketch(puzzle), solve(puzzle)
    if result.status != "unique":
        has = "several solutions" if result.solutions else "no solution"
        raise PuzzleError(f"an answer check needs exactly one solution, and it has {has}")
    check = check_of(puzzle, puzzle.marks(result.solutions[0]), draw_layer(sketch)[0], sketch)
    payload = _payload(puzzle, sketch, [*_rules(puzzle), *check.sentences], check)
    return f"{SITE}#m=solve&p={payload}&a={packing.deflated(_json(check.answer))}"


def _rules(puzzle: Puzzle) -> list[str]:
    told, rules = puzzle.instructions, puzzle.rules_in_force()
    more = [text for name, text in rules.items() if not told or name in puzzle.occasional_rules]
    return list(dict.fromkeys(filter(None, [told, *more, *puzzle.picture().glossary])))


def _sketch(puzzle: Puzzle) -> Sketch:
    """With as few keys among its settings as will make it read back the same."""
    exchange = exchange_of(type(puzzle))
    attempts: list[Collection[str]] = [exchange.drawn]
    if isinstance(exchange, PictureExchange):
        attempts = [list(exchange.traced_keys(type(puzzle))), ["grid"], []]
    for drawn in attempts:
        sketch = exchange.sketch(puzzle)
        shown = {*drawn, "title", "author", *["source"] * bool(_source(puzzle))}
        carried = {key: value for key, value in puzzle.data.items() if key not in shown}
        sketch.settings = {"genre": puzzle.genre} | carried | sketch.settings
        try:
            _require_same(puzzle, _payload(puzzle, sketch, []))
            break
        except PuzzleError:
            if drawn is attempts[-1]:
                raise
    return sketch


def _require_same(puzzle: Puzzle, payload: str) -> None:
    copy = read_penpa(f"p={payload}", Reading(), type(puzzle)).build(Reading())
    for key in sorted((copy.data.keys() | puzzle.data.keys()) - {"title", "author"}):
        if copy.data.get(key) != puzzle.data.get(key):
            raise PuzzleError(f"the key {quoted(key)} would not read back the same")


def _source(puzzle: Puzzle) -> str:
    return puzzle.source if re.fullmatch(r"https?://[^\s,]+", puzzle.source) else ""


def _json(part: object) -> str:
    return json.dumps(part, ensure_ascii=False, separators=(",", ":"))


def _payload(
    puzzle: Puzzle, sketch: Sketch, rules: Sequence[str], check: Check | None = None
) -> str:
    """The lines that version 3.0.3 of Penpa+ saves."""
    board, layer = draw_layer(sketch)
    if max(board.rows, board.columns) > LARGEST_SIDE:
        raise PuzzleError(f"its limit is {LARGEST_SIDE} cells a side, margins included")
    seal = [] if check else [seal_of("".join(rules))]
    rules = [*rules, "", SETTINGS + VERSION, *seal, *inline_pairs(sketch.settings)]
    header = [
        "square", board.columns, board.rows, CELL_PIXELS, 0, 1, 1,
        (board.columns + 1) * CELL_PIXELS, (board.rows + 1) * CELL_PIXELS,
        board.middle, board.middle, 0, 0, 0, 0,
        f"Title: {packing.pack_credit(puzzle.title)}",
        f"Author: {packing.pack_credit(puzzle.author)}",
        _source(puzzle), packing.pack_rules("\n".join(rules)), "OFF",
        _json(bool(check and check.any_of)),
    ]  # fmt: skip

    grid = sketch.grid
    below, beside = board.rows - board.top - grid.height, board.columns - board.left - grid.width
    usual = "dashed" if puzzle.draws_lines or sketch.walls else "cells"
    ruling = list(_LATTICES[sketch.lattice or usual])
    mode: dict[str, Any] = {"qa": "pu_q", "grid": ruling, "pu_q": _SETTERS_TOOLS, "pu_a": _TOOLS}
    tags, opening = tags_of(type(puzzle)), _json(mode)
    if check:
        tool, setting = check.tool
        mode |= {"qa": "pu_a", "pu_a": _TOOLS | {"edit_mode": tool, tool: setting}}
        opening = "~".join(map(_json, (ruling, tool, setting)))
        tags += [NO_CONFLICTS, *check.tags]  # Penpa's own idea of the rules can veto an answer
    points, colours = [0, *map(board.point, grid.cells)], custom_colours(sketch, board)
    parts = [
        layer,
        empty_layer(),  # the answer
        [after - before for before, after in pairwise(points)],
        [],  # favourite tools
        {f"sol_{name}": True for name in check.all_of} if check else {},
        "x",  # the timer
        "x",  # contest mode
        [3, 0, 3],
        mode,
        "x",  # the theme
        int(bool(colours)),  # whether custom colours are on, and then those of both layers
        empty_layer() | colours,
        empty_layer(),
        {f"sol_or_{name}": True for name in check.any_of} if check else {},
        tags,
    ]
    margins = _json([board.top, below, board.left, beside])
    return packing.pack([",".join(map(str, header)), margins, opening, *map(_json, parts), ""])

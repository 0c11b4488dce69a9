"""Penpa+ links. The clues are read from the drawing alone, so that edits made there count."""

import json
import re
from itertools import accumulate, pairwise
from typing import Any

from ..companions.exchange import Sketch
from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.grid import cell_name
from ..model.limits import MAX_PUZZLE_BYTES, check_size
from ..model.puzzle import Puzzle
from . import penpa_packing as packing
from .draft import Parsed, Reading
from .native import inline_pairs
from .penpa_layer import Board, draw_layer, empty_layer, read_layer
from .structured import load_json, load_toml

SITE = "https://swaroopg92.github.io/penpa-edit/#m=edit&p="
LARGEST_SIDE = 100  # Penpa's own limit
CELL_PIXELS = 38

# What cannot be drawn follows the rules, as TOML, under this line and the layout's version.
_SETTINGS, _VERSION = "puzzlesat settings ", "1"

_SQUARE_GRIDS = ("square", "sudoku", "kakuro")
_OTHER_GRIDS = {"hex": "hexagonal", "tri": "triangular", "iso": "a cube"}
_TURN, _TITLE, _AUTHOR, _SOURCE, _RULES = slice(4, 7), 15, 16, 17, 18  # fields of the header

_TOOLS = {
    "edit_mode": "surface", "surface": ["", 1], "line": ["1", 3], "lineE": ["1", 3],
    "wall": ["", 3], "cage": ["1", 10], "number": ["1", 2], "symbol": ["circle_L", 1],
    "special": ["thermo", ""], "board": ["", ""], "move": ["1", ""],
    "combi": ["battleship", ""], "sudoku": ["1", 9], "multicolor": ["", 1],
}  # fmt: skip


def read_penpa(query: str, reading: Reading) -> Parsed:
    payload = next(part[2:] for part in re.split("[&#?]", query) if part.startswith("p="))
    lines = packing.unpack(payload)
    if max(len(lines[number]) for number in (0, 3, 5)) > MAX_PUZZLE_BYTES:
        raise PuzzleError(f"the drawing is larger than the limit, {MAX_PUZZLE_BYTES:,} bytes")
    header = packing.expanded(lines[0]).split(",", _RULES + 1)
    if header[0] not in _SQUARE_GRIDS:
        shape = _OTHER_GRIDS.get(header[0], quoted(header[0]))
        raise PuzzleError(f"the Penpa+ grid is {shape}, and only square cells are read")
    try:
        board = Board(int(header[1]), int(header[2]))
        check_size(board.rows, board.columns)
        points = accumulate(map(int, load_json(lines[5])))
        sketch, unread = read_layer(board, points, load_json(packing.expanded(lines[3])))
        data = _read_header(header + [""] * _RULES, sketch)
    except PuzzleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        # The payload is free-form JSON: any part of it may have another shape than Penpa's.
        raise PuzzleError(packing.DAMAGED) from None

    named = sketch.settings.pop("genre", None)
    genre = reading.required_genre("a Penpa+ link") if named is None else find_genre(named)
    if genre.exchange is None:
        raise PuzzleError(f"{genre.genre} is not read from Penpa+ links")
    data |= genre.exchange().read(genre, sketch)
    if "stars" in genre.keys and "stars" not in data and reading.stars is None:
        sketch.warnings.append("the drawing shows no star count: 1 is used, unless --stars says")
    return Parsed(
        genre, sketch.settings | data, sketch.warnings + _leftovers(sketch, unread, genre)
    )


def _read_header(header: list[str], sketch: Sketch) -> dict[str, Any]:
    if header[_TURN] != ["0", "1", "1"]:
        sketch.warnings.append("the drawing is turned or mirrored, and is read as first drawn")
    credits = {
        "title": packing.unpack_credit(header[_TITLE].removeprefix("Title: ")),
        "author": packing.unpack_credit(header[_AUTHOR].removeprefix("Author: ")),
        "source": header[_SOURCE],
    }
    rules, marker, settings = f"\n{packing.unpack_rules(header[_RULES])}".partition(
        f"\n{_SETTINGS}"
    )
    version, _, table = settings.partition("\n")
    if marker and version != _VERSION:
        raise PuzzleError(f"its settings are of version {quoted(version)}: update puzzlesat")
    sketch.settings = load_toml(table)
    if not marker and rules.strip():
        credits["notes"] = rules.strip()
        sketch.warnings.append("the link's rules text is not read: the standard rules are applied")
    return {key: text for key, text in credits.items() if text}


def _leftovers(sketch: Sketch, unread: list[str], genre: type[Puzzle]) -> list[str]:
    """Warnings for all that the genre made nothing of, since it may stand for another rule."""
    if sketch.missing:
        place = cell_name(min(sketch.missing))
        raise PuzzleError(f"{place} is cut out of the grid, and {genre.genre} has no such cells")
    kinds = {
        "shading": sketch.shades,
        "text": sketch.texts | sketch.corners,
        "an arrow": sketch.arrows,
        "a star": sketch.stars,
        "a wall": [one for one, _ in sketch.walls],
    }
    found = [
        f"{kind} at {cell_name(min(cells))}" if min(cells) in sketch.grid else f"{kind} in a margin"
        for kind, cells in kinds.items()
        if cells
    ]
    found += [f"the text {quoted(caption)}" for caption in sketch.captions[:1]]
    found += [f"marks of the kind {quoted(kind)}" for kind in unread[:5]]
    if not found:
        return []
    return [
        f"parts of the drawing mean nothing in {genre.genre}, and are ignored: {', '.join(found)}"
    ]


def write_penpa(puzzle: Puzzle) -> str:
    if puzzle.exchange is None:
        raise PuzzleError(f"puzzlesat does not draw {puzzle.genre} for it")
    exchange = puzzle.exchange()
    sketch = exchange.sketch(puzzle)
    board, layer = draw_layer(sketch)
    if max(board.rows, board.columns) > LARGEST_SIDE:
        raise PuzzleError(f"its limit is {LARGEST_SIDE} cells a side, margins included")

    source = puzzle.source if re.fullmatch(r"https?://[^\s,]+", puzzle.source) else ""
    shown = {*exchange.drawn, "title", "author", *["source"] * bool(source)}
    settings = {key: value for key, value in puzzle.data.items() if key not in shown}
    rules = [*puzzle.rules.values(), "", _SETTINGS + _VERSION]
    rules += inline_pairs({"genre": puzzle.genre} | settings | sketch.settings)
    header = [
        "square", board.columns, board.rows, CELL_PIXELS, 0, 1, 1,
        (board.columns + 1) * CELL_PIXELS, (board.rows + 1) * CELL_PIXELS,
        board.middle, board.middle, 0, 0, 0, 0,
        f"Title: {packing.pack_credit(puzzle.title)}",
        f"Author: {packing.pack_credit(puzzle.author)}",
        source, packing.pack_rules("\n".join(rules)), "OFF", "false",
    ]  # fmt: skip
    parts = _parts(board, layer, sketch, dashed=puzzle.draws_lines or bool(sketch.walls))
    lines = [json.dumps(part, ensure_ascii=False, separators=(",", ":")) for part in parts]
    query = packing.pack([",".join(map(str, header)), *lines, ""])

    copy = read_penpa(f"p={query}", Reading()).build(Reading())
    for key in (copy.data.keys() | puzzle.data.keys()) - {"title", "author"}:
        if copy.data.get(key) != puzzle.data.get(key):
            raise PuzzleError(f"the key {quoted(key)} would not read back the same")
    return SITE + query


def _parts(board: Board, layer: dict[str, Any], sketch: Sketch, dashed: bool) -> list[Any]:
    """The lines after the header, as version 3.0.3 of Penpa+ saves them."""
    grid = sketch.grid
    below, beside = board.rows - board.top - grid.height, board.columns - board.left - grid.width
    mode = {
        "qa": "pu_a",
        "grid": ["2" if dashed else "1", "2", "1"],
        "pu_q": _TOOLS,
        "pu_a": _TOOLS,
    }
    points = [0, *map(board.point, grid.cells)]
    return [
        [board.top, below, board.left, beside],
        mode,
        layer,
        empty_layer(),  # the answer
        [after - before for before, after in pairwise(points)],
        [],  # favourite tools
        {},  # what the answer check compares
        "x",  # the timer
        "x",  # contest mode
        [3, 0, 3],
        mode,
        "x",  # the theme
        0,  # whether custom colours are on, and then those of both layers
        empty_layer(),
        empty_layer(),
        {},  # alternative answer checks
        [],  # genre tags
    ]

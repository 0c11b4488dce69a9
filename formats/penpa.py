"""Reading Penpa+ links. The clues come from the drawing, so that edits made there count."""

import json
import re
import zlib
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from ..companions.exchange import DARK, Element, Exchange, Sketch
from ..companions.sketching import PictureExchange
from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.grid import Grid, cell_name
from ..model.limits import MAX_PUZZLE_BYTES, check_size
from ..model.places import place_name
from ..model.puzzle import CREDITS, Puzzle
from . import penpa_packing as packing
from .draft import Parsed, Reading
from .penpa_board import Board
from .penpa_drawing import custom_colours, draw_layer
from .penpa_layer import read_layer
from .penpa_tags import tagged_genre
from .structured import load_json, load_toml

# What cannot be drawn follows the rules, as TOML, under this line and the layout's version.
SETTINGS, VERSION = "puzzlesat settings ", "1"

_SQUARE_GRIDS = ("square", "sudoku", "kakuro")
_OTHER_GRIDS = {"hex": "hexagonal", "tri": "triangular", "iso": "a cube"}
_TURN, _TITLE, _AUTHOR, _SOURCE, _RULES = slice(4, 7), 15, 16, 17, 18  # fields of the header
_HEADER, _DRAWING, _CELLS, _IS_COLOURED, _COLOURS, _TAGS = 0, 3, 5, 13, 14, 17  # lines of a link
_NOUNS = {
    "shades": "{} shading", "texts": "the text {!r}", "corners": "the small text {!r}",
    "asides": "the small text {!r}", "arrows": "an arrow", "symbols": "a {}", "stars": "a star",
    "walls": "a wall",
}  # fmt: skip


def exchange_of(genre: type[Puzzle]) -> Exchange[Any]:
    """Its own, or that of a parent which is drawn just like it, or else one for any picture."""
    for parent in genre.__mro__:
        parts = "draw", "token_pattern"
        is_alike = all(getattr(parent, part, None) == getattr(genre, part) for part in parts)
        if is_alike and (exchange := getattr(parent, "exchange", None)):
            found: Exchange[Any] = exchange()
            return found
    return PictureExchange()


def read_penpa(query: str, reading: Reading, genre: type[Puzzle] | None = None) -> Parsed:
    """`genre` stands in for the one that the link names, which need not be registered."""
    payload = next(part[2:] for part in re.split("[&#?]", query) if part.startswith("p="))
    sketch, credits, tags = _read_lines(packing.unpack(payload))
    named = sketch.settings.pop("genre", None)
    genre = genre or (tagged_genre(tags, reading) if named is None else find_genre(named))
    exchange, drawn, captions = exchange_of(genre), sketch.elements(), list(sketch.captions)
    data = exchange.read(genre, sketch)
    is_carried = bool(sketch.settings.keys() - CREDITS)
    data = sketch.settings | credits | data
    if sketch.missing:
        place = cell_name(min(sketch.missing))
        raise PuzzleError(f"{place} is cut out of the grid, and {genre.genre} has no such cells")
    if isinstance(exchange, PictureExchange):
        meant = _redrawn(exchange.sketch(genre(data)))
        if is_carried:
            _require_unedited(meant, sketch.grid, drawn, captions)
        _account_for(meant, sketch, drawn, genre)
    if leftovers := sketch.elements():
        raise PuzzleError(
            f"the drawing has marks that are not read as {genre.genre}, and they may stand for "
            f"another rule: {_described(leftovers, sketch.grid)}. Erase them in Penpa+ if not"
        )
    sketch.warnings += [f"the text {quoted(text)} is not read" for text in sketch.captions[:3]]
    if "stars" in genre.keys and "stars" not in data and reading.stars is None:
        sketch.warnings.append("the drawing shows no star count: 1 is used, unless --stars says")
    return Parsed(genre, data, sketch.warnings)


def _read_lines(lines: list[str]) -> tuple[Sketch, dict[str, str], list[str]]:
    lines += [""] * _TAGS
    if max(len(lines[at]) for at in (_HEADER, _DRAWING, _CELLS, _TAGS)) > MAX_PUZZLE_BYTES:
        raise PuzzleError(f"the drawing is larger than the limit, {MAX_PUZZLE_BYTES:,} bytes")
    header = packing.expanded(lines[_HEADER]).split(",", _RULES + 1)
    if header[0] not in _SQUARE_GRIDS:
        shape = _OTHER_GRIDS.get(header[0], quoted(header[0]))
        raise PuzzleError(f"the Penpa+ grid is {shape}, and only square cells are read")

    def part(number: int, otherwise: str = "") -> Any:
        return load_json(packing.expanded(lines[number]) or otherwise)

    try:
        board = Board(int(header[1]), int(header[2]))
        check_size(board.rows, board.columns)
        colours = part(_COLOURS) if lines[_IS_COLOURED] in ("1", '"true"') else {}
        sketch = read_layer(board, accumulate(map(int, part(_CELLS))), part(_DRAWING), colours)
        tags = list(map(str, part(_TAGS, "[]") or ()))
        return sketch, _read_header(header + [""] * _RULES, sketch), tags
    except PuzzleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        # The payload is free-form JSON: any part of it may have another shape than Penpa's.
        raise PuzzleError(packing.DAMAGED) from None


def _read_header(header: list[str], sketch: Sketch) -> dict[str, str]:
    if header[_TURN] != ["0", "1", "1"]:
        sketch.warnings.append("the drawing is turned or mirrored, and is read as first drawn")
    credits = {
        "title": packing.unpack_credit(header[_TITLE].removeprefix("Title: ")),
        "author": packing.unpack_credit(header[_AUTHOR].removeprefix("Author: ")),
        "source": header[_SOURCE],
    }
    rules, marker, settings = f"\n{packing.unpack_rules(header[_RULES])}".partition(f"\n{SETTINGS}")
    version, _, table = settings.partition("\n")
    if marker and version != VERSION:
        raise PuzzleError(f"its settings are of version {quoted(version)}: update puzzlesat")
    sketch.settings = load_toml(table)
    if (seal := re.search("^# rules [0-9a-f]{8}$", table, re.M)) and seal[0] != seal_of(rules):
        sketch.warnings.append("the rules text was edited, but the standard rules are applied")
    if not marker and rules.strip():
        credits["notes"] = rules.strip()
        sketch.warnings.append("the link's rules text is not read: the standard rules are applied")
    return {key: text for key, text in credits.items() if text}


def seal_of(rules: str) -> str:
    """A comment among the settings, by which an edit of the rules text is noticed."""
    return f"# rules {zlib.crc32(''.join(rules.split()).encode(errors='replace')):08x}"


def _redrawn(sketch: Sketch) -> Sketch:
    """As it comes back from Penpa+, which cannot tell everything apart."""
    board, layer = draw_layer(sketch)
    points = map(board.point, sketch.grid.cells)
    saved, colours = json.loads(json.dumps(layer)), custom_colours(sketch, board)
    copy = read_layer(Board(board.columns, board.rows), points, saved, colours)
    copy.lattice = sketch.lattice
    return copy


def _require_unedited(meant: Sketch, grid: Grid, drawn: set[Element], captions: list[str]) -> None:
    gone = [f"the text {quoted(text)}" for text in meant.captions if text not in captions][:1]
    if lacking := meant.elements() - drawn:
        gone.append(_described(lacking, meant.grid))
    if (grid.height, grid.width) != (meant.grid.height, meant.grid.width):
        gone = ["the size of the grid"]
    if gone:
        raise PuzzleError(
            f"the drawing no longer agrees with the settings under its rules, in {gone[-1]}: "
            "these clues are read from the settings, so edit the puzzle's file instead"
        )


def _account_for(meant: Sketch, sketch: Sketch, drawn: set[Element], genre: type[Puzzle]) -> None:
    """Erase what the puzzle that was read would draw too."""
    dividing = {Element("walls", it) for it in meant.walls if meant.shades.keys().isdisjoint(it)}
    if lacking := dividing - drawn:
        where = _described(lacking, meant.grid)
        raise PuzzleError(f"the drawing lacks what {genre.genre} has: {where}")
    sketch.drop_outlines(meant.shaded(DARK))
    sketch.erase(sketch.elements() & meant.elements())
    sketch.captions = [text for text in sketch.captions if text not in meant.captions]
    if meant.lattice == "corners":  # the frame is part of the board
        sketch.walls |= sketch.rim - meant.rim


def _described(elements: Iterable[Element], grid: Grid) -> str:
    """The first of each kind."""
    found: dict[str, str] = {}
    for element in sorted(elements, key=lambda it: (it.place, it.part, str(it.key))):
        part, key, value = element
        noun = _NOUNS[part].format(value[:20]) if part in _NOUNS else f"a {key.kind}"
        row, col = element.place
        is_inside = 0 <= row <= grid.height - 1 and 0 <= col <= grid.width - 1
        where = f"at {place_name(element.place)}" if is_inside else "in a margin"
        kind = part if part in _NOUNS else noun
        found.setdefault(kind, f"{re.sub('^a (?=[aeiou])', 'an ', noun)} {where}")
    return ", ".join(list(found.values())[:5])

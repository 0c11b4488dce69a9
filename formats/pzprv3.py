"""pzprv3, the file format of puzz.link's editor. The player's marks in a file are never clues."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from ..model.errors import PuzzleError, quoted
from ..model.grid import Grid
from ..model.limits import check_size
from ..model.puzzle import Puzzle
from . import puzzlink
from .draft import Draft, Reading
from .pzprv3_blocks import LAYOUTS, Block, Layout
from .structured import load_json

_CREDITS = {"title": "title", "author": "author", "source": "source", "notes": "comment"}
_END = re.compile(
    r"(?:^|/)[^\S\n]*+(?:info:\{|history:\{|__HISTORY__|https?:|TrialData\()", re.MULTILINE
)


def read_query(query: str) -> Draft:
    """A whole file that rides in an address."""
    return read_pzprv3(unquote(query), Reading())


def read_pzprv3(text: str, reading: Reading) -> Draft:
    text = text.strip()
    warnings = []
    if variant := re.match(r"v:[^\n/]*", text):
        warnings.append(puzzlink.variant_warning(variant[0]))
        text = text[variant.end() :]
    end = _END.search(text)
    content, extras = (text[: end.start()], text[end.start() :]) if end else (text, "")
    lines = [line.strip().lower() for line in re.split("[\n/]", content) if line.strip()]
    if len(lines) < 3 or not re.fullmatch(r"pzprv3(\.[0-9])?", lines[0]):
        raise PuzzleError("a pzprv3 file starts with the lines pzprv3, the genre and the size")
    genre, link = puzzlink.site_genre(lines[1])
    layout = LAYOUTS.get(link.names[0])
    if layout is None or (lines[0] != "pzprv3" and not layout.any_version):
        raise PuzzleError(f"{lines[0]} files of {genre.genre} are not read: paste its link instead")

    flags = {line for line in lines[2:] if re.fullmatch("[a-z]{1,3}", line)}
    rest = (line for line in lines[2:] if line not in flags)
    height = _number(rest, "the number of rows")
    width = height if layout.square else _number(rest, "the number of columns")
    puzzlink.refuse_flags("".join(sorted(flags)), link)
    check_size(height, width, genre.max_side)
    data: dict[str, Any] = {}
    for block in layout.clues:
        if block.counted:
            _number(rest, "the number of regions")
        if block.key == "stars":
            data["stars"] = _number(rest, "the star count")
        else:
            rows = _rows(rest, height + block.margin, width + block.margin)
            data[block.key] = block.read(rows, link.unknown)
    warnings += puzzlink.size_warnings(link, width)
    return Draft(genre, data | _read_credits(extras), warnings)


def _number(lines: Iterator[str], meaning: str) -> int:
    line = next(lines, "")
    if not re.fullmatch("[0-9]{1,9}", line):
        raise PuzzleError(f"{meaning} should come next, not {quoted(line)}")
    return int(line)


def _rows(lines: Iterator[str], height: int, width: int) -> list[list[str]]:
    rows = [line.split() for _, line in zip(range(height), lines, strict=False)]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise PuzzleError(f"row {number} has {len(row)} cells, but the size says {width}")
    if len(rows) < height:
        raise PuzzleError(f"the file ends after {len(rows)} of {height} rows")
    return rows


def _read_credits(extras: str) -> dict[str, str]:
    """Credits are a bonus: an `info` block that cannot be read costs only them."""
    info = extras.partition("info:")[2]
    for form in info, info.replace("/", "\n"):
        with suppress(PuzzleError, LookupError, TypeError, AttributeError):
            metadata = load_json(form[: form.rfind("}") + 1])["metadata"]
            found = {key: metadata.get(name) for key, name in _CREDITS.items()}
            return {key: text for key, text in found.items() if isinstance(text, str)}
    return {}


def write_pzprv3(puzzle: Puzzle) -> str:
    puzzlink.write_link(puzzle)  # a file holds no more than an address does
    link = puzzle.link
    layout = LAYOUTS.get(link.names[0]) if link else None
    if link is None or layout is None:
        raise PuzzleError(f"puzzlesat does not write {puzzle.genre} in it, only in a link")
    if puzzle.data.get("walls"):
        raise PuzzleError("puzzlesat does not write given walls in it, only in a link")
    grid = puzzle.grid
    lines = ["v:"] * puzzlink.is_variant(puzzle) + ["pzprv3", layout.name, str(grid.height)]
    lines += [] if layout.square else [str(grid.width)]
    for block in layout.clues:
        lines += _block_lines(block, puzzle, link.unknown)
    lines += _blank_marks(layout, grid)
    if credits := {name: puzzle.data[key] for key, name in _CREDITS.items() if key in puzzle.data}:
        # A slash would end the line.
        lines.append("info:" + json.dumps({"metadata": credits}, indent=1).replace("/", "\\u002f"))
    return "\n".join(lines) + "\n"


def _joined(rows: Iterable[Iterable[str]]) -> list[str]:
    return ["".join(f"{token} " for token in row) for row in rows]


def _block_lines(block: Block, puzzle: Puzzle, unknown: str) -> list[str]:
    if block.key == "stars":
        return [str(puzzle.data.get("stars", 1))]
    rows = block.write(puzzle.data[block.key], unknown)
    count = [str(len({token for row in rows for token in row}))] if block.counted else []
    return count + _joined(rows)


def _blank_marks(layout: Layout, grid: Grid) -> list[str]:
    height, width = grid.height, grid.width
    blocks = {
        "cells": [["."] * width] * height,
        "edges": [["0"] * (width - 1)] * height + [["0"] * width] * (height - 1),
        "fences": [["0"] * (width + 1)] * height + [["0"] * width] * (height + 1),
    }
    return _joined(row for name in layout.marks for row in blocks[name])

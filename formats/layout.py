"""Noticing that a text holds several grids, which must not be read as one large grid."""

import re
from collections.abc import Mapping
from itertools import groupby, pairwise
from typing import Any

from ..model.errors import PuzzleError


def square_grids(text: str) -> list[str]:
    """The text's puzzles, each with its heading, if it is plainly a series of square grids."""
    puzzles: list[tuple[list[str], list[str]]] = [([], [])]
    for line in re.sub("\n{3,}", "\n\n", text).split("\n"):
        is_heading = bool(re.match(r"\s*+(?:# ?)?[A-Z][a-z]{3,}\b[^,;\t]*$", line))
        if (is_heading or not line.strip("\n ")) and puzzles[-1][1]:
            puzzles.append(([], []))
        if line.strip("\n "):
            puzzles[-1][not is_heading].append(line)
    if puzzles[-1] == ([], []):
        puzzles.pop()
    if not all(_is_square(rows) for _, rows in puzzles):
        return []
    # Two grids may be the clues and the regions of one puzzle, but regions have no empty cells.
    if len(puzzles) == 2 and not re.search("[.]|[,;]{2}", "".join(puzzles[1][1])):
        headings = [re.sub("[0-9]+", "", "".join(heading)) for heading, _ in puzzles]
        if not headings[0] or headings[0] != headings[1]:
            return []
    return ["\n".join(heading + rows) for heading, rows in puzzles]


def _is_square(rows: list[str]) -> bool:
    splits = (re.split("[,;\t]", row) if re.search("[,;\t]", row) else row.split() for row in rows)
    widths = {len(cells[0] if len(cells) == 1 else cells) for cells in splits}
    return len(rows) > 2 and widths == {len(rows)}


def check_one_grid(text: str, count: int, data: Mapping[str, Any], delimiter: str | None) -> None:
    """`data` was read from the last `count` written lines of the text.

    `delimiter` is given for a spreadsheet whose blank rows and columns are no part of a grid.
    """
    lines = text.split("\n")
    written = [number for number, line in enumerate(lines) if line.strip() or "\t" in line]
    numbers = written[-count:]
    if delimiter:
        numbers = [number for number in numbers if lines[number].strip(delimiter + ' "')]
        _check_columns([lines[number].split(delimiter) for number in numbers])
    gaps = [below - above for above, below in pairwise(numbers)]
    usual = min(gaps, default=1)  # a text may be double-spaced
    starts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > usual), len(numbers)]
    heights = [end - start for start, end in pairwise(starts)]
    height, width = len(data["grid"]), len(data["grid"][0])
    if "regions" in data and heights == [height, height]:
        return
    is_stray = height == width and len(set(heights)) > 1
    if sum(rows > 1 for rows in heights) > 1 and not is_stray:
        raise PuzzleError(
            f"line {numbers[starts[1]] + 1} starts a second grid: give each puzzle a file of its "
            "own, or delete the blank line above it if this is one grid"
        )


def _check_columns(rows: list[list[str]]) -> None:
    used = (any(cell.strip(' "') for cell in column) for column in zip(*rows, strict=False))
    if sum(filled and len(list(run)) > 1 for filled, run in groupby(used)) > 1:
        raise PuzzleError(
            "a blank column parts two grids: give each puzzle a file of its own, "
            "or delete the column if this is one grid"
        )

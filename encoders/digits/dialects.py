"""The many ways in which sudokus and Kakuros are written down."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any

from ...companions.dialect import Dialect
from ...model.errors import PuzzleError
from ...model.rows import EMPTY, WHOLE_GRID, Table, in_rows

_BARS = str.maketrans(dict.fromkeys("│┃║¦!", "|"))
_BLANKS = frozenset("._*-·•・□xX")
_FRAME = re.compile(r"[-=+*|:.'~#\s\u2500-\u257f]+")
_SURELY_FRAME = re.compile(r"[+=~\u2500-\u257f]|[*:.'#]--")
_USUAL_SIDES = (4, 6, 8, 9, 12, 16, 25)
_LONGEST = 20_000  # characters, with room for a frame round the largest grid


class SudokuDialect(Dialect):
    spellings = dict.fromkeys("0*•x", EMPTY)
    with_regions = "jigsaw-sudoku"
    in_bands = True

    def recognises(self, text: str) -> bool:
        return not self.needs_regions and _on_one_line(text) is not None

    def read(self, text: str) -> dict[str, Any] | None:
        if len(text) > _LONGEST or self.needs_regions:
            return None
        if found := _on_one_line(text):
            return found
        # What follows these headings is a player's progress.
        text = re.split(r"(?im)^\[(?:state|pencilmarks|solution)\]", text)[0]
        lines = [line.strip() for line in text.split("\n") if line.strip()]
        remarks = [line for line in lines if re.match(r"(?:#|//|\[).*[^\W\d_]", line)]
        lines = [line for line in lines if line not in remarks]
        words = 0
        while not (rows := _square(lines[words:])):
            if words == len(lines) or words > 4 or not re.search(r"[^\W\d_]{2}", lines[words]):
                return None
            words += 1
        if any(
            len(_cells(line, len(rows))) == len(rows) for line in lines[:words] if _is_row(line)
        ):
            return None
        return {**_credits(remarks, lines[:words]), "grid": _as_numbers(rows)}

    def tidied(self, text: str) -> str:
        lines = (text if "," in text or ";" in text else text.translate(_BARS)).split("\n")
        if rows := _square(lines):
            return "\n".join(map(" ".join, _as_numbers(rows)))
        text = super().tidied("\n".join(line for line in lines if not _is_frame(line)))
        cells = re.split(r"([\s,;|\"]+)", text)
        if (side := len(lines)) > 9 or not re.search("[0-9]", text):
            return "".join(_as_numbers([cells], side)[0])
        return text

    def rows(self, lines: Sequence[str]) -> Table:
        """A spreadsheet's blank rows and columns are padding if the grid is square without them."""
        rows = super().rows(lines)
        height, width = len(rows), len(rows[0])
        if height > width > 3 and height % width == 0:
            raise PuzzleError("grid: it holds several grids: write each puzzle on one line")
        side = max((side for side in _USUAL_SIDES if side <= min(height, width)), default=0)
        if not side or not re.search('[,;\t]{2}|""', "".join(lines)):
            return rows
        if any(cell.isdecimal() and int(cell) > side for row in rows for cell in row):
            return rows
        columns = _unpadded([list(line) for line in zip(*_unpadded(rows, side), strict=True)], side)
        trimmed = [list(line) for line in zip(*columns, strict=True)]
        return trimmed if len(trimmed) == len(columns) else rows


def _unpadded(lines: Table, side: int) -> Table:
    """`side` lines, if blank ones at the ends make up the difference."""
    used = [number for number, line in enumerate(lines) if set(line) != {EMPTY}]
    starts = range(max(0, used[-1] + 1 - side), min(used[0], len(lines) - side) + 1) if used else ()
    if len(starts) > 1:
        raise PuzzleError(
            "grid: it cannot be told which blank rows and columns are part of it: delete the others"
        )
    return lines[starts[0] :][:side] if starts else lines


def _on_one_line(text: str) -> dict[str, Any] | None:
    """81 or 256 characters, perhaps with a name before them and a remark or a solution after."""
    found = re.match(WHOLE_GRID, text.strip())
    if not found or "\n" in text.strip():
        return None
    cells, remark = found["cells"], text.strip()[found.end() :]
    if re.search(r"[0-9._*-]{81}", remark := re.sub(r"\b[1-9]{81}\b", "", remark)):
        raise PuzzleError("the line holds a second grid: give each puzzle a line of its own")
    title = " ".join(filter(None, (found["name"], remark.strip(' \t#,;"/'))))
    return {"title": title, "grid": _as_numbers(in_rows(list(cells), isqrt(len(cells))))}


def _credits(remarks: list[str], titles: list[str]) -> dict[str, str]:
    """In an .sdk file, #A gives the author, #D the description, and #S or #U the source."""
    keys = {"A": "author", "D": "title", "S": "source", "U": "source"}
    found: dict[str, list[str]] = {"title": [*titles]}
    for remark in remarks:
        if field := re.fullmatch("#([ADCBSLU])((?![a-z]).*)", remark):
            found.setdefault(keys.get(field[1], "notes"), []).append(field[2].strip())
        elif not remark.startswith("["):
            found.setdefault("notes", []).append(remark.lstrip("#/ "))
    return {key: " ".join(parts) for key, parts in found.items()}


def _is_frame(line: str) -> bool:
    return bool(_FRAME.fullmatch(line) and _SURELY_FRAME.search(line))


def _is_row(line: str) -> bool:
    """Whether a line with letters in it could be a row too many, and not a title."""
    return not re.search("[a-wyz]{3}", line)


def _cells(line: str, side: int) -> list[str]:
    groups = line.replace("|", " ").split()
    return groups if len(groups) == side else list("".join(groups))


def _square(lines: list[str]) -> Table | None:
    """The cells of a square grid in any frame, with any spacing, or on a single line."""
    lines = [line.translate(_BARS) for line in lines]
    lines = [line for line in lines if line.strip(" |") and not _is_frame(line)]
    if any(re.search("[,;\t]", line.strip()) for line in lines):
        return None
    if len(lines) == 1:
        groups = lines[0].replace("|", " ").replace("/", " ").split()
        for cells in groups, list("".join(groups)):
            side = isqrt(len(cells))
            regular = cells is groups or len(set(map(len, groups))) == 1
            short = max(map(len, cells), default=0) <= len(str(side))
            if side * side == len(cells) > 9 and regular and short:
                return in_rows(cells, side)
    # A line of dashes is a row of empty cells, unless the grid is square without it.
    for kept in lines, [line for line in lines if line.strip("-| ")]:
        rows = [_cells(line, len(kept)) for line in kept]
        if len(rows) > 3 and all(len(row) == len(rows) for row in rows):
            return rows
    return None


def _as_numbers(rows: Table, side: int | None = None) -> Table:
    """Letters alone count from a = 1. After digits a is 10, or 11 where the digits start at 0."""
    side = side or len(rows)
    written = {cell for row in rows for cell in row}
    blanks = written & (_BLANKS - set("xX") if side > 23 else _BLANKS)
    letters = {cell for cell in written - blanks if re.fullmatch("[A-Za-z]", cell)}
    digits = {cell for cell in written if re.fullmatch("[0-9]", cell)}
    numbers = dict.fromkeys(blanks or {"0"}, EMPTY)
    if not digits - {"0"} and not (blanks and digits):
        numbers |= {letter: str(int(letter, 36) - 9) for letter in letters}
    elif letters and side > 9:
        from_zero = bool(blanks) and "0" in digits
        numbers |= {c: str(int(c, 36) + from_zero) for c in (letters | digits) - numbers.keys()}
    return [[numbers.get(cell, cell) for cell in row] for row in rows]


class KakuroDialect(Dialect):
    def tidied(self, text: str) -> str:
        """The puzzlekit data set has 0 for a white cell, - for a block, and down,across."""
        white = re.compile(r"(?<!\S)0(?!\S)")
        if white.search(text) and not re.search(r"[/\\]", text):
            return white.sub(EMPTY, text).replace("-", "#").replace(",", "/")
        return super().tidied(text)

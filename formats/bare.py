"""Grids with nothing round them but a title, or the puzzlekit data set's size line."""

import re
from collections import Counter
from itertools import chain, pairwise, takewhile
from typing import Any

from ..companions.dialect import Dialect, dialect_of
from ..encoders.registry import all_genres
from ..model.errors import PuzzleError, quoted
from ..model.limits import MAX_GRID_CHARACTERS, MAX_SIDE
from ..model.rows import DELIMITERS, EMPTY, Table, plain, split_rows
from .detection import is_whole_grid
from .draft import Parsed, Reading
from .framed import Outlying, with_outskirts
from .layout import check_one_grid
from .native import read_keys
from .structured import load_json

MOST_TITLE_LINES = 5
LONGEST_TITLE = 5000

_PADDING = DELIMITERS + ' "\xa0'
_SIZE_LINE = re.compile(r"([0-9]{1,9})[\s,;]+([0-9]{1,9})(?:[\s,;]+([0-9]{1,9}))?")
_SIZE_OR_DATE = re.compile(
    r"[0-9]{1,3} ?[x×] ?[0-9]{1,3}|[0-9]{4}-[0-9]{2}-[0-9]{2}|(?:[0-9]{1,2}[./]){2}20[0-9]{2}"
)
_STAR_COUNT = re.compile(r"\b([0-9]{1,2})[ -]?(?:stars?\b|[★☆⭐*])", re.IGNORECASE)


def read_json(text: str, reading: Reading) -> Parsed:
    """An array of rows, or an object with the keys of a puzzle file."""
    value = load_json(text.replace("\xa0", " "))
    if isinstance(value, dict):
        return read_keys(value, reading)
    return read_keys(
        {"genre": reading.required_genre("a JSON array").genre, "grid": value}, reading
    )


def read_opensudoku(text: str, reading: Reading) -> Parsed:
    from .opensudoku import games

    first, *others = games(text)
    if others:
        raise PuzzleError(f"it holds {len(others) + 1} puzzles, but only one can be used here")
    return read_grid(first, reading)


def _dialect(text: str, reading: Reading) -> Dialect:
    if reading.genre is not None:
        return with_outskirts(dialect_of(reading.required_genre("a bare grid")))
    for genre in all_genres():
        if "spellings" in vars(genre) and (dialect := dialect_of(genre)).recognises(text):
            return dialect
    if "://" in text:
        raise PuzzleError("a link must start its line: delete the text before it")
    raise PuzzleError(
        "this is no puzzle file, link or game ID; if it is a bare grid, name its genre with --genre"
    )


def read_grid(text: str, reading: Reading) -> Parsed:
    if len(text) > MAX_GRID_CHARACTERS:
        raise PuzzleError(f"the limit for a grid is {MAX_GRID_CHARACTERS:,} characters")
    text = plain(text)
    dialect = _dialect(text, reading)
    if keys := dialect.read(text):
        return Parsed(dialect.genre, keys)
    if is_whole_grid(text) and "\n" not in text.strip():
        raise PuzzleError(
            f"a line like this is a whole grid, but not of {dialect.genre.genre}: "
            "if it is a row, put spaces between its cells"
        )
    lines = [line for line in text.split("\n") if line.strip() or "\t" in line]
    if lines and re.fullmatch(r'"?sep=.?"?\s*', lines[0]):  # a hint for spreadsheets
        del lines[0]
    titles = _title_length(lines, dialect)
    title = " ".join(filter(None, (line.strip(_PADDING) for line in lines[:titles])))
    above, lines = lines[:titles], lines[titles:]
    size = _size_line(lines)
    warnings = _doubts_about_size(size, lines, dialect) if size else []
    data = _read_sized(size, lines[1:], dialect) if size else _read_grids(lines, dialect)
    delimiter = _delimiter(lines[-1])
    spelled_out = re.search(r"[.-](?!0)", dialect.tidied("\n".join(lines))) is not None
    if not size and not dialect.in_bands:
        padding = delimiter if spelled_out or dialect.labelled else None
        check_one_grid(text, len(lines), data, padding)
    if dialect.remark:
        warnings.append(dialect.remark)
    if delimiter and not spelled_out:
        rows = dialect.rows(lines[bool(size) :]) if isinstance(dialect, Outlying) else data["grid"]
        warnings += _doubts(rows, bool(title))
    if dialect.labelled:
        warnings += _doubts_about_labels(above, data["grid"])
    count = _STAR_COUNT.search(title)
    if count and "stars" in dialect.genre.keys and "stars" not in data and reading.stars is None:
        data["stars"] = count[1]
        warnings.append(f"the star count is taken from {quoted(count[0])} in the title")
    return Parsed(dialect.genre, {"title": title, **data}, warnings)


def _doubts(rows: Table, titled: bool) -> list[str]:
    """Where empty cells are left blank, a spreadsheet's padding looks like part of the grid."""
    edges = {"last row": rows[-1], "last column": [row[-1] for row in rows]}
    edges |= {"first row": rows[0]} if titled else {}
    doubts = [
        f"the {name} is blank, and is read as part of the grid"
        for name, tokens in edges.items()
        if set(tokens) == {EMPTY}
    ]
    return doubts + ["the first line is read as a title"] * titled


def _doubts_about_labels(titles: list[str], rows: Table) -> list[str]:
    """Any line of the right length could be a row of labels, or a heading."""
    doubts = [
        f"{quoted(line.strip(_PADDING))} is read as a title, not as a row of labels"
        for line in titles
        if len(_labels(line)) == len(rows[0])
    ]
    if len(rows) == len(rows[0]) + 1 > 3:
        for name, row, rest in ("first", rows[0], rows[1:]), ("last", rows[-1], rows[:-1]):
            if _has_strays(row, rest):
                doubts.append(f"the {name} line is read as a row: delete it if it is a caption")
    return doubts


def _labels(line: str) -> list[str]:
    cells = list(filter(None, _cells(line, _delimiter(line))))
    return list(cells[0]) if len(cells) == 1 else cells


def _has_strays(row: list[str], rest: Table) -> bool:
    """Whether a label occurs only once, as is usual in a word but rare in a region."""
    counts = Counter(chain(row, *rest))
    return any(counts[label] == 1 for label in row)


def _delimiter(line: str) -> str | None:
    return next((char for char in "\t;," if char in line), None)


def _cells(line: str, delimiter: str | None) -> list[str]:
    return [cell.strip(' "') for cell in line.split(delimiter)]


def _title_length(lines: list[str], dialect: Dialect) -> int:
    """How many lines come before the grid."""
    written = [number for number, line in enumerate(lines) if line.strip(_PADDING)]
    if len(written) > 1 and _is_size_or_date(lines[written[0]], lines[written[1]]):
        return written[0] + 1
    if dialect.labelled:
        return _title_above_labels(lines, written, dialect)
    candidates = written[:-1][:MOST_TITLE_LINES]
    titles = takewhile(lambda number: _is_title(lines[number], lines[-1], dialect), candidates)
    return max(titles, default=-1) + 1


def _is_size_or_date(line: str, row: str) -> bool:
    """A title without words. Over a row without spaces, it could be a row itself."""
    spaced = _delimiter(row) is not None or len(row.split()) > 3
    return spaced and _SIZE_OR_DATE.fullmatch(line.strip(_PADDING)) is not None


def _is_title(line: str, row: str, dialect: Dialect) -> bool:
    """Whether a line is words. A first row with a mistake in it must not pass for them."""
    line, delimiter = line[:LONGEST_TITLE], _delimiter(row)
    cells = _cells(line, delimiter)
    if len(cells) == len(_cells(row, delimiter)) and any(
        map(dialect.is_token, filter(None, cells))
    ):
        return False
    foreign = {char for char in set(line) if not dialect.is_token(char)}
    visible = [char for char in line if char not in _PADDING]
    has_word = any(len(foreign & set(word)) > 1 for word in re.findall(r"[^\W\d_]+", line))
    return has_word and 2 * sum(char in foreign for char in visible) >= len(visible)


def _title_above_labels(lines: list[str], written: list[int], dialect: Dialect) -> int:
    """Any word could be a row of labels, so a title needs letters that the grid lacks, and a
    square grid, or a size line, under it."""
    for number, following in pairwise(written[: MOST_TITLE_LINES + 1]):
        rest = lines[following:]
        letters = set("".join(re.findall(r"[^\W\d_]{2,}", lines[number])))
        if not letters.difference(*rest[-len(rest) // 2 :]):
            break
        if _size_line(rest):
            return following
        try:
            rows = split_rows(rest, dialect.is_token)
        except PuzzleError:
            continue
        labels = _labels(lines[number])
        if len(labels) == len(rows[0]) and not _has_strays(labels, rows):
            break
        if len(rows) == len(rows[0]) and letters.difference(*rest):
            return following
    return 0


def _size_line(lines: list[str]) -> re.Match[str] | None:
    """A first line of two or three numbers, unless it could be a row like the next."""
    found = _SIZE_LINE.fullmatch(lines[0].rstrip(_PADDING).lstrip(" ")) if len(lines) > 1 else None
    if not found:
        return None
    first, *rows = (_cells(line, _delimiter(lines[0])) for line in lines[: MAX_SIDE + 2])
    fits = (int(found[1]), int(found[2])) == (len(rows), len(rows[0])) and all(map(all, rows))
    return found if fits or len(first) != len(rows[0]) else None


def _doubts_about_size(size: re.Match[str], lines: list[str], dialect: Dialect) -> list[str]:
    """Above a narrow grid, a size line could be a row. Only puzzlekit's dashes speak for it."""
    first, second = (_cells(line, _delimiter(lines[0])) for line in lines[:2])
    if len(first) != len(second) or not all(map(dialect.is_token, first)):
        return []
    if "-" in "".join(lines):
        return [f"the first line, {quoted(size[0])}, is read as the size, not as a row"]
    raise PuzzleError(
        f"the first line, {quoted(size[0])}, could be the size or a row: delete it if it is the "
        "size, or write the grid in a puzzle file"
    )


def _read_sized(size: re.Match[str], lines: list[str], dialect: Dialect) -> dict[str, Any]:
    """The puzzlekit form: rows and columns, and perhaps stars, on a line above the grids."""
    data = _read_grids(lines, dialect)
    height, width = len(data["grid"]), len(data["grid"][0])
    if (height, width) != (int(size[1]), int(size[2])):
        raise PuzzleError(
            f"the first line, {quoted(size[0])}, is neither a row nor the size of the "
            f"{height}x{width} grid under it"
        )
    return data | ({"stars": size[3]} if size[3] else {})


def _read_grids(lines: list[str], dialect: Dialect) -> dict[str, Any]:
    genre = dialect.genre
    if not dialect.needs_regions:
        return dialect.keys_of(dialect.rows(lines))
    half, odd = divmod(len(lines), 2)
    if odd:
        raise PuzzleError(f"{genre.genre} needs two grids of one size: the clues, then the regions")
    return {"grid": dialect.rows(lines[:half]), "regions": dialect.regions(lines[half:])}

"""Splitting a grid, as people type or paste it, into rows of tokens."""

from collections.abc import Callable, Sequence

from .errors import PuzzleError
from .grid import cell_name
from .limits import MAX_GRID_CHARACTERS, MAX_SIDE, check_size
from .words import counted

IsToken = Callable[[str], bool]
Table = list[list[str]]

EMPTY = "."
DELIMITERS = "\t;,|"
# A line that holds a whole 9x9 or 16x16 grid, perhaps after its name. A ruled line does not.
WHOLE_GRID = (
    r"""(?:(?P<name>\w[\w -]{0,40}?)[.:)]?[ \t,;]++)??"?(?![-_*]{81})"""
    r"(?P<cells>[0-9._*xX·-]{81}|[0-9A-Pa-p._*-]{256})(?![\w.*·-])"
)

# Invisible characters go; what word processors and East Asian keyboards substitute is undone.
_PLAIN: dict[int, str | int | None] = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\xad")),
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    ord("…"): "...",
}


def plain(text: str) -> str:
    if text.isascii():
        return text
    from unicodedata import normalize

    return normalize("NFC", text.translate(_PLAIN))


def takes_labels(is_token: IsToken) -> bool:
    """Whether any word will do as a cell, as in a grid of regions."""
    return is_token("anyword") or all(map(is_token, "qzjQZJ"))


def split_rows(value: object, is_token: IsToken, max_side: int = MAX_SIDE) -> Table:
    """The tokens of a grid given as text, as a list of lines or as a list of rows."""
    if isinstance(value, list | tuple) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if isinstance(value, str):
        rows = _split_text(value, is_token)
    elif isinstance(value, list | tuple) and all(isinstance(row, list | tuple) for row in value):
        rows = [*map(list, value)] if _is_bare(value) else [[*map(_text, row)] for row in value]
    else:
        raise PuzzleError("write it as text between triple quotes, one line a row")
    check_size(len(rows), max(map(len, rows), default=0), max_side)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            cells = counted(len(row), "cell")
            raise PuzzleError(f"row {number} has {cells}, but row 1 has {len(rows[0])}")
    return _filled(rows, is_token) if not all(map(all, rows)) else rows


def in_rows(tokens: list[str], width: int) -> Table:
    return [tokens[start : start + width] for start in range(0, len(tokens), width)]


def join_rows(rows: Sequence[Sequence[str]]) -> str | None:
    """A grid as aligned text, or None if that text could be read as another grid."""
    tokens = {token for row in rows for token in row}
    width = max(map(len, tokens))
    if len(rows[0]) == 1 and width > 1:
        return None
    if any(token.split() != [plain(token)] or set(token) & set(DELIMITERS) for token in tokens):
        return None
    return "".join(" ".join(token.ljust(width) for token in row).rstrip() + "\n" for row in rows)


def _is_bare(rows: Sequence[Sequence[str]]) -> bool:
    """Whether every cell is text without white space."""
    try:
        text = "".join(map("".join, rows))
    except TypeError:
        return False
    return text.isprintable() and " " not in text


def _text(cell: object) -> str:
    if cell is None or type(cell) is str:
        return (cell or "").strip()
    if type(cell) is not int or abs(cell) > 10**18:
        raise PuzzleError("each cell must be text in quotes or a small whole number")
    return str(cell)


def _filled(rows: Table, is_token: IsToken) -> Table:
    if takes_labels(is_token):
        cell = next((number, row.index("")) for number, row in enumerate(rows) if "" in row)
        raise PuzzleError(f"{cell_name(cell)} is empty, but here every cell needs a token")
    return [[token or EMPTY for token in row] for row in rows]


def _split_text(text: str, is_token: IsToken) -> Table:
    if len(text) > MAX_GRID_CHARACTERS:
        raise PuzzleError(f"the limit is {MAX_GRID_CHARACTERS:,} characters")
    text = plain(text)
    lines = text.splitlines()
    written = [line for line in lines if line.strip()]
    if len(written) > 2 * MAX_SIDE:  # room for ruled lines and blank rows
        check_size(len(written), len(written[0].split()))
    for delimiter in DELIMITERS:
        if delimiter in text:
            rows = _split_at(delimiter, lines, is_token)
            if rows is not None:
                return _spread(rows, is_token)
    if written and all("|" in line or _is_ruled(line) for line in written):
        written = [line.replace("|", " ") for line in written if not _is_ruled(line)]
    return _spread([line.split() for line in written], is_token)


def _is_ruled(line: str) -> bool:
    return "--" in line and not line.strip("-+|: ")


def _split_at(delimiter: str, lines: list[str], is_token: IsToken) -> Table | None:
    """The cells of a spreadsheet or a table. None if the delimiter is mere spacing."""
    import csv

    lines = [line for line in lines if line.strip() or delimiter in line]
    if delimiter == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
        lines = [line for line in lines if not _is_ruled(line)]
    try:
        read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [list(map(_spreadsheet_cell, row)) for row in read]
    except csv.Error as error:
        raise PuzzleError(f"it cannot be read as a table: {error}") from None
    widths = {len(row) for row in rows if any(row)} or {len(row) for row in rows}
    rows = [row for row in rows if any(row) or len(row) in widths]
    rows = _closed_up(rows, is_token)
    cells = {cell for row in rows for cell in row}
    spelled_out = EMPTY in "".join(cells) or not is_token(EMPTY) or takes_labels(is_token)
    names_in_a_square = takes_labels(is_token) and widths == {len(rows)}  # "dark red"
    if delimiter in "\t|" and not names_in_a_square and any(len(c.split()) > 1 for c in cells):
        return None
    if len(widths) > 1:
        if not spelled_out:
            return rows
        return None if delimiter == "\t" else [_trimmed(row) for row in rows if any(row)]
    # Where empty cells are spelled out, wholly blank rows and columns are only padding.
    used = [column for column in zip(*filter(any, rows), strict=True) if any(column)]
    if spelled_out and used and all(map(all, used)):
        return [list(row) for row in zip(*used, strict=True)]
    return rows


def _closed_up(rows: Table, is_token: IsToken) -> Table:
    """Close the gap in a cell such as "2 →", unless each part could be a cell of its own."""
    spaced = {cell: cell.split() for row in rows for cell in row if " " in cell}
    closed = {
        cell: "".join(parts)
        for cell, parts in spaced.items()
        if len(parts) == 2 and not any(map(is_token, parts)) and is_token("".join(parts))
    }
    return [[closed.get(cell, cell) for cell in row] for row in rows] if closed else rows


def _spreadsheet_cell(text: str) -> str:
    """A column with gaps is often exported as decimals: 2.0."""
    cell = text.strip()
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdecimal() else cell


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(at for at, cell in enumerate(row) if cell) + 1]


def _spread(rows: Table, is_token: IsToken) -> Table:
    """Split the rows that are written without spaces, unless the grid has just one column."""
    words = [row[0] for row in rows if len(row) == 1]
    if len(words) == len(rows) and not takes_labels(is_token) and all(map(is_token, words)):
        characters = "".join(words)
        if EMPTY in words or not (characters.isdecimal() or all(map(is_token, set(characters)))):
            return rows
    return [list(row[0]) if len(row) == 1 else row for row in rows]

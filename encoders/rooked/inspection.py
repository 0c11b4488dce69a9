"""A quick look at an answer of rooks alone, as text. It shares no logic with `lighting`."""

from itertools import chain

from ...model.answer import Rows

_ROOK = ord("R")
_AS_WALLS = bytes.maketrans(b"01234", b"#####")
# Each of these makes a number of a text, with a byte for each cell.
_ROOKS = bytes.maketrans(b"R.#", b"\1\0\0")
_DARK = bytes.maketrans(b"R.#", b"\0\1\0")
_NUMERALS = bytes.maketrans(b"01234.#", b"\0\1\2\3\4\0\0")
_NUMBERED = bytes.maketrans(b"01234.#", b"\7\7\7\7\7\0\0")


def is_well_lit(printed: Rows, answer: Rows) -> bool:
    """Whether the rooks keep the peace, cover every open cell and suit every numeral."""
    if [*map(len, answer)] != [*map(len, printed)] or not {*".#R"}.issuperset(chain(*answer)):
        return False
    clues, across = ("#".join(map("".join, rows)).encode() for rows in (printed, answer))
    if across.replace(b"R", b".") != clues.translate(_AS_WALLS):
        return False
    height, width = len(printed), len(printed[0])
    down = _turned(across, width)
    if b"RR" in across.replace(b".", b"") or b"RR" in down.replace(b".", b""):
        return False
    if _number(_lit(across), _DARK) & _number(_turned(_lit(down), height), _DARK):
        return False
    rooks, row = _number(across, _ROOKS), 8 * (width + 1)
    beside = (rooks << 8) + (rooks >> 8) + (rooks << row) + (rooks >> row)
    return beside & _number(clues, _NUMBERED) == _number(clues, _NUMERALS)


def _turned(lines: bytes, length: int) -> bytes:
    """Columns for rows, with a wall between each two."""
    return b"#".join([lines[place :: length + 1] for place in range(length)])


def _lit(lines: bytes) -> bytes:
    """With each rook spread along its line as far as the walls."""
    return b"#".join([b"R" * len(run) if _ROOK in run else run for run in lines.split(b"#")])


def _number(text: bytes, meanings: bytes) -> int:
    return int.from_bytes(text.translate(meanings))

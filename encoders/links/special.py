"""Encodings of one genre each, which a `Link` may also name by a string."""

from collections.abc import Sequence
from itertools import chain

from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell, cell_name
from ...model.rows import in_rows
from .board import Board, Body, Codec, FileLines, spaced
from .codes import DIGITS, EMPTY, Code, Spelling, in_base
from .slots import Outside


def _write_hitori(token: str) -> str:
    if token == "?":
        return "@"
    high, low = divmod(int(token), 36)
    return f"-{DIGITS[high]}{DIGITS[low]}" if high else DIGITS[low]


HITORI = Code(
    r"[0-9a-z@%]|-[0-9a-z]{2}",
    lambda text: ["?" if text in "@%" else str(int(text.removeprefix("-"), 36))],
    _write_hitori,
    ".",
)

# By how many numbers a Tapa clue has: the first value of its range, and its parts' base.
_TAPA = {4: (460, 2), 3: (396, 4), 2: (360, 6)}


def _read_tapa(text: str) -> list[str]:
    if len(text) == 1:
        return [{".": "?", "9": "1111"}.get(text, text)]
    value = int(text, 36)
    length = next(length for length, (first, _) in _TAPA.items() if value >= first)
    first, base = _TAPA[length]
    return [in_base(base, value - first, length).replace("0", "?")]


def _write_tapa(token: str) -> str:
    if len(token) == 1 or token == "1111":
        return {"?": ".", "1111": "9", "9": ""}.get(token, token)
    if "0" in token:
        raise ValueError(token)
    first, base = _TAPA[len(token)]
    return in_base(36, first + int(token.replace("?", "0"), base), 2)


# The numbers of a cell, run together: "113".
NUMBER_LISTS = Spelling(
    None,
    lambda text: text.replace(",", "").replace("-", "?"),
    lambda value: ",".join(value).replace("?", "-"),
    "[-0-9](,[-0-9])*",
)
TAPA = Code(r"[0-9.]|[a-c][0-9a-z]|d[0-7]", _read_tapa, _write_tapa, file=NUMBER_LISTS)

_SUMS = "-123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _read_sum(char: str) -> str:
    return "" if char in "-0" else str(_SUMS.index(char))


def kakuro_sum(number: str) -> str:
    """A sum as the site's files write it, -1 for none."""
    if number == "0":
        raise PuzzleError("it takes a sum of 0 for no sum")
    return number or "-1"


def _write_sum(number: str) -> str:
    return _SUMS[max(0, int(kakuro_sum(number)))]


KAKURO_SUM = Code("[-0-9a-jA-Z]", lambda char: [_read_sum(char)], _write_sum, "")
KAKURO_CELL = Code(
    r"\.|[-0-9a-jA-Z]{2}",
    lambda text: ["/" if text == "." else "/".join(map(_read_sum, text))],
    lambda token: "." if token == "/" else "".join(map(_write_sum, token.split("/"))),
    DIGITS[20:],
)


class KakuroSums(Codec):
    """`grid`, with a top row and a left column that the site's size does not count."""

    def read(self, board: Board, body: Body) -> None:
        inner = in_rows(body.take(KAKURO_CELL, board.height * board.width), board.width)

        def outer_sums(first_cells: Sequence[str]) -> list[str]:
            sums = iter(body.take(KAKURO_SUM, first_cells.count(EMPTY)))
            return [next(sums).strip(EMPTY) if cell == EMPTY else "" for cell in first_cells]

        rows = [["/", *(f"{down}/" for down in outer_sums(inner[0]))]]
        left = outer_sums([row[0] for row in inner])
        rows += [[f"/{across}", *row] for across, row in zip(left, inner, strict=True)]
        board.data["grid"] = [["#" if token == "/" else token for token in row] for row in rows]

    def write(self, board: Board) -> str:
        top, *rows = [
            ["/" if token == "#" else token for token in row] for row in board.data["grid"]
        ]
        outer = [(token, below, 0) for token, below in zip(top[1:], rows[0][1:], strict=True)]
        outer += [(row[0], row[1], 1) for row in rows]
        sums = []
        for token, first_cell, side in [(top[0], "/", 0), *outer]:
            if token == EMPTY:
                raise PuzzleError("it has no white cells in the top row or the left column")
            number = token.split("/")[side] if first_cell == EMPTY else ""
            if token.strip("/") != number or token.split("/")[1 - side]:
                raise PuzzleError(
                    f"it has no place for the sum {quoted(token)}, which has no cells"
                )
            sums += [number] if first_cell == EMPTY else []
        inner = KAKURO_CELL.spell(token for row in rows for token in row[1:])
        return inner + KAKURO_SUM.spell(sums)

    def load(self, board: Board, lines: FileLines) -> None:
        def block(cell: Cell, token: str) -> str:
            row, col = cell
            if token == EMPTY:
                return token if row and col else "#"
            if not _SUMS_IN_FILE.holds(token) or ("," in token) != bool(row and col):
                raise PuzzleError(f"{cell_name(cell)}: {quoted(token)} has the wrong sums")
            pair = token if "," in token else f"{token},0" if row else f"0,{token}"
            across, down = ("" if total in ("0", "-1") else total for total in pair.split(","))
            return f"{down}/{across}" if down or across else "#"

        width = board.width + 1
        tokens = enumerate(lines.tokens([width] * (board.height + 1)))
        board.data["grid"] = in_rows([block(divmod(at, width), it) for at, it in tokens], width)

    def save(self, board: Board) -> list[str]:
        def block(cell: Cell, token: str) -> str:
            if token == EMPTY:
                return token
            down, across = map(kakuro_sum, token.replace("#", "/").split("/"))
            return f"{across},{down}" if all(cell) else across if cell[0] else down

        width = board.width + 1
        tokens = enumerate(chain(*board.data["grid"]))
        blocks = [block(divmod(at, width), token) for at, token in tokens]
        return spaced(blocks, [width] * (board.height + 1))


_SUMS_IN_FILE = Spelling(pattern="(-1|[0-9]{1,9})(,(-1|[0-9]{1,9}))?")


class Runs(Outside):
    """A Nonogram's `columns` and `rows`. A line's slots run from the grid outwards."""

    def _sides(self, board: Board) -> list[tuple[str, int, int]]:
        """Each key, how many lines it has, and how many slots a line has."""
        height, width = board.height, board.width
        return [("columns", width, (height + 1) // 2), ("rows", height, (width + 1) // 2)]

    def places(self, board: Board) -> list[Cell]:
        return [
            (line, -1 - slot) if key == "rows" else (-1 - slot, line)
            for key, lines, each in self._sides(board)
            for line in range(lines)
            for slot in range(each)
        ]

    def widths(self, board: Board) -> list[int]:
        return [sum(lines * each for _, lines, each in self._sides(board))]

    def put(self, board: Board, tokens: list[str]) -> None:
        for key, lines, each in self._sides(board):
            side, tokens = tokens[: lines * each], tokens[lines * each :]
            board.data[key] = [
                [int(it) if it.isdigit() else it for it in line[::-1] if it not in (EMPTY, "0")]
                for line in in_rows(side, each)
            ]

    def get(self, board: Board) -> list[str]:
        slots: list[str] = []
        for key, _, each in self._sides(board):
            for number, runs in enumerate(board.data[key], 1):
                if isinstance(runs, str):
                    raise PuzzleError(f"it needs a clue for {key[:-1]} {number}")
                if len(runs) > each:
                    raise PuzzleError(f"it has room for {each} numbers in {key[:-1]} {number}")
                slots += [*map(str, reversed(runs)), *[EMPTY] * (each - len(runs))]
        return slots

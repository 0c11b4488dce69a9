"""The parts that stand nowhere on the grid: counts, flags, banks of shapes, and versions."""

import re
from collections.abc import Collection, Iterable, Mapping

from ...model.errors import PuzzleError, quoted
from ...model.rows import in_rows
from .board import Board, Body, Codec, FileLines
from .codes import BITS, DIGITS, EMPTY


class Count(Codec):
    """A whole number that comes before the grid."""

    def __init__(self, key: str, default: int, meaning: str = "") -> None:
        self._key, self._default = key, default  # what the key's absence means
        self._meaning = meaning or f"the number of {key}"

    def read(self, board: Board, body: Body) -> None:
        board.data[self._key] = int(body.match(r"([0-9]{1,4})(/|\Z)", self._meaning)[1])

    def write(self, board: Board) -> str:
        return f"{self.save(board)[0]}/"

    def load(self, board: Board, lines: FileLines) -> None:
        board.data[self._key] = lines.number(self._meaning)

    def save(self, board: Board) -> list[str]:
        return [str(board.data.get(self._key, self._default))]


class Slash(Codec):
    """A / between two parts of an address."""

    def read(self, board: Board, body: Body) -> None:
        body.match(r"/|\Z", "a /")

    def write(self, board: Board) -> str:
        return "/"


class Square(Codec):
    """A file states one size for both sides. The site draws proper boxes only at these `sides`."""

    def __init__(self, sides: Collection[int]) -> None:
        self._sides = sides

    def read(self, board: Board, body: object) -> None:
        if board.width not in self._sides:
            board.warnings.append(
                f"puzz.link has no proper boxes at size {board.width}; the usual ones are used"
            )

    def load(self, board: Board, lines: FileLines) -> None:
        self.read(board, lines)

    def write(self, board: Board) -> str:
        if board.width not in self._sides:
            raise PuzzleError(f"it has no proper boxes at size {board.width}")
        return ""


class Flags(Codec):
    """Where a file has its flags, a line each. Unless it is listed, they come first.

    With `words`, a flag for each word, they share one line that files have from version 1 on.
    """

    def __init__(self, words: Mapping[str, str] | None = None) -> None:
        self._words = words or {}

    def version(self, board: Board) -> int:
        return int(bool(self._words))

    def load(self, board: Board, lines: FileLines) -> None:
        known = {*(board.link.flags or ()), *board.link.harmless_flags, *self._words}
        while lines.peek() in known or (board.width > 1 and re.fullmatch("[a-z]+", lines.peek())):
            word = lines.line()
            board.flags += self._words.get(word, word)

    def save(self, board: Board) -> list[str]:
        if self._words:
            return [",".join(word for word, flag in self._words.items() if flag in board.flags)]
        return list(board.flags)


class Formerly(Codec):
    """A part that addresses with a certain flag hold in an `old` way."""

    def __init__(self, flag: str, old: Codec, new: Codec) -> None:
        self.flags, self._old, self._new = flag, old, new
        self.respelled = new.respelled

    def read(self, board: Board, body: Body) -> None:
        (self._old if self.flags in board.flags else self._new).read(board, body)

    def write(self, board: Board) -> str:
        return self._new.write(board)

    def load(self, board: Board, lines: FileLines) -> None:
        self._new.load(board, lines)

    def save(self, board: Board) -> list[str]:
        return self._new.save(board)

    def version(self, board: Board) -> int:
        return self._new.version(board)


_TETROMINOES = ["#/#/#/#", "#./#./##", "##/##", "#./##/.#", ".#/##/.#"]
_PENTOMINOES = [
    "..#/###/.#.",
    "#/#/#/#/#",
    ".#/.#/.#/##",
    ".#/.#/##/#.",
    ".#/##/##",
    "..#/###/..#",
    "##/.#/##",
    "..#/..#/###",
    "..#/.##/##.",
    ".#./###/.#.",
    ".#/.#/##/.#",
    "..#/###/#..",
]


def _fleet(longest: int) -> list[str]:
    return ["#" * size for size in range(1, longest + 1) for _ in range(longest + 1 - size)]


SHAPES = {"p": _PENTOMINOES, "t": _TETROMINOES, "d": sorted(_TETROMINOES * 2), "z": []}
FLEETS = SHAPES | {"c": _fleet(3), "d": _fleet(4), "e": _fleet(5)}


def _up_to_turns(shapes: Iterable[str]) -> list[list[str]]:
    def least(rows: list[str]) -> list[str]:
        both = rows, ["".join(column) for column in zip(*rows, strict=True)]
        steps = [(down, across) for down in (1, -1) for across in (1, -1)]
        return min([row[::x] for row in form[::y]] for form in both for y, x in steps)

    return sorted(least(shape.split("/")) for shape in shapes)


class Bank(Codec):
    """A list of shapes drawn like "###/.#.". The site has a letter for each of the `presets`."""

    def __init__(
        self, key: str = "bank", presets: Mapping[str, list[str]] = SHAPES, default: str = "p"
    ) -> None:
        self._key, self._presets, self._default = key, presets, default
        self.respelled = (key,)

    def _preset(self, letter: str) -> list[str]:
        if letter not in self._presets:
            raise PuzzleError(f"{quoted(letter)} is no known set of shapes")
        return list(self._presets[letter])

    def read(self, board: Board, body: Body) -> None:
        head = body.match(r"//(.)|/([0-9]{1,3})|\Z", "a set of shapes")
        if head[2]:
            texts = [body.match("/([^/]*)", "a shape")[1] for _ in range(int(head[2]))]
            board.data[self._key] = list(map(_read_shape, texts))
        else:
            board.data[self._key] = self._preset(head[1] or self._default)

    def write(self, board: Board) -> str:
        lines = self.save(board)
        return ("/" if lines[0].isdecimal() else "//") + "/".join(lines)

    def load(self, board: Board, lines: FileLines) -> None:
        if lines.peek().isdecimal():
            count = lines.number("the number of shapes")
            board.data[self._key] = [_read_shape(lines.line()) for _ in range(count)]
        else:
            board.data[self._key] = self._preset(lines.line())

    def save(self, board: Board) -> list[str]:
        shapes = board.data.get(self._key, self._presets[self._default])
        for letter, preset in self._presets.items():
            if _up_to_turns(preset) == _up_to_turns(shapes):
                return [letter]
        return [str(len(shapes)), *map(_write_shape, shapes)]


def _read_shape(text: str) -> str:
    if not re.fullmatch("[1-9a-z]{2}[0-9a-v]+", text):
        raise PuzzleError(f"{quoted(text)} is not a shape")
    width, height = int(text[0], 36), int(text[1], 36)
    cells = ["#" if bit == "1" else EMPTY for bit in Body(text[2:]).take(BITS, width * height)]
    return "/".join(map("".join, in_rows(cells, width)))


def _write_shape(shape: str) -> str:
    rows = shape.split("/")
    if max(len(rows), len(rows[0])) >= len(DIGITS):
        raise PuzzleError(f"its shapes are at most {len(DIGITS) - 1} cells long")
    bits = BITS.spell("".join(rows).replace("#", "1")).rstrip("0")
    return DIGITS[len(rows[0])] + DIGITS[len(rows)] + bits

"""What a codec is, and what it reads from and writes to."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Any

from ...model.answer import Marks, Violation
from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell, Edge, Grid
from ...model.link import Link
from .codes import EMPTY, Code


class Board:
    """A puzzle on its way to or from the site: the keys of its file, and a player's marks."""

    def __init__(self, link: Link, keys: Collection[str], height: int, width: int) -> None:
        self.link = link
        self.keys = keys  # those that the genre has
        self.height = height
        self.width = width
        self.data: dict[str, Any] = {}
        self.warnings: list[str] = []
        self.flags = ""
        self.version = 0  # of the file: 1 in pzprv3.1
        self.marks = Marks()
        self.faults: list[Violation] = []  # what a player drew that marks cannot show

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.height, self.width)

    def fault(self, cells: Iterable[Cell], text: str) -> None:
        self.faults.append(Violation("answer", cells, text))

    def edge_rows(self, outer: bool = False) -> list[list[Edge]]:
        """The upright edges row by row, then the level ones. `outer` adds those of the frame."""
        rows, cols = range(-outer, self.height - 1 + outer), range(-outer, self.width - 1 + outer)
        upright = [[((r, c), (r, c + 1)) for c in cols] for r in range(self.height)]
        return upright + [[((r, c), (r + 1, c)) for c in range(self.width)] for r in rows]

    def edges(self, outer: bool = False) -> list[Edge]:
        return list(chain(*self.edge_rows(outer)))

    def edge_widths(self, outer: bool = False) -> list[int]:
        extra = 1 if outer else -1
        return [self.width + extra] * self.height + [self.width] * (self.height + extra)


class Body:
    """What is left of an address after the size, read from the front."""

    def __init__(self, text: str) -> None:
        self.rest = text
        self.cut_off = False

    def take(self, code: Code, count: int) -> list[str]:
        """The next `count` slots. Those that the text does not reach are empty."""
        if self.rest.startswith("/"):  # the site leaves out a blank grid before a later part
            return [EMPTY] * count
        words = re.findall(f"{code.clue}|.", self.rest, re.DOTALL)[:count]
        meanings = {word: _slots(code, word) for word in set(words)}
        slots: list[str] = []
        used = 0
        for run in map(meanings.__getitem__, words):
            if not run or len(slots) >= count:
                break
            slots += run
            used += 1
        self.rest = self.rest[len("".join(words[:used])) :]
        if len(slots) < count:
            if self.rest:
                raise self.damaged("a clue")
            self.cut_off |= not code.open_ended
        return slots[:count] + [EMPTY] * (count - len(slots))

    def match(self, pattern: str, meaning: str) -> re.Match[str]:
        """Take what `pattern` matches, which must come next."""
        found = re.match(pattern, self.rest)
        if not found:
            raise self.damaged(meaning)
        self.rest = self.rest[found.end() :]
        return found

    def damaged(self, expected: str) -> PuzzleError:
        if not self.rest:
            return PuzzleError(f"the link is cut off: {expected} should come next")
        return PuzzleError(
            f"the link is damaged or cut off: {quoted(self.rest, 12)} is not {expected}"
        )


@lru_cache(maxsize=4096)
def _slots(code: Code, word: str) -> Sequence[str]:
    if len(word) == 1 and word in code.gaps:
        return [EMPTY] * (code.gaps.index(word) + 1)
    return code.read(word) if re.fullmatch(code.clue, word) else ()


class FileLines:
    """The lines of a pzprv3 file that are not blank, read from the front."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._waiting = list(reversed(lines))

    @property
    def rest(self) -> list[str]:
        return self._waiting[::-1]

    def peek(self) -> str:
        return self._waiting[-1] if self._waiting else ""

    def line(self) -> str:
        return self._waiting.pop() if self._waiting else ""

    def number(self, meaning: str) -> int:
        line = self.line()
        if not re.fullmatch("[0-9]{1,9}", line):
            raise PuzzleError(f"{meaning} should come next, not {quoted(line)}")
        return int(line)

    def tokens(
        self, widths: Sequence[int], blank: str = "", split: Callable[[str], list[str]] = str.split
    ) -> list[str]:
        """The tokens of rows so wide. Given a `blank` token, the file may end before they do."""
        tokens: list[str] = []
        for number, width in enumerate(widths, 1):
            if width and not self._waiting and not blank:
                raise PuzzleError(f"the file ends after {number - 1} of {len(widths)} rows")
            row = split(self.line()) if width and self._waiting else [blank] * width
            if len(row) != width:
                raise PuzzleError(f"row {number} has {len(row)} cells, but the size says {width}")
            tokens += row
        return tokens


def spaced(tokens: Iterable[str], widths: Iterable[int]) -> list[str]:
    """Tokens as the lines of a file."""
    waiting = iter(tokens)
    return ["".join(f"{token} " for token in islice(waiting, width)) for width in widths]


class Codec:
    """One part of a puzzle as the site holds it. It defines the methods of the forms that it is in.

    Whatever is written is read back, and refused unless the same keys come out.
    """

    respelled: tuple[str, ...] = ()  # keys that may come back in other words; it checks them itself
    flags = ""  # the flags of an address that it understands

    def read(self, board: Board, body: Body) -> None:
        """Take this part from an address."""

    def write(self, board: Board) -> str:
        """This part of an address."""
        return ""

    def load(self, board: Board, lines: FileLines) -> None:
        """Take this part from a file."""

    def save(self, board: Board) -> list[str]:
        """This part of a file."""
        return []

    def version(self, board: Board) -> int:
        """The earliest version of the file that can hold it."""
        return 0

"""Pencil marks as the bits of one integer, for tutors that try thousands of suppositions.

A position has a bit for each token that a cell may still hold, one for each cell that is not yet
written in, and two for each edge where the solver finds regions. Reasoning only clears bits.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..model.constraints import ClueKey
from ..model.grid import Cell, Edge
from .steps import Fact, Technique


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class Pencil:
    def __init__(
        self, cells: Sequence[Cell], tokens: Sequence[str], edges: Sequence[Edge] = ()
    ) -> None:
        self.tokens = tokens
        self._cells, self._edges = cells, edges
        self._stride = stride = len(tokens) + 1
        self.shift = {cell: index * stride for index, cell in enumerate(cells)}
        self.options = {cell: (1 << len(tokens)) - 1 << at for cell, at in self.shift.items()}
        self.unwritten = {cell: 1 << len(tokens) + at for cell, at in self.shift.items()}
        self.all_options = union(self.options.values())
        self.all_unwritten = union(self.unwritten.values())
        firsts = self.all_unwritten >> len(tokens)
        self.plane = {token: firsts << index for index, token in enumerate(tokens)}
        self._first_edge = len(cells) * stride
        self.border = {pair: 1 << self._first_edge + 2 * at for at, pair in enumerate(edges)}
        self.joined = {pair: bit << 1 for pair, bit in self.border.items()}
        self.all_borders = union(self.border.values())
        self.all_edges = 3 * self.all_borders
        self.blank = (1 << self._first_edge + 2 * len(edges)) - 1

    def bit(self, cell: Cell, token: str) -> int:
        return self.options[cell] & self.plane[token]

    def area(self, cells: Iterable[Cell]) -> int:
        return union(map(self.options.__getitem__, cells))

    def touched(self, mask: int) -> int:
        """The unwritten bits of the cells that have an option in the mask, found by carrying."""
        return (mask & self.all_options) + self.all_options & self.all_unwritten

    def spread(self, unwritten: int) -> int:
        """Every option of the cells with these unwritten bits."""
        return unwritten - (unwritten >> len(self.tokens))

    def several(self, mask: int) -> int:
        """Like `touched`, for cells with two options or more."""
        mask &= self.all_options
        return self.touched(mask & (mask | self.all_unwritten) - self.plane[self.tokens[0]])

    def cell(self, bit: int) -> Cell:
        return self._cells[(bit.bit_length() - 1) // self._stride]

    def token(self, bit: int) -> str:
        return self.tokens[(bit.bit_length() - 1) % self._stride]

    def cells(self, mask: int) -> list[Cell]:
        digits = f"{self.touched(mask) | mask & self.all_unwritten:b}"[::-1]
        flags = digits[self._stride - 1 :: self._stride]
        return [cell for cell, flag in zip(self._cells, flags, strict=False) if flag == "1"]

    def held(self, mask: int) -> list[str]:
        return [token for token, plane in self.plane.items() if mask & plane]

    def writing(self, bit: int) -> int:
        """What is struck by writing one option in."""
        cell = self.cell(bit)
        return self.options[cell] ^ bit | self.unwritten[cell]

    def struck_by(self, fact: Fact) -> int:
        """Nothing, for a mark that has no bit."""
        if fact.kind == "border":
            pair = fact.cells[0], fact.cells[1]
            return (self.joined if fact.holds else self.border).get(pair, 0)
        if fact.cells[0] not in self.options or fact.token not in self.plane:
            return 0
        bit = self.bit(fact.cells[0], fact.token)
        return self.writing(bit) if fact.holds else bit

    def denial(self, bit: int) -> Fact:
        """The mark that strikes just this option."""
        index = bit.bit_length() - 1 - self._first_edge
        if index < 0:
            return Fact.at(self.cell(bit), self.token(bit), holds=False)
        return Fact("border", self._edges[index // 2], holds=bool(index % 2))


class Grounds(NamedTuple):
    reason: str  # to go before ", so ...", or for a breach after "but now ..."
    needs: int  # the struck bits that it rests on
    rules: tuple[str, ...] = ()
    clues: tuple[ClueKey, ...] = ()
    where: str = ""
    focus: Sequence[Cell] = ()
    said: int = 0  # the struck bits that the reason already names
    outcome: str = ""  # what to conclude, if anything, when that is all of them
    mark: Fact | None = None  # if it is no deduction, but was on the board


class Move(NamedTuple):
    """A deduction, or if it strikes nothing a broken rule. Few are told, so words are put off."""

    technique: Technique
    struck: int
    grounds: Callable[["Trail", int], Grounds]  # for some of the struck bits


class Supposition(NamedTuple):
    struck: int
    denial: int  # what is struck if it fails
    words: str = ""  # to go after "Suppose that ...", unless it just writes in one option
    rules: tuple[str, ...] = ()  # by which the denial follows
    clues: tuple[ClueKey, ...] = ()


class Entry(NamedTuple):
    move: Move
    before: int
    after: int


Trail = list[Entry]


def plainly(
    reason: str, needs: int, rule: str, clues: tuple[ClueKey, ...] = ()
) -> Callable[[Trail, int], Grounds]:
    return lambda trail, struck: Grounds(reason, needs, (rule,), clues)


def causes(trail: Trail, gone: int) -> Iterator[tuple[Move, int]]:
    """The moves that struck these bits, each with its share of them."""
    for move, before, after in trail:
        if share := gone & (before ^ after):
            yield move, share

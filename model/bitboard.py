"""A set of cells as one integer, so that a flood fill moves its whole front at once."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress

from .grid import Cell, Grid

MOST_CELLS = 6000  # every step costs time in proportion to the grid

_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Bitboard:
    """Bits run in reading order, with a spare one after each row."""

    def __init__(self, grid: Grid) -> None:
        self.stride = grid.width + 1
        self.length = grid.height * self.stride
        self.full = ((1 << self.length) - 1) // ((1 << self.stride) - 1) * ((1 << grid.width) - 1)

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum([1 << row * self.stride + col for row, col in cells])

    def cells(self, bits: int) -> list[Cell]:
        return [divmod(place, self.stride) for place in places(bits)]

    def listed(self, values: Mapping[Cell, int], otherwise: int) -> list[int]:
        """A value for each place."""
        listed, stride = [otherwise] * self.length, self.stride
        for (row, col), value in values.items():
            listed[row * stride + col] = value
        return listed

    def around(self, cells: int) -> int:
        """The cells and those beside them, with stray bits beyond the grid."""
        return cells | cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def spread(self, cells: int, within: int, steps: int) -> int:
        """The cells reached in so many steps."""
        stride = self.stride
        for _ in range(steps):
            wider = cells | (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & within
            if wider == cells:
                break
            cells = wider
        return cells

    def flood(self, cells: int, within: int) -> int:
        """All that can be reached from the cells, which are themselves `within`."""
        stride = self.stride
        while True:
            # The carry of the addition runs to the end of each row's stretch.
            wider = cells | cells + within ^ within | cells >> 1 | cells << stride | cells >> stride
            wider &= within
            if wider == cells:
                return cells
            cells = wider

    def pieces(self, seeds: int, within: int) -> Iterator[int]:
        """The connected parts of `within` that hold one of the seeds."""
        while seeds:
            piece = self.flood(seeds & -seeds, within)
            yield piece
            seeds &= ~piece


def places(bits: int) -> list[int]:
    """The positions of the bits that are set, the highest first."""
    if bits.bit_length() > MOST_CELLS:  # clearing them one by one would take quadratic time
        digits = f"{bits:b}"
        return list(compress(range(len(digits) - 1, -1, -1), map("1".__eq__, digits)))
    found = []
    while bits:
        found.append(place := bits.bit_length() - 1)
        bits ^= 1 << place
    return found


def packed(flags: Iterable[bool]) -> int:
    """A bit for each flag, the first the lowest."""
    return int(bytes(flags).translate(_DIGITS)[::-1], 2)

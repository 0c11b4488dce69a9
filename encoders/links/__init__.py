"""Codecs, from which a genre's `Link` is made: they read and write puzz.link's two formats.

Only the common ones are public. The rest serve the shipped genres, and may change.
"""

# ruff: noqa: F401

from ...model.link import Link
from .answers import Borders, Digits, Entries, Fence, Framed, Lines, Notes, Shaded, Sizes, Together
from .board import Board, Body, Codec, FileLines, spaced
from .codes import (
    ARROW_NUMBER,
    BITS,
    CIRCLES,
    COLOURED_NUMBER,
    FOUR_CELL,
    NUMBER10,
    NUMBER16,
    NUMBER_OR_ARROW,
    SINGLES,
    SPARSE,
    TRITS,
    Code,
    Spelling,
)
from .rooms import EdgeArrows, RoomLabels, RoomNumbers, Rooms, Walls
from .settings import FLEETS, Bank, Count, Flags, Formerly, Slash, Square
from .slots import Cells, Corners, Dots, EdgeDots, Outside
from .special import HITORI, NUMBER_LISTS, TAPA, KakuroSums, Runs

__all__ = [
    "ARROW_NUMBER", "CIRCLES", "FOUR_CELL", "NUMBER16", "Borders", "Cells", "Digits", "Lines",
    "Link", "Outside", "RoomNumbers", "Rooms", "Shaded",
]  # fmt: skip

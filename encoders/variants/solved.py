"""The side from which the plain checks see an answer."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from ...model.answer import Marks
from ...model.grid import Cell

if TYPE_CHECKING:
    from .listing import Listing


class Solved:
    """A finished answer. A cell with no digit is not in `digit`."""

    def __init__(self, listing: "Listing", marks: Marks) -> None:
        self.listing, self.frame, self.grid = listing, listing.frame, listing.frame.grid
        self.marks = marks
        self.digit = {cell: int(it) for cell, it in marks.cells.items() if it.isdecimal()}

    def at(self, cells: Iterable[Cell]) -> list[int]:
        return [self.digit[cell] for cell in cells]

    @cached_property
    def region(self) -> Mapping[Cell, Collection[Cell]]:
        regions = self.frame.regions.values() or self.marks.regions(self.digit)
        return {cell: region for region in regions for cell in region}

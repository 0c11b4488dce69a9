"""A model without its regions, for searches that take the regions and the rest in turn."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from .deadline import Deadline
from .grid import Cell
from .model import Model

Region = frozenset[Cell]


class OpenRegions(Protocol):
    """What a sketch has in place of the rule that divides the grid."""

    def fixing(self, region: Region) -> Iterator[Sequence[int]]:
        """Clauses that make these cells one region, with all that the rule asks of its content."""

    def enclosing(self, region: Region) -> list[int]:
        """Literals that make these cells one region, once `draw` has been called."""

    def outside(self, cell: Cell) -> int:
        """The literal that holds if the cell is in no region."""

    def seams(self) -> list[list[int]]:
        """Between each two rows, and each two columns: a new literal by which no region crosses."""

    def draw(self) -> None:
        """Add to the sketch that the regions have the right size, whatever they hold."""


class Sketch(Model):
    """A genre whose model `has_sketch` fills this in like any model, but leaves `regions` open.

    As it stands it allows all that the puzzle does, and more. With every region fixed, its
    solutions are the puzzle's.
    """

    regions: OpenRegions

    def __init__(self, deadline: Deadline | None = None, plain: bool = False) -> None:
        super().__init__(deadline, plain)
        # Literals to assume until they get in the way, each with how safe that is, from 0 to 1.
        self.hunches: dict[int, float] = {}

"""What clues stand on."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from ...model.errors import PuzzleError
from ...model.grid import Grid
from ..kit import Houses
from . import clue_type

if TYPE_CHECKING:
    from .clue import ClueType

NEEDS = {
    "digits": "the digits 1 to N in every row and column, and nothing else",
    "regions": "boxes or regions",
    "drawn regions": "boxes or regions that are drawn",
    "found regions": "regions that the solver finds",
}


class Frame(NamedTuple):
    """Every row, column and region holds a digit once at most."""

    grid: Grid
    values: range
    regions: Houses = {}
    finds_regions: bool = False

    def has(self, need: str) -> bool:
        return {
            "": True,
            "digits": self.values == range(1, self.grid.height + 1),
            "regions": bool(self.regions) or self.finds_regions,
            "drawn regions": bool(self.regions),
            "found regions": self.finds_regions,
        }[need]

    def clue(self, entry: object) -> "ClueType":
        if not isinstance(entry, Mapping):
            raise PuzzleError('write it like { type = "cage", sum = 3, cells = "r1c1 r1c2" }')
        name = next((it for key, it in entry.items() if str(key).strip().lower() == "type"), "")
        name = "-".join(str(name).lower().replace("_", " ").split())
        if name == "regions":
            raise PuzzleError("regions are no clue: draw them as a grid, under the key `regions`")
        kind = clue_type(name)
        if not self.has(kind.needs):
            raise PuzzleError(f"{name} needs {NEEDS[kind.needs]}")
        return kind.read(entry, self)

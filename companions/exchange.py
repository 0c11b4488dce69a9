"""The companion through which a genre is drawn in, and read from, a general puzzle editor."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ..model.grid import Cell, Edge, Grid
from ..model.picture import Lattice
from ..model.places import Place
from ..model.puzzle import Puzzle

DARK = ("black", "charcoal")
GREYS = (*DARK, "grey", "silver")

P = TypeVar("P", bound=Puzzle)


class Figure(NamedTuple):
    """An arrow, pointer, polygon or cage, or one stretch of a line or of a broad band."""

    kind: str
    points: tuple[Place, ...]
    style: str = ""  # of a stretch: its paint, or thin or dashed


class Element(NamedTuple):
    """One thing in a sketch: the field that holds it, its key there, and its value if any."""

    part: str
    key: Any
    value: str = ""

    @property
    def place(self) -> Place:
        key = self.key.points if self.part == "figures" else self.key
        place: Place = key[0] if isinstance(key[0], tuple) else key
        return place


_TABLES = ("shades", "texts", "corners", "asides", "arrows", "symbols")
_SETS = ("stars", "walls", "figures")


@dataclass
class Sketch:
    """A drawing that knows no rules. Cells outside the grid, such as (-1, 2), are its margins.

    Shades are those in GREYS, and green, cyan, red, yellow, magenta, orange, purple and brown.
    Texts, arrows and symbols may also stand on edges and corners. "1 2 3" is a list in one cell.
    """

    grid: Grid
    shades: dict[Cell, str] = field(default_factory=dict)
    texts: dict[Cell, str] = field(default_factory=dict)
    corners: dict[Cell, str] = field(default_factory=dict)  # small text at the top left
    arrows: dict[Cell, str] = field(default_factory=dict)  # any of ^ > v <
    stars: set[Cell] = field(default_factory=set)
    walls: set[Edge] = field(default_factory=set)
    missing: set[Cell] = field(default_factory=set)  # cut out of the grid
    captions: list[str] = field(default_factory=list)  # lines of text under the drawing
    settings: dict[str, Any] = field(default_factory=dict)  # keys that travel as text
    warnings: list[str] = field(default_factory=list)

    asides: dict[tuple[Cell, str], str] = field(default_factory=dict)  # other small text, by spot
    symbols: dict[Place, str] = field(default_factory=dict)
    sizes: dict[Place, float] = field(default_factory=dict)  # of symbols and arrows, in cells
    paints: dict[Place, str] = field(default_factory=dict)  # of symbols
    figures: set[Figure] = field(default_factory=set)
    rim: set[Edge] = field(default_factory=set)  # walls along the frame
    lattice: Lattice | None = None

    def elements(self) -> set[Element]:
        found = {Element(part, key) for part in _SETS for key in getattr(self, part)}
        return found | {Element(part, *it) for part in _TABLES for it in vars(self)[part].items()}

    def erase(self, elements: Iterable[Element]) -> None:
        for part, key, _ in elements:
            if part in _SETS:
                getattr(self, part).discard(key)
            else:
                getattr(self, part).pop(key, None)

    def shaded(self, shades: Collection[str]) -> set[Cell]:
        return {cell for cell, shade in self.shades.items() if shade in shades}

    def take_shaded(self, shades: Collection[str]) -> set[Cell]:
        """Remove and return the grid's cells that have one of these shades."""
        cells = {cell for cell in self.grid.cells if self.shades.get(cell) in shades}
        for cell in cells:
            del self.shades[cell]
        return cells

    def drop_outlines(self, cells: Collection[Cell]) -> None:
        """Remove the walls that only decorate these cells."""
        self.walls = {pair for pair in self.walls if pair[0] not in cells and pair[1] not in cells}


class Exchange(ABC, Generic[P]):
    drawn: ClassVar[tuple[str, ...]] = ("grid",)  # the keys that a sketch shows

    @abstractmethod
    def sketch(self, puzzle: P) -> Sketch:
        """Draw the keys in `drawn`."""

    @abstractmethod
    def read(self, genre: type[P], sketch: Sketch) -> dict[str, Any]:
        """The keys in `drawn`. Removes what it understands, so that the rest can be reported."""

    def as_parent(self, puzzle: P) -> Puzzle:
        """The same puzzle in a genre that more tools know. PuzzleError says why there is none."""
        return puzzle

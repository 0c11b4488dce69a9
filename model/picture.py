"""One description of a drawing, in grid terms, for the terminal, files and the browser alike.

Shapes stand at places: in cells, in the margins, such as (-1, 2), on edges and on corners.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .grid import Cell, Edge, Grid, areas, region_label
from .places import Place, cells_at

Paint = Literal[
    "wall",  # solid, with its text in reverse
    "shade",  # a cell shaded in the answer
    "grey",  # a clue cell that takes no part in the answer
    "void",  # a hole in the grid
    "lit",  # attacked, or inside a loop
    "ice",  # or water: a printed cell that is in play
    "white", "cyan", "magenta", "yellow", "red", "green", "blue", "black",
    "paper", "steel",  # the page itself, and a grey for fine lines
    "silver", "sky", "mint", "teal", "lilac", "rose", "peach",  # pale enough to write on
]  # fmt: skip

# cells: ruled; dashed: ruled faintly; dots: a dot at each centre; corners: a dot at each corner
Lattice = Literal["cells", "dashed", "dots", "corners", "none"]


class Text(NamedTuple):
    """Writing in a cell. Several texts in one cell share it."""

    cell: Place
    text: str
    given: bool = True
    paint: Paint | None = None
    spot: Literal[
        "centre", "corner", "upper-right", "lower-left", "pencil", "top", "right", "bottom", "left"
    ] = "centre"


class Symbol(NamedTuple):
    """A drawn sign. `text` stands in wherever `name` cannot be drawn.

    Names: dot (ruled out), ring, disc, filter, and the others in `drawing/glyphs.py`. On an edge or
    a corner it is drawn smaller.
    """

    cell: Place
    name: str
    text: str
    given: bool = False
    paint: Paint | None = None
    size: float = 1


class Arrow(NamedTuple):
    cell: Place
    way: str  # ^ > v <
    long: bool = False  # from the centre of the cell, which then holds nothing else


class Cage(NamedTuple):
    """A dashed outline round some cells, with a label in its corner."""

    cells: Sequence[Cell]
    label: str = ""


class Trail(NamedTuple):
    """A thin arrow from a ring on its first cell through the others."""

    cells: Sequence[Cell]


class Stroke(NamedTuple):
    """A line through any points, or with `filled` a polygon. It lies under the writing.

    A terminal says `text` below the grid, or if it is one character writes it in the stroke's
    cell. The width is in cells.
    """

    points: Sequence[Place]
    text: str = ""
    paint: Paint | None = None
    width: float = 0.05
    filled: bool = False
    dashed: bool = False
    head: bool = False  # an arrowhead at its end


Shape = Text | Symbol | Arrow | Cage | Trail | Stroke


@dataclass
class Picture:
    grid: Grid
    lattice: Lattice = "cells"
    fills: dict[Cell, Paint] = field(default_factory=dict)
    shapes: list[Shape] = field(default_factory=list)
    borders: set[Edge] = field(default_factory=set)  # thick; one of the cells may be outside
    lines: dict[Edge, int] = field(default_factory=dict)  # strands between two centres
    crosses: set[Edge] = field(default_factory=set)  # edges known to have no line or no border
    highlights: set[Cell] = field(default_factory=set)  # the cells that a message is about
    legend: list[str] = field(default_factory=list)  # facts with no cell, such as the star count
    icons: dict[str, str] = field(default_factory=dict)  # a symbol's name, by its legend entry
    glossary: list[str] = field(default_factory=list)  # sentences that a booklet adds to the rules

    # For the player. A badge is lock, tick, clash, wrong, query or a letter, on a cell or edge.
    badges: dict[tuple[Cell, ...], str] = field(default_factory=dict)
    textured: set[Cell] = field(default_factory=set)
    reserved: set[Cell] = field(default_factory=set)  # margin that is left even while empty
    numbered: bool = False  # its rows and columns, for messages that name cells

    bank: list[str] = field(default_factory=list)  # shapes to place, each like "###/.#."

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def fill(self, cells: Iterable[Cell], paint: Paint) -> None:
        self.fills.update(dict.fromkeys(cells, paint))

    def badge(self, cells: Iterable[Cell], name: str) -> None:
        self.badges.update({(cell,): name for cell in cells if name})

    def outline(self, labels: Mapping[Cell, Hashable]) -> None:
        """Draw a border between neighbours with different labels."""
        self.borders.update(
            (one, other) for one, other in self.grid.edges if labels.get(one) != labels.get(other)
        )

    def label_split(self, regions: Mapping[str, Sequence[Cell]]) -> None:
        """Letter the regions that are in several pieces, which borders alone cannot show."""
        split = {label: cells for label, cells in regions.items() if len(areas(cells)) > 1}
        own = all(label.isalpha() and len(label) == 1 for label in split)  # digits look like clues
        for index, (label, cells) in enumerate(split.items()):
            letter = label if own else region_label(index)
            self.add(*(Text(cell, letter, spot="corner") for cell in cells))
        if split:
            self.legend.append("cells with the same letter are one region")

    def extent(self) -> tuple[range, range]:
        """The rows and the columns in use, margins included."""
        places = [shape.cell for shape in self.shapes if isinstance(shape, Text | Symbol | Arrow)]
        cells = [cells_at(place)[0] for place in places if not (place[0] % 1 or place[1] % 1)]
        cells += (0, 0), self.grid.cells[-1], *self.fills, *self.highlights, *self.reserved
        rows, columns = zip(*cells, strict=True)
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

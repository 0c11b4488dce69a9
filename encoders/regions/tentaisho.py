"""Tentai Show: regions that look the same when turned half round their dots."""

from collections.abc import Iterator
from functools import partial
from random import Random

from ...model.picture import Shape
from ...model.places import Place, between, cells_at, place_name
from .. import links
from ..kit import (
    FALSE,
    TRUE,
    Cell,
    Companion,
    Link,
    Marks,
    Picture,
    Symbol,
    Violation,
    cell_name,
    counted,
    sides,
)
from ..parts import Board, Cells, Dots, Encoding, Genre, Mark, Regions, Wall
from ..parts.layers import Entries
from ..parts.pieces import Laid, Piece, Piecemeal
from .seeded import divide, in_one_piece, spread

LARGEST = 14  # of a generated region


def _opposite(dot: Place, cell: Cell) -> Cell:
    return round(2 * dot[0]) - cell[0], round(2 * dot[1]) - cell[1]


def _both_in(free: set[Cell], dot: Place, cell: Cell) -> bool:
    return cell in free and _opposite(dot, cell) in free


class Star(Mark):
    def shapes(self, place: Place, token: str) -> Iterator[Shape]:
        """It is as small in a cell as between cells."""
        yield Symbol(place, self.glyph, self.text, True, size=1 if cells_at(place)[1:] else 0.42)


class Galaxies(Regions):
    says = {
        "galaxy": "Every region holds one dot, and looks the same when turned half round that dot."
    }

    def encode(self, encoding: Encoding) -> None:
        super().encode(encoding)
        puzzle, model, regions = encoding.puzzle, encoding.model, []
        cores = {dot: cells_at(dot) for dot in puzzle.given["dots"]}
        free = set(puzzle.grid.cells).difference(puzzle.blocked, *cores.values())
        for dot, core in cores.items():
            if puzzle.blocked.intersection(core):
                encoding.rule("galaxy", core).clause(FALSE)
                continue
            region = dict.fromkeys(core, TRUE)
            for cell in spread(core, partial(_both_in, free, dot)):
                if cell not in region:
                    region[cell] = region[_opposite(dot, cell)] = model.new()
            if len(region) > len(core):
                in_one_piece(encoding, "galaxy", region)
            regions.append(region)
        divide(encoding, "galaxy", regions)

    def faults(self, board: Board) -> Iterator[Violation]:
        held: dict[Cell, list[Place]] = {region[0]: [] for region in board.regions}
        for dot in board.puzzle.given["dots"]:
            cells = cells_at(dot)
            if set(cells) <= set(region := board.region(cells[0])):
                held[region[0]].append(dot)
            else:
                yield Violation("galaxy", cells, f"a border cuts the dot at {place_name(dot)}")
        for region in board.regions:
            dots, name = held[region[0]], f"the region at {cell_name(region[0])}"
            if len(dots) != 1:
                yield Violation("galaxy", region, f"{name} holds {counted(len(dots), 'dot')}")
            elif set(map(between, region, reversed(region))) != set(dots):
                yield Violation("galaxy", region, f"{name} is not symmetric round its dot")

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        """The finished regions of the black dots make a picture."""
        super().draw(puzzle, picture, marks)
        black = {cells_at(dot)[0] for dot, token in puzzle.given["dots"].items() if token == "b"}
        if black and len(marks.borders) == len(puzzle.grid.edges):
            for region in marks.regions(puzzle.grid.cells):
                picture.fill(region if black.intersection(region) else (), "grey")


class Tentaisho(Piecemeal):
    """The colours of the dots only make a picture. `grid` gives the size, and any black cells."""

    genre, display_name, inventor = "tentaisho", "Tentai Show", "Nikoli"
    aliases = ("spiral galaxies", "galaxies")
    gives = (
        Cells(Wall()),
        Dots(
            Star("w", "white dot", "○", glyph="ring", leaves=None),
            Star("b", "black dot", "●", glyph="disc", leaves=None),
        ),
    )
    finds = Galaxies()
    link = Link(
        ("tentaisho",),
        (links.Dots(), links.Cells(links.BITS, {"1": "#"}, optional=True)),
        file=(links.Dots(),),
        answer=(links.Borders(), links.Notes()),
    )
    tatham = Companion(".tatham", "GALAXIES")

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        """The dot lies between the start and a cell near it, and the region grows in pairs."""
        far = start
        for _ in range(rng.randint(1, 8)):
            far = rng.choice([near for near in sides(far) if near in free] or [far])
        dot = between(start, far)
        cells, size = cells_at(dot), rng.randint(2, LARGEST)
        if not free.issuperset(cells):
            return None
        while len(cells) < size or start not in cells:
            rim = [it for cell in cells for it in sides(cell) if it not in cells]
            if not (rim := [cell for cell in rim if _both_in(free, dot, cell)]):
                break
            cell = start if start in rim else rng.choice(rim)
            cells += cell, _opposite(dot, cell)
        is_welcome = start in cells and (len(cells) > 1 or rng.random() < 0.1)
        return Piece(cells, {place_name(dot): "w"}) if is_welcome else None

    def nudges(self, cell: Cell) -> Iterator[Entries]:
        """A new dot in the cell, or on its right or lower side or corner."""
        taken = self.blocked.union(*map(cells_at, self.given["dots"]))
        for far in self.grid.neighbours(cell, ((0, 0), (0, 1), (1, 0), (1, 1))):
            if taken.isdisjoint(cells_at(dot := between(cell, far))):
                yield {place_name(dot): "w"}

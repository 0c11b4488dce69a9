"""What all the shapes that are left for a cell's region agree on."""

from collections.abc import Iterator
from functools import partial

from ...companions.pencil import (
    Grounds,
    Move,
    Pencil,
    Trail,
    bits,
    union,
)
from ...companions.phrases import cell_list, listed
from ...companions.steps import Technique
from ...companions.tutor import Tutor
from ...model.grid import Cell, cell_name
from .shapes import Shapes
from .wording import shapes_words, shared_cells

REGION_SHAPES = Technique("region shapes", 2, "See what shapes this cell's region can still take.")
NO_REGION = Technique("no region", 2, "See whether a whole region could include this cell.")
SHAPE_LEVELS = ((3, 2), (10, 3), (30, 4))  # the most shapes that are gone through at each level


class Regions:
    def __init__(self, tutor: Tutor, pencil: Pencil, shapes: Shapes) -> None:
        self.tutor, self.pencil, self.shapes = tutor, pencil, shapes
        self._digits = shapes.digits
        self._filters = pencil.all_options ^ shapes.digits

    def moves(self, position: int, most: int, stranding: bool) -> Iterator[Move]:
        """With `stranding`, a shape must also leave its neighbours a region."""
        pencil, shapes = self.pencil, self.shapes
        plausible = shapes.plausible(position)
        fitting: dict[int, int] = {}  # what each shape strikes, or 0 if it does not fit
        for cell, family in shapes.families.items():
            left, options = family.members & plausible, pencil.options[cell] & position
            if left.bit_count() > most or not options & self._digits:
                continue
            agreed, kept = position, 0
            for bit in bits(left):
                if bit not in fitting:
                    strands = stranding and shapes.stranded(bit, position, plausible)
                    fitting[bit] = 0 if strands else shapes.struck_by(bit, position)
                if fitting[bit]:
                    agreed &= fitting[bit] * (not options & self._filters)
                    kept |= bit
                    if not agreed:
                        break
            if kept and not agreed:
                continue
            tell = partial(self._tell_shapes, cell, kept, position, plausible)
            if not kept:
                struck = options & self._digits if options & self._filters else 0
                yield Move(NO_REGION._replace(level=NO_REGION.level + stranding), struck, tell)
                continue
            if kept.bit_count() == 1:
                agreed |= fitting[kept] & pencil.all_edges
            level = next(level for count, level in SHAPE_LEVELS if kept.bit_count() <= count)
            yield Move(REGION_SHAPES._replace(level=max(level, 2 + stranding)), agreed, tell)

    def _tell_shapes(
        self, start: Cell, kept: int, position: int, plausible: int, trail: Trail, struck: int
    ) -> Grounds:
        shapes, pencil, name = self.shapes, self.pencil, cell_name(start)
        members, needs = shapes.families[start]
        obstacles = list(shapes.obstacles(members ^ kept, position, plausible))
        left = shapes.members(kept)
        needs |= union(one.needs for one in obstacles)
        needs |= union(shape.options for shape in left) & self._digits & ~position
        if kept or not struck:
            needs |= pencil.options[start] & self._filters
        clues = tuple({key: None for one in obstacles for key in one.clues})
        given = [self.tutor.clues[key].text for key in clues]
        if crowded := [one.line.name for one in obstacles if one.line and not one.clues]:
            given.append(f"the room that filters need in {listed(crowded)}")
        if stranded := {one.stranded for one in obstacles if one.stranded}:
            given.append(f"that {cell_list(stranded)} must have a region too")
        aside = f" (given {listed(given)})" if given else ""
        grounds = Grounds("", needs, ("region", "line"), clues, f"the region of {name}", [start])
        if not kept:
            reason = f"no region with each digit once can include {name}{aside}"
            return grounds._replace(reason=reason, where=name)
        grounds = grounds._replace(reason=shapes_words(start, left) + aside)
        if len(left) == 1:
            return grounds._replace(said=pencil.all_edges, outcome="draw its border")
        outcome = f"join {cell_list(shared_cells(left))}"
        return grounds._replace(said=pencil.all_borders, outcome=outcome)

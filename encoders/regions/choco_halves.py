"""Double Choco's regions as constraints: each white half is carried onto a grey one.

A literal says that a motion carries one white cell onto one grey cell. Joined cells share their
motion, so the halves are alike whatever their size. Neighbouring regions may share one too, so
each region is also labelled by its first white cell that is joined to a grey one.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from ...model.constraints import Connected
from ..kit import FALSE, TRUE, Cell, areas, edge, sides
from ..parts import Encoding
from .seeded import divide, lead_home, spread

Motion = dict[Cell, Cell]  # where it carries each of some connected white cells


def motions(
    white: Collection[Cell], grey: Collection[Cell], sizes: Mapping[Cell, int]
) -> Iterator[Motion]:
    """Each turn, flip and slide, on each area of cells that it could carry within one region."""
    for swapped, down, right in product((False, True), (1, -1), (1, -1)):
        slides: dict[Cell, Motion] = {}
        for cell in white:
            row, col, size = cell[swapped] * down, cell[not swapped] * right, sizes.get(cell)
            for image in grey:
                if size is None or sizes.get(image, size) == size:
                    slides.setdefault((image[0] - row, image[1] - col), {})[cell] = image
        for slide in slides.values():
            for area in areas(_usable(slide, sizes)):
                yield {cell: slide[cell] for cell in area}


def _usable(slide: Motion, sizes: Mapping[Cell, int]) -> set[Cell]:
    """The cells that may lie in a half which touches its own image and suits its numbers."""
    source = {image: cell for cell, image in slide.items()}
    contacts = [(cell, source[near]) for cell in slide for near in sides(cell) if near in source]
    if not contacts:
        return set()
    told = {cell: it for cell in slide if (it := sizes.get(cell) or sizes.get(slide[cell]))}
    usable, untold = set[Cell](), slide.keys() - told.keys()
    for area in map(set, areas(untold)):
        if any(map(area.issuperset, contacts)):
            usable |= area
    for clue, size in told.items():
        room = set(spread([clue], {it for it in slide if told.get(it, size) == size}.__contains__))
        if len(room) >= size:
            near = [it for it in contacts if room.issuperset(it) and _span(clue, *it) < size]
            usable |= {c for c in room - usable if any(_span(clue, c, *it) < size for it in near)}
    return usable


def _span(*cells: Cell) -> int:
    """A connected area that holds all these has more cells than this."""
    rows, columns = zip(*cells, strict=True)
    return int(max(rows) - min(rows) + max(columns) - min(columns))


def halves(
    encoding: Encoding, name: str, grey: Collection[Cell], sizes: Mapping[Cell, int]
) -> None:
    """Every region is a white half and a grey half of one shape. `sizes` only saves work."""
    model, grid, borders = encoding.model, encoding.grid, encoding.model.borders
    white = [cell for cell in grid.cells if cell not in grey]
    around = {
        cell: [(near, borders[edge(cell, near)]) for near in grid.neighbours(cell)]
        for cell in grid.cells
    }
    regions = _labelled(encoding, name, white, grey)
    choices: dict[Cell, list[int]] = {cell: [] for cell in grid.cells}
    distinct = {tuple(it.items()): it for it in motions(white, sorted(grey), sizes)}
    for motion in distinct.values():
        model.deadline.check()
        carried = model.new_for(motion)
        carried |= {image: carried[cell] for cell, image in motion.items()}
        clauses = model.definitions.clauses
        for cell, chosen in carried.items():
            choices[cell].append(chosen)
            for near, border in around[cell]:
                clauses.append(
                    (-chosen, border, carried[near]) if near in carried else (-chosen, border)
                )
        for cell, image in motion.items():
            for near, border in around[cell]:
                if near in motion:
                    clauses.append((-carried[cell], border, -borders[edge(image, motion[near])]))
                    clauses.append((-carried[cell], -border, borders[edge(image, motion[near])]))
            if region := regions.get(cell):
                clauses.append((-carried[cell], -region[cell], region.get(image, FALSE)))
    for cell, literals in choices.items():
        rule = encoding.rule(name, (cell,))
        rule.exactly(1, literals)
        rule.clause(*[-border for _, border in around[cell]])


def _labelled(
    encoding: Encoding, name: str, white: list[Cell], grey: Collection[Cell]
) -> dict[Cell, dict[Cell, int]]:
    """The cells of the region that each white cell may be the label of."""
    model, border = encoding.model, encoding.border
    patch = {cell: area for cells in (white, grey) for area in areas(cells) for cell in area}
    across = {
        cell: [near for near in encoding.grid.neighbours(cell) if patch[near] is not patch[cell]]
        for cell in patch
    }
    bridges = {cell: model.any_of(-border(cell, it) for it in across[cell]) for cell in patch}
    lead_home(encoding, name, bridges)
    regions = {}
    for root in filter(across.get, white):
        cells = {cell for start in (root, *across[root]) for cell in patch[start]}
        region = regions[root] = model.new_for(sorted(cells))
        rule = encoding.rule(name, (root,))
        rule.clause(-region[root], bridges[root])
        for cell, member in region.items():
            if cell != root:
                rule.clause(-member, region[root])
            if cell < root and cell not in grey and across[cell]:
                rule.clause(-member, -bridges[cell])
    divide(encoding, name, list(regions.values()))
    links = {(a, b): -it for (a, b), it in model.borders.items() if a not in grey and b not in grey}
    roots = {root: region[root] for root, region in regions.items()}
    encoding.rule(name).records.append(Connected(dict.fromkeys(white, TRUE), links, roots))
    return regions

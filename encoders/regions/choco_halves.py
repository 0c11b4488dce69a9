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
from .seeded import divide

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
            if _touches(slide):
                yield from _usable_parts(slide, sizes)


def _touches(motion: Motion) -> bool:
    images = set(motion.values())
    return any(not images.isdisjoint(sides(cell)) for cell in motion)


def _usable_parts(motion: Motion, sizes: Mapping[Cell, int]) -> Iterator[Motion]:
    for area in areas(motion):
        part = {
            cell: motion[cell]
            for cell in area
            if max(sizes.get(cell, 0), sizes.get(motion[cell], 0)) <= len(area)
        }
        if _touches(part):
            yield from [part] if len(part) == len(area) else _usable_parts(part, sizes)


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
    shore = {cell: beside for cell in white if (beside := [it for it in sides(cell) if it in grey])}
    bridges = {cell: model.any_of(-border(cell, it) for it in shore[cell]) for cell in shore}
    regions = {}
    for root, beside in shore.items():
        cells = {cell for start in (root, *beside) for cell in patch[start]}
        region = regions[root] = model.new_for(sorted(cells))
        rule = encoding.rule(name, (root,))
        rule.clause(-region[root], bridges[root])
        for cell, member in region.items():
            if cell != root:
                rule.clause(-member, region[root])
            if cell < root and cell in bridges:
                rule.clause(-member, -bridges[cell])
    divide(encoding, name, list(regions.values()))
    links = {(a, b): -it for (a, b), it in model.borders.items() if a not in grey and b not in grey}
    roots = {root: region[root] for root, region in regions.items()}
    encoding.rule(name).records.append(Connected(dict.fromkeys(white, TRUE), links, roots))
    return regions

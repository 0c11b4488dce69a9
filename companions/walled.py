"""Regions in a sketch: walled, coloured as Queens is, or lettered where one is in pieces."""

from collections.abc import Collection

from ..model.grid import Cell, areas, grouped, region_label
from .exchange import Sketch

_LABELS = "labels"  # the setting that names the regions, in reading order


def keep_labels(sketch: Sketch, labels: Collection[str]) -> None:
    if list(labels) != list(map(region_label, range(len(labels)))):
        sketch.settings[_LABELS] = list(labels)


def take_regions(sketch: Sketch, holes: Collection[Cell], joins: bool) -> dict[Cell, str]:
    """Each cell's label. With `joins`, pieces with the same small text are one region.

    The walls that end inside a region are left in the sketch.
    """
    cells = [cell for cell in sketch.grid.cells if cell not in holes]
    if is_coloured(sketch):
        marked = {cell: sketch.shades.pop(cell, "") for cell in cells}
    else:
        marked = {}
        for number, piece in enumerate(areas(cells, lambda pair: pair not in sketch.walls)):
            written = {sketch.corners[cell] for cell in piece if cell in sketch.corners}
            if joins and len(written) == 1:
                marked |= dict.fromkeys(piece, f"lettered {min(written)}")
                for cell in piece:
                    sketch.corners.pop(cell, None)
            else:
                marked |= dict.fromkeys(piece, str(number))
    regions = list(grouped(dict(sorted(marked.items()))).values())
    names = sketch.settings.pop(_LABELS, None)
    if not isinstance(names, list) or not len(names) == len({*map(str, names)}) == len(regions):
        names = list(map(region_label, range(len(regions))))
    labels = {cell: name for name, region in zip(names, regions, strict=True) for cell in region}
    sketch.walls = {(a, b) for a, b in sketch.walls if a in labels and labels[a] == labels.get(b)}
    return labels


def is_coloured(sketch: Sketch) -> bool:
    return not sketch.walls and len(set(sketch.shades.values())) > 2

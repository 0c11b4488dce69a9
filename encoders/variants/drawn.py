"""The clues that another author's drawing shows by the common conventions of variant Sudoku."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...companions.exchange import Figure, Sketch
from ...model.grid import cell_name
from ...model.places import cells_at
from ...model.words import listed

Table = dict[str, Any]

_ON_EDGES: dict[tuple[str, str], Table] = {
    ("ring", ""): {"type": "difference"},
    ("disc", ""): {"type": "ratio"},
    ("", "X"): {"type": "xv", "sum": 10},
    ("", "V"): {"type": "xv", "sum": 5},
}


def take_clues(sketch: Sketch) -> list[Table]:
    """Remove them from the sketch. Only a rules text could say that they mean something else."""
    clues = [*_figures(sketch), *_dots(sketch), *_sights(sketch)]
    if types := sorted({clue["type"] for clue in clues}):
        sketch.warnings.append(f"its marks are read as the usual clues: {listed(types)}")
    return clues


def _names(cells: Iterable[Any]) -> str:
    return " ".join(map(cell_name, cells))


def _figures(sketch: Sketch) -> Iterator[Table]:
    inside, rings = set(sketch.grid.cells), set()
    for figure in sorted(sketch.figures):
        if inside.issuperset(figure.points) and (clue := _clue(sketch, figure)):
            sketch.figures.remove(figure)
            rings |= {figure.points[0]} if figure.kind == "arrow" else set()
            yield clue
    for cell in rings:
        del sketch.symbols[cell]


def _clue(sketch: Sketch, figure: Figure) -> Table | None:
    cells: Any = figure.points
    if figure.kind == "thermometer":
        return {"type": "thermo", "cells": _names(cells)}
    if figure.kind == "arrow" and sketch.symbols.get(cells[0]) == "ring":
        return {"type": "arrow-sum", "cell": cell_name(cells[0]), "cells": _names(cells[1:])}
    if figure.kind == "cage":
        is_summed = sketch.corners.get(cells[0], "").isdecimal()
        total = {"sum": sketch.corners.pop(cells[0])} if is_summed else {}
        return {"type": "cage", **total, "cells": _names(cells)}
    return None


def _dots(sketch: Sketch) -> Iterator[Table]:
    places: set[Any] = sketch.symbols.keys() | sketch.texts.keys()
    for place in sorted(places):
        cells = cells_at(place)
        look = sketch.symbols.get(place, ""), sketch.texts.get(place, "").upper()
        if len(cells) == 2 and look in _ON_EDGES and all(cell in sketch.grid for cell in cells):
            sketch.symbols.pop(place, None)
            sketch.texts.pop(place, None)
            yield _ON_EDGES[look] | {"cells": _names(cells)}


def _sights(sketch: Sketch) -> Iterator[Table]:
    """Arrows in a cell look along its region, in a grid that shows none."""
    for cell in () if sketch.walls else sorted(sketch.arrows.keys() & sketch.grid.cells):
        yield {"type": "sight", "cell": cell_name(cell), "arrows": sketch.arrows.pop(cell)}

"""Targets and Star Battle as drawings: walled regions, with the star count in the margin."""

import re
from typing import Any

from ...companions.exchange import DARK, Exchange, Sketch
from ...model.grid import Cell, areas, grouped, region_label
from ...model.walls import label_regions, wall_bits
from .genre import HOLE, StarBattle


class TargetsExchange(Exchange[StarBattle]):
    drawn = ("grid", "stars")

    def sketch(self, puzzle: StarBattle) -> Sketch:
        grid, labels = puzzle.grid, puzzle.tokens
        count_at = max(grid.width - 2, 0)
        sketch = Sketch(
            grid,
            shades=dict.fromkeys(puzzle.holes, "black"),
            texts={(-1, count_at): str(puzzle.stars)},
            stars={(-1, count_at + 1)},
            walls={(one, other) for one, other in grid.edges if labels[one] != labels[other]},
        )
        # Walls cannot show that two pieces are one region, so each cell of them is labelled.
        for label, cells in puzzle.regions.items():
            if len(areas(cells)) > 1:
                sketch.corners.update(dict.fromkeys(cells, label))
        if list(puzzle.regions) != list(map(region_label, range(len(puzzle.regions)))):
            sketch.settings["labels"] = list(puzzle.regions)
        return sketch

    def read(self, genre: type[StarBattle], sketch: Sketch) -> dict[str, Any]:
        regions = list(grouped(dict(sorted(_read_regions(sketch).items()))).values())
        names = sketch.settings.pop("labels", None)
        if not isinstance(names, list) or not len(names) == len({*map(str, names)}) == len(regions):
            names = list(map(region_label, range(len(regions))))
        labels = {cell: name for name, cells in zip(names, regions, strict=True) for cell in cells}
        rows = [[labels.get(cell, HOLE) for cell in row] for row in sketch.grid.rows]
        return {"grid": rows, **_read_count(sketch)}


def _read_regions(sketch: Sketch) -> dict[Cell, str]:
    grid = sketch.grid
    holes, sketch.missing = sketch.missing, set()
    if not sketch.walls and len(set(sketch.shades.values())) > 2:  # coloured, as Queens is
        return {cell: sketch.shades.pop(cell, "") for cell in grid.cells if cell not in holes}
    holes |= sketch.take_shaded(DARK)
    walls = sketch.walls | {pair for pair in grid.edges if not holes.isdisjoint(pair)}
    labels = label_regions(grid.width, *wall_bits(grid, walls), sketch.warnings)
    pieces = {cell: it for cell, it in zip(grid.cells, labels, strict=True) if cell not in holes}
    sketch.walls = set()
    for cells in grouped(pieces).values():
        written = {sketch.corners[cell] for cell in cells if cell in sketch.corners}
        if len(written) == 1:
            for cell in cells:
                pieces[cell] = f"labelled {min(written)}"
                sketch.corners.pop(cell, None)
    return pieces


def _read_count(sketch: Sketch) -> dict[str, str]:
    """A number beside a star in the margin, or a text there such as 2★."""
    for (row, col), text in sorted(sketch.texts.items()):
        count = re.fullmatch(r"([0-9]{1,4})\s?([★☆⭐*]?)", text)
        star = sketch.stars & {(row, col - 1), (row, col + 1)}
        if count and (row, col) not in sketch.grid and (count[2] or star):
            del sketch.texts[row, col]
            sketch.stars -= star
            return {"stars": count[1]}
    return {}

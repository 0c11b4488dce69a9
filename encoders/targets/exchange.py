"""Targets and Star Battle as drawings: walled regions, with the star count in the margin."""

import re
from typing import Any

from ...companions.exchange import DARK, Exchange, Sketch
from ...companions.walled import is_coloured, keep_labels, take_regions
from ...model.grid import areas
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
        keep_labels(sketch, puzzle.regions)
        return sketch

    def read(self, genre: type[StarBattle], sketch: Sketch) -> dict[str, Any]:
        holes, sketch.missing = sketch.missing, set()
        holes |= set() if is_coloured(sketch) else sketch.take_shaded(DARK)
        labels = take_regions(sketch, holes, joins=True)
        sketch.walls = set()  # one that ends inside a region means nothing here
        rows = [[labels.get(cell, HOLE) for cell in row] for row in sketch.grid.rows]
        return {"grid": rows, **_read_count(sketch)}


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

"""Tapa: one connected wall, with clues that give its runs in the eight cells around them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product

from ..kit import (
    FALSE,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    ShadingPuzzle,
    Text,
    Violation,
    areas,
    cell_name,
    connected,
    connected_faults,
    moved,
    no_2x2,
    one_pattern,
    shading,
    square_faults,
)

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class Tapa(ShadingPuzzle):
    genre = "tapa"
    display_name = "Tapa"
    inventor = "Serkan Yürekli"
    rules = {
        "clue": "A clue is unshaded, and lists the lengths of the shaded runs round it.",
        "square": "No 2x2 block is wholly shaded.",
        "connected": "The shaded cells form one connected area.",
    }
    token_pattern = r"\.|0|[1-8?]{1,4}"
    token_help = "up to four of 1 to 8 and ? run together, such as 113 or 1?, or 0, or ."
    link = Link(("tapa",), ("tapa",))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        if "?" in self.tokens.values():
            fields.warnings.append("a lone ? is one run of shaded cells, not 0 as puzz.link allows")

    def encode(self, model: Model) -> None:
        clues = {cell: token for cell, token in self.tokens.items() if token != "."}
        free = [cell for cell in self.grid.cells if not (model.plain and cell in clues)]
        shaded = shading(model, self.grid, free)
        no_2x2(model, "square", self.grid, shaded)
        connected(model, "connected", self.grid, shaded)
        for cell, token in clues.items():
            rule = model.rule("clue", [cell, *self.grid.touching(cell)], clue=cell)
            rule.clause(-shaded.get(cell, FALSE))
            ring = [shaded.get(moved(cell, step), FALSE) for step in RING]
            one_pattern(rule, ring, _rings(token.strip("0")))

    def check(self, marks: Marks) -> Iterator[Violation]:
        shaded = marks.holding("#")
        for cell, token in self.tokens.items():
            if token == ".":
                continue
            if cell in shaded:
                yield Violation("clue", [cell], f"the clue at {cell_name(cell)} is shaded")
            # Cells of the ring follow each other exactly when they share a side.
            around = shaded.intersection(self.grid.touching(cell))
            runs = [str(len(run)) for run in areas(around)]
            wanted = token.strip("0")
            if len(runs) != len(wanted) or Counter(wanted.replace("?", "")) - Counter(runs):
                text = f"the {token} at {cell_name(cell)} has runs of {', '.join(runs) or 0}"
                yield Violation("clue", [cell, *sorted(around)], text)
        yield from square_faults("square", self.grid, shaded, "shaded cells")
        yield from connected_faults("connected", shaded, "shaded cells")

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.fill(marks.holding("#"), "shade")
        for cell, token in self.tokens.items():
            picture.add(*(Text(cell, run) for run in token.strip(".")))
        self.draw_unshaded(picture, marks)


@cache
def _rings(clue: str) -> frozenset[tuple[bool, ...]]:
    """Every shading of the ring that fits a clue."""
    return frozenset(
        ring
        for runs, rings in _rings_by_runs().items()
        if len(runs) == len(clue) and all(clue.count(n) <= runs.count(n) for n in clue if n != "?")
        for ring in rings
    )


@cache
def _rings_by_runs() -> dict[str, list[tuple[bool, ...]]]:
    found: dict[str, list[tuple[bool, ...]]] = {}
    for ring in product((False, True), repeat=len(RING)):
        gap = 0 if all(ring) else ring.index(False)
        lengths = [len(list(run)) for dark, run in groupby(ring[gap:] + ring[:gap]) if dark]
        found.setdefault("".join(map(str, sorted(lengths))), []).append(ring)
    return found

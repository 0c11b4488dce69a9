"""Nurikabe: numbered islands in one connected sea."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from ..kit import (
    FALSE,
    Cell,
    Fields,
    Link,
    Marks,
    Model,
    ShadingPuzzle,
    Violation,
    areas,
    cell_name,
    connected,
    connected_faults,
    counted,
    island,
    no_2x2,
    numbers,
    one_clue_each,
    shading,
    square_faults,
    within_reach,
)
from .nurikabe_survey import survey


class Nurikabe(ShadingPuzzle):
    genre = "nurikabe"
    display_name = "Nurikabe"
    inventor = "Renin, for Nikoli"
    rules = {
        "island": "Every area of unshaded cells, an island, holds exactly one clue.",
        "size": "A number is the size of its island.",
        "square": "No 2x2 block is wholly shaded.",
        "connected": "The shaded cells form one connected area.",
    }
    link = Link(("nurikabe",), ("number16",))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.seeds = {cell: token for cell, token in self.tokens.items() if token != "."}

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (".",) if cell in self.seeds else ("#", ".")

    def blanked(self, token: str) -> str:
        """An island cannot do without its clue, so only the number goes."""
        return "." if token == "." else "?"

    def encode(self, model: Model) -> None:
        grid, sizes = self.grid, numbers(self.seeds)
        sea = shading(model, grid, [cell for cell in grid.cells if cell not in self.seeds])
        land = {cell: -sea.get(cell, FALSE) for cell in grid.cells}
        no_2x2(model, "square", grid, sea)
        connected(model, "connected", grid, sea)

        all_numbered = model.plain and len(sizes) == len(self.seeds)
        reaches = survey(model, grid, sizes, land) if all_numbered else None
        owners: dict[Cell, list[int]] = {cell: [] for cell in grid.cells}
        for seed, reach in (reaches or self._reaches(model, sizes)).items():
            rule = model.rule("size", reach, clue=seed)
            for cell, member in island(model, rule, grid, land, sizes[seed], reach).items():
                owners[cell].append(member)
        if not all_numbered:
            one_clue_each(model, "island", grid, land, self.seeds)
            return
        for cell, members in owners.items():
            model.rule("island", (cell,)).exactly(1, [-land[cell], *members])
        if (shaded := len(land) - sum(sizes.values())) < max(sizes.values(), default=0):
            model.rule("size", implied=True).exactly(shaded, sea.values())

    def _reaches(self, model: Model, sizes: Mapping[Cell, int]) -> dict[Cell, dict[Cell, int]]:
        """Where each numbered island may lie: nowhere on or beside another clue."""
        zones = {seed: [seed, *self.grid.neighbours(seed)] for seed in self.seeds}
        claims = Counter(cell for zone in zones.values() for cell in zone)
        barred, reaches = set(claims), {}
        for seed, size in sizes.items():
            model.deadline.check()
            own = {cell for cell in zones[seed] if claims[cell] == 1}
            barred -= own
            reaches[seed] = within_reach(self.grid, seed, size, barred)
            barred |= own
        return reaches

    def check(self, marks: Marks) -> Iterator[Violation]:
        sizes = numbers(self.seeds)
        for area in areas(marks.holding(".")):
            seeds = [cell for cell in area if cell in self.seeds]
            if len(seeds) != 1:
                text = f"the island at {cell_name(area[0])} holds {counted(len(seeds), 'clue')}"
                yield Violation("island", area, text)
            elif (size := sizes.get(seeds[0], len(area))) != len(area):
                text = f"the island of the {size} at {cell_name(seeds[0])} has "
                yield Violation("size", area, text + counted(len(area), "cell"))
        yield from square_faults("square", self.grid, marks.holding("#"), "shaded cells")
        yield from connected_faults("connected", marks.holding("#"), "shaded cells")

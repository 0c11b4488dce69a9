"""Nurikabe: numbered islands in one connected sea."""

from collections import Counter
from collections.abc import Iterator, Mapping

from .. import links
from ..kit import Cell, Link, Violation, cell_name, counted, island, one_clue_each, within_reach
from ..parts import Board, Cells, ClueLaw, Connected, Encoding, Genre, No2x2, Number, Shading
from .nurikabe_survey import survey


class Islands(ClueLaw):
    says = {
        "island": "Every area of unshaded cells, an island, holds exactly one clue.",
        "size": "A number is the size of its island.",
    }

    def name_for(self, token: str) -> str:
        return "size"

    def shows(self, board: Board, cell: Cell) -> str:
        return str(len(board.area(cell)))

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is in an island of {counted(len(board.area(cell)), 'cell')}"

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas("."):
            if (clues := len(board.puzzle.settled.keys() & area)) != 1:
                text = f"the island at {cell_name(area[0])} holds {counted(clues, 'clue')}"
                yield Violation("island", area, text)
        yield from super().faults(board)

    def encode(self, encoding: Encoding) -> None:
        model, grid, seeds = encoding.model, encoding.grid, encoding.puzzle.settled
        land, sizes = encoding.holding("."), {c: int(n) for c, n in self.told(encoding.puzzle)}
        all_numbered = model.plain and len(sizes) == len(seeds)
        reaches = survey(model, grid, sizes, land) if all_numbered else None
        owners: dict[Cell, list[int]] = {cell: [] for cell in grid.cells}
        for seed, reach in (reaches or _reaches(encoding, sizes)).items():
            rule = model.rule("size", reach, clue=seed)
            for cell, member in island(model, rule, grid, land, sizes[seed], reach).items():
                owners[cell].append(member)
        if not all_numbered:
            one_clue_each(model, "island", grid, land, seeds)
            return
        for cell, members in owners.items():
            model.rule("island", (cell,)).exactly(1, [-land[cell], *members])
        if (shaded := len(land) - sum(sizes.values())) < max(sizes.values(), default=0):
            model.rule("size", implied=True).exactly(shaded, encoding.holding("#").values())

    def flaw(self, board: Board) -> str | None:
        largest = max(map(len, board.areas(".")), default=0)
        return "one island dwarfed the others" if largest > 3 + len(board.cells) ** 0.5 else None


def _reaches(encoding: Encoding, sizes: Mapping[Cell, int]) -> dict[Cell, dict[Cell, int]]:
    """Where each numbered island may lie: nowhere on or beside another clue."""
    grid = encoding.grid
    zones = {seed: [seed, *grid.neighbours(seed)] for seed in encoding.puzzle.settled}
    claims = Counter(cell for zone in zones.values() for cell in zone)
    barred, reaches = set(claims), {}
    for seed, size in sizes.items():
        encoding.model.deadline.check()
        own = {cell for cell in zones[seed] if claims[cell] == 1}
        barred -= own
        reaches[seed] = within_reach(grid, seed, size, barred)
        barred |= own
    return reaches


class Nurikabe(Genre):
    genre, display_name, inventor = "nurikabe", "Nurikabe", "Renin, for Nikoli"
    gives = (Cells(Number(fixes=".", density=0.13, apart=True)),)
    finds = Shading(density=0.7)
    sheet = Islands(), No2x2("#"), Connected("#")
    link = Link(
        ("nurikabe",), (links.Cells(),), file=(links.Together(links.Cells(), links.Shaded()),)
    )
    spellings = {"0": "."}

    @property
    def seeds(self) -> dict[Cell, str]:
        return self.given["grid"]

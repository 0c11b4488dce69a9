"""The law of areas that each hold one clue, which gives their size."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..kit import Cell, Violation, cell_name, counted, island, one_clue_each, within_reach
from ..parts import Board, ClueLaw, Encoding, Genre

Reaches = dict[Cell, dict[Cell, int]]


class Islands(ClueLaw):
    """Its clues are those whose sign `fixes` the token. A letter may come before the number."""

    says = {
        "island": "Every area of {cells}, an island, holds exactly one clue.",
        "size": "A number is the size of its island.",
    }

    def name_for(self, token: str) -> str:
        return "size"

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return token[-1].isdecimal() and self.layer(puzzle).sign(token).fixes == self.token

    def seeds(self, puzzle: Genre) -> list[Cell]:
        return [cell for cell, token in puzzle.settled.items() if token == self.token]

    def shows(self, board: Board, cell: Cell) -> str | None:
        letter = board.puzzle.tokens[cell].rstrip("?0123456789")
        return f"{letter}{len(board.area(cell))}" if board.cells[cell] == self.token else None

    def fault(self, board: Board, cell: Cell) -> str:
        return f"is in an island of {counted(len(board.area(cell)), 'cell')}"

    def faults(self, board: Board) -> Iterator[Violation]:
        for area in board.areas(self.token):
            if (clues := len(board.puzzle.settled.keys() & area)) != 1:
                text = f"the island at {cell_name(area[0])} holds {counted(clues, 'clue')}"
                yield Violation("island", area, text)
        yield from super().faults(board)

    def sizes(self, puzzle: Genre) -> dict[Cell, int]:
        return {cell: int(token.lstrip("bw")) for cell, token in self.told(puzzle)}

    def encode(self, encoding: Encoding) -> None:
        model, grid, land = encoding.model, encoding.grid, encoding.holding(self.token)
        seeds, sizes = self.seeds(encoding.puzzle), self.sizes(encoding.puzzle)
        all_numbered = model.plain and len(sizes) == len(seeds)
        reaches = self.surveyed(encoding, sizes) if all_numbered else None
        owners: dict[Cell, list[int]] = {cell: [] for cell in land}
        for seed, reach in (reaches or self.reaches(encoding, sizes)).items():
            rule = model.rule("size", reach, clue=seed)
            for cell, member in island(model, rule, grid, land, sizes[seed], reach).items():
                owners[cell].append(member)
        if not all_numbered:
            one_clue_each(model, "island", grid, land, seeds)
            return
        for cell, members in owners.items():
            model.rule("island", (cell,)).exactly(1, [-land[cell], *members])
        if (rest := len(land) - sum(sizes.values())) < max(sizes.values(), default=0):
            model.rule("size", implied=True).exactly(rest, [-held for held in land.values()])

    def surveyed(self, encoding: Encoding, sizes: Mapping[Cell, int]) -> Reaches | None:
        """Narrower `reaches`, where the genre's other laws give them."""
        return None

    def reaches(self, encoding: Encoding, sizes: Mapping[Cell, int]) -> Reaches:
        """Where each numbered island may lie: nowhere on or beside another clue."""
        grid = encoding.grid
        zones = {seed: [seed, *grid.neighbours(seed)] for seed in self.seeds(encoding.puzzle)}
        claims = Counter(cell for zone in zones.values() for cell in zone)
        closed = set(grid.cells).difference(encoding.holding(self.token))
        barred, reaches = closed.union(claims), {}
        for seed, size in sizes.items():
            encoding.model.deadline.check()
            own = {cell for cell in zones[seed] if claims[cell] == 1} - closed
            barred -= own
            reaches[seed] = within_reach(grid, seed, size, barred)
            barred |= own
        return reaches

    def flaw(self, board: Board) -> str | None:
        areas = board.areas(self.token)
        mean = len(board.holding(self.token)) / max(len(areas), 1)
        is_giant = max(map(len, areas), default=0) > max(3 + len(board.cells) ** 0.5, 2.5 * mean)
        return "one island dwarfed the others" if is_giant else None

"""Hashi: bridges that join numbered islands into one group."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from .. import links
from ..kit import (
    ON_LINE,
    TRUE,
    Cell,
    Companion,
    Link,
    Marks,
    Picture,
    Rule,
    Violation,
    cell_name,
    connected,
    connected_faults,
    counted,
    edge,
    numbers,
)
from ..parts import Board, Cells, ClueLaw, Encoding, Genre, Lines, Number

CROSSINGS = ("", "NS", "NNSS", "EW", "EEWW")  # the exits that water can have


def spans(puzzle: Genre) -> Iterator[list[Cell]]:
    """The cells from each island to the next one in its row or column."""
    for line in puzzle.grid.rows + puzzle.grid.columns:
        stops = [index for index, cell in enumerate(line) if cell in puzzle.given["grid"]]
        yield from (line[first : last + 1] for first, last in pairwise(stops))


class Bridges(Lines):
    says = {
        "bridge": "Bridges run straight between islands, two at most a pair, and do not cross.",
        "connected": "The bridges join all the islands.",
    }
    task, lattice, strands = "Join the islands with bridges.", "none", 2
    controls = Companion(".hashi_controls", "BridgeControls")
    tutor = Companion(".hashi_tutor", "HashiTutor")

    def __init__(self) -> None:
        super().__init__()
        self.words = {ON_LINE: "on a bridge", ".": "without a bridge", "line": "bridge"}

    def encode(self, encoding: Encoding) -> None:
        model, grid, islands = encoding.model, encoding.grid, encoding.puzzle.given["grid"]
        model.lines.update(dict.fromkeys(grid.edges, ()))
        joined, reaching = {}, dict[Cell, list[int]]()
        for span in spans(encoding.puzzle):
            single, double = strands = model.new(), model.new()
            model.definitions.clause(-double, single)
            model.lines.update(dict.fromkeys(pairwise(span), strands))
            joined[span[0], span[-1]] = single
            for cell in span:
                reaching.setdefault(cell, []).append(single)
        model.cells.update(dict.fromkeys(grid.cells, {".": TRUE}))  # noqa: RUF024
        for cell, bridges in reaching.items():
            is_sure = model.plain and islands.get(cell, "?") not in ("?", "0")
            used = TRUE if is_sure else model.any_of(bridges)
            model.cells[cell] = {ON_LINE: used, ".": -used}
            if len(bridges) == 2 and cell not in islands:
                model.rule("bridge", (cell,)).clause(-bridges[0], -bridges[1])
        connected(model, "connected", grid, dict.fromkeys(islands, TRUE), joined)

    def faults(self, board: Board) -> Iterator[Violation]:
        islands = board.puzzle.given["grid"]
        built = board.holding(ON_LINE).union(islands)
        for cell in sorted(built):
            exits = board.exits(cell)
            if cell not in islands and exits not in CROSSINGS:
                text = f"the water at {cell_name(cell)} carries no one or two straight bridges"
                yield Violation("bridge", [cell], text)
            elif len(exits) > 2 and max(map(exits.count, "NESW")) > 2:
                text = f"more than two bridges leave {cell_name(cell)} side by side"
                yield Violation("bridge", [cell], text)
        yield from connected_faults(
            "connected", built, "islands and bridges", board.marks.lines.get
        )

    def draw(self, puzzle: Genre, picture: Picture, marks: Marks) -> None:
        """The bridges say it all."""

    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        wishes = [Marks(lines={(a, b): rng.choice((0, 1, 1, 2, 2))}) for a, b, *_ in spans(puzzle)]
        return rng.sample(wishes, len(wishes))


class Ends(ClueLaw):
    says = {"count": "An island's number is how many bridges end on it."}

    def shows(self, board: Board, cell: Cell) -> str:
        return str(len(board.exits(cell)))

    def demand(self, encoding: Encoding, rule: Rule, cell: Cell, token: str) -> None:
        ways = [encoding.model.lines[edge(cell, near)] for near in encoding.grid.neighbours(cell)]
        rule.exactly(int(token), [strand for strands in ways for strand in strands])

    def fault(self, board: Board, cell: Cell) -> str:
        return f"has {counted(len(board.exits(cell)), 'bridge')}"


class Hashi(Genre):
    """An answer gives the exits of islands and of water, doubled for a double bridge."""

    genre, display_name, inventor = "hashi", "Hashiwokakero", "Nikoli"
    penpa_tag = "hashiwokakero (hashi/bridges)"
    gives = (Cells(Number(leaves="?", glyph="ring", density=0.3, apart=True)),)
    finds = Bridges()
    sheet = (Ends(),)
    usual_side = 9
    link = Link(
        ("hashi", "hashikake", "bridges"),
        (links.Cells(),),
        answer=(links.Lines(),),
        site_id="hashikake",
    )
    spellings = {"0": "."}
    tatham = Companion("..tatham", "BRIDGES")

    def spans(self) -> Iterator[list[Cell]]:
        return spans(self)

    @property
    def islands(self) -> dict[Cell, str]:
        return self.given["grid"]

    @property
    def counts(self) -> dict[Cell, int]:
        return numbers(self.islands)

    def impossibility(self) -> str | None:
        if len(self.counts) == len(self.islands) and (ends := sum(self.counts.values())) % 2:
            return f"A bridge has two ends, but the numbers add up to {ends}, which is odd."
        return None

"""Hashi: bridges that join numbered islands into one group."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from ..kit import (
    ON_LINE,
    TRUE,
    Cell,
    Companion,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    Symbol,
    Text,
    Violation,
    cell_name,
    connected,
    connected_faults,
    counted,
    numbers,
)

CROSSINGS = ("", "NS", "NNSS", "EW", "EEWW")  # the exits that water can have


class Hashi(Puzzle):
    genre = "hashi"
    display_name = "Hashiwokakero"
    inventor = "Nikoli"
    rules = {
        "bridge": "Bridges run straight between islands, two at most a pair, and do not cross.",
        "count": "An island's number is how many bridges end on it.",
        "connected": "The bridges join all the islands.",
    }
    words = {ON_LINE: "on a bridge", ".": "without a bridge", "line": "bridge"}
    link = Link(("hashi", "hashikake", "bridges"), ("number16",))
    draws_lines = True
    tutor = Companion(".hashi_tutor", "HashiTutor")

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.islands = {cell: token for cell, token in self.tokens.items() if token != "."}
        self.counts = numbers(self.islands)

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return ON_LINE, "."

    def spans(self) -> Iterator[list[Cell]]:
        """The cells from each island to the next one in its row or column."""
        for line in self.grid.rows + self.grid.columns:
            stops = [index for index, cell in enumerate(line) if cell in self.islands]
            yield from (line[first : last + 1] for first, last in pairwise(stops))

    def encode(self, model: Model) -> None:
        model.lines.update(dict.fromkeys(self.grid.edges, ()))
        joined = {}
        reaching: dict[Cell, list[int]] = {}
        ending: dict[Cell, list[int]] = {island: [] for island in self.islands}
        for span in self.spans():
            single, double = strands = model.new(), model.new()
            model.definitions.clause(-double, single)
            model.lines.update(dict.fromkeys(pairwise(span), strands))
            joined[span[0], span[-1]] = single
            ending[span[0]] += strands
            ending[span[-1]] += strands
            for cell in span:
                reaching.setdefault(cell, []).append(single)

        model.cells.update({cell: {".": TRUE} for cell in self.grid.cells})
        for cell, bridges in reaching.items():
            used = TRUE if model.plain and self.counts.get(cell) else model.any_of(bridges)
            model.cells[cell] = {ON_LINE: used, ".": -used}
            if len(bridges) == 2 and cell not in self.islands:
                model.rule("bridge", (cell,)).clause(-bridges[0], -bridges[1])
        for island, count in self.counts.items():
            model.rule("count", (island,), clue=island).exactly(count, ending[island])
        connected(model, "connected", self.grid, dict.fromkeys(self.islands, TRUE), joined)

    def impossibility(self) -> str | None:
        if len(self.counts) == len(self.islands) and (ends := sum(self.counts.values())) % 2:
            return f"A bridge has two ends, but the numbers add up to {ends}, which is odd."
        return None

    def check(self, marks: Marks) -> Iterator[Violation]:
        built = marks.holding(ON_LINE).union(self.islands)
        for cell in sorted(built):
            exits = marks.exits(cell)
            if cell not in self.islands:
                if exits not in CROSSINGS:
                    text = f"the water at {cell_name(cell)} carries no one or two straight bridges"
                    yield Violation("bridge", [cell], text)
            elif len(exits) > 2 and max(map(exits.count, "NESW")) > 2:
                text = f"more than two bridges leave {cell_name(cell)} side by side"
                yield Violation("bridge", [cell], text)
            if len(exits) != self.counts.get(cell, len(exits)):
                has = counted(len(exits), "bridge")
                text = f"the {self.counts[cell]} at {cell_name(cell)} has {has}"
                yield Violation("count", [cell], text)
        yield from connected_faults("connected", built, "islands and bridges", marks.lines.get)

    def blanked(self, token: str) -> str:
        return token if token == "." else "?"

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = "none"
        for cell, token in self.islands.items():
            picture.add(Symbol(cell, "ring", "", given=True), Text(cell, token))

"""Hitori: shade cells until no number is twice in a row or column."""

from collections.abc import Iterator

from ..kit import (
    Link,
    Marks,
    Model,
    ShadingPuzzle,
    Violation,
    adjacent_faults,
    connected,
    connected_faults,
    grouped,
    no_adjacent,
    numbers,
    shading,
)


class Hitori(ShadingPuzzle):
    genre = "hitori"
    display_name = "Hitori"
    inventor = "Nikoli"
    rules = {
        "repeat": "No number is left unshaded twice in one row or column.",
        "apart": "No two shaded cells share a side.",
        "connected": "The unshaded cells form one connected area.",
    }
    link = Link(("hitori",), ("hitori",))

    def encode(self, model: Model) -> None:
        shaded = shading(model, self.grid, self.grid.cells)
        unshaded = {cell: -literal for cell, literal in shaded.items()}
        no_adjacent(model, "apart", self.grid, shaded)
        connected(model, "connected", self.grid, unshaded)

        # A repeat takes two clues, so each clue says for itself that its number shows.
        written = numbers(self.tokens)
        shows = unshaded if model.plain else model.new_for(written)
        if not model.plain:
            for cell in written:
                model.rule("repeat", (cell,), clue=cell).clause(shaded[cell], shows[cell])
        for line in self.grid.lines.values():
            for twins in grouped(
                {cell: written[cell] for cell in line if cell in written}
            ).values():
                if len(twins) > 1:
                    model.definitions.at_most(1, [shows[cell] for cell in twins])

    def check(self, marks: Marks) -> Iterator[Violation]:
        shaded, unshaded = marks.holding("#"), marks.holding(".")
        showing = numbers({cell: self.tokens[cell] for cell in unshaded})
        for name, line in self.grid.lines.items():
            seen = [showing.get(cell) for cell in line]
            for number in dict.fromkeys(seen):
                if number is not None and seen.count(number) > 1:
                    cells = [cell for cell in line if showing.get(cell) == number]
                    yield Violation("repeat", cells, f"{name} shows {number} more than once")
        yield from adjacent_faults("apart", self.grid, shaded, "shaded cells")
        yield from connected_faults("connected", unshaded, "unshaded cells")

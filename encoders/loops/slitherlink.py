"""Slitherlink: one loop along the grid lines, with numbers that count a cell's sides on it."""

from collections.abc import Collection, Iterator

from ..kit import (
    ORTHOGONAL,
    Answer,
    Cell,
    Grid,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    Symbol,
    Text,
    Violation,
    areas,
    cell_name,
    connected_faults,
    counted,
    edge,
    moved,
    numbers,
    outline_loop,
    shading,
)

INSIDE = "#"


class Slitherlink(Puzzle):
    genre = "slitherlink"
    display_name = "Slitherlink"
    aliases = ("fences", "loop the loop")
    inventor = "Nikoli"
    rules = {
        "passing": "The loop runs along grid lines, and never branches, ends or touches itself.",
        "single": "There is exactly one loop.",
        "number": "A number counts the sides of its cell that are on the loop.",
    }
    words = {INSIDE: "inside the loop", ".": "outside the loop", "border": "line"}
    token_pattern = r"[.?0-4]"
    token_help = "0 to 4, ? or ."
    link = Link(("slither", "slitherlink"), ("four-cell",))

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (INSIDE, ".")

    def encode(self, model: Model) -> None:
        inside = shading(model, self.grid, self.grid.cells, yes=INSIDE)
        sides = outline_loop(model, self.grid, inside)
        for cell, number in numbers(self.tokens).items():
            model.rule("number", (cell,), clue=cell).exactly(number, sides[cell])

    def check(self, marks: Marks) -> Iterator[Violation]:
        inside = marks.holding(INSIDE)
        if not inside:
            yield Violation("single", [], "there is no loop at all")
        for square in self.grid.squares:
            if inside.intersection(square) in ({square[0], square[3]}, {square[1], square[2]}):
                text = f"the loop touches itself at the lower right of {cell_name(square[0])}"
                yield Violation("passing", square, text)
        yield from connected_faults("single", inside, "cells inside the loop")
        framed = Grid(self.grid.height + 2, self.grid.width + 2)
        for hole in areas({moved(cell, (-1, -1)) for cell in framed.cells} - inside)[1:]:
            yield Violation("single", hole, f"a second loop runs round {cell_name(hole[0])}")
        for cell, number in numbers(self.tokens).items():
            sides = sum((moved(cell, step) in inside) != (cell in inside) for step in ORTHOGONAL)
            if sides != number:
                text = f"the {number} at {cell_name(cell)} has {counted(sides, 'side')} on the loop"
                yield Violation("number", [cell], text)

    def marks(self, answer: Answer) -> Marks:
        marks = super().marks(answer)
        marks.borders = {(a, b): marks.cells[a] != marks.cells[b] for a, b in self.grid.edges}
        return marks

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = "corners"
        picture.fill(marks.holding(INSIDE), "lit")
        picture.add(*(Text(cell, token) for cell, token in self.tokens.items() if token != "."))
        for cell, side in marks.cells.items():
            for near in (moved(cell, step) for step in ORTHOGONAL):
                if (marks.cells.get(near, side) if near in self.grid else ".") != side:
                    picture.borders.add(edge(cell, near))
        if len(marks.cells) < len(self.grid.cells):
            picture.crosses.update(pair for pair, drawn in marks.borders.items() if not drawn)
            outside = [cell for cell in sorted(marks.holding(".")) if self.tokens[cell] == "."]
            picture.add(*(Symbol(cell, "dot", "-") for cell in outside))

"""Heyawake: shade cells in rooms, so that no unshaded line crosses two borders."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ..kit import (
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    PuzzleError,
    ShadingPuzzle,
    Violation,
    adjacent_faults,
    by_cell,
    cell_name,
    connected,
    connected_faults,
    counted,
    label_token,
    no_adjacent,
    numbers,
    rooms,
    shading,
)


class Heyawake(ShadingPuzzle):
    genre = "heyawake"
    display_name = "Heyawake"
    inventor = "Nikoli"
    rules = {
        "number": "A number counts the shaded cells in its room.",
        "apart": "No two shaded cells share a side.",
        "span": "No straight line of unshaded cells crosses two room borders.",
        "connected": "The unshaded cells form one connected area.",
    }
    keys = ("grid", "regions")
    link = Link(("heyawake",), ("borders", "room-numbers"))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.labels = by_cell(fields.rows("regions", label_token, self.grid))
        self.rooms = rooms("regions", self.labels)
        for cells in self.rooms.values():
            clues = [cell_name(cell) for cell in cells if self.tokens[cell] != "."]
            if len(clues) > 1:
                raise PuzzleError(f"grid: {clues[1]}: its room already has a number, at {clues[0]}")

    def encode(self, model: Model) -> None:
        shaded = shading(model, self.grid, self.grid.cells)
        no_adjacent(model, "apart", self.grid, shaded)
        connected(model, "connected", self.grid, {cell: -shaded[cell] for cell in shaded})
        for clue, number in numbers(self.tokens).items():
            room = self.rooms[self.labels[clue]]
            model.rule("number", room, clue=clue).exactly(number, [shaded[cell] for cell in room])
        for line in self.grid.lines.values():
            labels = [self.labels[cell] for cell in line]
            borders = [at for at in range(1, len(line)) if labels[at - 1] != labels[at]]
            for first, second in pairwise(borders):
                span = line[first - 1 : second + 1]
                model.rule("span", span).clause(*[shaded[cell] for cell in span])

    def check(self, marks: Marks) -> Iterator[Violation]:
        shaded = marks.holding("#")
        for clue, number in numbers(self.tokens).items():
            room = self.rooms[self.labels[clue]]
            if (held := len(shaded.intersection(room))) != number:
                text = f"the room of the {number} at {cell_name(clue)} has "
                yield Violation("number", room, text + counted(held, "shaded cell"))
        yield from adjacent_faults("apart", self.grid, shaded, "shaded cells")
        for line in self.grid.lines.values():
            for run in (
                list(cells) for dark, cells in groupby(line, shaded.__contains__) if not dark
            ):
                if (crossed := sum(self.labels[a] != self.labels[b] for a, b in pairwise(run))) > 1:
                    ends = f"{cell_name(run[0])} to {cell_name(run[-1])}"
                    text = f"the unshaded line from {ends} crosses {crossed} borders"
                    yield Violation("span", run, text)
        yield from connected_faults("connected", marks.holding("."), "unshaded cells")

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.outline(self.labels)
        super().draw(picture, marks)

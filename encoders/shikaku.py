"""Shikaku: rectangles, each round one number that gives its area."""

from collections import Counter
from collections.abc import Collection, Iterator

from .kit import (
    Answer,
    Cell,
    Fields,
    Link,
    Marks,
    Model,
    Picture,
    Puzzle,
    Text,
    Violation,
    areas,
    by_cell,
    cell_name,
    counted,
    grouped,
    numbers,
    quoted,
    rectangles,
)


class Shikaku(Puzzle):
    genre = "shikaku"
    display_name = "Shikaku"
    aliases = ("sikaku", "rectangles")
    inventor = "Yoshinao Anpuku"
    rules = {
        "rectangle": "The grid divides into rectangles that each hold one number.",
        "area": "A number is the area of its rectangle.",
    }
    max_side = 100
    link = Link(("shikaku",), ("number16",))

    def read(self, fields: Fields) -> None:
        super().read(fields)
        self.areas = numbers(self.tokens)
        self.seeds = {c: self.areas.get(c) for c, token in self.tokens.items() if token != "."}

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (".",)  # the marks are all borders; `answer` numbers the rectangles

    def encode(self, model: Model) -> None:
        rectangles(model, "rectangle", "area", self.grid, self.seeds)

    def impossibility(self) -> str | None:
        total, unknown = sum(self.areas.values()), len(self.seeds) - len(self.areas)
        spare = len(self.grid.cells) - total
        if spare < unknown or (spare and not unknown):
            besides = f" beside {counted(unknown, 'unknown one')}" if unknown else ""
            has = counted(len(self.grid.cells), "cell")
            return f"The numbers add up to {total}{besides}, but the grid has {has}."
        return None

    def check(self, marks: Marks) -> Iterator[Violation]:
        for region in marks.regions(self.grid.cells):
            rows, columns = map(set, zip(*region, strict=True))
            name = f"the region at {cell_name(region[0])}"
            held = [cell for cell in region if cell in self.seeds]
            if len(rows) * len(columns) != len(region):
                yield Violation("rectangle", region, f"{name} is no rectangle")
            if len(held) != 1:
                yield Violation("rectangle", region, f"{name} holds {len(held)} numbers")
            elif self.seeds[held[0]] not in (None, len(region)):
                text = f"{name} has {counted(len(region), 'cell')}, not {self.seeds[held[0]]}"
                yield Violation("area", region, text)

    def blanked(self, token: str) -> str:
        return token if token == "." else "?"

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = "dashed"
        picture.add(*(Text(cell, self.tokens[cell]) for cell in self.seeds))

    # An answer gives each cell the number of its rectangle, counting by top left corners.

    def marks(self, answer: Answer) -> Marks:
        label = super().marks(answer).cells
        borders = {pair: label[pair[0]] != label[pair[1]] for pair in self.grid.edges}
        return Marks(dict.fromkeys(label, "."), borders=borders)

    def violations(self, answer: Answer) -> list[Violation]:
        marks = self.marks(answer)
        faults = []
        for label, cells in grouped(by_cell(answer.grid)).items():
            if not (label.isascii() and label.isdecimal()) or label.startswith("0"):
                text = (
                    f"{cell_name(cells[0])} cannot hold {quoted(label)}: number rectangles from 1"
                )
                faults.append(Violation("answer", cells, text))
            elif len(areas(cells)) > 1:
                faults.append(Violation("answer", cells, f"region {quoted(label)} is in pieces"))
        return faults or list(self.check(marks))

    def answer(self, marks: Marks) -> Answer:
        pieces = marks.regions(self.grid.cells)
        if len(marks.borders) == len(self.grid.edges):
            number = {piece[0]: count for count, piece in enumerate(pieces, 1)}
        else:
            number = self._certain_numbers(marks)
        label = {cell: str(number.get(piece[0], "?")) for piece in pieces for cell in piece}
        return Answer(tuple([tuple([label[cell] for cell in row]) for row in self.grid.rows]))

    def _certain_numbers(self, marks: Marks) -> dict[Cell, int]:
        """The number of each top left corner that no way of finishing the marks would change."""
        sure, maybe = set(), set()
        for row, col in self.grid.cells:
            before = [near for near in ((row - 1, col), (row, col - 1)) if near in self.grid]
            drawn = {marks.borders.get((near, (row, col))) for near in before}
            if False not in drawn:
                (maybe if None in drawn else sure).add((row, col))
        # The borders drawn so far enclose rooms, and each has as many corners as clues.
        rooms = areas(self.grid.cells, lambda pair: not marks.borders.get(pair))
        room_of = {cell: index for index, room in enumerate(rooms) for cell in room}
        unplaced = Counter(map(room_of.get, self.seeds)) - Counter(map(room_of.get, sure))
        last = {room_of[cell]: cell for cell in sorted(maybe)}
        number, passed, in_doubt = {}, 0, set[int]()
        for cell in sorted(sure | maybe):
            room = room_of[cell]
            if cell in sure:
                passed += 1
                if not in_doubt:
                    number[cell] = passed
            elif cell == last[room]:
                passed += unplaced[room]
                in_doubt.discard(room)
            elif unplaced[room]:
                in_doubt.add(room)
        return number

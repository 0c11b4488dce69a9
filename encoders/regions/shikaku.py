"""Shikaku: rectangles, each round one number that gives its area."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, count, product

from ..kit import (
    Answer,
    Cell,
    Companion,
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

NUMBER = re.compile("[1-9][0-9]*")


def _is_rectangle(cells: list[Cell]) -> bool:
    """The cells are in reading order."""
    (top, left), (bottom, right) = cells[0], cells[-1]
    return cells == list(product(range(top, bottom + 1), range(left, right + 1)))


def _misnumberings(answer: Answer) -> Iterator[Violation]:
    for label, cells in grouped(by_cell(answer.grid)).items():
        if not NUMBER.fullmatch(label):
            text = f"{cell_name(cells[0])} cannot hold {quoted(label)}: number rectangles from 1"
            yield Violation("answer", cells, text)
        elif len(areas(cells)) > 1:
            yield Violation("answer", cells, f"region {quoted(label)} is not connected")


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
    tutor = Companion(".shikaku_tutor", "ShikakuTutor")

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
            held = [self.seeds[cell] for cell in region if cell in self.seeds]
            if not _is_rectangle(region):
                rule, fault = "rectangle", "is no rectangle"
            elif len(held) != 1:
                rule, fault = "rectangle", f"holds {len(held)} numbers"
            elif held[0] not in (None, len(region)):
                rule, fault = "area", f"has {counted(len(region), 'cell')}, not {held[0]}"
            else:
                continue
            yield Violation(rule, region, f"the region at {cell_name(region[0])} {fault}")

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
        faults = list(self.check(self.marks(answer)))
        labels = set(chain(*answer.grid))
        if not faults and len(labels) == len(self.seeds) and all(map(NUMBER.fullmatch, labels)):
            return []
        return list(_misnumberings(answer)) or faults

    def answer(self, marks: Marks) -> Answer:
        finished = len(marks.borders) == len(self.grid.edges)
        certain = {} if finished else self._certain_numbers(marks)
        next_number = count(1)
        joined_to = {other: one for (one, other), drawn in marks.borders.items() if not drawn}
        label: dict[Cell, str] = {}
        for cell in self.grid.cells:
            if cell in joined_to:
                label[cell] = label[joined_to[cell]]
            else:
                label[cell] = str(next(next_number) if finished else certain.get(cell, "?"))
        return Answer(tuple([tuple(map(label.__getitem__, row)) for row in self.grid.rows]))

    def _certain_numbers(self, marks: Marks) -> dict[Cell, int]:
        """The number of each top left corner that no way of finishing the marks would change."""
        sure, maybe = set[Cell](), set[Cell]()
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

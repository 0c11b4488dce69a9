"""Answers that give each cell the number of its rectangle, counting by top left corners."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

from ...model.answer import differences
from ..kit import Answer, Cell, Marks, Violation, areas, by_cell, cell_name, grouped, quoted
from ..parts import Genre

NUMBER = re.compile("[1-9][0-9]*")


def _misnumberings(answer: Answer) -> Iterator[Violation]:
    for label, cells in grouped(by_cell(answer.grid)).items():
        if not NUMBER.fullmatch(label):
            text = f"{cell_name(cells[0])} cannot hold {quoted(label)}: number rectangles from 1"
            yield Violation("answer", cells, text)
        elif len(areas(cells)) > 1:
            yield Violation("answer", cells, f"region {quoted(label)} is not connected")


class NumberedRectangles(Genre):
    """For a genre with one clue in each rectangle."""

    def marks(self, answer: Answer) -> Marks:
        cells = super().marks(answer).cells
        return Marks(dict.fromkeys(cells, "."), borders=differences(self.grid, answer.grid))

    def violations(self, answer: Answer) -> list[Violation]:
        faults = list(self.check(self.marks(answer)))
        labels = set(chain(*answer.grid))
        if (
            not faults
            and len(labels) == len(self.given["grid"])
            and all(map(NUMBER.fullmatch, labels))
        ):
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
        unplaced = Counter(map(room_of.get, self.given["grid"])) - Counter(map(room_of.get, sure))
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

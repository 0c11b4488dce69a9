"""Shikaku hints. People think in whole rectangles, which borders alone cannot record."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...companions.phrases import amount, area_name, sentence
from ...companions.steps import Fact, Step, Technique, facts_of
from ...companions.tutor import Tutor
from ...model.answer import Marks
from ...model.deadline import Deadline
from ...model.grid import Cell, cell_name, edge
from ...model.puzzle import Clue
from .shikaku import Shikaku

LAST_RECTANGLE = Technique("last rectangle", 1, "See which rectangles this number can still take.")
SHARED_SIDES = Technique("shared sides", 2, "See what this number's possible rectangles share.")
ONLY_REACH = Technique("only reach", 2, "See which numbers can reach this cell.")

Box = frozenset[Cell]


class ShikakuTutor(Tutor):
    puzzle: Shikaku

    def __init__(self, puzzle: Shikaku) -> None:
        super().__init__(puzzle)
        self._boxes = {seed: list(self._all_boxes(seed)) for seed in puzzle.areas}
        self._drawings: dict[Box, frozenset[Fact]] = {}

    def _all_boxes(self, seed: Cell) -> Iterator[Box]:
        (row, col), area, grid = seed, self.puzzle.areas[seed], self.puzzle.grid
        for height in range(1, grid.height + 1):
            width, spare = divmod(area, height)
            tops = range(max(0, row - height + 1), min(row, grid.height - height) + 1)
            lefts = range(max(0, col - width + 1), min(col, grid.width - width) + 1)
            for top, left in () if spare else product(tops, lefts):
                box = frozenset(product(range(top, top + height), range(left, left + width)))
                if len(self.puzzle.seeds.keys() & box) == 1:
                    yield box

    def _drawn(self, box: Box) -> frozenset[Fact]:
        if box not in self._drawings:
            self._drawings[box] = frozenset(
                Fact("border", edge(cell, near), holds=near not in box)
                for cell in box
                for near in self.puzzle.grid.neighbours(cell)
            )
        return self._drawings[box]

    def step(self, marks: Marks, deadline: Deadline) -> Step | None:
        known = {Fact("border", pair, holds=drawn) for pair, drawn in marks.borders.items()}
        denied = {fact.negated() for fact in known}
        left: dict[Cell, list[Box]] = {}
        for seed, boxes in self._boxes.items():
            deadline.check()
            left[seed] = [box for box in boxes if denied.isdisjoint(self._drawn(box))]
        for seed in sorted(left, key=lambda seed: len(left[seed])):
            if facts := self._shared(left[seed]) - known:
                clue, count = self.clues[seed], len(left[seed])
                reason = f"{clue.text} has only {amount(count, 'possible rectangle')}"
                technique = LAST_RECTANGLE if count == 1 else SHARED_SIDES
                return self._step(technique, seed, reason, left[seed], facts, marks, [clue])
        if len(left) < len(self.puzzle.seeds):
            return None  # a number of unknown size might reach anywhere
        reaching: dict[Cell, set[Cell]] = {}
        for seed, boxes in left.items():
            for cell in Box().union(*boxes):
                reaching.setdefault(cell, set()).add(seed)
        for cell, (seed, *others) in sorted(reaching.items()):
            boxes = [] if others else [box for box in left[seed] if cell in box]
            if facts := self._shared(boxes) - known:
                reason = (
                    f"only {self.clues[seed].text} can reach {cell_name(cell)}, "
                    f"with {amount(len(boxes), 'possible rectangle')}"
                )
                clues = list(self.clues.values())
                return self._step(ONLY_REACH, cell, reason, boxes, facts, marks, clues)
        return None

    def _shared(self, boxes: Sequence[Box]) -> frozenset[Fact]:
        return frozenset.intersection(*map(self._drawn, boxes)) if boxes else frozenset()

    def _step(
        self,
        technique: Technique,
        focus: Cell,
        reason: str,
        boxes: Sequence[Box],
        facts: frozenset[Fact],
        marks: Marks,
        clues: Sequence[Clue],
    ) -> Step:
        scope = Box().union(*(box for clue in clues for box in self._boxes[clue.cells[0]]))
        outcome = f". In each, {self.state(sorted(facts))}"
        if len(boxes) == 1:
            outcome = f", so outline {area_name(boxes[0])}"
        return Step(
            technique,
            tuple(sorted(facts)),
            sentence(reason + outcome),
            cell_name(focus) if technique is ONLY_REACH else clues[0].text,
            (focus,),
            tuple(f for f in facts_of(Marks(borders=marks.borders)) if scope.intersection(f.cells)),
            tuple(clues),
            ("area", "rectangle"),
            tuple(sorted(scope)),
        )

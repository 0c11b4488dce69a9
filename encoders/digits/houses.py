"""Rows, columns, boxes and cages as a model states them, and the candidates left in them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...companions.steps import Fact, Technique
from ...model.answer import Marks
from ...model.constraints import FALSE, Count, Rule
from ...model.grid import Cell
from ...model.model import Model

Candidate = tuple[Cell, str]


class Spots(NamedTuple):
    """The cells of a house where a digit may go at most once, and if `needed` must go."""

    house: Rule
    digit: str
    cells: tuple[Cell, ...]
    needed: bool

    @property
    def direction(self) -> int | None:
        """0 in a row and 1 in a column: the coordinate that all the house's cells share."""
        shared = (axis for axis in (0, 1) if len({cell[axis] for cell in self.house.cells}) == 1)
        return next(shared, None)


class Finding(NamedTuple):
    """Candidates struck by a technique, and all that it relies on."""

    technique: Technique
    reason: str
    struck: list[Candidate]
    cells: list[Cell]  # whose candidates it lists
    filled: list[Spots]  # whose places it lists
    seen: list[Spots]  # used only to keep a digit from repeating


def spots_of(model: Model) -> Iterator[Spots]:
    """Every count that allows one digit once, whichever rule or clue states it."""
    meaning = {
        literal: (cell, token)
        for cell, tokens in model.cells.items()
        for token, literal in tokens.items()
        if len(tokens) > 1 and literal != FALSE
    }
    for rule in model.rules:
        for record in () if rule.implied else rule.records:
            if isinstance(record, Count) and record.high == 1 and not record.when:
                members = [meaning.get(literal) for literal in record.literals if literal != FALSE]
                digits = {member and member[1] for member in members}
                if len(digits) == 1 and (digit := digits.pop()) and digit.isdecimal():
                    cells = tuple(member[0] for member in members if member)
                    yield Spots(rule, digit, cells, record.low == 1)


class Pencilled:
    """The candidates that some marks leave."""

    def __init__(self, model: Model, spots: Iterable[Spots], marks: Marks) -> None:
        self._model, self._marks = model, marks
        self.digits = {
            cell: [token for token in tokens if token not in marks.ruled_out.get(cell, ())]
            for cell, tokens in model.cells.items()
            if cell not in marks.cells
        }
        self.places: dict[Spots, list[Cell]] = {}  # of the digits that a house still lacks
        self.holding: dict[Candidate, list[Spots]] = {
            (cell, digit): [] for cell, digits in self.digits.items() for digit in digits
        }
        for one in spots:
            if all(marks.cells.get(cell) != one.digit for cell in one.cells):
                self.places[one] = [cell for cell in one.cells if (cell, one.digit) in self.holding]
                for cell in self.places[one]:
                    self.holding[cell, one.digit].append(one)

    def seen_from(self, cell: Cell, digit: str) -> dict[Cell, Spots]:
        """The other cells that lose the digit if this one takes it, each with a house why."""
        houses = reversed(self.holding[cell, digit])
        return {other: one for one in houses for other in self.places[one] if other != cell}

    def premises(self, finding: Finding) -> Iterator[Fact]:
        """The marks that leave its cells and houses no other candidates."""
        marks = self._marks
        for cell in finding.cells:
            gone = (token for token in self._model.cells[cell] if token not in self.digits[cell])
            yield from (Fact.at(cell, token, holds=False) for token in gone)
        for one in finding.filled:
            for cell in one.cells:
                if cell in marks.cells:
                    yield Fact.at(cell, marks.cells[cell])
                elif cell not in self.places[one]:
                    yield Fact.at(cell, one.digit, holds=False)

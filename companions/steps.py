"""One step of a solve: the marks that it makes, and what it rests on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from ..model.answer import Marks
from ..model.grid import Cell, cells_json
from ..model.puzzle import Clue

EMPTY = "."


class Fact(NamedTuple):
    """One mark: a cell has a token, an edge has at least so many strands, or it has a border.

    With `holds` false it says the opposite.
    """

    kind: Literal["cell", "line", "border"]
    cells: tuple[Cell, ...]  # one cell, or the two of an edge
    token: str = ""
    strands: int = 0
    holds: bool = True

    @classmethod
    def at(cls, cell: Cell, token: str, holds: bool = True) -> "Fact":
        return cls("cell", (cell,), token, holds=holds)

    @property
    def is_blank(self) -> bool:
        """Whether it only says that something is absent."""
        return self.holds == (self.token == EMPTY)

    @property
    def can_be_marked(self) -> bool:
        """A line shows the strands found so far, so "no second strand" has no mark."""
        return self.holds or self.strands < 2

    @property
    def is_elimination(self) -> bool:
        return self.kind == "cell" and not self.holds

    def negated(self) -> "Fact":
        return Fact(self.kind, self.cells, self.token, self.strands, not self.holds)

    def write(self, marks: Marks) -> None:
        first, last = self.cells[0], self.cells[-1]
        if self.kind == "border":
            marks.borders[first, last] = self.holds
        elif self.kind == "line":
            if self.can_be_marked:
                drawn = marks.lines.get((first, last), 0)
                marks.lines[first, last] = max(drawn, self.strands * self.holds)
        elif self.holds:
            marks.cells[first] = self.token
            marks.ruled_out.pop(first, None)
        elif first not in marks.cells:
            marks.ruled_out.setdefault(first, set()).add(self.token)

    def agrees_with(self, solution: Marks) -> bool:
        first, last = self.cells[0], self.cells[-1]
        if self.kind == "border":
            return solution.borders.get((first, last), False) == self.holds
        if self.kind == "line":
            return (solution.lines.get((first, last), 0) >= self.strands) == self.holds
        return (solution.cells.get(first) == self.token) == self.holds


def facts_of(marks: Marks) -> Iterator[Fact]:
    for cell, token in sorted(marks.cells.items()):
        yield Fact.at(cell, token)
    for cell, tokens in sorted(marks.ruled_out.items()):
        yield from (Fact.at(cell, token, holds=False) for token in sorted(tokens))
    for pair, strands in sorted(marks.lines.items()):
        yield Fact("line", pair, strands=max(strands, 1), holds=strands > 0)
    for pair, drawn in sorted(marks.borders.items()):
        yield Fact("border", pair, holds=drawn)


def marks_of(facts: Iterable[Fact]) -> Marks:
    marks = Marks()
    for fact in facts:
        fact.write(marks)
    return marks


def essential(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The facts without repeats, and without what a cell is not where they say what it is."""
    distinct = dict.fromkeys(facts)
    settled = {fact.cells for fact in distinct if fact.kind == "cell" and fact.holds}
    return tuple(fact for fact in distinct if fact.holds or fact.cells not in settled)


def cells_of(facts: Iterable[Fact]) -> list[Cell]:
    return sorted({cell for fact in facts for cell in fact.cells})


class Technique(NamedTuple):
    name: str
    level: int  # from 0, mere bookkeeping, to 6, deep search
    summary: str
    algorithm: int | None = None  # its number, where the genre has a numbered list

    @property
    def title(self) -> str:
        return self.name if self.algorithm is None else f"algorithm {self.algorithm}, {self.name}"


@dataclass(frozen=True)
class Step:
    """`facts` follow from the `premises`, by the `clues` and by the `rules` on the cited cells."""

    technique: Technique
    facts: tuple[Fact, ...]
    text: str  # the step and its reason
    where: str  # where to look, giving nothing away: "row 3"
    focus: tuple[Cell, ...]  # the same, as cells
    premises: tuple[Fact, ...] = ()  # earlier marks
    clues: tuple[Clue, ...] = ()
    rules: tuple[str, ...] = ()  # keys of the genre's rule sheet
    scope: tuple[Cell, ...] = ()  # the cells on which those rules are used
    quoted_rules: tuple[str, ...] = ()  # those that the text leans on without spelling them out
    weight: float = 1  # what it counts for in a rating, among the steps of its level

    @property
    def cells(self) -> list[Cell]:
        """The cells that it marks."""
        return cells_of(self.facts)

    @property
    def cited_cells(self) -> list[Cell]:
        return sorted({*self.scope, *cells_of(self.premises)})

    @property
    def marks(self) -> Marks:
        return marks_of(self.facts)

    @property
    def is_routine(self) -> bool:
        return self.technique.level == 0

    @property
    def nudge(self) -> str:
        """The first half of a hint."""
        return f"Look at {self.where}. Technique: {self.technique.title}. {self.technique.summary}"

    def apply(self, marks: Marks) -> None:
        for fact in self.facts:
            fact.write(marks)

    def citations(self) -> dict[str, Any]:
        return {
            "cells": cells_json(self.cited_cells),
            "clues": [clue.to_json() for clue in self.clues],
            "rules": list(self.rules),
        }


def joined(steps: Sequence[Step]) -> Step:
    """Several steps as one, under the name of the last."""
    facts = dict.fromkeys(fact for step in steps for fact in step.facts)
    return replace(
        steps[-1],
        facts=tuple(facts),
        text=" ".join(step.text for step in steps),
        premises=tuple({p: None for step in steps for p in step.premises if p not in facts}),
        clues=tuple({clue.key: clue for step in steps for clue in step.clues}.values()),
        rules=tuple({rule: None for step in steps for rule in step.rules}),
        scope=tuple(sorted({cell for step in steps for cell in step.scope})),
    )

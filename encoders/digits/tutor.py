"""Sudoku's techniques by their usual names, for any genre whose digits do not repeat in houses."""

from collections.abc import Iterator, Sequence

from ...companions.phrases import cell_list, sentence
from ...companions.steps import Fact, Step, Technique, cells_of
from ...companions.tutor import LAST_CANDIDATE, LAST_PLACES, Inference, Tally, Tutor
from ...model.answer import Marks
from ...model.deadline import Deadline
from ...model.model import Model
from .chains import LONG_CHAIN, SHORT_CHAIN, chains, xyz_wings
from .houses import Finding, Pencilled, Spots, spots_of
from .sets import FISH_LEVEL, LOCKED, SET_LEVEL, fish, locked_candidates, sets

NAKED_SINGLE = Technique("naked single", 1, "This cell has one candidate left.")
HIDDEN_SINGLE = Technique("hidden single", 1, "One digit has a single place left here.")


class HouseTutor(Tutor):
    _model: Model
    _spots: Sequence[Spots] = ()

    def narrowed(self, model: Model) -> Model:
        """The houses are read from the model, so a variant's own count too."""
        self._model, self._spots = model, list(spots_of(model))
        return model

    def technique(self, inference: Inference) -> Technique:
        technique = super().technique(inference)
        if not self._spots or not inference.facts or not inference.facts[0].token.isdecimal():
            return technique
        if technique is LAST_CANDIDATE:
            return NAKED_SINGLE
        tally = inference.detail
        is_single = technique is LAST_PLACES and isinstance(tally, Tally) and tally.bound == 1
        return HIDDEN_SINGLE if is_single else technique

    def because(self, inference: Inference) -> str | None:
        technique, (rules, _, facts, _) = self.technique(inference), inference
        if technique is NAKED_SINGLE:
            return f"{facts[0].token} is the last candidate in {cell_list(cells_of(facts))}"
        if technique is HIDDEN_SINGLE:
            return (
                f"the only place for {self.word(facts[0].token)} in {self.subject(rules[0])} "
                f"is {cell_list(cells_of(facts))}"
            )
        return super().because(inference)

    def step_within(self, level: int, marks: Marks, deadline: Deadline) -> Step | None:
        if not self._spots:
            return None
        board = Pencilled(self._model, self._spots, marks)
        for findings in self._searches(board, level):
            deadline.check()
            if finding := next(findings, None):
                return self._step(finding, board)
        return None

    def _searches(self, board: Pencilled, level: int) -> Iterator[Iterator[Finding]]:
        """In the order in which people learn them."""
        if level >= LOCKED.level:
            yield locked_candidates(board, self)
        if level >= SET_LEVEL:
            yield sets(board, self)
        if level >= FISH_LEVEL:
            yield fish(board, self, 2)
            yield fish(board, self, 3)
            yield chains(board, self, SHORT_CHAIN)
            yield xyz_wings(board, self)
            yield fish(board, self, 4)
        if level > FISH_LEVEL:
            yield chains(board, self, LONG_CHAIN)

    def _step(self, finding: Finding, board: Pencilled) -> Step:
        facts = tuple(Fact.at(cell, digit, holds=False) for cell, digit in finding.struck)
        houses = [spots.house for spots in (*finding.filled, *finding.seen)]
        where, focus = self.subject(houses[0]), list(houses[0].cells)
        if finding.technique.level >= FISH_LEVEL:
            places = (cell for spots in finding.filled for cell in board.places[spots])
            focus = sorted({*finding.cells, *places})
            where = cell_list(focus)
        clues = {house.clue: self.clues[house.clue] for house in houses if house.clue in self.clues}
        return Step(
            finding.technique,
            facts,
            sentence(f"{finding.reason}, so {self.state(facts)}"),
            where,
            tuple(focus),
            tuple(dict.fromkeys(board.premises(finding))),
            tuple(clues.values()),
            tuple(dict.fromkeys(house.name for house in houses)),
            tuple(sorted({cell for house in houses for cell in house.cells})),
        )

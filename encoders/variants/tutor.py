"""Hints that speak of a cage's combinations and a thermometer's bulb."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...companions.phrases import cell_list, concluding, sentence
from ...companions.steps import Fact, Step, Technique
from ...companions.tutor import Inference
from ...model.answer import Marks
from ...model.deadline import Deadline
from ..digits.tutor import HouseTutor
from .leftovers import Area, Leftover, leftovers

INNIE = Technique("innie or outie", 2, "Compare the total of these houses with that of the cages.")
MOST_LEFT = 4  # cells in a leftover that a person would notice


class VariantTutor(HouseTutor):
    puzzle: Any

    def because(self, inference: Inference) -> str | None:
        return super().because(inference) or self._ways(inference)

    def cases(self, inference: Inference) -> str | None:
        ways = self._ways(inference)
        return ways and f"{ways}, so"

    @cached_property
    def _cages(self) -> dict[Area, Any]:
        cages = (it for it in self.puzzle.listed.of("cage") if it.sum is not None)
        return {frozenset(cage.cells): cage for cage in cages}

    @cached_property
    def _leftovers(self) -> Sequence[Leftover]:
        totals = {area: cage.sum for area, cage in self._cages.items()}
        found = leftovers(self.puzzle.listed.frame, totals)
        return sorted((it for it in found if len(it.cells) <= MOST_LEFT), key=lambda it: it.whole)

    def step_within(self, level: int, marks: Marks, deadline: Deadline) -> Step | None:
        for left in self._leftovers if level >= INNIE.level else ():
            if step := self._leftover_step(left, marks):
                return step
        return super().step_within(level, marks, deadline)

    def _leftover_step(self, left: Leftover, marks: Marks) -> Step | None:
        """Where one of its cells is still open."""
        known = {cell: marks.cells[cell] for cell in sorted(left.cells) if cell in marks.cells}
        digit = left.total - sum(map(int, known.values()))
        if len(known) + 1 != len(left.cells) or digit not in self.puzzle.values:
            return None
        facts = (Fact.at(min(left.cells - known.keys()), str(digit)),)
        caged = left.whole + (left.total if left.sticks_out else -left.total)
        reason = (
            f"the digits of {left.houses} add up to {left.whole}, and the cages "
            f"{'that cover those cells' if left.sticks_out else 'wholly inside'} to {caged}, "
            f"which leaves {left.total} for {cell_list(sorted(left.cells))}"
        )
        return Step(
            INNIE,
            facts,
            sentence(concluding(reason, self.state(facts), facts[0].cells)),
            left.houses,
            tuple(sorted(left.cells)),
            tuple(Fact.at(cell, token) for cell, token in known.items()),
            tuple(self.clues[self._cages[area].key] for area in left.areas),
            ("cage", "line" if left.houses.startswith(("row", "column")) else "region"),
            tuple(sorted(left.cells.union(*left.areas))),
        )

    def _ways(self, inference: Inference) -> str | None:
        """What one clue comes to, from no more than the step's own premises."""
        keys = {rule.clue for rule in inference.rules}
        clue = self.puzzle.listed.get(keys.pop()) if len(keys) == 1 else None
        if clue is None:
            return None
        options = {cell: set(self.puzzle.listed.frame.values) for cell in clue.places}
        for fact in inference.premises:
            if fact.kind == "cell" and fact.cells[0] in options:
                digit = {int(fact.token)}
                options[fact.cells[0]] &= digit if fact.holds else options[fact.cells[0]] - digit
        ways: str | None = clue.ways(options) if all(options.values()) else None
        return ways

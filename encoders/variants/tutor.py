"""Hints that speak of a cage's combinations and a thermometer's bulb."""

from typing import Any

from ...companions.tutor import Inference
from ..digits.tutor import HouseTutor


class VariantTutor(HouseTutor):
    puzzle: Any

    def because(self, inference: Inference) -> str | None:
        return super().because(inference) or self._ways(inference)

    def cases(self, inference: Inference) -> str | None:
        return self._ways(inference)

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

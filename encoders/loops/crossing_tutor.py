"""The words of hints about lines that may cross."""

from ...companions.tutor import Inference, Tutor
from ..kit import cell_name


class CrossingTutor(Tutor):
    def because(self, inference: Inference) -> str | None:
        cell, fact = self.passed(inference), inference.facts[0]
        drawn = sum(it.kind == "line" and it.holds for it in inference.premises)
        if cell is None or fact.kind != "line" or drawn < 2:
            return super().because(inference)
        if fact.holds:
            return f"three lines meet at {cell_name(cell)}, which must then be a crossing"
        return (
            f"the {self.line} already enters and leaves {cell_name(cell)}, and cannot cross there"
        )

"""Targets and Star Battle hints: the nine algorithms first, and words for what lies beyond."""

from ...companions.phrases import cell_list
from ...companions.steps import Step, cells_of
from ...companions.tutor import Inference, Tally, Tutor
from ...model.answer import Marks
from ...model.deadline import Deadline
from ...model.picture import Picture, Text
from .algorithms import Position
from .genre import StarBattle


class TargetsTutor(Tutor):
    puzzle: StarBattle

    def step(self, marks: Marks, deadline: Deadline) -> Step | None:
        return next(Position(self.puzzle, marks, deadline).steps(), None)

    def annotate(self, picture: Picture) -> None:
        regions = self.puzzle.regions.items()
        picture.add(*(Text(cells[0], label, spot="corner") for label, cells in regions))

    def because(self, inference: Inference) -> str | None:
        if inference.rule_name == "touch":
            star = cell_list(cells_of(inference.premises))
            return f"no {self.puzzle.noun} may touch the one at {star}"
        return self._count(inference)

    def breach(self, inference: Inference) -> str | None:
        if inference.rule_name == "touch":
            return f"the {self.puzzle.noun}s at {cell_list(cells_of(inference.premises))} touch"
        return self._count(inference)

    def _count(self, inference: Inference) -> str | None:
        """The general words, which here need no rule quoted after them."""
        tally = inference.detail
        return self.counting(inference, tally) if isinstance(tally, Tally) else None

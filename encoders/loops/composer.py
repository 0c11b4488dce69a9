"""Composing the loop genres in which each step against a rival tends to let in another."""

from random import Random

from ...companions.composer import Planter
from ..kit import Marks
from ..parts import Genre
from ..parts.composer import LayerComposer


class ImpatientComposer(LayerComposer):
    _may_start_again = False  # as a repair may not

    def start(self, rng: Random, plant: Planter) -> tuple[Genre, Marks] | None:
        self._may_start_again = True
        return super().start(rng, plant)

    def patience(self) -> int:
        return 4 + len(self.grid.cells) // 16 if self._may_start_again else super().patience()

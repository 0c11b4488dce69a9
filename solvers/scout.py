"""Looking for a solution in two stages: first an outline of the regions, then what fills them.

On a draft with few clues that is far quicker than looking for both at once. A scout works on a
sketch and skips outlines on mere suspicion, so it never shows that there is no solution.
"""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property
from random import Random

from ..model.answer import Marks
from ..model.constraints import TRUE
from ..model.deadline import Deadline
from ..model.model import Model
from ..model.puzzle import Puzzle
from ..model.sketch import Region, Sketch
from .fillings import Fillings
from .near import Guide
from .outlines import Outlines
from .session import Session

SHORTEST_TURN, LONGEST_TURN = 1000, 10_000  # the whole search's, in conflicts
RICH_SHARE = 0.4  # clues a cell, as in a finished puzzle
MOST_STEPS, FEWEST_STEPS = 24, 4  # in a turn; there are fewer while no outline turns up
STEPS_A_FILLING = 2
HOPEFUL_TURNS = 3
MOST_BLAMED = 3  # regions of an outline that could not be filled, which no later one may have


class Scout(Guide):
    """The guide for a model that has a sketch."""

    def __init__(self, puzzle: Puzzle, model: Model, near: Marks | None = None) -> None:
        super().__init__(model, near)
        # The more clues, the likelier that the whole search is the quicker one.
        richness = min(1, len(puzzle.clues()) / (RICH_SHARE * len(puzzle.grid.cells)))
        self.turn = max(SHORTEST_TURN, round(LONGEST_TURN * richness**3))
        self.is_hopeful = richness < 1
        self._puzzle = puzzle
        self._found: list[set[int]] = []  # not yet ruled out here
        self._known: list[Region] = []  # those of the answer that was given or last found
        self._opened = ExitStack()
        self._random = Random(0)
        self._steps, self._turns = MOST_STEPS // 2 if self.is_hopeful else FEWEST_STEPS, 0

    def _sketch(self) -> Sketch:
        sketch = Sketch(self._model.deadline, plain=True)
        self._puzzle.encode(sketch)
        return sketch

    @cached_property
    def _fillings(self) -> Fillings:
        return self._opened.enter_context(closing(Fillings(self._sketch())))

    @cached_property
    def _outlines(self) -> Outlines:
        return self._opened.enter_context(closing(Outlines(self._sketch(), self._known)))

    def follow(self, true: set[int]) -> None:
        self._found.append(true)
        self._steps, self.is_hopeful = FEWEST_STEPS, False

    def look(self, session: Callable[[], Session], deadline: Deadline) -> set[int] | None:
        found = None
        if self._found:  # if its regions hold no other solution, it may well be the only one
            answers, self._found = list(map(self._model.marks, self._found)), []
            for answer in answers:
                self._fillings.rule_out(answer)
            self._known = self._regions(answers[-1])
            found = self._fillings.fill(self._known, deadline)
        else:
            if near := self._near:
                self._near, self._known = None, self._regions(near)
                found = self._fillings.fill(self._known, deadline, Marks(near.cells))
            found = found or self._explore(deadline)
        return {TRUE, *self._model.literals(found)} if found else None

    def _explore(self, deadline: Deadline) -> Marks | None:
        steps, outlined = self._steps, False
        while steps > 0:
            steps -= 1
            if outline := self._outlines.step(deadline):
                if found := self._fillings.fill(self._regions(outline), deadline):
                    return found
                for region in self._fillings.blamed[:MOST_BLAMED]:
                    self._outlines.avoid(region)
                steps, outlined = steps - STEPS_A_FILLING, True
        steps = self._steps * 2 if outlined else self._steps // 2
        self._steps = max(FEWEST_STEPS, min(MOST_STEPS, steps))
        self._turns += 1
        self.is_hopeful &= outlined and self._turns < HOPEFUL_TURNS
        return None

    def _regions(self, marks: Marks) -> list[Region]:
        inside = [cell for cell, token in marks.cells.items() if self._puzzle.in_region(token)]
        regions = list(map(frozenset, marks.regions(inside)))
        return self._random.sample(regions, len(regions))

    def close(self) -> None:
        self._opened.close()

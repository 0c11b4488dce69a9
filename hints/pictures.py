"""Pictures of a path: where to look, what a step marks, and how it ends."""

from collections.abc import Iterable

from ..companions.steps import Step, cells_of
from ..companions.tutor import tutor_for
from ..model.answer import Marks
from ..model.grid import Cell
from ..model.picture import Picture
from ..model.puzzle import Puzzle
from .path import Path


class Illustrator:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._tutor = tutor_for(puzzle)

    def marks(self, marks: Marks, highlights: Iterable[Cell] = ()) -> Picture:
        picture = self._puzzle.picture(marks)
        picture.highlights.update(highlights)
        self._tutor.annotate(picture)
        return picture

    def step(self, marks: Marks, step: Step) -> Picture:
        """`marks` include the step's own, which stand out."""
        picture, made = self.marks(marks, step.cells), step.marks
        picture.crosses.update(pair for pair, strands in made.lines.items() if not strands)
        picture.crosses.update(pair for pair, drawn in made.borders.items() if not drawn)
        return picture

    def ending(self, path: Path) -> Picture:
        """Any cells that are wrong or left open stand out."""
        return self.marks(path.end, [*cells_of(path.wrong), *path.undecided])

"""What the genres share whose answer is a set of shaded cells."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from ...model.answer import Marks
from ...model.errors import PuzzleError, quoted
from ...model.grid import Cell, areas, cell_name, grouped
from ...model.picture import Picture, Symbol
from ...model.puzzle import Puzzle


class ShadingPuzzle(Puzzle):
    """A genre whose answer is # in each shaded cell and . in the others."""

    words: ClassVar[Mapping[str, str]] = {"#": "shaded", ".": "unshaded"}

    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return ("#", ".")

    def draw(self, picture: Picture, marks: Marks) -> None:
        super().draw(picture, marks)
        self.draw_unshaded(picture, marks)

    def draw_unshaded(self, picture: Picture, marks: Marks) -> None:
        """Until the answer is finished, tell the cells known to be unshaded from the open ones."""
        if len(marks.cells) < len(self.grid.cells):
            written = {getattr(shape, "cell", None) for shape in picture.shapes}
            for cell in sorted(marks.holding(".")):
                if cell in written:
                    picture.fills[cell] = "lit"
                else:
                    picture.add(Symbol(cell, "dot", "-"))


def rooms(key: str, labels: Mapping[Cell, str]) -> dict[str, list[Cell]]:
    """The cells with each label. One on two separate areas is refused: is it one room, or two?"""
    found = grouped(labels)
    for label, cells in found.items():
        first, *others = areas(cells)
        if others:
            raise PuzzleError(
                f"{key}: {cell_name(others[0][0])}: the region {quoted(label)} is not joined to "
                f"its part at {cell_name(first[0])}; give each region a label of its own"
            )
    return found

"""What all lines share: their path, their look, and the search for a true one."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import ClassVar, Self

from ...model.grid import Cell, cell_name
from ...model.picture import Paint, Picture, Stroke, Text
from .clue import ClueType, Taken
from .frame import Frame
from .keys import Cells, cell_list, names
from .solved import Solved

LOOKS = 150  # paths tried in search of one true line


class Line(ClueType):
    """A path through cells. One that `loops` is closed by naming its first cell again."""

    cells = cell_list(2, repeats=True)
    paint: ClassVar[Paint] = "silver"
    width: ClassVar[float] = 0.22
    loops: ClassVar[bool] = False
    lengths: ClassVar[range] = range(3, 7)  # of an invented one
    stays_false: ClassVar[bool] = False  # no further cell can mend a false one
    share = 0.8

    @property
    def is_closed(self) -> bool:
        return self.loops and len(self.cells) > 2 and self.cells[0] == self.cells[-1]

    @property
    def path(self) -> Cells:
        """The cells, without the repeat that closes a loop."""
        return self.cells[:-1] if self.is_closed else self.cells

    @property
    def text(self) -> str:
        first, last = cell_name(self.cells[0]), cell_name(self.cells[-1])
        return f"the {self.noun} " + (f"at {first}" if first == last else f"from {first} to {last}")

    def draw(self, picture: Picture) -> None:
        words = f"{self.noun}{self.amount}: {names(self.cells)}"
        picture.add(Stroke(self.cells, words, self.paint, self.width))
        if self.amount:
            picture.add(Text(self.cells[0], str(getattr(self, self.number)), spot="corner"))

    def is_telling(self, solved: Solved) -> bool:
        """Whether a true one is worth drawing."""
        return True

    @classmethod
    def along(cls, frame: Frame, path: Cells) -> Self:
        return cls(frame, cells=path)

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        def grown(path: Cells) -> Iterator[Self]:
            line = cls.along(solved.frame, path)
            is_true = (cls.stays_false or len(path) in cls.lengths) and line.holds(solved)
            if is_true and len(path) in cls.lengths and line.is_telling(solved):
                yield line
            if len(path) < longest and (is_true or not cls.stays_false):
                for near in _onward(solved, path, rng, taken):
                    if next(looks, None) is not None:
                        yield from grown((*path, near))

        longest, looks = rng.choice(cls.lengths[1:]), iter(range(LOOKS))
        return () if cell in taken else sorted(grown((cell,)), key=lambda it: -len(it.places))


def _onward(solved: Solved, path: Cells, rng: Random, taken: Taken) -> list[Cell]:
    """Where a line may go next without crossing another, straight steps mostly first."""
    row, col = path[-1]

    def is_open(near: Cell) -> bool:
        flanks = {(row, near[1]), (near[0], col)} - {path[-1], near}
        is_crossing = bool(flanks) and all(it in taken or it in path for it in flanks)
        return near not in path and near not in taken and not is_crossing

    ahead = filter(is_open, solved.grid.touching(path[-1]))
    return sorted(ahead, key=lambda it: rng.random() + 0.6 * (it[0] != row and it[1] != col))

"""The base of every type of clue, and the shapes that several share."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from ...model.answer import Marks, Violation
from ...model.constraints import Rule
from ...model.errors import PuzzleError
from ...model.fields import lower_keys
from ...model.grid import Cell, cell_name
from ...model.picture import Paint, Picture, Stroke, Text
from ...model.words import listed
from . import DEFINED
from .keys import REQUIRED, Cells, Key, cell_list, names
from .listing import Frame, Listing
from .wiring import Wiring

Taken = Collection[Hashable]  # the `room` of the clues that are there already

LOOKS = 150  # paths tried in search of one true line


class Solved:
    """A finished answer, as the checks see it. A cell with no digit is not in `digit`."""

    def __init__(self, listing: Listing, marks: Marks) -> None:
        self.listing, self.frame, self.grid = listing, listing.frame, listing.frame.grid
        self.marks = marks
        self.digit = {cell: int(it) for cell, it in marks.cells.items() if it.isdecimal()}

    def at(self, cells: Iterable[Cell]) -> list[int]:
        return [self.digit[cell] for cell in cells]

    @cached_property
    def region(self) -> Mapping[Cell, Collection[Cell]]:
        regions = self.frame.regions.values() or self.marks.regions(self.digit)
        return {cell: region for region in regions for cell in region}


class ClueType:
    """One entry of `clues`. A subclass that sets `type` is known to every genre from then on.

    It declares its keys, and writes `demand`, `holds` (or `shown`) and `draw`.
    """

    type: ClassVar[str]
    noun: ClassVar[str] = ""
    rule: ClassVar[
        str
    ]  # its sentence; {gap} stands for that key's default, {top} for the top digit
    needs: ClassVar[str] = ""  # one of `listing.NEEDS`
    number: ClassVar[str] = ""  # the key that a setter types
    share: ClassVar[float] = 1  # how many a generated puzzle has, for each row of its grid

    takes: ClassVar[Mapping[str, Key[Any]]]

    def __init_subclass__(cls) -> None:
        attributes = {k: it for base in reversed(cls.__mro__) for k, it in vars(base).items()}
        keys = [key for key in attributes.values() if isinstance(key, Key)]
        cls.takes = {key.name: key for key in sorted(keys, key=lambda key: key.name == "cells")}
        if "type" in vars(cls):
            cls.noun = vars(cls).get("noun") or f"{cls.type} clue"
            DEFINED[cls.type] = cls

    def __init__(self, frame: Frame, **values: Any) -> None:
        self.frame, self.grid = frame, frame.grid
        vars(self).update(values)

    def but(self, **values: Any) -> Self:
        return type(self)(self.frame, **{key: getattr(self, key) for key in self.takes} | values)

    # As a table.

    @classmethod
    def read(cls, entry: Mapping[str, Any], frame: Frame) -> Self:
        table = lower_keys(entry, map(str.lower, map(str.strip, map(str, entry))))
        del table["type"]
        required = {name for name, key in cls.takes.items() if key.default is REQUIRED}
        if not required <= table.keys() <= cls.takes.keys():
            keys = listed([name if name in required else f"perhaps {name}" for name in cls.takes])
            raise PuzzleError(f"{cls.type} takes {f'{keys}, and ' * bool(keys)}nothing else")
        clue = cls(frame, **{it: cls.takes[it].read(table[it], frame, it) for it in table})
        if flaw := clue.flaw():
            raise PuzzleError(flaw)
        return clue

    def flaw(self) -> str | None:
        """Why these keys make no clue."""
        return None

    def written(self) -> dict[str, Any]:
        table: dict[str, Any] = {"type": self.type}
        for name, key in self.takes.items():
            if (value := getattr(self, name)) != key.usual(self.frame):
                table[name] = key.write(value) if key.write else value
        return table

    @cached_property
    def key(self) -> str:
        return ":".join(str(value).replace(" ", ",") for value in self.written().values())

    # In words.

    def sentence(self) -> str:
        usual = {name: key.usual(self.frame) for name, key in self.takes.items()}
        return self.rule.format(top=self.frame.values[-1], **usual)

    @property
    def text(self) -> str:
        return f"the {self.noun}{self.amount} at {cell_name(self.places[0])}"

    @property
    def amount(self) -> str:
        """Like " of 12", for a clue that prints a number."""
        return f" of {getattr(self, self.number)}" if self.number in self.written() else ""

    def ways(self, options: Mapping[Cell, Collection[int]]) -> str | None:
        """For a hint: what the clue comes to while its cells have these candidates."""
        return None

    # The rule.

    @cached_property
    def places(self) -> list[Cell]:
        """The cells that it is drawn on, each of which must hold a digit."""
        cells = [getattr(self, "cell")] if "cell" in self.takes else []  # noqa: B009
        return list(dict.fromkeys([*cells, *getattr(self, "cells", ())]))

    def scope(self) -> Sequence[Cell]:
        """The cells that it says something about."""
        return self.places

    def is_layout(self, listing: Listing) -> bool:
        """Whether taking it away would make another clue stricter. Then no tool does so."""
        return False

    def demand(self, wiring: Wiring, rule: Rule) -> None:
        raise NotImplementedError

    def shown(self, solved: Solved) -> int | None:
        """The `number` that an answer gives it."""
        return None

    def holds(self, solved: Solved) -> bool:
        """The plain check, which shares no logic with `demand`."""
        return bool(self.shown(solved) == getattr(self, self.number))

    def is_met(self, solved: Solved) -> bool:
        return all(cell in solved.digit for cell in self.places) and self.holds(solved)

    def violation(self, solved: Solved) -> Violation:
        held = " ".join(solved.marks.cells[cell] for cell in self.places)
        return Violation(self.type, self.scope(), f"{self.text} is not met by {held}")

    def draw(self, picture: Picture) -> None:
        """Unless it has a sign, it is listed under the grid."""
        picture.legend.append(" ".join(map(str, self.written().values())))

    # Inventing and setting.

    def room(self) -> Collection[Hashable]:
        """What an invented clue does not share with another."""
        return self.places

    def fitted(self, solved: Solved) -> Self | None:
        """This clue if it is true, or else the same with the number that makes it so."""
        if self.holds(solved):
            return self
        shown = self.shown(solved)
        return None if shown is None else self.but(**{self.number: shown})

    @classmethod
    def sketches(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Iterable[Self]:
        """Clues that might stand at a cell, the best first. They need not be true."""
        return ()

    @classmethod
    def invented(cls, solved: Solved, cell: Cell, rng: Random, taken: Taken) -> Self | None:
        for sketch in cls.sketches(solved, cell, rng, taken):
            if not any(it in taken for it in sketch.room()) and (clue := sketch.fitted(solved)):
                return clue
        return None

    @classmethod
    def traced(cls, frame: Frame, cells: Cells) -> dict[str, Any] | None:
        """The keys of the clue that a setter means by dragging through some cells."""
        keys: dict[str, Any] = {"cells": names(cells)} if "cells" in cls.takes else {}
        keys |= {"cell": cell_name(cells[0])} if "cell" in cls.takes else {}
        is_needed = cls.number and cls.takes[cls.number].default is REQUIRED
        return keys | ({cls.number: len(cells)} if is_needed else {})

    @classmethod
    def switches(cls) -> Sequence[dict[str, Any]]:
        """For a type that is not drawn but turned on: the keys of each such clue."""
        return ()

    def typed(self, number: int, digit: int) -> dict[str, Any]:
        """The keys that change when a setter types on it. `number` is all that was typed."""
        return {self.number: number} if self.number else {}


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

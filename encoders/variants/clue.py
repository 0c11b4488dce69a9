"""The base of every type of clue."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from ...model.answer import Violation
from ...model.constraints import Rule
from ...model.errors import PuzzleError
from ...model.fields import lower_keys
from ...model.grid import Cell, cell_name
from ...model.picture import Picture
from ...model.words import listed
from . import DEFINED
from .frame import Frame
from .keys import REQUIRED, Cells, Key, names
from .listing import Listing
from .solved import Solved
from .wiring import Wiring

Taken = Collection[Hashable]  # the `room` of the clues that are there already


class ClueType:
    """One entry of `clues`. A subclass that sets `type` is known to every genre from then on.

    It declares its keys, and writes `demand`, `holds` (or `shown`) and `draw`.
    """

    type: ClassVar[str]
    noun: ClassVar[str] = ""
    rule: ClassVar[
        str
    ]  # its sentence; {gap} stands for that key's default, {top} for the top digit
    needs: ClassVar[str] = ""  # one of `frame.NEEDS`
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

    @property
    def rule_name(self) -> str:
        return self.type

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
        return Violation(self.rule_name, self.scope(), f"{self.text} is not met by {held}")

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

"""One puzzle's clues, read together."""

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model.answer import Marks, Violation
from ...model.errors import PuzzleError
from ...model.grid import Grid
from ...model.model import Model
from ...model.picture import Picture, Stroke
from ...model.puzzle import Clue
from ..kit import Division, Houses
from . import clue_type

if TYPE_CHECKING:
    from .clue import ClueType

MOST_CLUES = 1000
LARGEST_SIDE = 16

NEEDS = {
    "digits": "the digits 1 to N in every row and column, and nothing else",
    "regions": "boxes or regions",
    "drawn regions": "boxes or regions that are drawn",
    "found regions": "regions that the solver finds",
}


class Frame(NamedTuple):
    """What clues stand on. Every row, column and region holds a digit once at most."""

    grid: Grid
    values: range
    regions: Houses = {}
    finds_regions: bool = False

    def has(self, need: str) -> bool:
        return {
            "": True,
            "digits": self.values == range(1, self.grid.height + 1),
            "regions": bool(self.regions) or self.finds_regions,
            "drawn regions": bool(self.regions),
            "found regions": self.finds_regions,
        }[need]

    def clue(self, entry: object) -> "ClueType":
        if not isinstance(entry, Mapping):
            raise PuzzleError('write it like { type = "cage", sum = 3, cells = "r1c1 r1c2" }')
        name = next((it for key, it in entry.items() if str(key).strip().lower() == "type"), "")
        name = "-".join(str(name).lower().replace("_", " ").split())
        if name == "regions":
            raise PuzzleError("regions are no clue: draw them as a grid, under the key `regions`")
        kind = clue_type(name)
        if not self.has(kind.needs):
            raise PuzzleError(f"{name} needs {NEEDS[kind.needs]}")
        return kind.read(entry, self)


class Listing(dict[str, "ClueType"]):
    """The clues by their keys, such as "cage:3:r1c1,r1c2"."""

    def __init__(self, frame: Frame, entries: object = (), key: str = "clues") -> None:
        self.frame = frame
        if not isinstance(entries, list | tuple) or len(entries) > MOST_CLUES:
            raise PuzzleError(f"{key}: write a list of at most {MOST_CLUES} tables")
        if entries and frame.grid.height > LARGEST_SIDE:
            raise PuzzleError(f"{key}: a grid with them is at most {LARGEST_SIDE} cells a side")
        for number, entry in enumerate(entries, 1):
            try:
                clue = frame.clue(entry)
            except PuzzleError as error:
                raise PuzzleError(f"{key}: clue {number}: {error}") from None
            self[clue.key] = clue

    def written(self, without: Collection[object] = ()) -> list[dict[str, Any]]:
        return [clue.written() for key, clue in self.items() if key not in without]

    def of(self, *types: str) -> list[Any]:
        return [clue for clue in self.values() if clue.type in types]

    def sentences(self) -> dict[str, str]:
        said: dict[str, dict[str, None]] = {}
        for clue in self.values():
            said.setdefault(clue.type, {})[clue.sentence()] = None
        return {name: " ".join(sentences) for name, sentences in said.items()}

    def clues(self) -> list[Clue]:
        return [
            Clue(key, clue.places, clue.text)
            for key, clue in self.items()
            if not clue.is_layout(self)
        ]

    def encode(self, model: Model, division: Division | None = None) -> None:
        """Call it once the answer is declared."""
        if not self:
            return
        from .wiring import Wiring

        wiring = Wiring(self, model, division)
        for key, clue in self.items():
            model.deadline.check()
            own = None if model.plain or clue.is_layout(self) else key
            rule = model.rule(clue.type, clue.scope(), own, "" if model.plain else clue.text)
            wiring.require_digits(rule, clue.places)
            clue.demand(wiring, rule)

    def faults(self, marks: Marks) -> Iterator[Violation]:
        if not self:
            return
        from .clue import Solved

        solved = Solved(self, marks)
        for clue in self.values():
            if not clue.is_met(solved):
                yield clue.violation(solved)

    def draw(self, picture: Picture) -> None:
        first = len(picture.shapes)
        for clue in self.values():
            clue.draw(picture)
        drawn = picture.shapes[first:]  # broad lines go under the fine ones
        picture.shapes[first:] = sorted(
            drawn, key=lambda it: -it.width if isinstance(it, Stroke) else 0
        )

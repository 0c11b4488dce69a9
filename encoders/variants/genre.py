"""The `clues` list as a printed layer, the law over it, and the base of genres that have both."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from inspect import getattr_static
from typing import TYPE_CHECKING, Any, ClassVar

from ...model.answer import Violation, by_cell
from ...model.constraints import ClueKey
from ...model.errors import PuzzleError
from ...model.fields import Fields
from ...model.grid import Cell, Grid, cell_name
from ...model.picture import Picture
from ...model.puzzle import Clue, Companion
from ..kit import numbers
from ..parts import Board, Encoding, Genre, LatinSquare, Law
from ..parts.genre import Derived
from ..parts.layers import Entries, Keys, Layer
from ..parts.signs import BLANK
from . import clue_type, type_names
from .frame import Frame
from .listing import Listing

if TYPE_CHECKING:
    from ...companions.exchange import Sketch

DIVISION = "division"  # under which an answer layer that finds regions leaves its `Division`


class ClueList(Layer):
    """`puzzle.listed` holds the clues. As an entry, a clue's token is its table in JSON."""

    key = "clues"
    pen = Companion(".pen", "CluePen")

    def read(self, puzzle: Any, fields: Fields) -> None:
        entries = fields.take(self.key, ()) if puzzle.shares(self.key) else ()
        puzzle.listed = listed = Listing(puzzle.frame(), entries)
        if listed:
            fields.clean[self.key] = listed.written()
            listed.extend_rules(puzzle)

    def draw(self, puzzle: Any, picture: Picture) -> None:
        puzzle.listed.draw(picture)

    def traced(self, sketch: "Sketch") -> Keys:
        from .drawn import take_clues

        return {self.key: take_clues(sketch) or None}

    def clues(self, puzzle: Any) -> Iterable[Clue]:
        clues: list[Clue] = puzzle.listed.clues()
        return clues

    def entries(self, puzzle: Any) -> Entries:
        return {key: json.dumps(clue.written()) for key, clue in puzzle.listed.items()}

    def owns(self, grid: Grid, key: ClueKey) -> bool:
        return isinstance(key, str) and key.partition(":")[0] in type_names()

    def cells_of(self, grid: Grid, key: ClueKey) -> Sequence[Cell]:
        return list(dict.fromkeys(map(grid.cell, re.findall(r"r\d+c\d+", str(key)))))

    def kinds(self) -> Iterable[str]:
        return type_names()

    def kind(self, puzzle: Genre, key: ClueKey) -> str:
        return str(key).partition(":")[0]

    def told(self, puzzle: Any, key: ClueKey, old: str | None, new: str | None) -> str:
        clue = puzzle.listed.frame.clue(json.loads(new or old or ""))
        return f"{'added' if new else 'removed'} {clue.text}"

    def changed(self, puzzle: Any, entries: Entries) -> Keys:
        own = {key: token for key, token in entries.items() if self.owns(puzzle.grid, key)}
        added = [json.loads(token) for token in own.values() if token not in (BLANK, "")]
        return {self.key: puzzle.listed.written(without=own) + added} if own else {}


class Listed(Law):
    """Every listed clue is true. The genre's rule sheet always has the sentences of `types`."""

    def __init__(self, *types: str) -> None:
        self.says = {name: clue_type(name).rule for name in types}

    def encode(self, encoding: Encoding) -> None:
        puzzle: Any = encoding.puzzle
        puzzle.listed.encode(encoding.model, encoding.once(DIVISION, lambda: None))

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle: Any = board.puzzle
        yield from puzzle.listed.faults(board.marks)

    def admits(self, board: Board, key: ClueKey, token: str) -> bool:
        puzzle: Any = board.puzzle
        if token == BLANK or not puzzle.layers["clues"].owns(board.grid, key):
            return True
        from .solved import Solved

        clue = puzzle.listed.get(key) or puzzle.listed.frame.clue(json.loads(token))
        return bool(clue.is_met(board.once("solved", lambda: Solved(puzzle.listed, board.marks))))


class VariantGenre(Genre):
    """A Latin square with a `ClueList` among its layers and `Listed` on its sheet."""

    finds: ClassVar[LatinSquare]
    square = True
    usual_types: ClassVar[tuple[str, ...]] = ()  # that `generate` and `repair` add unasked
    is_tiled: ClassVar[bool] = False  # the cages of the first of them cover the grid

    composer: ClassVar[Any] = Derived(".composer", "VariantComposer")
    controls: ClassVar[Any] = Derived(".controls", "VariantControls")
    tutor: ClassVar[Any] = Companion(".tutor", "VariantTutor")

    listed: Listing
    regions: Mapping[str, Sequence[Cell]] = {}

    def __init_subclass__(cls, shares_tools: bool = False) -> None:
        own = set(vars(cls))
        super().__init_subclass__(shares_tools=shares_tools)
        for name in () if shares_tools else {"composer", "controls", "tutor"} - own:
            setattr(cls, name, getattr_static(VariantGenre, name))

    def read_grid(self, fields: Fields) -> None:
        super().read_grid(fields)
        if BLANK not in self.tokens.values():  # then 0 can only stand for an empty cell
            self.tokens = by_cell(fields.rows("grid", lambda it: self.token(it).lstrip("0") or "."))
        self.values, self.givens = range(1, self.grid.height + 1), numbers(self.tokens)
        for cell, value in self.givens.items() if self.grid.height == self.grid.width else ():
            if value not in self.values:
                digits = f"the digits are 1 to {self.grid.height}"
                raise PuzzleError(f"grid: {cell_name(cell)}: {digits}, not {value}")

    @classmethod
    def shares(cls, key: str) -> bool:
        """Whether a key is the layers', and not one that a hand-written variant reads itself."""
        keys = {key for layer in cls.gives for key in layer.keys}
        return cls.keys.count(key) == 1 and keys <= set(cls.keys)

    def frame(self) -> Frame:
        return Frame(self.grid, self.values, self.regions, self.finds_regions)

    def rules_in_force(self) -> Mapping[str, str]:
        idle = {name for law in self.sheet if isinstance(law, Listed) for name in law.says}
        idle -= {clue.type for clue in self.listed.values()}
        idle |= {"given"} if self.listed and not self.givens else set()
        idle |= set() if self.regions or self.finds_regions else {"region"}
        return {name: text for name, text in super().rules_in_force().items() if name not in idle}

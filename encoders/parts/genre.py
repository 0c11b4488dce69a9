"""A genre as a declaration: its printed layers, its answer layer and its rule sheet."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from inspect import getattr_static
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ...model.answer import Marks, Violation
from ...model.constraints import ClueKey
from ...model.errors import PuzzleError
from ...model.fields import Fields
from ...model.grid import Cell, Edge
from ...model.model import Model
from ...model.picture import Picture, Symbol
from ...model.puzzle import Clue, Companion, Puzzle
from ..kit import ShadingPuzzle, plain_arrows
from .fillings import AnswerLayer, Shading, same_everywhere
from .laws import Law
from .layers import Cells, Entries, Keys, Layer, Placed
from .rooms import Rooms
from .signs import BLANK, BLOCKED
from .views import Board, Encoding

if TYPE_CHECKING:
    from ...companions.exchange import Sketch

DERIVED_TOOLS = ("composer", "controls", "exchange")


class Derived(Companion):
    """A tool that serves every declared genre, set up for the one that asks."""

    def __get__(self, instance: object, owner: type) -> Any:
        return super().__get__(instance, owner).of(owner)


class Genre(Puzzle):
    """Fills in all of `Puzzle` from `gives`, `finds` and `sheet`. Any method can be overridden."""

    gives: ClassVar[Sequence[Layer]]
    finds: ClassVar[AnswerLayer]
    sheet: Sequence[Law] = ()

    square: ClassVar[bool] = False  # the grid must be
    usual_side: ClassVar[int] = 10  # of a published puzzle
    usual_symmetry: ClassVar[str] = "none"  # of its layout and clues
    taste: ClassVar[Sequence[Law]] = ()  # further laws for a planted answer, to make it a good one

    layers: ClassVar[Mapping[str, Layer]]
    composer: ClassVar[Any] = Derived(".composer", "LayerComposer")
    controls: ClassVar[Any] = Derived(".controls", "LayerControls")
    exchange: ClassVar[Any] = Derived(".exchange", "LayerExchange")

    # What the layers set.
    given: dict[str, dict[Any, str]]  # by layer, the token at each place that has one
    options: dict[str, int]
    labels: dict[Cell, str]
    rooms: dict[str, list[Cell]]
    borders: frozenset[Edge] | set[Edge] = frozenset()
    figures: dict[str, list[tuple[Cell, ...]]]
    bank: tuple[str, ...]

    def __init_subclass__(cls, shares_tools: bool = False) -> None:
        own = dict(vars(cls))
        super().__init_subclass__(shares_tools=shares_tools)
        if not (hasattr(cls, "gives") and hasattr(cls, "finds")):
            return
        derived: dict[str, Any] = {}
        if "gives" in own:
            derived |= cls._from_layers()
        if own.keys() & {"finds", "sheet"}:
            derived["rules"] = cls._sentences([cls.finds, *cls.sheet])
        if "finds" in own:
            flags = "words", "draws_lines", "finds_regions"
            derived |= {name: getattr(cls.finds, name) for name in flags}
            if cls.finds.words == Shading.words:
                ShadingPuzzle.register(cls)
        derived["instructions"] = cls.finds.task
        derived["occasional_rules"] = tuple(own.get("rules") or derived.get("rules") or cls.rules)
        for name in *DERIVED_TOOLS, "tutor":
            if getattr_static(cls, name) is None:  # a variant does not inherit its parent's own
                derived[name] = getattr_static(cls.finds if name == "tutor" else Genre, name)
        for name in derived.keys() - own.keys():
            setattr(cls, name, derived[name])

    @classmethod
    def _from_layers(cls) -> dict[str, Any]:
        layers = {layer.key: layer for layer in cls.gives}
        derived: dict[str, Any] = {"layers": layers}
        derived["keys"] = tuple(dict.fromkeys(key for layer in cls.gives for key in layer.keys))
        if isinstance(grid := layers.get("grid"), Cells):
            derived["token_pattern"] = "|".join([r"\.", *(sign.pattern for sign in grid.signs)])
            derived["token_help"] = grid.help or BLANK
        return derived

    @classmethod
    def _sentences(cls, laws: Iterable[Law]) -> dict[str, str]:
        return {
            name: sentence.replace("{cells}", cls.finds.plural(law.token))
            for law in laws
            for name, sentence in law.says.items()
        }

    # Reading.

    @classmethod
    def token(cls, text: str) -> str:
        return cls._standard(text)

    @classmethod
    @lru_cache(4096)
    def _standard(cls, text: str) -> str:
        layer = cls.layers.get("grid")
        if isinstance(layer, Rooms):
            return layer.token(text)
        token = super().token(plain_arrows(text))
        return layer.sign(token).tidied(token) if isinstance(layer, Cells) else token

    def read(self, fields: Fields) -> None:
        self.given, self.options, self.figures = {}, {}, {}
        if isinstance(self.layers.get("grid"), Cells):
            self.read_grid(fields)
            if self.square and self.grid.height != self.grid.width:
                size = f"{self.grid.height}x{self.grid.width}"
                raise PuzzleError(f"grid: it is {size}, but it must be square")
        for layer in self.gives:
            layer.read(self, fields)

    @classmethod
    def traced(cls, sketch: "Sketch") -> Keys:
        """Any keys that no layer has, as a drawing shows them."""
        return {}

    def read_grid(self, fields: Fields) -> None:
        """Set `grid` and `tokens`, before any layer is read."""
        super().read(fields)

    @cached_property
    def settled(self) -> dict[Cell, str]:
        """The cells whose answer token is printed, blocked ones among them."""
        blocked = dict.fromkeys(self.blocked, BLOCKED if self.finds_regions else BLANK)
        return self._cells_whose_sign("fixes") | blocked

    @cached_property
    def blocked(self) -> set[Cell]:
        """The cells that are out of play."""
        return set(self._cells_whose_sign("blocks"))

    def _cells_whose_sign(self, role: str) -> dict[Cell, Any]:
        return {
            place: value
            for layer in self.gives
            if isinstance(layer, Placed) and any(getattr(sign, role) for sign in layer.signs)
            for place, token in self.given[layer.key].items()
            if (value := getattr(layer.sign(token), role))
        }

    # The rules.

    @property
    def laws(self) -> list[Law]:
        """The part of the sheet that is in force."""
        return [
            law
            for law in self.sheet
            if law.condition is None or self.options[law.condition[0]] == law.condition[1]
        ]

    def rules_in_force(self) -> Mapping[str, str]:
        idle = self._sentences(self.sheet).keys() - self._sentences([self.finds, *self.laws])
        return {name: text for name, text in self.rules.items() if name not in idle}

    def under(self, sheet: Sequence[Law]) -> Self:
        """The same print under other laws."""
        other = copy(self)
        other.sheet = sheet
        return other

    @same_everywhere
    def answer_tokens(self, cell: Cell) -> Collection[str]:
        return (self.settled[cell],) if cell in self.settled else self.finds.tokens(self, cell)

    def _doubtful_cells(self, marks: Marks) -> Collection[Cell] | None:
        is_usual = set(marks.cells.values()).issubset(self.finds.usual_tokens(self))
        return sorted(self.settled) if is_usual else None

    def encode(self, model: Model) -> None:
        encoding, laws = Encoding(self, model), self.laws
        for law in laws if model.plain else ():
            law.narrow(encoding)
        for law in self.finds, *laws:
            law.encode(encoding)

    def check(self, marks: Marks) -> Iterator[Violation]:
        board = Board(self, marks)
        return chain.from_iterable(law.faults(board) for law in (self.finds, *self.laws))

    def in_region(self, token: str) -> bool:
        return not self.finds_regions or token != BLOCKED

    # Clues and edits.

    def blanked(self, token: str) -> str:
        return self.layers["grid"].blanked(token) if "grid" in self.layers else token

    def clues(self) -> list[Clue]:
        return [clue for layer in self.gives for clue in layer.clues(self)]

    def entries(self) -> dict[ClueKey, str]:
        """All that is printed, by the key that it has or would have as a clue."""
        return {key: it for layer in self.gives for key, it in layer.entries(self).items()}

    def without(self, clues: Iterable[ClueKey]) -> Self:
        gone, left = set(clues), dict[ClueKey, str]()
        for layer in self.gives:
            blanked = self.blanked if layer.key == "grid" else layer.blanked
            left |= {key: blanked(it) for key, it in layer.entries(self).items() if key in gone}
        return self.with_entries(left)

    def with_entries(self, entries: Entries) -> Self:
        keys: Keys = {}
        for layer in self.gives:
            keys |= layer.changed(self, entries)
        return self.edited(**keys)

    def rewritten(self, writing: Mapping[Any, str], layer: str = "grid") -> Self:
        """This puzzle with other tokens at some places of one layer."""
        placed = self.layers[layer]
        assert isinstance(placed, Placed)
        return self.edited(**placed.rewritten(self, writing))

    # Drawing.

    def draw(self, picture: Picture, marks: Marks) -> None:
        picture.lattice = self._print.lattice
        for name, part in vars(self._print).items():
            if isinstance(part, list):
                getattr(picture, name).extend(part)
            elif isinstance(part, dict | set):
                getattr(picture, name).update(part)
        self.finds.draw(self, picture, marks)

    @cached_property
    def _print(self) -> Picture:
        """It is kept, since a player's board is drawn again at every move."""
        picture = Picture(self.grid, self.finds.lattice)
        for layer in self.gives:
            layer.draw(self, picture)
        return picture

    def draw_unshaded(self, picture: Picture, marks: Marks) -> None:
        """Until the answer is finished, tell the cells known to be empty from the open ones."""
        if len(marks.cells) < len(self.grid.cells):
            written = {getattr(shape, "cell", None) for shape in picture.shapes}
            for cell in sorted(marks.holding(BLANK) - self.blocked):
                if cell in written:
                    picture.fills.setdefault(cell, "lit")
                else:
                    picture.add(Symbol(cell, "dot", "-"))

"""The base of every genre: a genre is a subclass of `Puzzle`, and a puzzle is an instance."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import chain, pairwise
from typing import Any, ClassVar, NamedTuple, Self

from . import notation
from .answer import ON_LINE, Answer, Marks, Violation
from .constraints import ClueKey
from .deadline import Deadline
from .errors import PuzzleError, quoted
from .fields import Fields
from .grid import Cell, Grid, cell_name, cells_json
from .limits import MAX_SIDE
from .link import Link
from .model import Model
from .picture import Picture, Text

CREDITS = ("title", "author", "source", "notes")

# What takes a genre's rules to be all that there are, and so would be wrong for a variant.
_NOT_INHERITED = (
    "display_name", "aliases", "inventor", "link", "tatham", "penpa_tag", "impossibility",
    "composer", "tutor", "controls", "exchange",
    "instructions",
)  # fmt: skip

_imported = cache(import_module)


class Clue(NamedTuple):
    key: ClueKey
    cells: Sequence[Cell]  # where it is drawn, which may be in the margin
    text: str  # "the 2 at r1c3"

    @property
    def name(self) -> str:
        return self.key if isinstance(self.key, str) else cell_name(self.key)

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "cells": cells_json(self.cells), "text": self.text}


class Companion:
    """A class in a genre's package that is imported only when a tool asks for it."""

    def __init__(self, module: str, name: str) -> None:
        self._module = module
        self._name = name

    def __set_name__(self, owner: type, attribute: str) -> None:
        self._package = owner.__module__.rpartition(".")[0]

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(_imported(self._module, self._package), self._name)


class Puzzle(ABC):
    """A puzzle never changes: `edited`, `with_tokens` and `without` give new ones."""

    genre: ClassVar[str]
    display_name: ClassVar[str] = ""
    aliases: ClassVar[tuple[str, ...]] = ()
    inventor: ClassVar[str] = ""
    rules: ClassVar[Mapping[str, str]]  # the rule sheet: a sentence for each rule's name
    instructions: ClassVar[str] = ""  # a paragraph to the solver: what to mark, then the rules
    occasional_rules: ClassVar[tuple[str, ...]] = ()  # left out of that, and printed if in force
    words: ClassVar[Mapping[str, str]] = {}  # what a cell with each answer token "is": "a pit"

    keys: ClassVar[tuple[str, ...]] = ("grid",)
    token_pattern: ClassVar[str] = r"\.|\?|[0-9]{1,6}"
    token_help: ClassVar[str] = "a number, ? or ."
    max_side: ClassVar[int] = MAX_SIDE
    link: ClassVar[Link | None] = None
    # What other sources write for its cells, like {"@": "#"}; or a `Dialect` that reads its grids.
    spellings: ClassVar[Any] = {}
    tatham: ClassVar[Any] = None  # its `Game` in Simon Tatham's collection
    penpa_tag: ClassVar[str] = ""  # its tag in Penpa+, if that is not its name

    draws_lines: ClassVar[bool] = False  # answers give each cell's exits
    finds_regions: ClassVar[bool] = False  # answers have `regions`

    # Optional classes through which a genre takes part in more tools.
    composer: ClassVar[Any] = None  # repair, generate
    hard_to_generate: ClassVar[str] = ""  # why the composer makes no good puzzle, if it does not
    tutor: ClassVar[Any] = None  # its own techniques and wording for hints
    controls: ClassVar[Any] = None  # play
    exchange: ClassVar[Any] = None  # other tools' files

    grid: Grid
    tokens: dict[Cell, str]

    def __init_subclass__(cls, shares_tools: bool = False) -> None:
        """A variant gets a name of its own, and none of its parent's links or companions."""
        super().__init_subclass__()
        if not any(hasattr(parent, "genre") for parent in cls.__bases__):
            return
        if "genre" not in vars(cls):
            cls.genre = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        for name in () if shares_tools else _NOT_INHERITED:
            if name not in vars(cls):
                setattr(cls, name, vars(Puzzle)[name])

    def __init__(self, data: Mapping[str, Any], warnings: Iterable[str] = ()) -> None:
        """Build a puzzle from the keys of a puzzle file, all but `genre`."""
        fields = Fields(data, (*self.keys, *CREDITS))
        self.title, self.author, self.source, self.notes = map(fields.text, CREDITS)
        self.read(fields)
        self.data: Mapping[str, Any] = fields.clean
        self.warnings = (*warnings, *fields.warnings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and (self.genre, self.data) == (other.genre, other.data)

    def __hash__(self) -> int:
        return hash((self.genre, self.data.get("grid")))

    def __repr__(self) -> str:
        return f"<{self.genre} puzzle, {self.grid.height}x{self.grid.width}>"

    # What a genre writes.

    @classmethod
    def token(cls, text: str) -> str:
        """The standard spelling of one cell of the grid."""
        token = text.lower()
        if not re.fullmatch(cls.token_pattern, token):
            raise PuzzleError(f"{quoted(text)} is no cell of {cls.genre}: write {cls.token_help}")
        return token

    def read(self, fields: Fields) -> None:
        """Set `grid`, `tokens` and whatever else the genre's keys hold."""
        rows = fields.rows("grid", self.token, max_side=self.max_side)
        self.grid = Grid(len(rows), len(rows[0]))
        self.tokens = dict(zip(self.grid.cells, chain(*rows), strict=True))

    @abstractmethod
    def encode(self, model: Model) -> None:
        """Declare the answer and state the rules."""

    @abstractmethod
    def check(self, marks: Marks) -> Iterator[Violation]:
        """The rules that a finished answer breaks. Shares no logic with `encode`."""

    @abstractmethod
    def answer_tokens(self, cell: Cell) -> Collection[str]:
        """The marks that a cell can take, whatever the clues say."""

    def draw(self, picture: Picture, marks: Marks) -> None:
        """Draw the clues and the marked cells. Lines and borders are already there."""
        picture.fill(marks.holding("#"), "shade")
        for cell in self.grid.cells:
            if self.tokens.get(cell, ".") != ".":
                picture.add(Text(cell, self.tokens[cell]))
            elif marks.cells.get(cell, ".") not in (".", "#", ON_LINE):
                picture.add(Text(cell, marks.cells[cell], given=False))

    def rules_in_force(self) -> Mapping[str, str]:
        """The part of `rules` that applies to this puzzle."""
        return self.rules

    def diagrams(self) -> list[tuple[str, Picture]]:
        """Captioned pictures that a booklet adds to the rules."""
        return []

    def blanked(self, token: str) -> str:
        """What is left of a cell when its clue is removed."""
        return "."

    def in_region(self, token: str) -> bool:
        """Whether a cell with this answer token belongs to one of the regions found."""
        return True

    def row_code(self, answer: Answer, row: int) -> str:
        """One row as a solution code: its tokens, with - at every border that the solver found.
        Where tokens may be longer than a character, the others are parted by spaces."""
        tokens, borders = answer.grid[row], self.marks(answer).borders
        space = " " * (self.draws_lines or any(len(token) > 1 for token in chain(*answer.grid)))
        return tokens[0] + "".join(
            ("-" if borders.get(pair) else space) + token
            for pair, token in zip(pairwise(self.grid.rows[row]), tokens[1:], strict=True)
        )

    def impossibility(self) -> str | None:
        """A sentence that shows by counting alone why there is no solution, if there is one."""
        return None

    # Clues and edits. Genres with clues outside the grid extend `clues` and `without`.

    def clues(self) -> list[Clue]:
        return [
            Clue(cell, (cell,), f"the {token} at {cell_name(cell)}")
            for cell, token in self.tokens.items()
            if self.blanked(token) != token
        ]

    def without(self, clues: Iterable[ClueKey]) -> Self:
        cells = [key for key in clues if not isinstance(key, str)]
        return self.with_tokens({cell: self.blanked(self.tokens[cell]) for cell in cells})

    def with_tokens(self, changes: Mapping[Cell, str]) -> Self:
        rows: dict[int, list[str]] = {}
        for (row, _), token in (self.tokens | dict(changes)).items():
            rows.setdefault(row, []).append(token)
        return self.edited(grid=list(rows.values()))

    def edited(self, **changes: Any) -> Self:
        """This puzzle with some keys replaced. None removes a key."""
        data = {**self.data, **changes}
        return type(self)({key: value for key, value in data.items() if value is not None})

    # Services built on the above.

    def model(self, deadline: Deadline | None = None, plain: bool = False) -> Model:
        model = Model(deadline, plain)
        self.encode(model)
        return model

    def picture(self, marks: Marks | None = None) -> Picture:
        marks = marks or Marks()
        picture = Picture(self.grid)
        picture.lines = {pair: strands for pair, strands in marks.lines.items() if strands}
        picture.borders = {pair for pair, drawn in marks.borders.items() if drawn}
        self.draw(picture, marks)
        return picture

    def answer(self, marks: Marks) -> Answer:
        """Write marks as answer tokens, with ? wherever they leave a cell open."""
        return notation.write(self, marks)

    def marks(self, answer: Answer) -> Marks:
        """Read a finished answer. One of the wrong size is refused."""
        return notation.read(self, answer)

    def violations(self, answer: Answer) -> list[Violation]:
        """Everything wrong with an answer, by the rules alone."""
        if self._is_plainly_right(answer):
            return []
        marks = self.marks(answer)
        misspelt = notation.misspellings(self, answer, marks, self._doubtful_cells(marks))
        return list(misspelt) or list(self.check(marks))

    def _is_plainly_right(self, answer: Answer) -> bool:
        """A quick look that names no fault, for a solver's answers, which have none."""
        return False

    def _doubtful_cells(self, marks: Marks) -> Collection[Cell] | None:
        """The only cells that may not hold one of their `answer_tokens`, if a glance tells."""
        return None


def name_of(genre: type[Puzzle]) -> str:
    """What a genre is called in text for people."""
    return genre.display_name or genre.genre

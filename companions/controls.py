"""What a genre tells the player: its tools, what they do, and what the board shows meanwhile."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from ..model.answer import Answer, Marks
from ..model.errors import PuzzleError
from ..model.grid import Cell, Grid
from ..model.notation import misspellings
from ..model.picture import Paint, Picture, Shape, Symbol, Text
from ..model.puzzle import Puzzle
from .gesture import Gesture
from .steps import Technique

Genre = TypeVar("Genre", bound=Puzzle)
Place = TypeVar("Place")
Value = TypeVar("Value")

ORIGIN = (0, 0)  # the cell of an icon
ERASE = "erase"  # the tool of the middle button and of the Delete key, in every genre


class Tool(NamedTuple):
    """One of the palette's tools, which decides what the left button does."""

    name: str
    label: str
    icon: Picture
    shortcut: str = ""
    strikes: bool = True  # the shortcut also uses it on the chosen cell
    note: str = ""  # "2 left"


class Key(NamedTuple):
    """A key, on the screen and on the keyboard, that writes in the chosen cell."""

    name: str
    label: str
    icon: Picture
    zone: Literal["grid", "margin"] = "grid"


class Palette(NamedTuple):
    tools: Sequence[Tool]
    guide: str  # how to use them, in a few sentences
    keys: Sequence[Key] = ()


class Setting(NamedTuple):
    """A part of a puzzle that has no cell, and the label of each value that it can take."""

    name: str
    label: str
    value: str
    choices: Mapping[str, str]


@dataclass
class Sheet:
    """All that a player has written. Pencil marks claim nothing, so they are never wrong."""

    marks: Marks = field(default_factory=Marks)
    pencil: dict[Cell, set[str]] = field(default_factory=dict)

    def copy(self) -> "Sheet":
        old = self.marks
        marks = Marks(dict(old.cells), dict(old.lines), dict(old.borders), _copied(old.ruled_out))
        return Sheet(marks, _copied(self.pencil))

    def write(self, cells: Iterable[Cell], token: str | None) -> None:
        for cell in cells:
            put(self.marks.cells, [cell], token)
            if token is None:
                self.pencil.pop(cell, None)
            self.marks.ruled_out.pop(cell, None)


def _copied(sets: Mapping[Cell, set[str]]) -> dict[Cell, set[str]]:
    return {cell: set(tokens) for cell, tokens in sets.items()}


def put(table: dict[Place, Value], places: Iterable[Place], value: Value | None) -> None:
    """Write a value at some places. None clears them."""
    for place in places:
        if value is None:
            table.pop(place, None)
        else:
            table[place] = value


def toggle(table: dict[Place, Value], places: Sequence[Place], value: Value) -> None:
    """Write a value at some places, or take it away if the first has it already."""
    if places and table.get(places[0]) == value:
        put(table, [place for place in places if table.get(place) == value], None)
    else:
        put(table, places, value)


def trace(table: dict[Place, Value], places: Sequence[Place], value: Value) -> None:
    """Write a value along some places, or take it away if they all have it already."""
    put(table, places, None if all(table.get(place) == value for place in places) else value)


def icon(*shapes: Shape, fill: Paint | None = None) -> Picture:
    """A picture of one cell, for a button."""
    return Picture(Grid(1, 1), "none", {ORIGIN: fill} if fill else {}, list(shapes))


def symbol_icon(name: str, text: str = "") -> Picture:
    return icon(Symbol(ORIGIN, name, text))


ERASER = Tool(ERASE, "Erase", symbol_icon("eraser"))


class Controls(ABC, Generic[Genre]):
    """Playing one puzzle. Whether it is solved is left to the genre's own checker."""

    switches: ClassVar[Mapping[str, str]] = {}  # the label of each aid that a player may turn on
    editor: ClassVar[type["Editor[Any]"] | None] = None

    def __init__(self, puzzle: Genre, switched_on: Collection[str] = ()) -> None:
        self.puzzle = puzzle
        self.switched_on = switched_on

    @abstractmethod
    def palette(self, marks: Marks) -> Palette: ...

    @abstractmethod
    def act(self, sheet: Sheet, gesture: Gesture) -> None:
        """Write on the sheet. The gesture may stray outside the grid."""

    @abstractmethod
    def completions(self, marks: Marks) -> Iterable[Marks]:
        """The finished answers that the marks may be meant as, with the blanks filled in."""

    def understood(self, marks: Marks) -> Marks:
        """The marks, and those that the board adds to them by itself."""
        return marks

    def picture(self, marks: Marks) -> Picture:
        """The board for marks as `understood`."""
        return self.puzzle.picture(marks)

    def remark(self, picture: Picture, marks: Marks) -> str:
        """Add badges for clashes and met clues, and say what the player should know, if any."""
        return ""

    def pointable(self) -> Collection[Cell]:
        """The cells that have something to show when they are pointed at."""
        return ()

    def point(self, picture: Picture, marks: Marks, cell: Cell) -> str:
        """Show it, and say what it is."""
        return ""

    def algorithms(self) -> Sequence[Technique]:
        """The numbered list from which hints come, if the genre has one."""
        return ()

    def name_places(self, picture: Picture) -> None:
        """Label whatever a hint may mention by a name that the board does not show."""

    def candidates(self, sheet: Sheet, cell: Cell) -> set[str]:
        """The pencil marks of a cell, less what hints have ruled out."""
        gone = sheet.marks.ruled_out.get(cell, set())
        return (
            set(sheet.pencil.get(cell) or (self.puzzle.answer_tokens(cell) if gone else ())) - gone
        )

    def pencilled(self, cell: Cell, tokens: Collection[str]) -> str:
        return "".join(token for token in self.puzzle.answer_tokens(cell) if token in tokens)

    def board(self, sheet: Sheet) -> tuple[Picture, Marks]:
        """The picture with its pencil marks, and the marks that it shows."""
        marks = self.understood(sheet.marks)
        picture = self.picture(marks)
        noted = sorted({*sheet.pencil, *marks.ruled_out}.difference(marks.cells))
        texts = (it for it in picture.shapes if isinstance(it, Text)) if noted else ()
        clued = {text.cell for text in texts if text.spot == "centre"}
        for cell in noted:
            if tokens := self.candidates(sheet, cell):
                note = Text(cell, self.pencilled(cell, tokens), given=False, spot="pencil")
                picture.add(note._replace(spot="bottom") if cell in clued else note)
        return picture, marks

    def solution(self, sheet: Sheet) -> Marks | None:
        """The answer on the sheet, if it is finished and breaks no rule."""
        puzzle = self.puzzle
        for marks in self.completions(self.understood(sheet.marks)):
            answer = puzzle.answer(marks)
            if _is_right(puzzle, answer):
                return puzzle.marks(answer)
        return None

    def filled(self, marks: Marks, token: str) -> Marks:
        """The marks with `token`, or the only one possible, in every cell that has none."""
        options = {cell: self.puzzle.answer_tokens(cell) for cell in self.puzzle.grid.cells}
        blanks = {cell: token if token in it else min(it) for cell, it in options.items()}
        return replace(marks, cells=blanks | marks.cells)


def _is_right(puzzle: Puzzle, answer: Answer) -> bool:
    """Most sheets are far from finished, and one fault is found much sooner than them all."""
    if type(puzzle).violations is not Puzzle.violations:  # the genre judges in its own way
        return not puzzle.violations(answer)
    marks = puzzle.marks(answer)
    return not (any(misspellings(puzzle, answer, marks)) or any(puzzle.check(marks)))


class Editor(ABC, Generic[Genre]):
    """Setting one puzzle. Every edit gives a new puzzle, or a PuzzleError that says why not."""

    sides: ClassVar[range] = range(2, 31)  # of the blank grids on offer
    square: ClassVar[bool] = False

    def __init__(self, puzzle: Genre) -> None:
        self.puzzle = puzzle

    @abstractmethod
    def palette(self) -> Palette: ...

    @abstractmethod
    def edit(self, gesture: Gesture) -> Genre: ...

    def settings(self) -> Sequence[Setting]:
        return ()

    def configured(self, name: str, value: str) -> Genre:
        """The puzzle with one of the choices of one of its `settings`."""
        raise PuzzleError(f"{self.puzzle.genre} has no settings")

    def margin(self) -> Collection[Cell]:
        """The cells outside the grid that can be edited."""
        return ()

    def annotate(self, picture: Picture) -> None:
        """Add what only a setter needs to see."""

    def cells(self, gesture: Gesture) -> list[Cell]:
        return [cell for cell in gesture.cells if cell in self.puzzle.grid]

"""Answer layers, and those among them that put one token in each cell."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ...model.answer import Marks, Violation
from ...model.constraints import TRUE
from ...model.grid import Cell
from ...model.picture import Lattice, Picture, Symbol, Text
from ...model.puzzle import Companion
from .. import kit
from .common import Givens
from .laws import Law
from .signs import BLANK
from .views import NUMBERED, Board, Encoding

if TYPE_CHECKING:
    from .genre import Genre

Method = TypeVar("Method", bound=Callable[..., Any])

SAME_EVERYWHERE: set[object] = set()


def same_everywhere(tokens: Method) -> Method:
    """For a method that gives all unsettled cells the same tokens, so one call serves."""
    SAME_EVERYWHERE.add(tokens)
    return tokens


class AnswerLayer(Law):
    """What the solver finds. It declares the answer, and has the rules of its own kind of mark."""

    words: Mapping[str, str] = {}  # what a cell with each token "is"
    task = ""  # what a solver is asked to do
    lattice: Lattice = "cells"
    draws_lines = False
    finds_regions = False
    controls: ClassVar[Any] = None  # the class that plays it
    tutor: ClassVar[Any] = None

    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        """What a cell in play can hold."""
        raise NotImplementedError

    def usual_tokens(self, puzzle: "Genre") -> Collection[str]:
        """The answer tokens of every cell that is not settled. None at all if they may differ."""
        methods = type(self).tokens, type(puzzle).answer_tokens
        return self.tokens(puzzle, (0, 0)) if SAME_EVERYWHERE.issuperset(methods) else ()

    def encode(self, encoding: Encoding) -> None:
        """Declare a literal for each token of each cell."""
        model, puzzle = encoding.model, encoding.puzzle
        options = dict.fromkeys(encoding.grid.cells, self.usual_tokens(puzzle))
        options |= dict.fromkeys(puzzle.settled, ()) | encoding.narrowed
        cells, new, allowed = model.cells, model.new, puzzle.answer_tokens
        for cell, tokens in options.items():
            tokens = tokens or allowed(cell)
            if len(tokens) == 2:
                first, second = tokens
                cells[cell] = {first: (literal := new()), second: -literal}
            elif len(tokens) == 1:
                (token,) = tokens
                cells[cell] = _certain(token)
            else:
                model.deadline.check()
                cells[cell] = model.one_of(tokens)

    def faults(self, board: Board) -> Iterable[Violation]:
        return ()

    def draw(self, puzzle: "Genre", picture: Picture, marks: Marks) -> None:
        """Draw marks, which may be unfinished, over the printed layers."""

    def wishes(self, puzzle: "Genre", rng: Random) -> list[Marks]:
        """Small pieces of a random answer, granted in order as far as the rules allow."""
        cells = rng.sample(puzzle.grid.cells, len(puzzle.grid.cells))
        return [Marks({cell: rng.choice(list(puzzle.answer_tokens(cell)))}) for cell in cells]

    def refitted(self, puzzle: "Genre", answer: Marks) -> Marks:
        """A planted answer, once laws have fitted a layout to it that may settle some cells."""
        return replace(answer, cells=answer.cells | puzzle.settled)

    def plural(self, token: str) -> str:
        """shaded cells, tents, cells on the loop."""
        word = self.words.get(token, f"a {token}")
        if word.startswith(("a ", "an ")):
            return word.partition(" ")[2] + "s"
        return f"cells {word}" if " " in word else f"{word} cells"

    def amount(self, count: int, token: str) -> str:
        many = self.plural(token)
        one = many.replace("cells", "cell") if "cells" in many else many[:-1]
        return f"{count} {one if count == 1 else many}"


@cache
def _certain(token: str) -> Mapping[str, int]:
    return {token: TRUE}


class Shading(AnswerLayer):
    """# or . in each cell. A planted answer tries to shade `density` of them."""

    words = {"#": "shaded", BLANK: "unshaded"}
    task = "Shade some cells."
    controls = Companion(".controls", "FillingControls")

    def __init__(self, density: float = 0.5) -> None:
        self.density = density

    @same_everywhere
    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        return "#", BLANK

    def draw(self, puzzle: "Genre", picture: Picture, marks: Marks) -> None:
        picture.fill(marks.holding("#").difference(puzzle.settled), "shade")
        puzzle.draw_unshaded(picture, marks)

    def wishes(self, puzzle: "Genre", rng: Random) -> list[Marks]:
        cells = rng.sample(puzzle.grid.cells, len(puzzle.grid.cells))
        *marked, rest = self.tokens(puzzle, cells[0])
        return [
            Marks({cell: rng.choice(marked) if rng.random() < self.density else rest})
            for cell in cells
        ]


class Objects(Shading):
    """A thing in some cells, or if `full` in all.

    `kinds` gives each token its words and glyph: ("a tent", "tent").
    """

    def __init__(
        self, kinds: Mapping[str, tuple[str, str]], density: float = 0.5, full: bool = False
    ) -> None:
        super().__init__(density)
        self.glyphs = {token: glyph for token, (_, glyph) in kinds.items()}
        self.words = {token: word for token, (word, _) in kinds.items()}
        self.words |= {} if full else {BLANK: "empty"}
        self.task = (
            f"Place {' and '.join(map(self.plural, kinds))} in {'all' if full else 'some'} cells."
        )
        self._tokens = tuple(self.words)

    @same_everywhere
    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        return self._tokens

    def draw(self, puzzle: "Genre", picture: Picture, marks: Marks) -> None:
        for cell, token in sorted(marks.cells.items()):
            if (
                token in self.glyphs
                and cell not in puzzle.settled
                and token != puzzle.tokens.get(cell)
            ):
                picture.add(Symbol(cell, self.glyphs[token], token))
        puzzle.draw_unshaded(picture, marks)


class Digits(AnswerLayer):
    """One of `values` in each cell, or of `others`: "." for an empty cell, "#" for a shaded one.

    `values` may depend on the puzzle and the cell.
    """

    words = {BLANK: "empty", "#": "shaded", NUMBERED: "numbered"}
    task = "Write a number in each cell."
    controls = Companion(".controls", "DigitControls")
    tutor = Companion("..digits.tutor", "HouseTutor")

    def __init__(
        self, values: Sequence[Any] | Callable[["Genre", Cell], Sequence[Any]], others: str = ""
    ) -> None:
        self.values, self.others = values, others
        self._same_everywhere = None if callable(values) else _spelled(tuple(values), others)
        if others:
            self.task = f"Write a number in some cells{', and shade the rest' * ('#' in others)}."

    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        if self._same_everywhere is not None:
            return self._same_everywhere
        values = self.values(puzzle, cell) if callable(self.values) else self.values
        return _spelled(values if isinstance(values, range) else tuple(values), self.others)

    def draw(self, puzzle: "Genre", picture: Picture, marks: Marks) -> None:
        picture.fill(marks.holding("#"), "shade")
        for cell, token in sorted(marks.cells.items()):
            if token not in ("#", BLANK) and token != puzzle.tokens.get(cell):
                picture.add(Text(cell, token.upper(), given=False))
        if BLANK in self.others:
            puzzle.draw_unshaded(picture, marks)


@cache
def _spelled(values: Sequence[object], others: str) -> Collection[str]:
    return dict.fromkeys([*map(str, values), *others]).keys()


@cache
def _up_to(last: int) -> Collection[str]:
    return _spelled(range(1, last + 1), "")


class LatinSquare(Digits):
    """Each of 1 to N once in every row and column, and in every house that `houses` adds."""

    says = {"line": "Every row and column holds each digit once."}
    task = "Write a digit in every cell, from 1 to the side of the grid."

    def __init__(self, **says: str) -> None:
        super().__init__(lambda puzzle, cell: range(1, puzzle.grid.height + 1))
        self.says = {**self.says, **says}

    @same_everywhere
    def tokens(self, puzzle: "Genre", cell: Cell) -> Collection[str]:
        return _up_to(puzzle.grid.height)

    def houses(self, puzzle: "Genre") -> Mapping[str, kit.Houses]:
        """The houses of each of its rules."""
        return {"line": puzzle.grid.lines}

    def encode(self, encoding: Encoding) -> None:
        puzzle, model = encoding.puzzle, encoding.model
        # Under other laws a printed number need not be its cell's digit.
        are_given = any(isinstance(law, Givens) and law.on == "grid" for law in puzzle.laws)
        givens = kit.numbers(puzzle.given.get("grid", {})) if model.plain and are_given else {}
        kit.latin(model, puzzle.grid, range(1, puzzle.grid.height + 1), self.houses(puzzle), givens)

    def faults(self, board: Board) -> Iterator[Violation]:
        for rule, houses in self.houses(board.puzzle).items():
            yield from kit.repeats(rule, board.marks, houses)
            for name, cells in houses.items():
                if len(cells) < board.grid.height:
                    yield Violation(rule, cells, f"{name} is too small to hold every digit")

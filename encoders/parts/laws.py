"""Rule objects. Each is a sentence, its constraints, and a check that shares no logic with them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from random import Random
from typing import TYPE_CHECKING, Any, Self

from ...model.answer import Violation
from ...model.constraints import ClueKey, Rule
from ...model.grid import Cell
from ...model.places import cells_at, line_from
from .layers import Entries, Placed
from .signs import BLANK, UNKNOWN
from .views import Board, Encoding

if TYPE_CHECKING:
    from .genre import Genre


class Law:
    """One entry of a rule sheet. `says` has a sentence for each name that it gives to rules.

    Keywords replace them: `Apart("#", apart="No two pits are adjacent.")`. In a sentence, {cells}
    stands for the cells that hold `token`, in the genre's words.
    """

    says: Mapping[str, str] = {}
    token = ""
    condition: tuple[str, bool] | None = None
    sparing = False
    opening_share = 1.0  # of the true clues, that a planted answer begins with

    def __init__(self, token: str = "", /, **says: str) -> None:
        self.token = token or self.token
        self.says = says or self.says

    @property
    def name(self) -> str:
        return next(iter(self.says))

    def when(self, option: str, value: bool = True) -> Self:
        """This law, in force only in puzzles that have the option so."""
        law = copy(self)
        law.condition = option, value
        return law

    def sparingly(self) -> Self:
        """This law, whose clues a generated puzzle gets only where it needs them."""
        law = copy(self)
        law.sparing = True
        return law

    def narrow(self, encoding: Encoding) -> None:
        """For speed, before a plain model's answer is declared: put in `narrowed` what is left."""

    def encode(self, encoding: Encoding) -> None:
        raise NotImplementedError

    def faults(self, board: Board) -> Iterable[Violation]:
        raise NotImplementedError

    # For generating and repairing.

    fitted = False  # an answer is planted without it, and `fit` then makes it hold

    def fit(self, board: Board, rng: Random) -> "Genre | None":
        """The puzzle changed so that the answer obeys this law, keeping what it can."""
        return board.puzzle

    def true_clues(self, board: Board) -> Iterable[tuple[ClueKey, str]]:
        """Each clue that this answer would show."""
        return ()

    def admits(self, board: Board, key: ClueKey, token: str) -> bool:
        """Whether the answer would still obey this law if that clue were written."""
        return True

    def edits(self, board: Board, cell: Cell) -> Iterable[Entries]:
        """Small changes at a cell, beyond the layers' own, that the answer may survive."""
        return ()

    def flaw(self, board: Board) -> str | None:
        """What would keep a person from publishing a puzzle with this answer."""
        return None


class ClueLaw(Law):
    """A law about each clue of the layer `on`. Write `shows` and `demand`.

    An `exhaustive` one also holds where nothing is printed, with the token BLANK.
    """

    on = "grid"
    exhaustive = False

    def shows(self, board: Board, place: Any, /) -> str | None:
        """The clue that this answer would show at a place. None if it can have none there."""
        raise NotImplementedError

    def demand(self, encoding: Encoding, rule: Rule, place: Any, token: str, /) -> None:
        """Add to the rule the constraints of one clue."""
        raise NotImplementedError

    def met(self, board: Board, place: Any, token: str, /) -> bool:
        """Override this where several clues could be true of one place."""
        return (self.shows(board, place) or BLANK) == token

    def concerns(self, puzzle: "Genre", token: str) -> bool:
        """Whether a printed token tells this law anything."""
        return token != UNKNOWN and puzzle.layers[self.on].blanked(token) != token

    def scope(self, puzzle: "Genre", place: Any, /) -> Collection[Cell]:
        """The cells that a clue is about, for hints and messages."""
        inside = [cell for cell in cells_at(place) if cell in puzzle.grid]
        return inside or line_from(puzzle.grid, place)

    def name_for(self, token: str) -> str:
        return self.name

    def fault(self, board: Board, place: Any, /) -> str:
        """What is wrong, in words that follow the clue's name."""
        shown, layer = self.shows(board, place) or BLANK, self.layer(board.puzzle)
        if shown == BLANK:
            return "is not met"
        return f"is not met: the answer gives {layer.sign(shown).noun(shown)} there"

    def layer(self, puzzle: "Genre") -> Placed:
        layer = puzzle.layers[self.on]
        assert isinstance(layer, Placed)
        return layer

    def told(self, puzzle: "Genre") -> list[tuple[Any, str]]:
        written = puzzle.given[self.on]
        if self.exhaustive:
            return [(at, written.get(at, BLANK)) for at in self.layer(puzzle).places(puzzle)]
        tokens = set(written.values())
        telling = {token for token in tokens if self.concerns(puzzle, token)}
        if len(telling) == len(tokens):
            return list(written.items())
        return [(place, token) for place, token in written.items() if token in telling]

    def encode(self, encoding: Encoding) -> None:
        puzzle, layer = encoding.puzzle, self.layer(encoding.puzzle)
        plain, name = encoding.model.plain, self.name
        for place, token in self.told(puzzle):
            if plain:  # nothing will ask what the rule is about
                rule = encoding.rule(name)
            else:
                is_clue = layer.blanked(token) != token
                key = layer.key_at(puzzle.grid, place) if is_clue else None
                rule = encoding.rule(self.name_for(token), self.scope(puzzle, place), clue=key)
            self.demand(encoding, rule, place, token)

    def faults(self, board: Board) -> Iterator[Violation]:
        puzzle, layer = board.puzzle, self.layer(board.puzzle)
        for place, token in self.told(puzzle):
            if not self.met(board, place, token):
                clue = layer.clue(puzzle.grid, place, token).text
                if token == BLANK:
                    clue = f"the lack of a clue {layer.where(puzzle.grid, place)}"
                text = f"{clue} {self.fault(board, place)}"
                yield Violation(self.name_for(token), self.scope(puzzle, place), text)

    @property
    def fitted(self) -> bool:  # type: ignore[override]
        return self.exhaustive

    def fit(self, board: Board, rng: Random) -> "Genre | None":
        puzzle = board.puzzle
        places = self.layer(puzzle).places(puzzle)
        return puzzle.rewritten({at: self.shows(board, at) or BLANK for at in places}, self.on)

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        puzzle, layer = board.puzzle, self.layer(board.puzzle)
        written = puzzle.given[self.on]
        anywhere = any(sign.leaves == BLANK for sign in layer.signs)
        for place in layer.places(puzzle) if anywhere else written:
            token = self.shows(board, place) or BLANK
            fits = layer.blanked(token) == layer.blanked(written.get(place, BLANK))
            if fits and token != BLANK and layer.sign(token) in layer.signs:
                yield layer.key_at(puzzle.grid, place), token

    def admits(self, board: Board, key: ClueKey, token: str) -> bool:
        place = self.layer(board.puzzle).place_of(board.grid, key)
        return not (place and self.concerns(board.puzzle, token)) or self.met(board, place, token)

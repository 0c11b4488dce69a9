"""Printed layers: what a puzzle shows before it is solved."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from ...model.constraints import ClueKey
from ...model.errors import PuzzleError, quoted
from ...model.fields import Fields
from ...model.grid import Cell, Grid, cell_name, sides
from ...model.picture import Picture
from ...model.places import Place, cells_at, place_name
from ...model.puzzle import Clue, Companion
from ..kit.arrows import plain_arrows
from .signs import BLANK, Mark, Sign

if TYPE_CHECKING:
    from ...companions.exchange import Sketch
    from .genre import Genre

Entries = Mapping[ClueKey, str]  # what is written under each clue's key; BLANK erases
Writing = Mapping[Place, str]
Keys = dict[str, Any]  # some keys of a puzzle file; None removes one

MOVE = 4  # how many steps a small edit may carry a part of the layout


class Layer:
    """Anything printed. It has `keys` in a puzzle file, and is known to the rules by `key`."""

    key: str
    complete = False  # a published puzzle shows all of its clues, spare or not
    pen: ClassVar[Any] = None  # the class that edits it in set mode

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key,)

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        """Take its keys from the file, and set on the puzzle what the rules need."""

    def blank(self, grid: Grid) -> Keys:
        return {}

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        pass

    def traced(self, sketch: "Sketch") -> Keys | None:
        """Its keys as a drawing shows them, if it is not drawn sign by sign."""
        return None

    def clues(self, puzzle: "Genre") -> Iterable[Clue]:
        return ()

    def entries(self, puzzle: "Genre") -> Entries:
        return {}

    def blanked(self, token: str) -> str:
        """What is left of an entry when its clue is removed."""
        return BLANK

    def owns(self, grid: Grid, key: ClueKey) -> bool:
        return False

    def cells_of(self, grid: Grid, key: ClueKey) -> Sequence[Cell]:
        return ()

    def kinds(self) -> Iterable[str]:
        """The kinds of clue that it prints, as a setter asks for them."""
        return (self.key,)

    def kind(self, puzzle: "Genre", key: ClueKey) -> str:
        return next(iter(self.kinds()))

    def told(self, puzzle: "Genre", key: ClueKey, old: str | None, new: str | None) -> str:
        """An edit of one entry, in words."""
        return f"{'changed' if old and new else 'added' if new else 'removed'} {key}"

    def changed(self, puzzle: "Genre", entries: Entries) -> Keys:
        """Its keys after those of the entries that are its own."""
        return {}

    def scattered(self, puzzle: "Genre", rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        """A random layout, with no clue that an answer would have to fit."""
        return {}

    def edits(self, puzzle: "Genre", cell: Cell) -> Iterable[Entries]:
        """The small changes of layout at a cell."""
        return ()


class Placed(Layer):
    """Tokens at places. `puzzle.given[key]` holds those that are not blank."""

    pen = Companion(".editor", "SignPen")

    def __init__(self, *signs: Sign, key: str, complete: bool = False) -> None:
        self.signs, self.key, self.complete = signs, key, complete
        self.sign = lru_cache(4096)(self._sign)
        # A mark may be typed as it is printed: ○.
        marks = (sign for sign in signs if isinstance(sign, Mark) and not sign.text.isascii())
        self.spellings = {mark.text: mark.token for mark in marks}
        self._by_key = lru_cache(8)(self._index)

    # What each kind of place supplies.

    def everywhere(self, grid: Grid) -> Sequence[Place]:
        raise NotImplementedError

    def parsed(self, puzzle: "Genre", fields: Fields) -> Writing:
        raise NotImplementedError

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        raise NotImplementedError

    def places(self, puzzle: "Genre") -> Sequence[Place]:
        """Where this puzzle could have a token."""
        return self.everywhere(puzzle.grid)

    def key_at(self, grid: Grid, place: Place) -> ClueKey:
        return place_name(place)

    def where(self, grid: Grid, place: Place) -> str:
        return f"at {place_name(place)}"

    def cells(self, grid: Grid, place: Place, token: str = "") -> Sequence[Cell]:
        """The cells that stand for a place when a message points at it."""
        return [cell for cell in cells_at(place) if cell in grid]

    # Tokens.

    def _sign(self, token: str) -> Sign:
        """A hand-written variant may allow tokens of its own, which are plain text."""
        return next((sign for sign in self.signs if sign.takes(token)), Sign())

    @property
    def help(self) -> str:
        return ", ".join(sign.help for sign in self.signs).rstrip(",") + " or ." * bool(self.signs)

    def token(self, text: str) -> str:
        token = plain_arrows(text).lower()
        if self.sign(token) not in self.signs:
            token = BLANK if token in ("", "-", "_", "0") else self.spellings.get(text, token)
        if token != BLANK and self.sign(token) not in self.signs:
            raise PuzzleError(f"{quoted(text)} cannot stand here: write {self.help or BLANK}")
        return token if token == BLANK else self.sign(token).tidied(token)

    def blanked(self, token: str) -> str:
        return token if token == BLANK else self.sign(token).blanked(token)

    def _index(self, height: int, width: int) -> dict[ClueKey, Place]:
        grid = Grid(height, width)
        return {self.key_at(grid, place): place for place in self.everywhere(grid)}

    def place_of(self, grid: Grid, key: ClueKey) -> Place | None:
        return self._by_key(grid.height, grid.width).get(key)

    def clue(self, grid: Grid, place: Place, token: str) -> Clue:
        text = f"the {self.sign(token).noun(token)} {self.where(grid, place)}"
        return Clue(self.key_at(grid, place), tuple(self.cells(grid, place, token)), text)

    # As a layer.

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        parsed = self.parsed(puzzle, fields)
        puzzle.given[self.key] = {at: token for at, token in parsed.items() if token != BLANK}

    def blank(self, grid: Grid) -> Keys:
        return self.spelled(grid, {})

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        for place, token in puzzle.given[self.key].items():
            sign = self.sign(token)
            if sign.fill:
                picture.fill(cells_at(place), sign.fill)
            picture.add(*sign.shapes(place, token))

    def clues(self, puzzle: "Genre") -> Iterator[Clue]:
        for place, token in puzzle.given[self.key].items():
            if self.blanked(token) != token:
                yield self.clue(puzzle.grid, place, token)

    def entries(self, puzzle: "Genre") -> Entries:
        return {self.key_at(puzzle.grid, at): it for at, it in puzzle.given[self.key].items()}

    def owns(self, grid: Grid, key: ClueKey) -> bool:
        return self.place_of(grid, key) is not None

    def cells_of(self, grid: Grid, key: ClueKey) -> Sequence[Cell]:
        return self.cells(grid, place) if (place := self.place_of(grid, key)) else ()

    def kinds(self) -> Iterable[str]:
        return ("clue" if self.key == "grid" else self.key,)

    def told(self, puzzle: "Genre", key: ClueKey, old: str | None, new: str | None) -> str:
        place = self.place_of(puzzle.grid, key)
        assert place
        text = self.clue(puzzle.grid, place, old or new or BLANK).text
        if old and new:
            return f"changed {text} to {self.sign(new).noun(new)}"
        return f"added {text}" if new else f"removed {text}"

    def changed(self, puzzle: "Genre", entries: Entries) -> Keys:
        grid = puzzle.grid
        own = {at: token for key, token in entries.items() if (at := self.place_of(grid, key))}
        return self.rewritten(puzzle, own) if own else {}

    def rewritten(self, puzzle: "Genre", writing: Writing) -> Keys:
        both = {**puzzle.given[self.key], **writing}
        return self.spelled(puzzle.grid, {at: it for at, it in both.items() if it != BLANK})


def as_table(places: Sequence[Place], width: int, writing: Writing) -> list[list[str]]:
    tokens = [writing.get(place, BLANK) for place in places]
    return [tokens[start : start + width] for start in range(0, len(tokens), width)]


class Cells(Placed):
    """A token in any cell. `grid` is the key that gives a puzzle its size."""

    def __init__(self, *signs: Sign, key: str = "grid", complete: bool = False) -> None:
        super().__init__(*signs, key=key, complete=complete)

    def everywhere(self, grid: Grid) -> Sequence[Cell]:
        return grid.cells

    def parsed(self, puzzle: "Genre", fields: Fields) -> Mapping[Any, str]:
        if self.key == "grid":
            return puzzle.tokens
        rows = fields.rows(self.key, self.token, puzzle.grid) if self.key in fields else ()
        return dict(zip(puzzle.grid.cells, (token for row in rows for token in row), strict=False))

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        is_needed = writing or self.key == "grid"
        return {self.key: as_table(grid.cells, grid.width, writing) if is_needed else None}

    def key_at(self, grid: Grid, place: Any) -> ClueKey:
        return place if self.key == "grid" else f"{cell_name(place)}:{self.key}"

    def place_of(self, grid: Grid, key: ClueKey) -> Place | None:
        if self.key == "grid":
            return None if isinstance(key, str) else key
        return super().place_of(grid, key)

    def scattered(self, puzzle: "Genre", rng: Random, orbits: Sequence[Sequence[Cell]]) -> Keys:
        writing = dict(puzzle.given[self.key])
        for sign in self.signs:
            wanted = len(writing) + sign.density * len(puzzle.grid.cells)
            for orbit in rng.sample(orbits, len(orbits)) if sign.density else ():
                near = {side for cell in orbit for side in sides(cell) if sign.apart}
                is_free = writing.keys().isdisjoint([*orbit, *near]) and near.isdisjoint(orbit)
                if len(writing) < wanted and is_free:
                    writing.update({cell: rng.choice(sign.seeds()) for cell in orbit})
        return self.spelled(puzzle.grid, writing)

    def edits(self, puzzle: "Genre", cell: Cell) -> Iterable[Entries]:
        grid, written = puzzle.grid, puzzle.given[self.key]
        here = self.key_at(grid, cell)
        scattered = [sign for sign in self.signs if sign.density]
        if cell in written:
            if scattered and self.blanked(written[cell]) != BLANK:
                yield {here: BLANK}
            return
        for sign in scattered:
            crowding = {side for side in sides(cell) if side in written and sign.apart}
            if not crowding:
                yield from ({here: seed} for seed in sign.seeds())
            for other, token in written.items():
                steps = abs(other[0] - cell[0]) + abs(other[1] - cell[1])
                if steps <= MOVE and self.blanked(token) in sign.seeds() and crowding <= {other}:
                    yield {here: self.blanked(token), self.key_at(grid, other): BLANK}


class Corners(Placed):
    """A token on any corner, those of the frame too. The file has them as a grid."""

    def __init__(self, *signs: Sign, key: str = "corners", complete: bool = False) -> None:
        super().__init__(*signs, key=key, complete=complete)

    def everywhere(self, grid: Grid) -> Sequence[Place]:
        corners = product(range(grid.height + 1), range(grid.width + 1))
        return [(row - 0.5, col - 0.5) for row, col in corners]

    def parsed(self, puzzle: "Genre", fields: Fields) -> Writing:
        grid = puzzle.grid
        rows = fields.rows(self.key, self.token)
        if (len(rows), len(rows[0])) != (grid.height + 1, grid.width + 1):
            raise PuzzleError(
                f"{self.key}: it is {len(rows)}x{len(rows[0])}, but a {grid.height}x{grid.width} "
                f"grid has {grid.height + 1}x{grid.width + 1} corners"
            )
        return dict(zip(self.everywhere(grid), (it for row in rows for it in row), strict=True))

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        return {self.key: as_table(self.everywhere(grid), grid.width + 1, writing)}

    def where(self, grid: Grid, place: Place) -> str:
        cell = self.cells(grid, place)[-1]
        upper, left = cell[0] > place[0], cell[1] > place[1]
        corner = f"{'upper' if upper else 'lower'} {'left' if left else 'right'}"
        return f"at the {corner} of {cell_name(cell)}"

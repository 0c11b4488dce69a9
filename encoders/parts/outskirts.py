"""Printed layers whose tokens stand between the cells or outside them."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from ...model.constraints import ClueKey
from ...model.errors import PuzzleError, quoted
from ...model.fields import Fields
from ...model.grid import Cell, Grid
from ...model.picture import Picture
from ...model.places import Place, between, cells_at, margin, place_name, read_place, side_of
from ...model.puzzle import Companion
from ...model.words import listed
from .layers import Keys, Placed, Writing
from .signs import BLANK, Mark, Sign

if TYPE_CHECKING:
    from .genre import Genre

KINDS = ("cells", "edges", "corners")  # by how many halves a place has


class Dots(Placed):
    """Tokens on the cells, edges or inner corners, as `on` says: { "r1c1-r1c2" = "w" }."""

    def __init__(
        self, *signs: Sign, on: Sequence[str] = KINDS, key: str = "dots", complete: bool = False
    ) -> None:
        super().__init__(*signs, key=key, complete=complete)
        self.on = on

    def _allows(self, place: Place) -> bool:
        return KINDS[sum(part % 1 > 0 for part in place)] in self.on

    def everywhere(self, grid: Grid) -> Sequence[Place]:
        halves = product(range(2 * grid.height - 1), range(2 * grid.width - 1))
        return list(filter(self._allows, ((row / 2, col / 2) for row, col in halves)))

    def _named(self, written: object) -> Mapping[Any, Any]:
        if not isinstance(written, Mapping):
            raise PuzzleError('write it as a table, such as { "r1c1-r1c2" = "w" }')
        return written

    def parsed(self, puzzle: "Genre", fields: Fields) -> Writing:
        writing: dict[Place, str] = {}
        try:
            for name, text in self._named(fields.take(self.key, self._none)).items():
                place, token = read_place(puzzle.grid, name), self.token(str(text))
                if not self._allows(place):
                    raise PuzzleError(f"{quoted(name)} must be one of the {listed(self.on, 'or')}")
                if writing.setdefault(place, token) != token:
                    raise PuzzleError(f"{quoted(name)} is given twice, in different ways")
        except PuzzleError as error:
            raise PuzzleError(f"{self.key}: {error}") from None
        writing = {at: writing[at] for at in sorted(writing, key=cells_at) if writing[at] != BLANK}
        if writing:
            fields.clean.update(self.spelled(puzzle.grid, writing))
        return writing

    @property
    def _none(self) -> object:
        return {}

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        return {self.key: {place_name(at): token for at, token in writing.items()} or None}


class Walls(Dots):
    """Given borders, as a list: ["r1c1-r1c2"]. Each is a clue. They are in `puzzle.borders`."""

    pen = Companion(".editor", "WallPen")

    def __init__(self, key: str = "walls") -> None:
        super().__init__(Mark("|", "wall"), on=("edges",), key=key)

    def _named(self, written: object) -> Mapping[Any, Any]:
        if not isinstance(written, list | tuple):
            raise PuzzleError('write it as a list, such as ["r1c1-r1c2"]')
        return dict.fromkeys(map(str, written), "|")

    @property
    def _none(self) -> object:
        return ()

    def _allows(self, place: Place) -> bool:
        return len(cells_at(place)) == 2

    def everywhere(self, grid: Grid) -> Sequence[Place]:
        return [between(*pair) for pair in grid.edges]

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        return {self.key: tuple(map(place_name, writing)) or None}

    def where(self, grid: Grid, place: Place) -> str:
        return place_name(place)

    def read(self, puzzle: "Genre", fields: Fields) -> None:
        super().read(puzzle, fields)
        puzzle.borders |= {(one, other) for one, other in map(cells_at, puzzle.given[self.key])}

    def draw(self, puzzle: "Genre", picture: Picture) -> None:
        picture.borders |= puzzle.borders


class Margins(Placed):
    """A token before any row or column, on some `sides`. The file has a list for each side."""

    def __init__(
        self,
        *signs: Sign,
        sides: Sequence[str] = ("top", "bottom", "left", "right"),
        complete: bool = False,
    ) -> None:
        super().__init__(*signs, key="margins", complete=complete)
        self.sides = tuple(sides)

    @property
    def keys(self) -> tuple[str, ...]:
        return self.sides

    def everywhere(self, grid: Grid) -> Sequence[Cell]:
        return [place for side in self.sides for place in margin(grid, side)]

    def parsed(self, puzzle: "Genre", fields: Fields) -> Writing:
        writing: dict[Place, str] = {}
        for side in filter(fields.__contains__, self.sides):
            places, written = margin(puzzle.grid, side), fields.take(side)
            texts = written.split() if isinstance(written, str) else written
            if not isinstance(texts, list | tuple) or len(texts) != len(places):
                raise PuzzleError(f'{side}: write a list of {len(places)} clues, with "" for none')
            for number, (place, text) in enumerate(zip(places, texts, strict=True), 1):
                try:
                    writing[place] = self.token(str(text).strip())
                except PuzzleError as error:
                    raise PuzzleError(f"{side}: clue {number}: {error}") from None
        writing = {place: token for place, token in writing.items() if token != BLANK}
        for side, tokens in self.spelled(puzzle.grid, writing).items():
            if tokens:
                fields.clean[side] = tokens
        return writing

    def spelled(self, grid: Grid, writing: Writing) -> Keys:
        lists = {side: [writing.get(at, "") for at in margin(grid, side)] for side in self.sides}
        return {side: tokens if any(tokens) else None for side, tokens in lists.items()}

    def _line(self, grid: Grid, place: Place) -> tuple[str, int]:
        side = side_of(grid, place)
        return side, int(place[side in ("top", "bottom")]) + 1

    def key_at(self, grid: Grid, place: Place) -> ClueKey:
        return "{}{}".format(*self._line(grid, place))

    def where(self, grid: Grid, place: Place) -> str:
        side, number = self._line(grid, place)
        words = {"top": "above column", "bottom": "below column"}.get(side, f"{side} of row")
        return f"{words} {number}"

    def cells(self, grid: Grid, place: Place, token: str = "") -> Sequence[Cell]:
        return cells_at(place)

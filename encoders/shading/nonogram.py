"""Nonogram: a picture, given by the lengths of the shaded runs in each line."""

from collections.abc import Sequence
from itertools import repeat
from random import Random
from typing import Any

from ...companions.exchange import Sketch
from ...model.places import Place, line_from, margin
from .. import links
from ..kit import (
    FALSE,
    Cell,
    ClueKey,
    Companion,
    Fields,
    Grid,
    Link,
    Marks,
    Picture,
    PuzzleError,
    Rule,
    Text,
    runs,
    whole_number,
)
from ..kit.runs import settled_by_runs
from ..parts import Board, ClueLaw, Encoding, Genre, Margins, Shading
from ..parts.layers import Keys, Writing
from ..parts.signs import Sign

NO_CLUE = "?"
SIDES = {"rows": "left", "columns": "top"}


def _lengths(token: str) -> list[int]:
    return [] if token == "." else [*filter(None, map(int, token.split()))]


class Lengths(Sign):
    pattern, help, keys = r"[0-9]{1,6}( [0-9]{1,6})*", "lengths such as 1 2", "0123456789,"

    def typed(self, before: str, key: str, continues: bool) -> str:
        """A comma begins the next length, which is 0 until it is typed."""
        *done, last = _lengths(before) + [0] * before.endswith(" 0") or [0]
        if key == ",":
            return " ".join(map(str, [*done, last, 0] if last else [*done, 0]))
        goes_on = continues or (done and not last)
        return " ".join(map(str, [*done, 10 * last % 1000 + int(key)])) if goes_on else key


class RunLists(Margins):
    """The file has a list of lengths for each row and column. Their numbers are its size."""

    keys = ("rows", "columns")

    def __init__(self) -> None:
        super().__init__(Lengths(), sides=tuple(SIDES.values()), complete=True)

    def parsed(self, puzzle: Genre, fields: Fields) -> Writing:
        rows, columns = (self._side(fields, key, puzzle.max_side) for key in SIDES)
        puzzle.grid, puzzle.tokens = Grid(len(rows), len(columns)), {}
        fields.clean.update(rows=rows, columns=columns)
        tokens = ["." if it == NO_CLUE else " ".join(map(str, it)) or "0" for it in rows + columns]
        return dict(zip(self.everywhere(puzzle.grid), tokens, strict=True))

    def _side(self, fields: Fields, key: str, most: int) -> list[list[int] | str]:
        written, lines = fields.take(key), list[list[int] | str]()
        if not isinstance(written, list | tuple) or not written:
            raise PuzzleError(f"{key}: write a list for each {key[:-1]}, like [[1, 2], [], [3]]")
        if len(written) > most:
            raise PuzzleError(f"{key}: there are {len(written)}, but the limit is {most}")
        for number, line in enumerate(written, 1):
            place = f"{key}: {key[:-1]} {number}"
            if line == NO_CLUE:
                lines.append(NO_CLUE)
            elif not isinstance(line, list | tuple):
                raise PuzzleError(f'{place}: write a list of lengths like [1, 2], or "?" for none')
            elif len(line) > most:
                raise PuzzleError(f"{place}: the limit is {most} runs")
            else:
                low = int(len(line) > 1)
                lines.append([n for length in line if (n := whole_number(length, place, low))])
        return lines

    def spelled(self, grid: Grid, writing: Any) -> Keys:
        lines = {key: [writing.get(at, ".") for at in margin(grid, SIDES[key])] for key in SIDES}
        return {key: [NO_CLUE if it == "." else _lengths(it) for it in lines[key]] for key in SIDES}

    def key_at(self, grid: Grid, place: Place) -> ClueKey:
        return f"row {place[0] + 1}" if place[1] < 0 else f"column {place[1] + 1}"

    def where(self, grid: Grid, place: Place) -> str:
        return f"of {self.key_at(grid, place)}"

    def cells(self, grid: Grid, place: Any, token: str = "0") -> Sequence[Cell]:
        offsets = range(-len(token.split()), 0)
        return [(place[0], at) if place[1] < 0 else (at, place[1]) for at in offsets]

    def traced(self, sketch: Sketch) -> Keys:
        writing = {}
        for place in self.everywhere(sketch.grid):
            axis = int(place[0] < 0)
            line = sorted(at for at in sketch.texts if at[axis] == place[axis] and min(at) < 0)
            writing[place] = " ".join(map(sketch.texts.pop, line))
            if not self.signs[0].takes(writing[place] or "0"):
                where = self.key_at(sketch.grid, place)
                raise PuzzleError(f"{where}: only whole numbers are read as lengths")
        if bare := [self.key_at(sketch.grid, at) for at, token in writing.items() if not token]:
            sketch.warnings.append(f"a line with no numbers, such as {bare[0]}, is read as empty")
        sketch.walls = set()  # they only help to count
        return self.spelled(sketch.grid, {at: token or "0" for at, token in writing.items()})

    def draw(self, puzzle: Genre, picture: Picture) -> None:
        for place, token in puzzle.given[self.key].items():
            picture.add(*map(Text, self.cells(puzzle.grid, place, token), token.split()))


class Runs(ClueLaw):
    says = {"runs": "A line's numbers are the lengths of its runs of shaded cells, in order."}
    on = "margins"

    def concerns(self, puzzle: Genre, token: str) -> bool:
        return True

    def shows(self, board: Board, place: Cell) -> str:
        drawn = "".join(map(board.cells.__getitem__, line_from(board.grid, place)))
        return " ".join(map(str, map(len, drawn.replace(".", " ").split()))) or "0"

    def narrow(self, encoding: Encoding) -> None:
        lines = [
            (line_from(encoding.grid, at), _lengths(it)) for at, it in self.told(encoding.puzzle)
        ]
        settled = settled_by_runs(encoding.model, lines)
        encoding.narrowed.update(zip(settled, map(".#".__getitem__, settled.values()), strict=True))

    def demand(self, encoding: Encoding, rule: Rule, place: Cell, token: str) -> None:
        line = [*map(encoding.holding("#").get, line_from(encoding.grid, place), repeat(FALSE))]
        runs(encoding.model, rule, line, _lengths(token))


class Blots(Shading):
    def wishes(self, puzzle: Genre, rng: Random) -> list[Marks]:
        """Noise, smoothed into shapes."""
        noise = {cell: rng.random() for cell in puzzle.grid.cells}
        around = {cell: [cell, *puzzle.grid.neighbours(cell)] for cell in noise}
        cells = sorted(noise, key=lambda c: sum(map(noise.__getitem__, around[c])) / len(around[c]))
        wishes = [
            Marks({cell: ".#"[at < self.density * len(cells)]}) for at, cell in enumerate(cells)
        ]
        return rng.sample(wishes, len(wishes))


class Nonogram(Genre):
    """There is no `grid`. `[]` or `[0]` is an empty line, and `"?"` a line with no clue."""

    genre, display_name = "nonogram", "Nonogram"
    aliases = ("picross", "griddler", "paint by numbers", "nonograms", "nonogramme")
    inventor = "Non Ishida and Tetsuya Nishio, independently"
    gives = (RunLists(),)
    finds = Blots(density=0.55)
    sheet = (Runs(),)
    max_side = 200
    link = Link(("nonogram",), (links.Runs(),), file=(links.Framed(links.Runs(), links.Shaded()),))
    spellings = Companion(".dialects", "NonogramDialect")
    tatham = Companion("..tatham", "PATTERN")

    @property
    def lengths(self) -> dict[str, list[int]]:
        return {str(line): _lengths(token) for line, token in self.entries().items()}

    def impossibility(self) -> str | None:
        if len(self.given["margins"]) == len(self.grid.lines):
            across, down = (sum(map(sum, self.data[key])) for key in SIDES)
            if across != down:
                return f"The rows' numbers add up to {across}, but the columns' to {down}."
        return None

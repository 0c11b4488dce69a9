"""The parts of a puzz.link body, each with its reader and its writer side by side."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, chain, takewhile
from typing import Any, NamedTuple

from ..model.answer import by_cell
from ..model.errors import PuzzleError, quoted
from ..model.grid import Edge, Grid, edge_name, grouped
from ..model.rows import Table, in_rows
from ..model.walls import edges_in_reading_order, label_regions, wall_bits
from . import link_codes as codes
from .link_codes import EMPTY, Code
from .regions import named_edges, walls_between, whole_regions

Data = Mapping[str, Any]


@cache
def _splitter(code: Code) -> Callable[[str], list[str]]:
    """Splits a text into clues, gaps and single characters that are neither."""
    return re.compile(f"{code.clue}|.", re.DOTALL).findall


@lru_cache(maxsize=4096)
def _slots(code: Code, unknown: str, word: str) -> Sequence[str]:
    if word in code.gaps:
        return [EMPTY] * (code.gaps.index(word) + 1)
    slots = code.read(word) if re.fullmatch(code.clue, word) else ()
    return [unknown if slot == "?" else slot for slot in slots]


class Body:
    """An address's body, read from the front into the keys of a puzzle file."""

    def __init__(self, text: str, height: int, width: int, unknown: str) -> None:
        self.rest = text
        self.height = height
        self.width = width
        self.unknown = unknown
        self.cut_off = False
        self.data: dict[str, Any] = {}
        self.warnings: list[str] = []

    def take(self, code: Code, count: int, empty: str = EMPTY) -> list[str]:
        """The next `count` slots. Those that the text does not reach are `empty`."""
        words = _splitter(code)(self.rest[: count * codes.LONGEST_CLUE])
        meanings = {word: _slots(code, self.unknown, word) for word in set(words)}
        runs = list(takewhile(bool, map(meanings.__getitem__, words)))
        used = bisect_left([0, *accumulate(map(len, runs))], count)
        slots = list(chain.from_iterable(runs[:used]))
        self.rest = self.rest[sum(map(len, words[: min(used, len(runs))])) :]
        if len(slots) < count:
            # The first half of a clue is no damage, only where the link was cut.
            if self.rest and not re.match(code.clue, self.rest + "0" * codes.LONGEST_CLUE):
                raise PuzzleError(f"the link is damaged: {quoted(self.rest, 12)} is not a clue")
            self.rest, self.cut_off = "", True
        return slots[:count] + [empty] * (count - len(slots))

    def rows(self, code: Code, empty: str = EMPTY) -> Table:
        return in_rows(self.take(code, self.height * self.width, empty), self.width)

    def wall_bits(self) -> tuple[str, str]:
        across = self.take(codes.BITS, self.height * (self.width - 1), "0")
        down = self.take(codes.BITS, (self.height - 1) * self.width, "0")
        return "".join(across), "".join(down)

    def regions(self, across: str, down: str) -> Table:
        return in_rows(label_regions(self.width, across, down, self.warnings), self.width)


class Sheet(NamedTuple):
    """What a writer works from."""

    data: Data
    grid: Grid
    unknown: str

    def slots(self, tokens: Iterable[str]) -> list[str]:
        return ["?" if token == self.unknown else token for token in tokens]

    @property
    def cells(self) -> list[str]:
        return self.slots(chain.from_iterable(self.data["grid"]))

    def walls(self, walls: Collection[Edge]) -> str:
        return "".join(codes.pack(half, 2, 5) for half in wall_bits(self.grid, walls))


class Part(NamedTuple):
    keys: tuple[str, ...]  # the puzzle's keys that it holds
    read: Callable[[Body], None]
    write: Callable[[Sheet], str]


def _read_cells(code: Code, body: Body) -> None:
    body.data["grid"] = body.rows(code)


def _cells(code: Code) -> Part:
    return Part(("grid",), partial(_read_cells, code), lambda sheet: code.spell(sheet.cells))


def _read_circles(body: Body) -> None:
    body.data["grid"] = [
        [".wb"[int(digit)] for digit in row] for row in body.rows(codes.CIRCLES, "0")
    ]


def _write_circles(sheet: Sheet) -> str:
    digits = {".": "0", "w": "1", "b": "2"}
    if other := set(sheet.cells).difference(digits):
        raise PuzzleError(f"it has no way to write the clue {quoted(min(other))}")
    return codes.pack("".join(digits[token] for token in sheet.cells), 3, 3)


def _read_stars(body: Body) -> None:
    found = re.match(r"([0-9]{1,4})(/|\Z)", body.rest)
    if not found:
        raise PuzzleError("the link has no star count after the grid's size")
    body.data["stars"], body.rest = int(found[1]), body.rest[found.end() :]


def _borders(key: str) -> Part:
    def read(body: Body) -> None:
        body.data[key] = body.regions(*body.wall_bits())

    def write(sheet: Sheet) -> str:
        return sheet.walls(walls_between(sheet.grid, whole_regions(sheet.data[key])))

    return Part((key,), read, write)


def _read_old_labels(body: Body) -> None:
    grid = Grid(body.height, body.width)
    labels = dict(zip(grid.cells, body.take(codes.LABELS, len(grid.cells)), strict=True))
    body.data["grid"] = body.regions(*wall_bits(grid, walls_between(grid, labels)))


def _read_room_numbers(body: Body) -> None:
    rooms = grouped(by_cell(body.data["regions"])).values()
    rows = [[EMPTY] * body.width for _ in range(body.height)]
    for ((row, col), *_), number in zip(rooms, body.take(codes.NUMBER16, len(rooms)), strict=True):
        rows[row][col] = number
    body.data["grid"] = rows


def _write_room_numbers(sheet: Sheet) -> str:
    tokens = by_cell(sheet.data["grid"])
    numbers = []
    for label, cells in grouped(by_cell(sheet.data["regions"])).items():
        given = {tokens[cell] for cell in cells} - {EMPTY}
        if len(given) > 1:
            raise PuzzleError(f"its rooms have one number, and room {quoted(label)} has more")
        numbers.append(min(given, default=EMPTY))
    return codes.NUMBER16.spell(sheet.slots(numbers))


def _read_walls(body: Body) -> None:
    if body.rest and "1" in (bits := "".join(body.wall_bits())):
        edges = chain(*edges_in_reading_order(Grid(body.height, body.width)))
        walls = [pair for pair, bit in zip(edges, bits, strict=True) if bit == "1"]
        body.data["walls"] = list(map(edge_name, sorted(walls)))


def _write_walls(sheet: Sheet) -> str:
    walls = named_edges(sheet.grid, sheet.data.get("walls", ()))
    return sheet.walls(walls) if walls else ""


def _nonogram_lines(height: int, width: int) -> list[tuple[str, int, int]]:
    """Each key, how many lines it has, and how many slots a line has."""
    return [("columns", width, (height + 1) // 2), ("rows", height, (width + 1) // 2)]


def _read_nonogram(body: Body) -> None:
    sides = _nonogram_lines(body.height, body.width)
    slots = body.take(codes.NUMBER16, sum(lines * each for _, lines, each in sides))
    for key, lines, each in sides:
        side, slots = slots[: lines * each], slots[lines * each :]
        body.data[key] = [
            [int(run) if run.isdigit() else run for run in line[::-1] if run not in (EMPTY, "0")]
            for line in in_rows(side, each)
        ]


def _write_nonogram(sheet: Sheet) -> str:
    slots: list[str] = []
    for key, _, each in _nonogram_lines(sheet.grid.height, sheet.grid.width):
        for number, runs in enumerate(sheet.data[key], 1):
            if isinstance(runs, str):
                raise PuzzleError(f"it needs a clue for {key[:-1]} {number}")
            if len(runs) > each:
                raise PuzzleError(f"it has room for {each} numbers in {key[:-1]} {number}")
            slots += [*map(str, reversed(runs)), *[EMPTY] * (each - len(runs))]
    return codes.NUMBER16.spell(slots)


def _read_kakuro(body: Body) -> None:
    inner = body.rows(codes.KAKURO_CELL)

    def outer_sums(first_cells: Sequence[str]) -> list[str]:
        sums = iter(body.take(codes.KAKURO_SUM, first_cells.count(EMPTY), ""))
        return [next(sums) if cell == EMPTY else "" for cell in first_cells]

    rows = [["/", *(f"{down}/" for down in outer_sums(inner[0]))]]
    left = outer_sums([row[0] for row in inner])
    rows += [[f"/{across}", *row] for across, row in zip(left, inner, strict=True)]
    body.data["grid"] = [["#" if token == "/" else token for token in row] for row in rows]


def _write_kakuro(sheet: Sheet) -> str:
    top, *rows = [["/" if token == "#" else token for token in row] for row in sheet.data["grid"]]
    outer = [(token, below, 0) for token, below in zip(top[1:], rows[0][1:], strict=True)]
    outer += [(row[0], row[1], 1) for row in rows]
    sums = []
    for token, first_cell, side in [(top[0], "/", 0), *outer]:
        if token == EMPTY:
            raise PuzzleError("it has no white cells in the top row or the left column")
        number = token.split("/")[side] if first_cell == EMPTY else ""
        if token.strip("/") != number or token.split("/")[1 - side]:
            raise PuzzleError(f"it has no place for the sum {quoted(token)}, which has no cells")
        sums += [number] if first_cell == EMPTY else []
    inner = codes.KAKURO_CELL.spell(token for row in rows for token in row[1:])
    return inner + codes.KAKURO_SUM.spell(sums)


PARTS = {
    "four-cell": _cells(codes.FOUR_CELL)._replace(
        write=lambda sheet: codes.spell_four_cell(sheet.cells)
    ),
    "number16": _cells(codes.NUMBER16),
    "arrow-number": _cells(codes.ARROW_NUMBER),
    "hitori": _cells(codes.HITORI),
    "tapa": _cells(codes.TAPA),
    "circles": Part(("grid",), _read_circles, _write_circles),
    "kakuro": Part(("grid",), _read_kakuro, _write_kakuro),
    "stars": Part(("stars",), _read_stars, lambda sheet: f"{sheet.data.get('stars', 1)}/"),
    "grid-borders": _borders("grid"),
    "borders": _borders("regions"),
    "room-numbers": Part(("grid",), _read_room_numbers, _write_room_numbers),
    "walls": Part(("walls",), _read_walls, _write_walls),
    "nonogram": Part(("rows", "columns"), _read_nonogram, _write_nonogram),
}
OLD_LABELS = PARTS["grid-borders"]._replace(read=_read_old_labels)

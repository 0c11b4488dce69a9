"""Compass: a region round each compass, whose numbers count its cells in four directions."""

import re
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Final

from ...model.picture import Shape
from ...model.places import Place
from .. import links
from ..kit import Cell, ClueKey, Link, Rule, Symbol, Text
from ..parts import Board, Cells, ClueLaw, Encoding, Wall
from ..parts.layers import Entries
from ..parts.pieces import Laid, Piece, Piecemeal, blob
from ..parts.signs import Sign
from .seeded import Seeded, members

BARE = "x"
WAYS = {"n": (0, -1), "e": (1, 1), "s": (0, 1), "w": (1, -1)}  # the axis, and the sense along it
SPOTS: Final = "top", "right", "bottom", "left"


def _readings(token: str) -> dict[str, int]:
    return {way: int(number) for way, number in re.findall("([nesw])([0-9]+)", token)}


def _token(readings: dict[str, int]) -> str:
    return "".join(f"{way}{readings[way]}" for way in WAYS if way in readings) or BARE


def _beyond(seed: Cell, way: str, cell: Cell) -> int:
    axis, sense = WAYS[way]
    return (cell[axis] - seed[axis]) * sense


class Dial(Sign):
    pattern = r"x|(?!.*([nesw]).*\1)(?:[nesw][0-9]{1,6}){1,4}"
    help = "a compass such as n2w0, x for one with no numbers"
    label, keys = "Compass", "xnesw0123456789"

    def tidied(self, token: str) -> str:
        return _token(_readings(token))

    def noun(self, token: str) -> str:
        return "compass"

    def shapes(self, place: Place, token: str) -> Iterator[Shape]:
        yield Symbol(place, "saltire", "×" * (token == BARE), given=True)
        for way, number in _readings(token).items():
            yield Text(place, str(number), spot=SPOTS["nesw".index(way)])

    def typed(self, before: str, key: str, continues: bool) -> str:
        """A digit is the first number. A letter moves that number to its side: 2 then w."""
        readings = _readings(before)
        if key.isdecimal():
            readings["n"] = int(str(readings.get("n", "") if continues else "")[:2] + key)
        elif key in "esw":
            readings.pop(key, None)
            readings |= {key: readings.pop("n")} if "n" in readings else {}
        return BARE if key == BARE else _token(readings)


class Compasses(Seeded):
    says = {"one": "Every region holds exactly one compass."}

    def allows(self, seed: Cell, token: str, cell: Cell) -> bool:
        return all(_beyond(seed, way, cell) <= most for way, most in _readings(token).items())


class Readings(ClueLaw):
    says = {
        "count": "A number counts the cells of its region that lie further than the compass that "
        "way, in any row or column."
    }

    def shows(self, board: Board, seed: Cell) -> str:
        rows, columns = zip(*board.region(seed) or [seed], strict=True)
        north, south = sum(it < seed[0] for it in rows), sum(it > seed[0] for it in rows)
        west, east = sum(it < seed[1] for it in columns), sum(it > seed[1] for it in columns)
        return f"n{north}e{east}s{south}w{west}"

    def met(self, board: Board, seed: Cell, token: str) -> bool:
        return _readings(token).items() <= _readings(self.shows(board, seed)).items()

    def demand(self, encoding: Encoding, rule: Rule, seed: Cell, token: str) -> None:
        region = members(encoding)[seed].items()
        for way, number in _readings(token).items():
            rule.exactly(number, [it for cell, it in region if _beyond(seed, way, cell) > 0])
            rule.clauses += [(-it,) for cell, it in region if _beyond(seed, way, cell) > number]

    def fault(self, board: Board, seed: Cell) -> str:
        return f"would read {self.shows(board, seed)}"

    def true_clues(self, board: Board) -> Iterator[tuple[ClueKey, str]]:
        """A compass may leave a number out."""
        for key, token in super().true_clues(board):
            for size in 3, 4:
                yield from (
                    (key, _token(dict(it))) for it in combinations(_readings(token).items(), size)
                )

    def edits(self, board: Board, cell: Cell) -> Iterator[Entries]:
        """A compass tells one more number, or moves within its region."""
        given = board.puzzle.given["grid"]
        for seed in given.keys() & board.region(cell):
            yield {seed: ".", cell: BARE}
            for way, number in _readings(self.shows(board, seed)).items():
                yield {seed: _token(_readings(given[seed]) | {way: number})}


_NUMBER = f"(?:{links.NUMBER16.clue})"


def _read(ways: str, numbers: list[str]) -> str:
    return _token({way: int(it) for way, it in zip(ways, numbers, strict=True) if it.isdecimal()})


def _written(ways: str, token: str, blank: str) -> list[str]:
    return [str(_readings(token).get(way, blank)) for way in ways]


DIALS = links.Code(
    f"_|{_NUMBER}{{4}}",
    lambda text: [
        "#"
        if text == "_"
        else _read("nswe", [links.NUMBER16.read(it)[0] for it in re.findall(_NUMBER, text)])
    ],
    lambda it: "_" if it == "#" else links.NUMBER16.spell(_written("nswe", it, "?")),
    file=links.Spelling(
        {"#": "#"},
        lambda text: _read("eswn", text.split(",")),
        lambda token: ",".join(_written("eswn", token, "-1")),
        "(-1|[0-9]{1,6})(,(-1|[0-9]{1,6})){3}",
    ),
)


class Compass(Piecemeal):
    """A compass is written with a letter before each number: n2w0 has 2 above and 0 at its left."""

    genre, display_name, inventor = "compass", "Compass", "Silke Berendes"
    gives = (Cells(Dial(leaves=BARE), Wall()),)
    finds = Compasses()
    sheet = (Readings(),)
    usual_side = 6
    max_side = 50
    link = Link(("compass",), (links.Cells(DIALS),), answer=(links.Borders(),))

    def piece(self, start: Cell, free: set[Cell], laid: Laid, rng: Random) -> Piece | None:
        cells = blob(start, rng.randint(3, 7), free, rng)
        return Piece(cells, {rng.choice(cells): BARE}) if len(cells) > 2 else None

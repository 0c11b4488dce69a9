"""What a pzprv3 file holds for each of the site's genres, and how it spells the clues."""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from ..model.errors import PuzzleError, quoted
from ..model.grid import cell_name, region_label
from .link_codes import ARROWS, kakuro_sum

Table = Sequence[Sequence[str]]
Translation = Callable[[Table, str], Table]  # the text is the genre's token for an unknown clue


def _unchanged(rows: Table, unknown: str) -> Table:
    return rows


class Block(NamedTuple):
    key: str
    read: Translation = _unchanged
    write: Translation = _unchanged
    counted: bool = False  # a line with the number of regions comes first
    margin: int = 0  # rows and columns beyond the stated size


class Layout(NamedTuple):
    name: str  # as files write it
    clues: tuple[Block, ...]
    marks: tuple[str, ...] = ()  # the player's blocks that follow: cells, edges or fences
    square: bool = False  # one size line serves for both
    any_version: bool = True  # later layouts keep the clues where they were


def _checked(rows: Table, pattern: str) -> Table:
    matches = re.compile(pattern).fullmatch
    for row, tokens in enumerate(rows):
        for col, token in enumerate(tokens):
            if not matches(token):
                raise PuzzleError(f"{cell_name((row, col))}: {quoted(token)} is no pzprv3 cell")
    return rows


def _clues(
    pattern: str, read: Callable[[str], str] = str, write: Callable[[str], str] = str
) -> Block:
    """A block of clues. Its - is a clue of unknown value, and its # and + are marks."""

    def read_rows(rows: Table, unknown: str) -> Table:
        fixed = {".": ".", "#": ".", "+": ".", "-": unknown}
        checked = _checked(rows, rf"[-.#+]|{pattern}")
        return [[fixed.get(token) or read(token) for token in row] for row in checked]

    def write_rows(rows: Table, unknown: str) -> Table:
        fixed = {".": ".", unknown: "-"}
        return [[fixed.get(token) or write(token) for token in row] for row in rows]

    return Block("grid", read_rows, write_rows)


def _read_signs(rows: Table, unknown: str) -> Table:
    def sign(token: str) -> str:
        if token in ("0,-", "#"):
            return unknown
        return token if token == "." else token[2:].replace("-", "?") + ARROWS[int(token[0])]

    return [list(map(sign, row)) for row in _checked(rows, r"[.#]|[0-4],([0-9]+|-)")]


def _write_signs(rows: Table, unknown: str) -> Table:
    def sign(token: str) -> str:
        fixed = {".": ".", unknown: "0,-"}.get(token)
        return fixed or f"{ARROWS.index(token[-1])},{token[:-1].replace('?', '-')}"

    return [list(map(sign, row)) for row in rows]


def _renamed(rows: Table, name: Callable[[int], str]) -> Table:
    names = {old: name(index) for index, old in enumerate(dict.fromkeys(chain(*rows)))}
    return [[names[label] for label in row] for row in rows]


def _regions(key: str) -> Block:
    return Block(
        key,
        lambda rows, _: _renamed(_checked(rows, "[0-9]+"), region_label),
        lambda rows, _: _renamed(rows, str),
        counted=True,
    )


def _read_sums(rows: Table, unknown: str) -> Table:
    """Blocks are across,down, but the top row and the left column hold just one sum."""

    def block(row: int, col: int, token: str) -> str:
        if token == ".":
            return token if row and col else "#"
        if ("," in token) != bool(row and col):
            raise PuzzleError(f"{cell_name((row, col))}: {quoted(token)} has the wrong sums")
        pair = token if "," in token else f"{token},0" if row else f"0,{token}"
        across, down = ("" if total in ("0", "-1") else total for total in pair.split(","))
        return f"{down}/{across}" if down or across else "#"

    checked = _checked(rows, r"\.|(-1|[0-9]+)(,(-1|[0-9]+))?")
    return [
        [block(row, col, token) for col, token in enumerate(tokens)]
        for row, tokens in enumerate(checked)
    ]


def _write_sums(rows: Table, unknown: str) -> Table:
    def block(row: int, col: int, token: str) -> str:
        if token == ".":
            return token
        down, across = map(kakuro_sum, token.replace("#", "/").split("/"))
        return f"{across},{down}" if row and col else across if row else down

    return [
        [block(row, col, token) for col, token in enumerate(tokens)]
        for row, tokens in enumerate(rows)
    ]


_NUMBERS = _clues("[0-9]+")
_PEARLS = _clues("[12]", {"1": "w", "2": "b"}.__getitem__, {"w": "1", "b": "2"}.__getitem__)
_TAPA = _clues(
    "[-0-9](,[-0-9])*",
    lambda token: token.replace(",", "").replace("-", "?"),
    lambda token: ",".join(token).replace("?", "-"),
)

# By the name that an address has for the genre.
LAYOUTS = {
    "akari": Layout("lightup", (_NUMBERS,)),
    "yajilin": Layout("yajilin", (Block("grid", _read_signs, _write_signs),), ("cells", "edges")),
    "starbattle": Layout("starbattle", (Block("stars"), _regions("grid")), ("cells",)),
    "sudoku": Layout("sudoku", (_NUMBERS,), ("cells",), square=True),
    "slither": Layout("slither", (_NUMBERS,), ("fences",)),
    "mashu": Layout("mashu", (_PEARLS,), ("edges",)),
    "nurikabe": Layout("nurikabe", (_NUMBERS,)),
    "heyawake": Layout("heyawake", (_regions("regions"), _NUMBERS), ("cells",)),
    "lits": Layout("lits", (_regions("grid"),), ("cells",)),
    "tapa": Layout("tapa", (_TAPA,)),
    "hitori": Layout("hitori", (_NUMBERS,), ("cells",)),
    "hashi": Layout("hashikake", (_NUMBERS,), ("edges",)),
    "fillomino": Layout("fillomino", (_NUMBERS,), ("cells", "edges"), any_version=False),
    "shikaku": Layout("shikaku", (_NUMBERS,), ("edges",)),
    "kakuro": Layout("kakuro", (Block("grid", _read_sums, _write_sums, margin=1),), ("cells",)),
}

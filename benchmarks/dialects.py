"""How each genre that the peer solves is put to it, and how its answers are read."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from operator import xor
from typing import Any, NamedTuple

from ..model.answer import Answer
from ..model.puzzle import Puzzle

Matrix = list[list[str]]


class Dialect(NamedTuple):
    kind: str
    ask: Callable[[Puzzle], dict[str, Any]]
    hear: Callable[[Puzzle, Matrix], Answer]
    has_workers: bool = True


def _spelled(rows: Iterable[Iterable[str]], spell: Callable[[str], str]) -> Matrix:
    return [[spell(token) for token in row] for row in rows]


def _dashed(token: str) -> str:
    return "-" if token == "." else token


def _grid(spell: Callable[[str], str] = _dashed) -> Callable[[Puzzle], dict[str, Any]]:
    def ask(puzzle: Puzzle) -> dict[str, Any]:
        rows = _spelled(puzzle.data["grid"], spell)
        asked = {"num_rows": len(rows), "num_cols": len(rows[0]), "grid": rows}
        if "regions" in puzzle.data:
            asked["region_grid"] = _spelled(puzzle.data["regions"], str)
        return asked

    return ask


def _regions(puzzle: Puzzle) -> dict[str, Any]:
    return _grid(lambda token: "-")(puzzle) | {"region_grid": _spelled(puzzle.data["grid"], str)}


def _starred_regions(puzzle: Puzzle) -> dict[str, Any]:
    return _regions(puzzle) | {"num_stars": puzzle.data.get("stars", 1)}


def _nonogram(puzzle: Puzzle) -> dict[str, Any]:
    rows, columns = (_spelled(puzzle.data[key], str) for key in ("rows", "columns"))
    return {"num_rows": len(rows), "num_cols": len(columns), "rows": rows, "cols": columns}


def _sign(token: str) -> str:
    return _dashed(token).translate(str.maketrans("^>v<", "nesw", "?"))


def _sums(token: str) -> str:
    return {".": "0", "#": "-"}.get(token, token.replace("/", ","))


def _tokens(spell: Callable[[str], str]) -> Callable[[Puzzle, Matrix], Answer]:
    return lambda puzzle, rows: Answer.from_json({"grid": _spelled(rows, spell)})


_digits = _tokens(str)
_shading = _tokens(lambda token: "." if token == "-" else "#")
_stars = _tokens(lambda token: "." if token == "-" else "*")
_lights = _tokens(lambda token: {"o": "R", "-": "."}.get(token, "#"))
_loop = _tokens(
    lambda token: (
        {"x": "#", "-": "."}.get(token) or "".join(way for way in "NESW" if way.lower() in token)
    )
)


def _inside(puzzle: Puzzle, rows: Matrix) -> Answer:
    """A cell's number has the bit 4 if the loop runs down its left side."""
    crossings = ([token != "-" and int(token) & 4 > 0 for token in row] for row in rows)
    return _shading(puzzle, [["-x"[odd] for odd in accumulate(row, xor)] for row in crossings])


def _renumbered(puzzle: Puzzle, rows: Matrix) -> Answer:
    numbers: dict[str, str] = {}
    return _tokens(lambda label: numbers.setdefault(label, str(len(numbers) + 1)))(puzzle, rows)


def _without_margin(puzzle: Puzzle, rows: Matrix) -> Answer:
    return _tokens(lambda token: token.replace("-", "."))(puzzle, [row[1:] for row in rows[1:]])


DIALECTS = {
    "akari": Dialect("akari", _grid(lambda token: _dashed(token).replace("#", "x")), _lights),
    "yajilin": Dialect("yajilin", _grid(_sign), _loop),
    "star-battle": Dialect("starbattle", _starred_regions, _stars),
    "sudoku": Dialect("sudoku", _grid(), _digits),
    "jigsaw-sudoku": Dialect("jigsaw_sudoku", _grid(), _digits),
    "slitherlink": Dialect("slitherlink", _grid(), _inside),
    "masyu": Dialect("masyu", _grid(), _loop),
    "nurikabe": Dialect("nurikabe", _grid(), _shading),
    "heyawake": Dialect("heyawake", _grid(), _shading),
    "lits": Dialect("lits", _regions, _shading),
    "hitori": Dialect("hitori", _grid(), _shading, has_workers=False),  # it uses SCIP
    "shikaku": Dialect("shikaku", _grid(), _renumbered),
    "kakuro": Dialect("kakuro", _grid(_sums), _without_margin),
    "nonogram": Dialect("nonogram", _nonogram, _shading),
}

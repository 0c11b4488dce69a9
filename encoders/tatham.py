"""The game IDs of Simon Tatham's puzzle collection. A genre's `tatham` names its `Game`."""

import re
from collections.abc import Callable, Mapping
from itertools import chain, pairwise
from typing import Any, NamedTuple

from ..model.errors import PuzzleError, quoted
from ..model.grid import Grid
from ..model.limits import check_size
from ..model.places import INWARDS
from ..model.rows import EMPTY, Table, in_rows

Keys = dict[str, Any]
Decoder = Callable[[str, int, int], Keys]  # from the text after the colon, the width and the height


class Game(NamedTuple):
    name: str  # as a saved game gives it
    decode: Decoder
    settings: str = ""  # a pattern for what may follow the size, and leaves the rules alone
    other_rules: Mapping[str, str] = {}  # patterns for the settings that do not, and their meanings
    mark: str = ""  # the setting that every ID of the game has
    page: str = ""  # its web page, where that is not its name
    # Whether the game could have dealt this puzzle. It tells apart games whose IDs look alike.
    deals: Callable[[Table], bool] = lambda rows: True
    dealt: str = ".*"  # a pattern for the same, where the text shows it better than the cells
    varied: Callable[[Keys, str], Keys] = lambda keys, settings: keys  # by what its settings say

    @property
    def names(self) -> set[str]:
        return {name.lower().replace(" ", "") for name in (self.name, self.page or self.name)}


def _run(letter: str) -> int:
    return 0 if letter == "_" else ord(letter) - ord("a") + 1


def cells(text: str, count: int, clue: str, spelling: Callable[[str], str] = str) -> list[str]:
    """Clues that match `clue`, between letters that stand for 1 to 26 empty cells."""
    tokens: list[str] = []
    for found in re.finditer(f"({clue})|([a-z])|(.)", text):
        if found[3]:
            raise PuzzleError(f"{quoted(found[3])} is no cell of it, where letter case matters")
        tokens += [spelling(found[1].rstrip("_"))] if found[1] else [EMPTY] * _run(found[2])
        if len(tokens) > count:
            raise PuzzleError(f"the game ID has more than the {count} cells that its size needs")
    if len(tokens) < count:
        raise PuzzleError(f"the game ID has {len(tokens)} cells, but its size needs {count}")
    return tokens


def grid_of(clue: str, spelling: Callable[[str], str] = str) -> Decoder:
    """The decoder of a game whose ID is just its cells."""
    return lambda text, width, height: {
        "grid": in_rows(cells(text, width * height, clue, spelling), width)
    }


def regions(text: str, side: int) -> Table:
    """Each character counts the open edges before the next wall: along rows, then down columns."""
    grid = Grid(side, side)
    edges = [pair for line in grid.rows + grid.columns for pair in pairwise(line)]
    if not re.fullmatch("[_a-z]+", text) or len(text) > len(edges) + 1:
        raise PuzzleError("the regions of the game ID are damaged")
    runs = ("o" * 25 if char == "z" else "o" * _run(char) + "|" for char in text)
    states = "".join(runs)
    if len(states) != len(edges) + 1:
        raise PuzzleError("the regions of the game ID do not cover its grid")
    members = {cell: [cell] for cell in grid.cells}
    for (one, other), state in zip(edges, states, strict=False):
        if state == "o" and members[one] is not members[other]:
            members[one] += members[other]
            members |= dict.fromkeys(members[other], members[one])
    labels: dict[object, str] = {}
    return [
        [labels.setdefault(members[cell][0], str(len(labels) + 1)) for cell in row]
        for row in grid.rows
    ]


def _solo(text: str, box_rows: int, box_columns: int) -> Keys:
    side = box_rows * box_columns
    check_size(side, side)
    return {"boxes": f"{box_rows}x{box_columns}", **grid_of(NUMBER)(text, side, side)}


def _jigsaw(text: str, width: int, height: int) -> Keys:
    check_size(width, height, 49)
    givens, _, walls = text.partition(",")
    return grid_of(NUMBER)(givens, width, height) | {"regions": regions(walls, width)}


def _diagonals(keys: Keys, settings: str) -> Keys:
    slopes = ("rising", "falling") if "x" in settings else ()
    clues = [*keys.get("clues", ()), *({"type": "diagonal", "slope": it} for it in slopes)]
    return keys | ({"clues": clues} if clues else {})


def _pattern(text: str, width: int, height: int) -> Keys:
    if "," in text:
        raise PuzzleError("it has cells that are filled in from the start, and those are not read")
    if not re.fullmatch("[0-9./]*", text) or text.count("/") + 1 != width + height:
        raise PuzzleError(f"the game ID must hold the clues of {width + height} lines")
    lines = [[run for run in line.split(".") if run] for line in text.split("/")]
    return {"columns": lines[:width], "rows": lines[width:]}


def _towers(text: str, width: int, height: int) -> Keys:
    check_size(width, height, 30)
    outside, _, givens = text.partition(",")
    clues = outside.split("/")
    if not re.fullmatch("[0-9/]*", outside) or len(clues) != 4 * width:
        raise PuzzleError(f"the game ID must hold {4 * width} clues round the grid")
    grid = grid_of(NUMBER)(givens, width, height)["grid"] if givens else [EMPTY * width] * height
    return {"grid": grid, **dict(zip(INWARDS, in_rows(clues, width), strict=True))}


def _slant(text: str, width: int, height: int) -> Keys:
    corners = grid_of("[0-4]")(text, width + 1, height + 1)["grid"]
    return {"grid": [[EMPTY] * width] * height, "corners": corners}


def _tents(text: str, width: int, height: int) -> Keys:
    """Each letter counts the cells before a tree, and the last those before the end."""
    if not re.fullmatch(f"[_a-z]+(,[0-9]{{1,6}}){{{width + height}}}", text):
        raise PuzzleError(f"the game ID must hold its trees, then {width + height} numbers")
    gaps, *totals = text.split(",")
    tokens = "".join(EMPTY * 25 if it == "z" else EMPTY * _run(it) + "t" for it in gaps)
    if len(tokens) != width * height + 1:
        raise PuzzleError("the trees of the game ID do not fit its grid")
    return {"grid": in_rows([*tokens[:-1]], width), "top": totals[:width], "left": totals[width:]}


def _unruly(text: str, width: int, height: int) -> Keys:
    """Each letter counts the cells up to a given, and the last those up to the end."""
    if not re.fullmatch("[a-zA-Z]+", text):
        raise PuzzleError("the game ID must hold letters only")
    if sum(min(_run(letter), 25) for letter in text.lower()) != width * height + 1:
        raise PuzzleError("the givens of the game ID do not fit its grid")
    return {}


def _base36(char: str) -> str:
    return str(int(char, 36))


def _clues(rows: Table) -> list[str]:
    return [token for token in chain(*rows) if token != EMPTY]


def _area(rows: Table) -> int:
    return len(rows) * len(rows[0])


def _total(rows: Table) -> int:
    return sum(map(int, _clues(rows)))


def _is_tree(rows: Table) -> bool:
    return sum(int(pipes).bit_count() for pipes in _clues(rows)) == 2 * _area(rows) - 2


def _is_symmetric(rows: Table) -> bool:
    empty = [token == EMPTY for token in chain(*rows)]
    return empty == empty[::-1] and not {"0", "1"}.intersection(_clues(rows))


def _is_covered(rows: Table) -> bool:
    """Whether some cells are empty, but each of those is beside a clue."""
    return len(_clues(rows)) < _area(rows) and all(
        _clues([line[max(0, col - 1) : col + 2] for line in rows[max(0, row - 1) : row + 2]])
        for row, col in Grid(len(rows), len(rows[0])).cells
    )


NUMBER = "[0-9]{1,6}+(?![0-9])_?"  # an underscore parts it from the next
SOLO_SETTINGS = "(?:[rm]d?[0-9]*|a|d[tbiaeu])*"

LIGHT_UP = Game(
    "Light Up",
    grid_of("[B0-4]", lambda char: char.replace("B", "#")),
    "(?:[bsd][0-9]+)*r?",
    deals=lambda rows: 2 * len(_clues(rows)) <= _area(rows) or "#" in _clues(rows),
)
SOLO = Game("Solo", _solo, f"x?{SOLO_SETTINGS}", varied=_diagonals)
SOLO_JIGSAW = Game("Solo", _jigsaw, f"jx?{SOLO_SETTINGS}", mark="j", varied=_diagonals)
LOOPY = Game(
    "Loopy", grid_of("[0-4]"), "(?:t0)?(?:d[enth])?", {"t[1-9][0-9]*": "a grid not of squares"}, "t"
)
PEARL = Game(
    "Pearl",
    grid_of("[BW]", str.lower),
    "(?:d[et])?n?",
    deals=lambda rows: bool(_clues(rows)),
)
BRIDGES = Game(
    "Bridges",
    grid_of("[1-9A-G]", _base36),
    "(?:[ied][0-9]+|m2)*",
    {"m(?!2)[0-9]": "another limit than two bridges", "L": "the rule against loops"},
    mark="m",
)
SINGLES = Game(
    "Singles",
    grid_of("[1-9a-z]", _base36),
    "(?:d[ek])?",
    deals=lambda rows: max(map(int, _clues(rows))) <= max(len(rows), len(rows[0])),
)
FILLING = Game(
    "Filling",
    grid_of("[0-9]", lambda char: char.replace("0", EMPTY)),
    deals=lambda rows: len(_clues(rows)) < _area(rows) <= 1.5 * _total(rows),
)
RECTANGLES = Game(
    "Rectangles",
    grid_of(NUMBER),
    r"(?:e[0-9.]+)?a?",
    page="rect",
    deals=lambda rows: _total(rows) == _area(rows),
)
RANGE = Game("Range", grid_of(NUMBER), deals=_is_symmetric)
PATTERN = Game("Pattern", _pattern)
SLANT = Game("Slant", _slant, "(?:d[eh])?")
TENTS = Game("Tents", _tents, "(?:d[et])?")
TOWERS = Game("Towers", _towers, "(?:d[ehxu])?")

# Games whose IDs could pass for one of the above, whether or not they have a genre.
LOOKALIKES = (
    Game("Net", grid_of("[1-9a-f]", _base36), "w?", deals=_is_tree),
    Game("Mosaic", grid_of("[0-9]"), "(?:h[01])?", deals=_is_covered),
    Game("Unruly", _unruly, "u?(?:d[ten])?", dealt=".*[A-Z].*"),
)

"""Penpa's numbered points, and the table between what a sketch holds and what Penpa calls it."""

from math import floor
from typing import Any, NamedTuple

from ..model.grid import Cell, Edge
from ..model.places import Place

Layer = dict[str, Any]

SHADES = {
    "charcoal": 1, "green": 2, "silver": 3, "black": 4, "cyan": 5, "red": 6,
    "yellow": 7, "grey": 8, "magenta": 9, "orange": 10, "purple": 11, "brown": 12,
}  # fmt: skip
# A symbol's family, and its styles there, of which the first is written. A family that ends in _
# comes in four sizes.
SYMBOLS: dict[str, tuple[Any, ...]] = {
    "ring": ("circle_", 1, 8, 6, 4, 13), "disc": ("circle_", 2), "grey disc": ("circle_", 3, 5, 9),
    "square": ("square_", 1, 8, 6), "block": ("square_", 2), "grey block": ("square_", 5, 3, 9),
    "triangle": ("triup_", 1, 8), "diamond": ("diamond_", 1, 8), "cross": ("ox_B", 4),
    "tree": ("tents", 1), "tent": ("tents", 2), "water": ("tents", 4),
    "sun": ("sun_moon", 1), "moon": ("sun_moon", 2), "bulb": ("sun_moon", 3),
    "mine": ("sun_moon", 4), "saltire": ("compass", 1), "sign<": ("inequality", 1, 5),
    "sign^": ("inequality", 2, 6), "sign>": ("inequality", 3, 7), "signv": ("inequality", 4, 8),
    "hull <": ("battleship_B", 3), "hull ^": ("battleship_B", 4), "hull >": ("battleship_B", 5),
    "hull v": ("battleship_B", 6),
}  # fmt: skip
SHIP_PARTS = {1: "disc", 2: "block", 7: "water"}  # the styles of "battleship_B" that are only read
# The styles of the symbol "kakuro": a shade, and whether a diagonal crosses it.
BLOCKS = {
    1: ("black", True), 2: ("black", False), 3: ("silver", True), 4: ("silver", False),
    5: (None, True), 6: (None, False),
}  # fmt: skip
LINES = {"black": 2, "green": 3, "grey": 5, "red": 8, "ice": 9, "dashed": 12, "thin": 80}
BAND = 6  # the style of a broad line, which is grey
# Paints that Penpa has no style for, as custom colours.
COLOURS = {
    "rose": "#f4a6c0", "sky": "#9ccbf2", "teal": "#6cc7c1", "mint": "#8fdc9a", "lilac": "#cdaef0",
    "peach": "#fbbf8a", "cyan": "#7fe3f0", "magenta": "#f08ae0", "yellow": "#f5e050",
    "blue": "#6f8ff0", "red": "#f07878", "green": "#6cc56c",
}  # fmt: skip
FIGURES = {"arrow": "arrows", "pointer": "direction", "polygon": "polygon", "cage": "killercages"}
WALL_STYLES = (2, 21, 3, 4, 5, 6, 8, 9, 13, 30)  # the thick ones; the first is written
TEXT_ARROWS = {"_0": "^", "_1": "<", "_2": ">", "_3": "v"}
# The arrow that each flag of a symbol stands for, and each style of a single arrow. ? is diagonal.
FLAGS = {"arrow_fouredge": ">v<^<^>v", "arrow_cross": "<^>v????", "arrow_eight": "<?^?>?v?"}
SINGLE_ARROWS = {1: "<", 3: "^", 5: ">", 7: "v"}
NORMAL, WITH_ARROW, LISTED, SMALL, MEDIUM, PENCIL_MARKS, LONG = "1245678"  # kinds of text
BLACK_INK, WHITE_INK, ON_WHITE = 1, 4, 5

HISTORY = ("command_redo", "command_undo", "command_replay")
_TABLES = (
    "surface", "number", "numberS", "symbol", "freeline", "freelineE", "line", "lineE", "wall",
    "cage", "deletelineE",
)  # fmt: skip
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")

# Penpa numbers the centres, the corners, the lower edges and the right edges of all cells. Then
# come the four quarters of each cell, and then the four spots by the sides of each.
_HALVES = ((0, 0), (0.5, 0.5), (0.5, 0), (0, 0.5))
_QUARTERS = ((-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25))
SPOTS = ("corner", "upper-right", "lower-left", "lower-right", "top", "right", "left", "bottom")


class Board(NamedTuple):
    """Penpa's canvas, margins included, and where the grid's first cell lies on it."""

    columns: int
    rows: int
    top: int = 0
    left: int = 0

    @property
    def _plane(self) -> int:
        return (self.columns + 4) * (self.rows + 4)  # two unseen cells lie all round

    def _index(self, row: int, col: int) -> int:
        return (row + self.top + 2) * (self.columns + 4) + col + self.left + 2

    def _cell(self, index: int) -> Cell:
        row, col = divmod(index, self.columns + 4)
        return row - self.top - 2, col - self.left - 2

    def point(self, place: Place) -> int:
        row, col = place
        if (part := (row % 1, col % 1)) in _HALVES:
            return _HALVES.index(part) * self._plane + self._index(floor(row), floor(col))
        cell = round(row), round(col)
        return self.spot_point(cell, SPOTS[_QUARTERS.index((row - cell[0], col - cell[1]))])

    def spot_point(self, cell: Cell, spot: str) -> int:
        group, within = divmod(SPOTS.index(spot), 4)
        return 4 * ((1 + group) * self._plane + self._index(*cell)) + within

    def place(self, point: int | str) -> Any:
        """A spot by a side is taken for the quarter that is numbered like it."""
        kind, index = divmod(int(point), self._plane)
        if 0 <= kind < len(_HALVES):
            (row, col), (down, right) = self._cell(index), _HALVES[kind]
        else:
            (row, col), (down, right) = self.spot(point)[0], _QUARTERS[int(point) % 4]
        return row + down, col + right

    def spot(self, point: int | str) -> tuple[Cell, str]:
        group, index = divmod(int(point) // 4, self._plane)
        if group not in (1, 2):
            raise ValueError(point)
        return self._cell(index), SPOTS[4 * (group - 1) + int(point) % 4]

    def stretch(self, one: Place, other: Place) -> str:
        """The key of a line."""
        return "{},{}".format(*sorted((self.point(one), self.point(other))))

    def wall(self, pair: Edge) -> str:
        row, col = max(pair)
        end = (row + 0.5, col - 0.5) if pair[0][0] == pair[1][0] else (row - 0.5, col + 0.5)
        return self.stretch((row - 0.5, col - 0.5), end)

    @property
    def middle(self) -> int:
        """The point that Penpa puts at the centre of the canvas."""
        return self.point(((self.rows - 1) / 2 - self.top, (self.columns - 1) / 2 - self.left))


def empty_layer() -> Layer:
    layer: Layer = {name: {"__a": []} for name in HISTORY}
    return layer | {name: {} for name in _TABLES} | {name: [] for name in _LISTS}


def is_corner(place: Place) -> bool:
    return place[0] % 1 == place[1] % 1 == 0.5

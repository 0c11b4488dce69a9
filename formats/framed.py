"""Bare grids of the genres whose clues stand round the grid, or on its corners."""

from itertools import product
from typing import TYPE_CHECKING, Any

from ..companions.dialect import Dialect
from ..model.errors import PuzzleError
from ..model.rows import EMPTY, Table
from ..model.words import listed

if TYPE_CHECKING:
    from ..encoders.parts import Corners, Genre, Margins


class Outlying(Dialect):
    """The text shows a second layer, and so has its tokens too."""

    def __init__(self, genre: "type[Genre]", layer: "Margins | Corners") -> None:
        self.layer = layer
        super().__init__(genre)

    def _is_standard(self, text: str) -> bool:
        return super()._is_standard(text) or self.layer.sign(text.lower()) in self.layer.signs


class OnCorners(Outlying):
    def keys_of(self, rows: Table) -> dict[str, Any]:
        if len(rows) < 2 or len(rows[0]) < 2:
            raise PuzzleError(f"a bare grid of {self.genre.genre} lists the corners, at least 2x2")
        return {"grid": [[EMPTY] * (len(rows[0]) - 1)] * (len(rows) - 1), self.layer.key: rows}


class Framed(Outlying):
    def __init__(self, genre: "type[Genre]", layer: "Margins") -> None:
        super().__init__(genre, layer)
        self.remark = f"the outer lines are read as the clues at the {listed(layer.keys)}"

    def keys_of(self, rows: Table) -> dict[str, Any]:
        sides = self.layer.keys
        down = slice("top" in sides, len(rows) - ("bottom" in sides))
        across = slice("left" in sides, len(rows[0]) - ("right" in sides))
        ends = {side: -(side in ("bottom", "right")) for side in sides}
        outer_rows = {side: at for side, at in ends.items() if side in ("top", "bottom")}
        outer_columns = {side: at for side, at in ends.items() if side not in outer_rows}
        corners = product(outer_rows.values(), outer_columns.values())
        grid = [row[across] for row in rows[down]]
        if not grid or not grid[0] or any(rows[row][col] != EMPTY for row, col in corners):
            raise PuzzleError(
                f"a bare grid of {self.genre.genre} has a line of clues at the {listed(sides)}, "
                "with . where two such lines meet: add them, or write a puzzle file"
            )
        return {
            "grid": grid,
            **{side: rows[at][across] for side, at in outer_rows.items()},
            **{side: [row[at] for row in rows[down]] for side, at in outer_columns.items()},
        }


def with_outskirts(dialect: Dialect) -> Dialect:
    """The dialect of a bare grid, which has no other keys to hold such clues."""
    genre = dialect.genre
    if not hasattr(genre, "layers"):  # a headline genre has no need of `parts`
        return dialect

    from ..encoders.parts import Cells, Corners, Genre, Margins

    if issubclass(genre, Genre) and isinstance(cells := genre.layers.get("grid"), Cells):
        for layer in genre.gives:
            if isinstance(layer, Margins) and not dialect.needs_regions:
                return Framed(genre, layer)
            if isinstance(layer, Corners) and not cells.signs:
                return OnCorners(genre, layer)
    return dialect

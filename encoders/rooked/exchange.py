"""Totally Rooked and Akari as drawings: black walls, with the piece list underneath."""

import re
from typing import Any

from ...companions.exchange import GREYS, Exchange, Sketch
from ..kit import Puzzle, PuzzleError, quoted
from .genre import WALL, Akari, TotallyRooked
from .pieces import ANY

_LISTED = re.compile(r"(\S.*?)\s?[×x*:]\s?([0-9]+|\?)")


class RookedExchange(Exchange[TotallyRooked]):
    drawn = ("grid", "pieces")

    def sketch(self, puzzle: TotallyRooked) -> Sketch:
        return Sketch(
            puzzle.grid,
            shades=dict.fromkeys(puzzle.walls, "black"),
            texts={cell: token for cell, token in puzzle.walls.items() if token != WALL},
            captions=[f"{name} ×{many}" for name, many in puzzle.data.get("pieces", {}).items()],
        )

    def read(self, genre: type[TotallyRooked], sketch: Sketch) -> dict[str, Any]:
        grid = sketch.grid
        tokens = dict.fromkeys(sketch.take_shaded(GREYS), WALL)
        for cell in sketch.texts.keys() & grid.cells:
            tokens[cell] = sketch.texts.pop(cell).replace("?", WALL)
        sketch.drop_outlines(tokens)
        data = {"grid": [[tokens.get(cell, ".") for cell in row] for row in grid.rows]}
        return data | ({"pieces": _read_pieces(sketch)} if "pieces" in genre.keys else {})

    def as_parent(self, puzzle: TotallyRooked) -> Puzzle:
        if type(puzzle) is not TotallyRooked:
            return puzzle
        for name, quantity in puzzle.data["pieces"].items():
            if (name, quantity) != ("rook", ANY):
                lacked = "a fixed number of rooks" if name == "rook" else f"the {name}"
                raise PuzzleError(f"it has only Akari, with any number of rooks, and not {lacked}")
        return Akari({key: puzzle.data[key] for key in puzzle.data.keys() - {"pieces", "custom"}})


def _read_pieces(sketch: Sketch) -> Any:
    pieces = {}
    while sketch.captions:
        caption = sketch.captions.pop(0)
        listed = _LISTED.fullmatch(caption[:80])
        if not listed or listed[1] in pieces:
            raise PuzzleError(f'{quoted(caption)} is no new line of the piece list, like "rook ×2"')
        pieces[listed[1]] = listed[2]
    if not pieces:
        raise PuzzleError(
            'there is no piece list: add a long text such as "rook ×2" or "knight ×?" '
            "under the grid for each piece"
        )
    return pieces

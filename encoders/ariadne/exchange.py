"""Ariadne's Lament and Yajilin as drawings: grey cells for signs and missing dots."""

from typing import Any

from ...companions.exchange import DARK, GREYS, Exchange, Sketch
from ..kit import PuzzleError, cell_name
from ..kit.enclosure import OUTSIDE_LABEL
from .genre import MISSING, Yajilin


class AriadneExchange(Exchange[Yajilin]):
    def sketch(self, puzzle: Yajilin) -> Sketch:
        texts = {cell: str(sign)[:-1] for cell, sign in puzzle.signs.items()}
        return Sketch(
            puzzle.grid,
            shades=dict.fromkeys(puzzle.blocked, "silver"),
            texts=texts | {cell: puzzle.tokens[cell] for cell in puzzle.ends},
            arrows={cell: sign.arrow for cell, sign in puzzle.signs.items()},
            captions=[OUTSIDE_LABEL] * puzzle.outside,
        )

    def read(self, genre: type[Yajilin], sketch: Sketch) -> dict[str, Any]:
        grid = sketch.grid
        written = (sketch.texts.keys() | sketch.arrows.keys()) & set(grid.cells)
        dark = sketch.take_shaded(DARK)
        if unsure := dark - written:
            sketch.warnings.append(
                f"dark cells such as {cell_name(min(unsure))} are read as blank clues, "
                f"not as given {genre.noun}s"
            )
        tokens = dict.fromkeys(dark | sketch.take_shaded(GREYS) | sketch.missing, MISSING)
        sketch.missing = set()
        for cell in written:
            token = sketch.texts.pop(cell, "?") + sketch.arrows.pop(cell, "")
            tokens[cell] = MISSING if token == "?" else token
        sketch.drop_outlines(tokens)
        return {"grid": [[tokens.get(cell, ".") for cell in row] for row in grid.rows]}

    def as_parent(self, puzzle: Yajilin) -> Yajilin:
        if puzzle.ends:
            raise PuzzleError("it has only Yajilin, with a closed loop, and no thread from S to F")
        return puzzle

"""The Light Maze as a drawing: coloured clues round the grid, and the digits underneath."""

from typing import Any

from ...companions.exchange import Exchange, Sketch
from ..kit import PuzzleError
from .genre import LightMaze
from .light import FILTERS, SIDES, margin
from .reading import MOST_CLUES_A_LINE

# Editors have one pale blue, so blue light takes purple. A clue's letter is what counts.
_SHADES = {
    "C": "cyan",
    "M": "magenta",
    "Y": "yellow",
    "R": "red",
    "G": "green",
    "B": "purple",
    "K": "black",
}
_DIGITS = "digits "


class LightMazeExchange(Exchange[LightMaze]):
    drawn = ("digits", "grid", "regions", "clues")

    def sketch(self, puzzle: LightMaze) -> Sketch:
        texts = puzzle.givens | {place: str(clue) for clue, place in puzzle.margins().items()}
        sketch = Sketch(
            puzzle.grid,
            shades={cell: _SHADES[text[0]] for cell, text in texts.items() if text[0] in _SHADES},
            texts=texts,
            corners=dict(puzzle.labels),
            captions=[_DIGITS + puzzle.data["digits"]],
        )
        for cell, way in puzzle.arrows:
            sketch.arrows[cell] = sketch.arrows.get(cell, "") + way
        return sketch

    def read(self, genre: type[LightMaze], sketch: Sketch) -> dict[str, Any]:
        grid, texts = sketch.grid, sketch.texts
        caption = next((line for line in sketch.captions if line.startswith(_DIGITS)), None)
        if caption is None:
            raise PuzzleError('there are no digits: add a long text "digits 1-4" under the grid')
        sketch.captions.remove(caption)
        for cell, text in texts.items():
            if cell not in grid or text in FILTERS:
                sketch.shades.pop(cell, None)

        def clues(side: str, line: int) -> str:
            places = (margin(grid, side, line, depth) for depth in range(MOST_CLUES_A_LINE))
            return " ".join(texts.pop(place) for place in places if place in texts)

        return {
            "digits": caption.removeprefix(_DIGITS),
            "grid": [
                [texts.pop(cell, "") + sketch.arrows.pop(cell, "") or "." for cell in row]
                for row in grid.rows
            ],
            "regions": [[sketch.corners.pop(cell, ".") for cell in row] for row in grid.rows],
            "clues": {side: [clues(side, line) for line in range(grid.height)] for side in SIDES},
        }

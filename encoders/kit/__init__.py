"""Everything that a genre is built from."""

from ...model.answer import ON_LINE, Answer, Marks, Violation, by_cell
from ...model.constraints import FALSE, TRUE, ClueKey, Rule
from ...model.errors import PuzzleError, quoted, unknown
from ...model.fields import Fields, lower_keys, whole_number
from ...model.grid import (
    ARROWS,
    COMPASS,
    DIAGONAL,
    ORTHOGONAL,
    Cell,
    Edge,
    Grid,
    Step,
    areas,
    cell_name,
    edge,
    grouped,
    moved,
)
from ...model.link import Link
from ...model.model import Model
from ...model.picture import Arrow, Cage, Picture, Symbol, Text, Trail
from ...model.puzzle import Clue, Companion, Puzzle
from .loops import loop, loop_faults
from .shading import no_adjacent, no_touch, shading
from .words import counted

__all__ = [
    "ARROWS",
    "COMPASS",
    "DIAGONAL",
    "FALSE",
    "ON_LINE",
    "ORTHOGONAL",
    "TRUE",
    "Answer",
    "Arrow",
    "Cage",
    "Cell",
    "Clue",
    "ClueKey",
    "Companion",
    "Edge",
    "Fields",
    "Grid",
    "Link",
    "Marks",
    "Model",
    "Picture",
    "Puzzle",
    "PuzzleError",
    "Rule",
    "Step",
    "Symbol",
    "Text",
    "Trail",
    "Violation",
    "areas",
    "by_cell",
    "cell_name",
    "counted",
    "edge",
    "grouped",
    "loop",
    "loop_faults",
    "lower_keys",
    "moved",
    "no_adjacent",
    "no_touch",
    "quoted",
    "shading",
    "unknown",
    "whole_number",
]

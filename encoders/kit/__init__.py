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
from ...model.words import counted
from .connectivity import connected, no_2x2
from .digits import (
    Digits,
    all_different,
    digit_options,
    digits,
    digits_of,
    givens,
    repeats,
)
from .faults import adjacent_faults, connected_faults, square_faults
from .loops import loop, loop_faults
from .rectangles import rectangles
from .regions import Division, division_faults, regions_by_cell
from .runs import runs, shading_for_runs
from .shading import no_adjacent, no_touch, shading
from .sight import sight_line
from .sums import cage, cage_options, digit_sum
from .tokens import label_token, numbers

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
    "Digits",
    "Division",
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
    "adjacent_faults",
    "all_different",
    "areas",
    "by_cell",
    "cage",
    "cage_options",
    "cell_name",
    "connected",
    "connected_faults",
    "counted",
    "digit_options",
    "digit_sum",
    "digits",
    "digits_of",
    "division_faults",
    "edge",
    "givens",
    "grouped",
    "label_token",
    "loop",
    "loop_faults",
    "lower_keys",
    "moved",
    "no_2x2",
    "no_adjacent",
    "no_touch",
    "numbers",
    "quoted",
    "rectangles",
    "regions_by_cell",
    "repeats",
    "runs",
    "shading",
    "shading_for_runs",
    "sight_line",
    "square_faults",
    "unknown",
    "whole_number",
]

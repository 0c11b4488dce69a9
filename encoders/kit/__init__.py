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
    sides,
)
from ...model.link import Link
from ...model.model import Model
from ...model.picture import Arrow, Cage, Picture, Symbol, Text, Trail
from ...model.puzzle import Clue, Companion, Puzzle
from ...model.words import counted
from .arrows import plain_arrows
from .connectivity import connected, no_2x2
from .digits import (
    Digits,
    Houses,
    all_different,
    digits,
    digits_of,
    givens,
    repeats,
)
from .faults import adjacent_faults, connected_faults, square_faults
from .islands import island, one_clue_each, within_reach
from .latin import latin
from .loops import loop, loop_faults
from .outline import outline_loop
from .patterns import one_pattern
from .polyominoes import OTHER_SIZE, polyominoes
from .rectangles import rectangles
from .regions import Division, division_faults, regions_by_cell
from .runs import runs, shading_for_runs
from .shaded import ShadingPuzzle, rooms
from .shading import no_adjacent, no_touch, shading
from .shapes import one_shape
from .sight import sight_line
from .sums import cage, cage_options, digit_sum
from .tokens import holding, label_token, numbers

__all__ = [
    "ARROWS",
    "COMPASS",
    "DIAGONAL",
    "FALSE",
    "ON_LINE",
    "ORTHOGONAL",
    "OTHER_SIZE",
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
    "Houses",
    "Link",
    "Marks",
    "Model",
    "Picture",
    "Puzzle",
    "PuzzleError",
    "Rule",
    "ShadingPuzzle",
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
    "digit_sum",
    "digits",
    "digits_of",
    "division_faults",
    "edge",
    "givens",
    "grouped",
    "holding",
    "island",
    "label_token",
    "latin",
    "loop",
    "loop_faults",
    "lower_keys",
    "moved",
    "no_2x2",
    "no_adjacent",
    "no_touch",
    "numbers",
    "one_clue_each",
    "one_pattern",
    "one_shape",
    "outline_loop",
    "plain_arrows",
    "polyominoes",
    "quoted",
    "rectangles",
    "regions_by_cell",
    "repeats",
    "rooms",
    "runs",
    "shading",
    "shading_for_runs",
    "sides",
    "sight_line",
    "square_faults",
    "unknown",
    "whole_number",
    "within_reach",
]

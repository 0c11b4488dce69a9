"""How large an input may be. Anything larger is refused before it is built."""

from .errors import PuzzleError

MAX_SIDE = 500
MAX_CELLS = 110_000
MAX_COUNTER_SIZE = 10**8  # of a count written as clauses: its cells times its number
MAX_NUMBER = 999_999
MAX_PUZZLE_BYTES = 4 * 1024 * 1024  # a file, or one line of a collection
MAX_INFLATED_BYTES = 16 * 1024 * 1024  # a compressed link, once unpacked
MAX_GRID_CHARACTERS = 1_500_000
MAX_NESTING = 16  # brackets within brackets, or parts of a dotted key
# Between two runs of the garbage collector, in our own processes. A model is a heap of small lists
# with no cycle among them, not worth searching often.
YOUNG_OBJECTS = 50_000


def check_size(rows: int, cols: int, max_side: int = MAX_SIDE) -> None:
    if rows < 1 or cols < 1:
        raise PuzzleError(f"the grid is {rows}x{cols}: it needs at least one row and one column")
    if max(rows, cols) > max_side:
        raise PuzzleError(f"the grid is {rows}x{cols}: the limit is {max_side} cells a side")
    if rows * cols > MAX_CELLS:
        raise PuzzleError(f"the grid is {rows}x{cols}: the limit is {MAX_CELLS:,} cells")

"""The marks in a pzprv3 file, as the answer that the player means by them."""

from urllib.parse import unquote

from ..encoders.links import Board
from ..model.answer import ON_LINE, Answer, Violation
from ..model.errors import PuzzleError
from ..model.grid import cell_name, edge_name
from ..model.puzzle import Puzzle
from .puzzlink import plain_query
from .pzprv3 import read_board


def played(text: str, puzzle: Puzzle) -> tuple[Answer, list[Violation]]:
    """The answer, and whatever in the drawing keeps it from being one."""
    if text.lstrip().lower().startswith("http"):
        text = unquote(text.partition("?")[2])
    draft, board = read_board(text)
    _refuse_other_puzzle(puzzle, draft.genre(draft.data))
    _fill_blanks(puzzle, board)
    answer = puzzle.answer(board.marks)
    if not board.faults:
        _find_loose_edges(puzzle, board, answer)
    return answer, board.faults


def _refuse_other_puzzle(puzzle: Puzzle, found: Puzzle) -> None:
    try:
        ours = puzzle.exchange().as_parent(puzzle) if puzzle.exchange else puzzle
        same = ours.link == found.link and plain_query(ours) == plain_query(found)
    except PuzzleError:  # the site cannot hold it, so no file of the site's does
        same = False
    if not same:
        size = f"{found.grid.height}x{found.grid.width}"
        raise PuzzleError(f"these marks are on another puzzle, a {size} {found.genre}")


def _fill_blanks(puzzle: Puzzle, board: Board) -> None:
    marks = board.marks
    for cell in puzzle.grid.cells:
        allowed, on_line = puzzle.answer_tokens(cell), marks.exits(cell)
        if cell in marks.cells:
            continue
        if on_line and ON_LINE in allowed:
            marks.cells[cell] = ON_LINE
        elif len(allowed) == 1:
            (marks.cells[cell],) = allowed
        elif "." in allowed:
            marks.cells[cell] = "."
        else:
            board.fault([cell], f"{cell_name(cell)} is left blank")


def _find_loose_edges(puzzle: Puzzle, board: Board, answer: Answer) -> None:
    """Lines and borders that the answer's tokens would drop without a word."""
    drawn, kept = board.marks, puzzle.marks(answer)
    for pair, strands in drawn.lines.items():
        if kept.lines.get(pair, strands) != strands:
            board.fault(pair, f"the line {edge_name(pair)} enters a cell that takes no line")
    for pair, border in drawn.borders.items():
        in_regions = all(puzzle.in_region(drawn.cells[cell]) for cell in pair)
        if in_regions and kept.borders.get(pair, border) != border:
            board.fault(pair, f"the borders at {edge_name(pair)} do not close a proper region")

"""From a puzzle to text in a format that is chosen by name."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from ..model.answer import Answer, Marks
from ..model.errors import PuzzleError, unknown
from ..model.puzzle import Puzzle
from .native import write_toml
from .penpa_writing import write_penpa, write_penpa_solve
from .puzzlink import write_link
from .pzprv3 import write_pzprv3


class Format(NamedTuple):
    title: str
    write: Callable[[Puzzle], str]
    by_parent: bool = False  # it knows only the parents of the headline genres
    write_solved: Callable[[Puzzle, Marks], str] | None = None


def _for_sudoku(name: str) -> Callable[[Puzzle], str]:
    """A writer that is imported when it is used, since it brings the types of clue along."""
    return lambda puzzle: str(
        getattr(import_module(".variants.writing", __package__), name)(puzzle)
    )


FORMATS = {
    "toml": Format("TOML", write_toml),
    "puzzlink": Format("puzz.link", write_link, by_parent=True),
    "pzprv3": Format("pzprv3", write_pzprv3, by_parent=True, write_solved=write_pzprv3),
    "penpa": Format("Penpa+", write_penpa),
    "penpa-solve": Format("A Penpa+ link for solvers", write_penpa_solve),
    "sudokupad": Format("SudokuPad", _for_sudoku("write_sudokupad")),
    "fpuzzles": Format("f-puzzles", _for_sudoku("write_fpuzzles")),
}


def format_name(written: str) -> str:
    """The key in FORMATS for a name such as "puzzlink" or "Penpa+"."""
    name = written.lower().replace(".", "").removesuffix("+").replace("f-p", "fp")
    if name not in FORMATS:
        raise unknown("format", written, FORMATS)
    return name


def convert(puzzle: Puzzle, to: str, solution: Answer | None = None) -> str:
    """A file's text, or a link with no line break. PuzzleError if the format cannot hold it."""
    title, write, by_parent, write_solved = FORMATS[format_name(to)]
    if solution is not None and write_solved is None:
        raise PuzzleError(f"{title} has no place for a solution")
    try:
        written = puzzle.exchange().as_parent(puzzle) if by_parent and puzzle.exchange else puzzle
        if solution is not None and write_solved is not None:
            return write_solved(written, puzzle.marks(solution))
        return write(written)
    except PuzzleError as error:
        others = "penpa or toml" if by_parent or write is write_penpa_solve else "toml"
        raise PuzzleError(f"{title} cannot hold this puzzle: {error}. Use {others}") from None

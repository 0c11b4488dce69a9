"""Solve pencil puzzles and prove their solutions unique."""

import os
import sys

from . import notebook
from .encoders.registry import register
from .formats.draft import Reading
from .formats.sources import load_one
from .model.answer import Answer
from .model.deadline import Deadline
from .model.errors import PuzzleError
from .model.puzzle import Puzzle
from .moved import Forwarder
from .solvers import search
from .solvers.search import Result
from .solvers.session import Config

__version__ = "0.1.0"
__all__ = ["Answer", "Puzzle", "PuzzleError", "Result", "__version__", "load", "register", "solve"]

sys.meta_path.append(Forwarder())
notebook.install()


def load(
    source: str | os.PathLike[str], *, genre: str | None = None, stars: int | None = None
) -> Puzzle:
    """Read one puzzle from a path, a link, a game ID or the text of a puzzle file."""
    return load_one(source, Reading(genre, stars))


def solve(
    puzzle: Puzzle,
    backend: str = "auto",
    timeout: float | None = None,
    *,
    engine: str = "auto",
    connectivity: str = "auto",
) -> Result:
    """Solve a puzzle and decide whether its solution is unique, within `timeout` seconds."""
    return search.solve(puzzle, Config(backend, engine, connectivity), Deadline(timeout))

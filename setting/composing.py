"""Finding a genre's composer, and blank grids."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from ..companions.composer import Composer
from ..encoders.registry import all_genres
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..model.words import listed
from .symmetry import images, joint_images

Size = tuple[int, int]  # rows, columns
Settings = Mapping[str, Any]


def composer_of(
    genre: type[Puzzle],
    size: Size | None = None,
    settings: Settings | None = None,
    symmetry: str | None = None,
) -> Composer[Any]:
    if genre.composer is None:
        able = listed([other.genre for other in all_genres() if other.composer])
        raise PuzzleError(f"{genre.genre} puzzles cannot be generated or repaired; {able} can")
    composer: Composer[Any] = genre.composer(
        genre, size, settings, partial(images, symmetry=symmetry or genre.composer.usual_symmetry)
    )
    composer.images((0, 0))  # refuses a symmetry that does not fit
    return composer


def composer_for(puzzle: Puzzle, *symmetries: str) -> Composer[Any]:
    """The composer that edits this puzzle, under all these symmetries."""
    grid = puzzle.grid
    composer = composer_of(type(puzzle), (grid.height, grid.width), None, (*symmetries, "none")[0])
    if len(symmetries) > 1:
        composer.images = cache(partial(joint_images, grid=grid, symmetries=symmetries))
    return composer


def blank(
    genre: type[Puzzle], size: Size | None = None, settings: Settings | None = None
) -> Puzzle:
    """The empty grid from which a setter starts."""
    puzzle: Puzzle = composer_of(genre, size, settings).blank()
    return puzzle

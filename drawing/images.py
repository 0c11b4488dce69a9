"""A puzzle or its solution as the bytes of an image file."""

from typing import NamedTuple

from ..model.answer import Marks
from ..model.errors import unknown
from ..model.puzzle import Puzzle
from .scene import compose, shortened
from .svg import to_svg

__all__ = ["MEDIA_TYPES", "Exhibit", "Rendering", "render"]

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


class Rendering(NamedTuple):
    content: bytes
    warnings: tuple[str, ...] = ()


class Exhibit(NamedTuple):
    """A puzzle, with its answer if one is known and anything to be said about that."""

    puzzle: Puzzle
    answer: Marks | None = None
    remark: str = ""


def byline(puzzle: Puzzle) -> str:
    return f"by {puzzle.author}" if puzzle.author else ""


def render(puzzle: Puzzle, kind: str, marks: Marks | None = None, remark: str = "") -> Rendering:
    """Draw a puzzle as "svg", "png" or "pdf", under its title, its author and any remark."""
    if kind not in MEDIA_TYPES:
        raise unknown("kind of image", kind, MEDIA_TYPES)
    picture = puzzle.picture(marks)
    caption = " · ".join(filter(None, (remark, byline(puzzle))))
    if kind == "svg":
        return Rendering(to_svg(picture, puzzle.title, caption).encode())

    from .pdf import Typesetter

    scene, typesetter = compose(picture, puzzle.title, caption), Typesetter()
    if kind == "png":
        return Rendering(typesetter.png(scene), typesetter.warnings)
    return Rendering(typesetter.pdf(scene, shortened(puzzle.title)), typesetter.warnings)

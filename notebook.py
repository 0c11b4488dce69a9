"""In a notebook, a puzzle and a result show as their picture."""

from .model.answer import Marks
from .model.puzzle import Puzzle
from .solvers.search import Result


def puzzle_svg(puzzle: Puzzle) -> str:
    from .drawing.svg import to_svg

    return to_svg(puzzle.picture(), puzzle.title)


def result_html(result: Result) -> str | None:
    """Each solution under the verdict, or the bare puzzle if there is none."""
    from .drawing.svg import to_svg

    if (puzzle := result.puzzle) is None:
        return None
    answers = [puzzle.marks(answer) for answer in result.solutions] or [Marks()]
    return "".join(to_svg(puzzle.picture(marks), puzzle.title, result.status) for marks in answers)


def install() -> None:
    """Both classes lie below the drawing code, so they cannot name it themselves."""
    Puzzle._repr_svg_ = puzzle_svg  # type: ignore[attr-defined]
    Result._repr_html_ = result_html  # type: ignore[attr-defined]

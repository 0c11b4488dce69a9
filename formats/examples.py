"""Each genre's small example: the repository's examples/GENRE/small.toml, which is installed."""

from importlib.resources import files

from ..model.puzzle import Puzzle
from .reading import parse


def small_example(genre: type[Puzzle]) -> Puzzle | None:
    """None for a genre without one, such as a user's own."""
    root = __name__.partition(".")[0]
    file = files(root) / "examples" / genre.genre / "small.toml"
    if not genre.__module__.startswith(f"{root}.encoders.") or not file.is_file():
        return None
    return parse(file.read_text(encoding="utf-8"))

"""Answer files."""

from ..model.answer import Answer
from ..model.errors import PuzzleError
from .structured import load_json
from .text import read_text


def read_answer(path: str) -> Answer:
    """An answer in JSON: by itself, as bare rows, or as a line of `solve` or of a collection."""
    try:
        data = load_json(read_text(path))
        if isinstance(data, list):
            data = {"grid": data}
        elif isinstance(data, dict) and "grid" not in data:
            found = data.get("solutions")
            data = found[0] if isinstance(found, list) and found else data.get("solution")
        return Answer.from_json(data)
    except PuzzleError as error:
        raise PuzzleError(f"{'standard input' if path == '-' else path}: {error}") from None

"""Answer files: JSON, or a pzprv3 file with a player's marks."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..model.answer import Answer, Violation
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .structured import load_json
from .text import read_text


def read_answer(path: str, puzzle: Puzzle | None = None) -> Answer:
    """An answer. A player's marks need the `puzzle`, and are refused unless they are finished."""
    with _naming(path):
        answer, faults = _read(read_text(path), puzzle)
        if faults:
            raise PuzzleError(faults[0].text)
        return answer


def answer_violations(path: str, puzzle: Puzzle) -> list[Violation]:
    """Everything wrong with the answer in a file."""
    with _naming(path):
        answer, faults = _read(read_text(path), puzzle)
    return faults or puzzle.violations(answer)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{'standard input' if path == '-' else path}: {error}") from None


def _read(text: str, puzzle: Puzzle | None) -> tuple[Answer, list[Violation]]:
    if puzzle is not None and "pzprv3" in text and not text.lstrip().startswith(("{", "[")):
        from .pzprv3_answers import played

        return played(text, puzzle)
    return _from_json(text), []


def _from_json(text: str) -> Answer:
    """An answer by itself, as bare rows, or as a line of `solve` or of a collection."""
    data = load_json(text)
    if isinstance(data, list):
        data = {"grid": data}
    elif isinstance(data, dict) and "grid" not in data:
        found = data.get("solutions")
        data = found[0] if isinstance(found, list) and found else data.get("solution")
    return Answer.from_json(data)

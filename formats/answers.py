"""Answer files."""

import json
import sys

from ..model.answer import Answer
from ..model.errors import PuzzleError
from ..model.limits import MAX_PUZZLE_BYTES


def read_answer(path: str) -> Answer:
    """An answer in JSON: by itself, or as a line of `solve --json` or of a collection."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(MAX_PUZZLE_BYTES + 1)
        else:
            with open(path, "rb") as file:
                content = file.read(MAX_PUZZLE_BYTES + 1)
        if len(content) > MAX_PUZZLE_BYTES:
            raise PuzzleError(f"the limit is {MAX_PUZZLE_BYTES:,} bytes")
        data = json.loads(content)
        if isinstance(data, dict) and "grid" not in data:
            solutions = data.get("solutions")
            data = (
                solutions[0] if isinstance(solutions, list) and solutions else data.get("solution")
            )
        return Answer.from_json(data)
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"{path}: not valid JSON: {error}") from None

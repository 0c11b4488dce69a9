"""A job and its findings, on their way between a page's engine and a worker."""

import io
import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from ..encoders.registry import find_genre
from ..formats.native import write_toml
from ..formats.reading import parse
from ..model.deadline import Deadline, OutOfTime
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solvers.search import EncodingError

Finding = TypeVar("Finding")
Report = Callable[[Finding], object]
Job = Callable[[Deadline, Report[Finding]], object]

STOPPED_UNEXPECTEDLY = "the solver stopped unexpectedly"


class _Packer(pickle.Pickler):
    """Puzzles go as text and genres by name, so that a genre need not suit pickle."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Puzzle):
            return parse, (write_toml(value),)
        if isinstance(value, type) and issubclass(value, Puzzle):
            return find_genre, (value.genre,)
        return NotImplemented


def pack(value: object) -> bytes:
    parcel = io.BytesIO()
    _Packer(parcel).dump(value)
    return parcel.getvalue()


def perform(parcel: bytes, seconds: float, send: Callable[[bytes], object]) -> None:
    """Send each finding of a job, and then None or the reason why it failed."""
    try:
        pickle.loads(parcel)(Deadline(seconds), lambda finding: send(pack(finding)))
        send(pack(None))
    except OutOfTime:
        send(pack(OutOfTime()))
    except (PuzzleError, EncodingError) as error:
        send(pack(PuzzleError(str(error))))


def opened(parcel: bytes) -> Any:
    """One of the findings that `perform` sent, or None after the last."""
    if isinstance(finding := pickle.loads(parcel), Exception):
        raise finding
    return finding

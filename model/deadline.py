"""A time limit that encoders and solvers look at while they work."""

import math
import time
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from .errors import PuzzleError

Item = TypeVar("Item")

BATCH = 4096  # items between looks at the clock


class OutOfTime(Exception):
    """The deadline passed before the question was decided."""


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise PuzzleError(f"the time limit must be zero seconds or more, not {seconds}")
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise OutOfTime

    def watching(self, items: Collection[Item]) -> Iterable[Item]:
        """The items, with a look at the clock now and then if they are many."""
        if len(items) <= BATCH:
            return items
        return chain.from_iterable(self._batches(iter(items)))

    def _batches(self, items: Iterator[Item]) -> Iterator[list[Item]]:
        while batch := list(islice(items, BATCH)):
            self.check()
            yield batch

    def within(self, seconds: float) -> "Deadline":
        """A deadline for one part of the work, never later than this one."""
        return Deadline(min(seconds, self.remaining))

    def extended(self, seconds: float) -> "Deadline":
        """So much later than this one, even if that has passed."""
        later = Deadline()
        later._end = self._end + seconds
        return later

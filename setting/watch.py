"""Noticing when a file is saved."""

import os
import time
from collections.abc import Iterator

from ..model.deadline import Deadline

POLL_SECONDS = 0.05


class Superseded(Exception):
    """The file was saved again, so the work on its last version is of no use."""


def _version(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:  # many editors remove the file for a moment as they save
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class UntilSaved(Deadline):
    """A time limit that also raises Superseded once the file changes."""

    def __init__(self, path: str, seconds: float | None) -> None:
        super().__init__(seconds)
        self._path = path
        self.version = _version(path)
        self._next_look = 0.0

    def check(self) -> None:
        super().check()
        if (now := time.monotonic()) >= self._next_look:
            self._next_look = now + POLL_SECONDS
            if _version(self._path) != self.version:
                raise Superseded


def saves(path: str, seconds: float | None) -> Iterator[UntilSaved]:
    """A deadline now, and another after each save. It never ends."""
    while True:
        deadline = UntilSaved(path, seconds)
        yield deadline
        while (seen := _version(path)) == deadline.version:
            time.sleep(POLL_SECONDS)
        time.sleep(POLL_SECONDS)
        while seen != (seen := _version(path)):  # let a slow save finish
            time.sleep(POLL_SECONDS)

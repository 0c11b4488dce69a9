"""The results file: one line of JSON a result, each written as it arrives."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, Self

from ..model.errors import PuzzleError
from .job import FORMAT_VERSION, Record
from .judging import OUTCOMES, STATUSES

_LINE_START = b'{"id": '


class Journal:
    """Opening it changes nothing in the file, and keeps other runs out of it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._whole_bytes = 0  # how much of the file is kept
        self._regular = os.path.isfile(path) or not os.path.exists(path)
        try:
            self._file: BinaryIO = open(path, "ab", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise self._unwritable(error) from None
        if self._regular and sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some file systems have no locks
                try:
                    fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    self._file.close()
                    raise PuzzleError(f"{path}: another run is writing to it") from None

    def earlier(self) -> Iterator[Record]:
        """The results already in the file, which are then kept. A torn last line is not one."""
        if not self._regular:
            raise PuzzleError(f"{self.path}: only a plain file can be resumed")
        self._whole_bytes = 0
        with open(self.path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                    self._check_torn(line, number)
                    return
                if line.strip():
                    yield self._parse(line, number)
                self._whole_bytes += len(line)

    def _check_torn(self, line: bytes, number: int) -> None:
        """A whole line of something else, such as a collection, must not be cut off as torn."""
        try:
            json.loads(line)
        except (ValueError, RecursionError):
            return
        self._parse(line, number)

    def _parse(self, line: bytes, number: int) -> Record:
        problem = "this is no result of bench"
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            record: Record = json.loads(line)
            if record["bench"]["version"] > FORMAT_VERSION:
                problem = "a newer puzzlesat wrote this result"
            elif _well_formed(record):
                return record
        raise PuzzleError(f"{self.path}:{number}: cannot resume: {problem}")

    def start(self) -> None:
        """Cut the file back to what `earlier` gave, or to nothing."""
        if self._regular:
            self._file.truncate(self._whole_bytes)

    def write(self, record: Record) -> None:
        line = memoryview(json.dumps(record).encode() + b"\n")
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            raise self._unwritable(error) from None

    def _unwritable(self, error: OSError) -> PuzzleError:
        return PuzzleError(f"{self.path}: cannot write it: {error.strerror}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()


def _well_formed(record: Record) -> bool:
    """Whether a stored line has all that the summary and the reports read."""
    texts = [record["bench"]["fingerprint"], record["config"], record["place"]]
    texts += [record["genre"] or "", *record.get("failures", ())]
    numbers = [record["repeat"], *record.get("size", ())]
    if record["status"] != "error":
        numbers += [record["seconds"][part] for part in ("encode", "solve", "prove", "total")]
    return (
        "id" in record
        and record["status"] in STATUSES
        and record["outcome"] in OUTCOMES
        and all(isinstance(text, str) for text in texts)
        and all(isinstance(number, int | float) for number in numbers)
    )

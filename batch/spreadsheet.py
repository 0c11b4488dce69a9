"""Results as CSV, a row for each."""

import csv
from contextlib import suppress

from ..model.errors import PuzzleError, printable
from .job import Record
from .summary import PHASES, Problem

COPIED = ("id", "genre", "config", "repeat", "status", "outcome")
TIMES = (*PHASES, "total")


class Spreadsheet:
    def __init__(self, path: str) -> None:
        self._path = path
        self._file = open(path, "w", encoding="utf-8", newline="", buffering=1)  # noqa: SIM115
        self._rows = csv.writer(self._file)
        self._add([*COPIED, "rows", "columns", *TIMES, "problem", "place"])

    def write(self, record: Record) -> None:
        self._add(
            [
                *(_inert(record[key]) for key in COPIED),
                *record.get("size", ("", "")),
                *(f"{record['seconds'][t]:.6f}" if "seconds" in record else "" for t in TIMES),
                "" if record["outcome"] == "ok" else _inert(Problem.of(record).text),
                _inert(record["place"]),
            ]
        )

    def _add(self, row: list[object]) -> None:
        try:
            self._rows.writerow(row)
        except OSError as error:
            raise PuzzleError(f"{self._path}: cannot write it: {error.strerror}") from None

    def close(self) -> None:
        with suppress(OSError):  # each row is flushed, so `_add` has already reported it
            self._file.close()


def _inert(value: object) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = "" if value is None else printable(str(value))
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

"""Lines of text from a file, in whatever encoding and line ending it was saved with."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from ..model.errors import PuzzleError
from ..model.limits import MAX_PUZZLE_BYTES

TOO_LONG = f"it is too long: the limit is {MAX_PUZZLE_BYTES:,} bytes"

_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or an archive: save the sheet as CSV, or paste its cells",
    b"\xd0\xcf\x11\xe0": "a workbook or a document: save the sheet as CSV, or paste its cells",
    b"%PDF": "a PDF, and pictures of puzzles are not read",
    b"\x89PNG": "a picture, and pictures of puzzles are not read",
    b"\xff\xd8\xff": "a picture, and pictures of puzzles are not read",
    b"\x1f\x8b": "compressed: unpack it first",
    b"{\\rtf": "rich text: save it as plain text",
}


def _encoding(start: bytes) -> str:
    for marks, encoding in _MARKS:
        if start.startswith(marks):
            return encoding
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise PuzzleError(f"this is {kind}")
    zeros = [byte == 0 for byte in start[:2]]
    if any(zeros) and all(zeros):
        raise PuzzleError("this is not a text file")
    return "utf-16-be" if zeros[:1] == [True] else "utf-16-le" if any(zeros) else "utf-8"


def _repaired(line: str) -> str:
    """A line that is not UTF-8 was most likely saved by an older Windows program."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line.removeprefix("\ufeff")


def _lines(stream: io.TextIOWrapper) -> Iterator[str]:
    """A line past the limit comes out cut short, though still past it, and the rest is skipped."""
    try:
        while line := stream.readline(MAX_PUZZLE_BYTES + 1):
            yield line if line.isascii() else _repaired(line)
            while len(line) > MAX_PUZZLE_BYTES and not line.endswith("\n"):
                line = stream.readline(MAX_PUZZLE_BYTES + 1)
    except UnicodeError:
        raise PuzzleError(f"it starts as {stream.encoding.upper()} text, but is damaged") from None


@contextmanager
def open_lines(path: str) -> Iterator[Iterator[str]]:
    """Stream a file's lines, or standard input's for -. Every failure is a PuzzleError."""
    try:
        if path == "-" and sys.stdin is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        if "\0" in path:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        file: Any
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            buffered = file if hasattr(file, "peek") else io.BufferedReader(file)
            encoding = _encoding(buffered.peek(8))
            errors = "surrogateescape" if encoding == "utf-8" else "strict"
            stream = io.TextIOWrapper(buffered, encoding, errors)
            try:
                yield _lines(stream)
            finally:
                # Standard input is not ours to close.
                if not stream.closed and stream.detach() is not file:
                    buffered.detach()
    except OSError as error:
        raise PuzzleError(error.strerror or str(error)) from None


def within_limit(lines: Iterable[str]) -> Iterator[str]:
    length = 0
    for line in lines:
        length += len(line)
        if length > MAX_PUZZLE_BYTES:
            raise PuzzleError(TOO_LONG)
        yield line


def read_text(path: str) -> str:
    with open_lines(path) as lines:
        return "".join(within_limit(lines))

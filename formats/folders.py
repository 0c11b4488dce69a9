"""Which of a folder's files are puzzles."""

import os
import re
from collections.abc import Iterator

from ..model.errors import PuzzleError
from .detection import format_of, is_one_liner
from .text import open_lines

# Workbooks are among these so that the user is told how to save them.
_SUFFIXES = (
    ".toml", ".txt", ".jsonl", ".json", ".csv", ".tsv", ".pzprv3", ".pzpr", ".sav",
    ".sdk", ".sdm", ".ss", ".opensudoku", ".non", ".url", ".xlsx", ".xls", ".ods",
)  # fmt: skip
# What is made from puzzles, or kept beside them, and may quote one.
_NEVER = (".svg", ".py", ".js", ".sh", ".cnf", ".drat", ".log", ".bak", ".part", "~")
_OTHER_NAMES = re.compile(
    r"(readme|licen[cs]e|copying|changelog|requirements|pyproject)\b"
    r"|.*\b(answers?|solutions?|marks)\.json\Z",
)
_SAMPLE = 8000  # characters


def puzzle_files(folder: str) -> Iterator[str]:
    """Depth first, by name. Hidden files and links to other folders are passed over."""
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda item: item.name)
    except OSError:
        yield folder  # so that reading it gives the reason
        return
    for item in found:
        if item.name.startswith((".", "__", "~$")):
            continue
        if item.is_dir(follow_symlinks=False):
            yield from puzzle_files(item.path)
        elif os.path.isfile(item.path) and _is_puzzle_file(item.path):
            yield item.path
        elif not os.path.exists(item.path) and item.name.lower().endswith(_SUFFIXES):
            yield item.path  # a broken link


def _is_puzzle_file(path: str) -> bool:
    """By its name where that is clear, and otherwise by how it starts."""
    name = os.path.basename(path).lower()
    named_so = name.endswith(_SUFFIXES) and not _OTHER_NAMES.match(name)
    if name.endswith(_NEVER) or (named_so and not name.endswith((".json", ".jsonl", ".csv"))):
        return named_so
    try:
        start = _start(path)
    except PuzzleError:
        return named_so
    first = start.partition("\n")[0]
    if name.endswith(".json") and not first.startswith("["):
        # Answers, marks and results are objects too.
        is_puzzle = re.search(r'(?i)"(genre|puzzle)"\s*:\s*"', start)
        is_other = re.search(r'"(version|marks|solutions|steps|seconds)"\s*:', start)
        return bool(is_puzzle and not is_other)
    if named_so:
        return '"puzzle":' in first or not re.search(r'"status":|^id,.*\bstatus\b', first)
    if _OTHER_NAMES.match(name):
        return re.match(r"(?:(?:#.*|\w+ *=.*|)\n)*?genre *=", start) is not None
    return _looks_like_a_puzzle(start)


def _start(path: str) -> str:
    text = ""
    with open_lines(path) as lines:
        for line in lines:
            text += line
            if len(text) > _SAMPLE:
                break
    return text[:_SAMPLE].strip()


def _looks_like_a_puzzle(text: str) -> bool:
    lines = [line for line in text.split("\n") if line.strip()]
    if "\0" in text or not lines:
        return False
    if format_of(text) in ("pzprv3", "tatham", "opensudoku") or "application/x-janko" in text:
        return True
    if re.search(r'(?im)^(?:genre *=|\[?(?:problem|areas|columns)\]?$)|^\{.*"puzzle":', text):
        return True
    # An ordinary web address is no puzzle.
    if any(
        is_one_liner(it) and re.search(r"[?#].*[/:=]|^[^/]*$|[0-9]{81}", it) for it in lines[:5]
    ):
        return True
    rows = [re.split(r"[\s,;]+", line.strip()) for line in lines[-4:]]
    if {len(row) for row in rows} == {1}:
        rows = [list(row[0]) for row in rows]
    if len(set(map(len, rows))) > 1:
        return False
    if len(rows) > 2 and len(rows[0]) > 2:
        return all(len(cell) < 6 for row in rows for cell in row)
    # A few short words could be a note, so a tiny grid must have a blank and no words.
    return any("." in row for row in rows) and not re.search(r"[^\W\d]{2}|[0-9][.][0-9]", text)

"""Which of a folder's files are puzzles."""

import os
import re
from collections.abc import Iterator

from ..model.errors import PuzzleError
from .text import open_lines

_SUFFIXES = (".toml", ".txt", ".jsonl", ".json", ".csv", ".tsv", ".pzprv3", ".pzpr", ".sav")
_OTHER_NAMES = re.compile(
    r"(readme|licen[cs]e|copying|changelog|requirements|pyproject)\b|~\$"
    r"|.*\b(answers?|solutions?|marks)\.json\Z",
    re.IGNORECASE,
)


def puzzle_files(folder: str) -> Iterator[str]:
    """Depth first, by name. Hidden files and links to other folders are passed over."""
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda item: item.name)
    except OSError:
        yield folder  # so that reading it gives the reason
        return
    for item in found:
        if item.name.startswith((".", "__")):
            continue
        if item.is_dir(follow_symlinks=False):
            yield from puzzle_files(item.path)
        elif os.path.isfile(item.path) and _is_puzzle_file(item.path):
            yield item.path


def _is_puzzle_file(path: str) -> bool:
    name = os.path.basename(path).lower()
    if not name.endswith(_SUFFIXES) or _OTHER_NAMES.match(name):
        return False
    if not name.endswith((".json", ".jsonl", ".csv")):
        return True
    try:
        with open_lines(path) as lines:
            first = next((line.strip() for line in lines if line.strip()), "")
    except PuzzleError:
        return True
    if name.endswith(".json"):  # an object is an answer or a player's marks
        return first.startswith("[")
    is_report = re.search(r'"status":|^id,.*\bstatus\b', first)
    return '"puzzle":' in first or not is_report

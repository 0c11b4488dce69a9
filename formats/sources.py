"""Where puzzles come from: files, folders, collections, standard input, links."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .reading import Reading, parse

Source = str | os.PathLike[str]


class Entry(NamedTuple):
    """One puzzle's text, not yet parsed, or the reason why there is none."""

    place: str  # for messages: a path, "set.jsonl:12", a shortened link
    text: str = ""
    id: Any = None  # only in a collection
    expected: Mapping[str, Any] | None = None  # a collection's status, solution and count
    error: str | None = None

    def load(self, reading: Reading | None = None) -> Puzzle:
        if self.error:
            raise PuzzleError(f"{self.place}: {self.error}")
        try:
            return parse(self.text, reading)
        except PuzzleError as error:
            raise PuzzleError(f"{self.place}: {error}") from None


def entries(sources: Iterable[Source]) -> Iterator[Entry]:
    """Stream every puzzle of every source. What cannot be read becomes an entry with an error."""
    for source in map(os.fspath, sources):
        try:
            if source == "-":
                yield Entry("standard input", sys.stdin.read())
            elif "\n" in source or "://" in source:
                yield Entry("the text given", source)
            elif source.endswith(".jsonl"):
                with open(source, encoding="utf-8") as lines:
                    for number, line in enumerate(lines, 1):
                        row = json.loads(line)
                        expected = {k: row[k] for k in ("status", "solution", "count") if k in row}
                        yield Entry(f"{source}:{number}", row["puzzle"], row["id"], expected)
            else:
                with open(source, encoding="utf-8") as file:
                    yield Entry(source, file.read())
        except OSError as error:
            yield Entry(source, error=error.strerror)


def load_one(source: Source, reading: Reading | None = None) -> Puzzle:
    """The one puzzle that a source holds."""
    found = entries([source])
    first = next(found, None)
    if first is None or next(found, None) is not None:
        raise PuzzleError(f"{os.fspath(source)}: one puzzle is needed here")
    return first.load(reading)

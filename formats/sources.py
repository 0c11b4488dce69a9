"""Where puzzles come from: files, folders, collections, standard input, links."""

import io
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, takewhile
from typing import Any, NamedTuple

from ..model.errors import PuzzleError
from ..model.limits import MAX_PUZZLE_BYTES
from ..model.puzzle import Puzzle
from .detection import FENCE, format_of, is_one_liner, is_whole_grid
from .draft import Reading
from .reading import parse
from .text import TOO_LONG, open_lines, within_limit

Source = str | os.PathLike[str]

_ONE_LINE = ("link", "tatham", "pzprv3")  # the formats that fit on a line
_LONGEST_HEADING = 100  # lines
_EXPECTATIONS = ("status", "solution", "count")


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


def entries(sources: Iterable[Source], skip: Collection[str] = ()) -> Iterator[Entry]:
    """Stream every puzzle of every source. What cannot be read becomes an entry with an error.

    `skip` holds the real paths of files to pass over in folders.
    """
    for source in sources:
        name = os.fspath(source)
        if os.path.isdir(name):
            yield from _in_folder(name, skip)
        elif isinstance(source, str) and _is_puzzle_text(source):
            yield from entries_in_text(source)
        else:
            yield from _in_file(name)


def entries_in_text(text: str) -> Iterator[Entry]:
    """The puzzles in a pasted text, which is never taken for a path."""
    line = text.strip()
    place = "the text given" if "\n" in line else line[:57] + "..." * (len(line) > 57)
    try:
        yield from _in_lines(place, io.StringIO(text.removeprefix("\ufeff"), newline=None))
    except PuzzleError as error:
        yield Entry(place, error=str(error))


def load_one(source: Source, reading: Reading | None = None) -> Puzzle:
    """The one puzzle that a source holds."""
    found = entries([source])
    first = next(found)
    if second := next(found, None):
        raise PuzzleError(f"{second.place}: a second puzzle, but only one can be used here")
    return first.load(reading)


def _is_puzzle_text(source: str) -> bool:
    if os.path.lexists(source):
        return False
    if re.search(r"\.(toml|txt|jsonl?|[ct]sv)\Z", source) and not re.search("[\n?#]", source):
        return False
    if "\n" in source or is_whole_grid(source):
        return True
    is_cells = re.fullmatch(r"[0-9._*| -]{16,}", source) is not None
    return is_cells or format_of(source) in (*_ONE_LINE, "json", "opensudoku")


def _in_folder(folder: str, skip: Collection[str]) -> Iterator[Entry]:
    from .folders import puzzle_files

    empty = True
    for path in puzzle_files(folder):
        if not skip or os.path.realpath(path) not in skip:
            empty = False
            yield from _in_file(path)
    if empty:
        yield Entry(folder, error="the folder holds no puzzle files")


def _in_file(path: str) -> Iterator[Entry]:
    place = "standard input" if path == "-" else path
    try:
        with open_lines(path) as lines:
            if path.lower().endswith(".jsonl"):
                yield from _in_collection(place, lines)
            else:
                yield from _in_lines(place, lines)
    except PuzzleError as error:
        yield Entry(place, error=str(error))


def _in_lines(place: str, lines: Iterator[str]) -> Iterator[Entry]:
    """One puzzle, unless the first lines show a collection, which is then streamed."""
    seen: list[str] = []
    link: list[str] = []  # the first link's lines, without a heading above or comments between
    other_format = False
    for line in within_limit(lines):
        seen.append(line)
        if other_format or _is_skipped(line):
            continue
        if _is_record(line):
            break
        if is_one_liner(line):
            if link or not all(map(_is_heading, seen[:-1])):
                break
            link.append(line)
        elif link:
            if is_whole_grid(link[0]):  # which is never wrapped
                break
            link.append(line)
        else:
            other_format = len(seen) > _LONGEST_HEADING or format_of(line) not in ("grid", "json")
    else:
        yield from _in_text(place, "".join(link or seen))
        return
    headings = sum(1 for _ in takewhile(_is_heading, seen[:-1]))
    yield from _in_collection(place, chain(["\n"] * headings, seen[headings:], lines))


def _in_text(place: str, text: str) -> Iterator[Entry]:
    kind, found = format_of(text), [text]
    if kind == "opensudoku":
        from .opensudoku import games

        found = games(text)
    elif kind == "grid":
        from .layout import square_grids

        found = square_grids(text)
    if len(found) < 2:
        yield Entry(place, text)
        return
    for number, puzzle in enumerate(found, 1):
        name = f"{place}#{number}"
        yield Entry(name, puzzle, name)


def _is_heading(line: str) -> bool:
    """Words or a count above a list of puzzles, and not a puzzle with a mistake in it."""
    if _is_skipped(line):
        return True
    if is_one_liner(line) or re.search(r"[/{]|[0-9][\w.]{24}|[.]{9}|[0-9]x[0-9]+:\S", line):
        return False
    return bool(re.search(r"[^\W\d_]{2}", line)) or len(line.split()) == 1


def _is_skipped(line: str) -> bool:
    is_comment = line.lstrip().startswith(("#", FENCE))
    is_blank = not line.strip().strip(",;")
    return is_blank or (is_comment and not line.startswith("#m="))  # of a wrapped Penpa link


def _is_record(line: str) -> bool:
    return line.lstrip().startswith("{") and '"puzzle"' in line and line.rstrip().endswith("}")


def _in_collection(name: str, lines: Iterable[str]) -> Iterator[Entry]:
    """One JSON record or one link a line. A bad line costs only itself."""
    empty = True
    for number, line in enumerate(lines, 1):
        place = f"{name}:{number}"
        if _is_skipped(line):
            continue
        empty = False
        if len(line) > MAX_PUZZLE_BYTES:
            yield Entry(place, id=place, error=TOO_LONG)
        elif line.lstrip().startswith("{"):
            yield _record(place, line)
        elif is_whole_grid(line) or format_of(line) in _ONE_LINE:
            yield Entry(place, line, place)
        else:
            problem = "the line is not a link, a game ID or a JSON object, nor a grid of 81 cells"
            yield Entry(place, id=place, error=problem)
    if empty:
        raise PuzzleError("it is empty")


def _record(place: str, line: str) -> Entry:
    from .structured import load_json

    try:
        record = load_json(line)
    except PuzzleError as error:
        return Entry(place, id=place, error=str(error))
    name = record.get("id")
    name = name if isinstance(name, str | int) else place if name is None else str(name)
    expected = {key: record[key] for key in _EXPECTATIONS if key in record}
    if not isinstance(record.get("puzzle"), str):
        problem = 'the key "puzzle" must hold a link or the text of a puzzle file'
        return Entry(place, "", name, expected, problem)
    return Entry(place, record["puzzle"], name, expected)

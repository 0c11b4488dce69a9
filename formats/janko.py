"""The data block of a janko.at puzzle page: the whole element, or just its text."""

import re
from collections.abc import Callable
from typing import Any

from ..companions.dialect import dialect_of
from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.fields import whole_number
from ..model.puzzle import Puzzle
from ..model.rows import Table, plain
from .draft import Parsed, Reading
from .framed import with_outskirts

# The keys and sections that are understood, or known to leave the rules alone.
_KNOWN = {
    "puzzle", "author", "solver", "source", "title", "info", "infotext", "date", "rights", "mail",
    "unit", "size", "rows", "cols", "depth", "patternx", "patterny",
    "begin", "problem", "areas", "solution", "moves", "end",
}  # fmt: skip
_SECTION = re.compile(r"\[(\w+)\]|(begin|end|problem|areas|solution|moves|[a-z]*(?:labels|lines))")
_CLUES = re.compile("problem|areas|[a-z]*(?:labels|lines)")


def _split(text: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The header's keys, and each section's lines."""
    if element := re.search(r"application/x-janko[^>]{0,200}>", text):
        text = text[element.end() :].partition("</script")[0]
    header: dict[str, str] = {}
    blocks: list[tuple[str, list[str]]] = [("begin", [])]
    for line in filter(None, map(str.strip, plain(text).split("\n"))):
        if section := _SECTION.fullmatch(line.lower()):
            blocks.append((section[1] or section[2], []))
        else:
            blocks[-1][1].append(line)
    started = sum(name == "begin" for name, _ in blocks) > 1
    sections: dict[str, list[str]] = {}
    for name, lines in blocks[started:]:
        if name == "begin":
            for line in lines:
                key, *value = line.split(maxsplit=1)
                _set_once(header, key.lower(), "".join(value))
        else:
            _set_once(sections, name, lines)
    return header, sections


def _set_once(table: dict[str, Any], key: str, value: Any) -> None:
    """Pages do repeat things, which is harmless unless two that matter disagree."""
    matters = key in ("puzzle", "size", "rows", "cols", "depth", "problem", "areas")
    if table.setdefault(key, value) != value and matters:
        raise PuzzleError(f"{quoted(key)} is given twice, differently: paste one puzzle at a time")


def _genre(header: dict[str, str], has_areas: bool, reading: Reading) -> type[Puzzle]:
    if "puzzle" not in header:
        return reading.required_genre("this janko.at block")
    genre = find_genre(header["puzzle"])
    other = dialect_of(genre).with_regions
    return find_genre(other) if other and has_areas else genre


def read_janko(text: str, reading: Reading) -> Parsed:
    header, sections = _split(text)
    genre = _genre(header, "areas" in sections, reading)
    dialect = with_outskirts(dialect_of(genre))
    data: dict[str, Any] = {
        key: header[key] for key in ("title", "author", "source") if key in header
    }
    unread = (header.keys() | sections.keys()) - _KNOWN
    used = set()

    def section(name: str, read: Callable[[list[str]], Table] = dialect.rows) -> Table:
        if name not in sections:
            raise PuzzleError(f'the janko.at block has no "{name}" section')
        used.add(name)
        rows = read(sections[name])
        _check_size(header, name, dialect.keys_of(rows)["grid"])
        return rows

    if "grid" not in genre.keys:
        data |= dialect.from_picture(section("solution", dialect.regions))
    elif dialect.labelled:
        data |= dialect.keys_of(section("areas"))
        if "problem" in sections:
            data["grid"] = _with_holes(data["grid"], section("problem"))
    else:
        data |= dialect.keys_of(section("problem"))
        if dialect.needs_regions:
            data["regions"] = section("areas", dialect.regions)
    if "stars" in genre.keys and "depth" in header:
        data["stars"] = header["depth"]
    if "boxes" in genre.keys and {"patternx", "patterny"} <= header.keys():
        data["boxes"] = f"{header['patterny']}x{header['patternx']}"
    for name in filter(_CLUES.fullmatch, sorted(sections.keys() - used)):
        if "".join(sections[name]).strip("- "):
            raise PuzzleError(f"the {quoted(name)} section is not read in {genre.genre}")
    names = ", ".join(map(quoted, sorted(unread)[:5]))
    warnings = [f"parts of the block are not read, and may change the rules: {names}"]
    return Parsed(genre, data, warnings if unread else ())


def _check_size(header: dict[str, str], name: str, rows: Table) -> None:
    for key, found in ("rows", len(rows)), ("cols", len(rows[0])):
        stated = header.get(key, header.get("size", found))
        if whole_number(stated, key) != found:
            raise PuzzleError(
                f'the "{name}" section has {found} {key}, but the header says {stated}'
            )


def _with_holes(labels: Table, problem: Table) -> Table:
    if other := {token for row in problem for token in row} - {"#", "-"}:
        raise PuzzleError(f'{quoted(min(other))} in the "problem" section has no meaning here')
    if (len(labels), len(labels[0])) != (len(problem), len(problem[0])):
        raise PuzzleError('the "problem" and "areas" sections differ in size')
    return [
        [mark if mark == "#" else label for label, mark in zip(*rows, strict=True)]
        for rows in zip(labels, problem, strict=True)
    ]

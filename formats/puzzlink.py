"""puzz.link addresses, and those of its mirrors."""

import re

from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, quoted
from ..model.limits import check_size
from ..model.link import Link
from ..model.puzzle import CREDITS, Puzzle
from .draft import Draft
from .link_bodies import OLD_LABELS, PARTS, Body, Sheet

SITE = "https://puzz.link/p?"

# What the site's flags add to the rules, by its name for the genre.
_RULE_FLAGS = {
    ("yajilin", "o"): "all shaded cells lie outside the loop",
    ("slither", "f"): "the loop visits every vertex",
    ("mashu", "f"): "the loop visits every cell",
    ("fillomino", "t"): "no region is larger than 3",
}
_VARIANT = "the author marked this as a variant (v:) with extra rules"
_SUDOKU_SIDES = (1, 4, 6, 9, 16, 25)  # at any other, the site's boxes do not tile the grid


def site_genre(name: str) -> tuple[type[Puzzle], Link]:
    genre = find_genre(name)
    if genre.link is None:
        raise PuzzleError(f"puzz.link has no genre {quoted(name)}")
    return genre, genre.link


def variant_warning(mark: str) -> str:
    rules = f" ({quoted(mark[2:], 200)})" if mark[2:] else ""
    return f"{_VARIANT}{rules}; only the standard rules are applied"


def is_variant(puzzle: Puzzle) -> bool:
    """Whether a puzzle came with the mark, which it then keeps when it is written again."""
    return any(warning.startswith(_VARIANT) for warning in puzzle.warnings)


def size_warnings(link: Link, width: int) -> list[str]:
    if link.names[0] == "sudoku" and width not in _SUDOKU_SIDES:
        return [f"puzz.link has no proper boxes at size {width}; the usual ones are used"]
    return []


def refuse_flags(flags: str, link: Link) -> None:
    for flag in flags:
        if rule := _RULE_FLAGS.get((link.names[0], flag)):
            raise PuzzleError(f'the flag "{flag}" adds a rule that puzzlesat lacks: {rule}')
        if flag not in link.harmless_flags:
            raise PuzzleError(f"the flag {quoted(flag)} is unknown, and may change the rules")


def read_query(query: str) -> Draft:
    """Read what follows the ? of an address."""
    name, *fields = query.split("/")
    genre, link = site_genre(re.sub(r"_(edit|play)\Z", "", name.lower()))
    warnings = []
    if fields and fields[0].startswith("v:"):
        warnings.append(variant_warning(fields.pop(0)))
    flags = fields.pop(0) if fields and not fields[0].isdecimal() else ""
    parts = [PARTS[part] for part in link.body]
    if link.names[0] == "lits" and "d" in flags:
        flags, parts = flags.replace("d", ""), [OLD_LABELS]
    if len(fields) < 2 or not all(re.fullmatch("[0-9]{1,9}", side) for side in fields[:2]):
        raise PuzzleError(f"the link has no size: it should go on like {link.names[0]}/10/10/")
    refuse_flags(flags, link)
    width, height = int(fields[0]), int(fields[1])
    check_size(height, width, genre.max_side)
    warnings += size_warnings(link, width)

    body = Body("/".join(fields[2:]).removesuffix("/"), height, width, link.unknown)
    for part in parts:
        part.read(body)
    if body.cut_off:
        warnings.append("the link ends before the grid does, so it may have been cut off")
    else:
        warnings += body.warnings
    if rest := body.rest:
        warnings.append(f"the link goes on after the grid is full: {quoted(rest, 12)} is ignored")
    return Draft(genre, body.data, warnings)


def write_link(puzzle: Puzzle) -> str:
    link = puzzle.link
    if link is None:
        raise PuzzleError(f"it has no genre with the rules of {puzzle.genre}")
    parts = [PARTS[part] for part in link.body]
    grid = puzzle.grid
    if size_warnings(link, grid.width):
        raise PuzzleError(f"it has no proper boxes for a sudoku of size {grid.width}")
    body = "".join(part.write(Sheet(puzzle.data, grid, link.unknown)) for part in parts)
    mark = "v:/" if is_variant(puzzle) else ""
    query = f"{link.names[0]}/{mark}{grid.width}/{grid.height}/{body}"

    held = {key for part in parts for key in part.keys}
    copy = type(puzzle)(read_query(query).data)
    for key in puzzle.data.keys() - held - set(CREDITS):
        if copy.data.get(key) != puzzle.data[key]:
            raise PuzzleError(f"it has no place for {key} = {quoted(puzzle.data[key])}")
    # The closing slash keeps chat programs from taking a final . for punctuation.
    return SITE + query + ("" if query[-1].isalnum() or not body else "/")

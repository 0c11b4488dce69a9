"""puzz.link addresses, and those of its mirrors."""

import re
from collections.abc import Sequence

from ..encoders.links import Board, Body, Codec
from ..encoders.links.codes import unwritable
from ..encoders.links.declaration import address_codecs
from ..encoders.registry import find_genre
from ..model.answer import by_cell
from ..model.errors import PuzzleError, quoted
from ..model.limits import check_size
from ..model.link import Link
from ..model.puzzle import CREDITS, Puzzle
from .draft import Parsed

SITE = "https://puzz.link/p?"

_VARIANT = "the author marked this as a variant (v:) with extra rules"
_PUNCTUATION = ".,;:!?)/"  # of the sentence that a link was copied from


def site_genre(name: str) -> tuple[type[Puzzle], Link]:
    genre = find_genre(name)
    if genre.link is None and not genre.__module__.startswith("puzzlesat."):
        raise PuzzleError(f"your own genre {genre.genre} declares no link to puzz.link")
    if genre.link is None:
        raise PuzzleError(f"puzz.link has no genre {quoted(name)}")
    return genre, genre.link


def variant_warning(mark: str) -> str:
    rules = f" ({quoted(mark[2:], 200)})" if mark[2:] else ""
    return f"{_VARIANT}{rules}; only the standard rules are applied"


def is_variant(puzzle: Puzzle) -> bool:
    """Whether a puzzle came with the mark, which it then keeps when it is written again."""
    return any(warning.startswith(_VARIANT) for warning in puzzle.warnings)


def drafted(genre: type[Puzzle], board: Board, codecs: Sequence[Codec]) -> Parsed:
    """What the codecs have read, with the keys that the flags set."""
    harmless = board.link.harmless_flags + "".join(codec.flags for codec in codecs)
    for flag in board.flags:
        if key := (board.link.flags or {}).get(flag):
            if key not in genre.keys:
                raise PuzzleError(f'the flag "{flag}" adds a rule, {key}, that {genre.genre} lacks')
            board.data[key] = True
        elif flag not in harmless:
            raise PuzzleError(f"the flag {quoted(flag)} is unknown, and may change the rules")
    if "grid" in genre.keys and "grid" not in board.data:
        board.data["grid"] = [["."] * board.width] * board.height
    return Parsed(genre, board.data, board.warnings)


def read_query(query: str) -> Parsed:
    """Read what follows the ? of an address."""
    name, _, rest = query.partition("/")
    return _read_fields(*site_genre(re.sub(r"_(edit|play)\Z", "", name.lower())), rest.split("/"))


def _read_fields(genre: type[Puzzle], link: Link, fields: list[str]) -> Parsed:
    warnings = [variant_warning(fields.pop(0))] if fields[0].startswith("v:") else []
    flags = fields.pop(0) if fields and not fields[0].isdecimal() else ""
    if len(fields) < 2 or not all(re.fullmatch("[0-9]{1,9}", side) for side in fields[:2]):
        raise PuzzleError(f"the link has no size: it should go on like {link.names[0]}/10/10/")
    width, height = int(fields[0]), int(fields[1])
    check_size(height, width, genre.max_side)

    board = Board(link, genre.keys, height, width)
    board.flags = flags
    body, codecs = Body("/".join(fields[2:]).removesuffix("/")), address_codecs(link)
    for codec in codecs:
        codec.read(board, body)
    if body.rest.strip(_PUNCTUATION):
        raise PuzzleError(
            f"the link goes on after its {height}x{width} grid is full, so its size is wrong or "
            f"it is damaged: {quoted(body.rest, 12)} has no place"
        )
    if body.rest:
        warnings.append(f"the link goes on after the grid is full: {quoted(body.rest)} is ignored")
    if body.cut_off:  # which explains whatever the codecs found odd
        board.warnings = ["the link ends before the grid does, so it may have been cut off"]
    board.warnings[:0] = warnings
    return drafted(genre, board, codecs)


def board_of(puzzle: Puzzle) -> Board:
    """A puzzle made ready for writing."""
    if puzzle.link is None:
        raise PuzzleError(f"it has no genre with the rules of {puzzle.genre}")
    board = Board(puzzle.link, puzzle.keys, puzzle.grid.height, puzzle.grid.width)
    board.data = dict(puzzle.data)
    flags = puzzle.link.flags or {}
    board.flags = "".join(flag for flag, key in flags.items() if puzzle.data.get(key))
    return board


def refuse_losses(puzzle: Puzzle, written: Parsed, codecs: Sequence[Codec]) -> None:
    """Compare a puzzle with what was read back from its written form."""
    copy = type(puzzle)(written.data).data
    exempt = {*CREDITS, *(key for codec in codecs for key in codec.respelled)}
    for key in sorted((puzzle.data.keys() | copy.keys()) - exempt):
        value = puzzle.data.get(key)
        if (
            value
            and key == "grid"
            and (lost := by_cell(value).items() - by_cell(copy[key]).items())
        ):
            raise unwritable(min(lost)[1])
        if (value or None) != (copy.get(key) or None):
            raise PuzzleError(f"it has no place for {key} = {quoted(value)}")


def plain_query(puzzle: Puzzle) -> str:
    """The flags, size and body: the same text for two puzzles just if the site sees one."""
    board = board_of(puzzle)
    codecs = address_codecs(board.link)
    body = "".join(codec.write(board) for codec in codecs)
    query = f"{board.flags}/{board.width}/{board.height}/{body}".removeprefix("/")
    refuse_losses(puzzle, _read_fields(type(puzzle), board.link, query.split("/")), codecs)
    return query


def write_link(puzzle: Puzzle) -> str:
    query = plain_query(puzzle)
    front = f"{SITE}{board_of(puzzle).link.names[0]}/{'v:/' * is_variant(puzzle)}"
    # The closing slash keeps chat programs from taking a final . for punctuation.
    return front + query + ("" if query[-1].isalnum() or query[-1] == "/" else "/")

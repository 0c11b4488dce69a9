"""pzprv3, the file format of puzz.link's editor. The player's marks in a file are never clues."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import unquote

from ..encoders.links import Board, Body, Codec, FileLines, Square
from ..encoders.links.declaration import address_codecs, file_codecs
from ..model.answer import Marks
from ..model.errors import PuzzleError, quoted
from ..model.limits import check_size
from ..model.puzzle import Puzzle
from . import puzzlink
from .draft import Parsed, Reading
from .structured import load_json

_CREDITS = {"title": "title", "author": "author", "source": "source", "notes": "comment"}
_END = re.compile(
    r"(?:^|/)[^\S\n]*+(?:info:\{|history:\{|__HISTORY__|https?:|TrialData\()", re.MULTILINE
)


def read_query(query: str) -> Parsed:
    """A whole file that rides in an address."""
    return read_pzprv3(unquote(query), Reading())


def read_pzprv3(text: str, reading: Reading) -> Parsed:
    return read_board(text)[0]


def read_board(text: str) -> tuple[Parsed, Board]:
    """The puzzle in a file, and the board with its player's marks."""
    text = text.strip()
    warnings = []
    if variant := re.match(r"v:[^\n/]*", text):
        warnings.append(puzzlink.variant_warning(variant[0]))
        text = text[variant.end() :]
    end = _END.search(text)
    content, extras = (text[: end.start()], text[end.start() :]) if end else (text, "")
    lines = FileLines([line.strip() for line in re.split("[\n/]", content) if line.strip()])
    header, name = re.fullmatch(r"pzprv3(?:\.([0-9]))?", lines.line().lower()), lines.line()
    if not header or not lines.peek():
        raise PuzzleError("a pzprv3 file starts with the lines pzprv3, the genre and the size")
    genre, link = puzzlink.site_genre(name)
    if not (codecs := file_codecs(link)):
        raise PuzzleError(f"pzprv3 files of {genre.genre} are not read: paste its link instead")

    height = lines.number("the number of rows")
    width = height if _is_square(codecs) else lines.number("the number of columns")
    check_size(height, width, genre.max_side)
    board = Board(link, genre.keys, height, width)
    board.version, board.warnings = int(header[1] or 0), warnings
    if lines.peek():
        for codec in codecs:
            codec.load(board, lines)
    else:  # the site opens this as a blank board
        warnings.append("the file ends after its size, so it may have been cut off")
        for codec in address_codecs(link):
            codec.read(board, Body(""))
    _refuse_more_than_notes(lines.rest, board)
    board.data |= _read_credits(extras)
    return puzzlink.drafted(genre, board, codecs), board


def _is_square(codecs: Sequence[Codec]) -> bool:
    return any(isinstance(codec, Square) for codec in codecs)


def _refuse_more_than_notes(rest: list[str], board: Board) -> None:
    """The site ends some files with whole blocks of a player's notes, or with a line of ticks."""
    note = r"[-.+]|-?[0-4]|\[[0-9,]*\]" if len(rest) >= board.height else "-?[01]"
    for line in rest:
        if not all(re.fullmatch(note, token) for token in set(line.split())):
            raise PuzzleError(
                f"the file goes on after its {board.height}x{board.width} grid is full: "
                f"{quoted(line)} has no place"
            )


def _read_credits(extras: str) -> dict[str, str]:
    """Credits are a bonus: an `info` block that cannot be read costs only them."""
    info = extras.partition("info:")[2]
    for form in info, info.replace("/", "\n"):
        with suppress(PuzzleError, LookupError, TypeError, AttributeError):
            metadata = load_json(form[: form.rfind("}") + 1])["metadata"]
            found = {key: metadata.get(name) for key, name in _CREDITS.items()}
            return {key: text for key, text in found.items() if isinstance(text, str)}
    return {}


def write_pzprv3(puzzle: Puzzle, marks: Marks | None = None) -> str:
    puzzlink.plain_query(puzzle)  # a file holds no more than an address does
    board = puzzlink.board_of(puzzle)
    if not (codecs := file_codecs(board.link)):
        raise PuzzleError(f"puzzlesat does not write {puzzle.genre} in it, only in a link")
    board.marks = marks or Marks()
    board.version = max(codec.version(board) for codec in codecs)
    lines = ["v:"] * puzzlink.is_variant(puzzle)
    lines += [f"pzprv3.{board.version}".removesuffix(".0"), board.link.site_names[0]]
    lines += map(str, [board.height] if _is_square(codecs) else [board.height, board.width])
    lines += [line for codec in codecs for line in codec.save(board)]
    puzzlink.refuse_losses(puzzle, read_board("\n".join(lines))[0], codecs)
    if credits := {name: puzzle.data[key] for key, name in _CREDITS.items() if key in puzzle.data}:
        # A slash would end the line.
        lines.append("info:" + json.dumps({"metadata": credits}, indent=1).replace("/", "\\u002f"))
    return "\n".join(lines) + "\n"

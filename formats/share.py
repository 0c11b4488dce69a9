"""The player's address for a puzzle: its TOML, deflated, after the # so that no host sees it."""

import base64
import re
import zlib

from ..model.errors import PuzzleError
from ..model.limits import MAX_PUZZLE_BYTES
from ..model.puzzle import Puzzle
from .draft import Parsed, Reading
from .native import read_toml, write_toml

DAMAGED = "the puzzle's address is cut off or damaged: copy it again, whole"


def write_fragment(puzzle: Puzzle) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(write_toml(puzzle).encode(), 9))
    return f"puzzle={packed.decode().rstrip('=')}"


def read_fragment(fragment: str, reading: Reading) -> Parsed:
    """Whatever a chat or a sentence has added after the puzzle is passed over."""
    packed = re.split(r"[^\w-]", fragment.removeprefix("puzzle="), maxsplit=1, flags=re.ASCII)[0]
    inflater = zlib.decompressobj()
    try:
        inflated = inflater.decompress(
            base64.urlsafe_b64decode(packed + "=="), MAX_PUZZLE_BYTES + 1
        )
        text = inflated.decode()
    except (ValueError, zlib.error):
        raise PuzzleError(DAMAGED) from None
    if len(inflated) > MAX_PUZZLE_BYTES:
        raise PuzzleError(f"the address unpacks to more than the limit, {MAX_PUZZLE_BYTES:,} bytes")
    if not inflater.eof:
        raise PuzzleError(DAMAGED)
    return read_toml(text, reading)

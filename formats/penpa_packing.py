"""The payload of a Penpa+ link: lines of text, abbreviated, deflated and in base 64."""

import base64
import binascii
import html
import re
import zlib
from urllib.parse import unquote

from ..model.errors import PuzzleError
from ..model.limits import MAX_INFLATED_BYTES

# What follows a z, and the quoted word for which the two stand.
_WORDS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface",
    "L": "line", "E": "lineE", "W": "wall", "C": "cage", "N": "number", "Y": "symbol",
    "P": "special", "B": "board", "R": "command_redo", "U": "command_undo",
    "8": "command_replay", "1": "numberS", "F": "freeline", "2": "freelineE", "T": "thermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "4": "deletelineE",
    "6": "killercages", "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
_LONG = {"zZ": "z", "zO": "null"} | {f"z{code}": f'"{word}"' for code, word in _WORDS.items()}
_SHORT = {long: short for short, long in _LONG.items()}
_RULE_ESCAPES = {",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"}

DAMAGED = "the Penpa+ link is cut off or damaged: copy it again, whole"


def pack(lines: list[str]) -> str:
    text = re.sub("|".join(_SHORT), lambda word: _SHORT[word[0]], "\n".join(lines))
    return deflated(text)


def deflated(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), 9, wbits=-15)).decode()


def unpack(payload: str) -> list[str]:
    """Its lines, still abbreviated."""
    inflater = zlib.decompressobj(wbits=-15)
    try:
        deflated = base64.b64decode(unquote(payload).replace(" ", "+").rstrip("=") + "==")
        inflated = inflater.decompress(deflated, MAX_INFLATED_BYTES + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise PuzzleError(DAMAGED) from None
    if len(inflated) > MAX_INFLATED_BYTES:
        raise PuzzleError(f"the link unpacks to more than the limit, {MAX_INFLATED_BYTES:,} bytes")
    lines = inflated.split(b"\n", 18)[:18]
    if not inflater.eof or len(lines) < 6:
        raise PuzzleError(DAMAGED)
    return [line.decode(errors="replace") for line in lines]


def expanded(line: str) -> str:
    for short, long in reversed(_LONG.items()):  # the real z last
        line = line.replace(short, long)
    return line


def _markup(text: str) -> str:
    """Penpa shows its header's fields as HTML, and takes % for the start of an escape."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def pack_credit(text: str) -> str:
    return _markup(text).replace(",", "%2C").replace("\n", "&#10;")


def unpack_credit(field: str) -> str:
    return html.unescape(field.replace("%2C", ","))


def pack_rules(text: str) -> str:
    return _markup(text).translate(str.maketrans(_RULE_ESCAPES))


def unpack_rules(field: str) -> str:
    for char, escape in _RULE_ESCAPES.items():
        field = field.replace(escape, char)
    return html.unescape(field.replace("<br>", "\n"))

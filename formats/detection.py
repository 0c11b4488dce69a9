"""Telling formats apart by their content."""

import re

from ..model.rows import WHOLE_GRID

FENCE = "```"  # round code that was copied from a chat or a forum

_DOMAIN = r"(?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,12}"
_SHORTENER = r"(?:tinyurl\.com|bit\.ly|t\.co|is\.gd|goo\.gl|git\.io)"
# The start of a link, with or without its scheme, or of just the part after its question mark.
HOST = rf"(?:https?://|{_SHORTENER}/|{_DOMAIN}/(?=[\w./-]{{0,80}}[?#]))"
QUERY = (
    r"(?:p(?:\.html)?)?\?[a-z][\w=&-]{2,60}[/%]"
    r"|[a-z][a-z_-]{2,30}/(?:v:[^/\n]{0,200}/)?(?:[a-z]*/)?\d+/\d+"
)
OPENING = r"""(?:[<("'“‘`]|\[[^\]\n]{0,200}\]\()?"""
_SCHEMES = ("https://", "http://")
_GAME_ID = (
    r"(?:\d{1,9}x\d{1,9}[a-z0-9.]{0,20}(?::\S|%3A|#\d|%23)"
    r"|\d{1,2}(?:[a-z][a-z0-9]{0,9})?(?:(?::|%3A)[\w,/]{8}|#\d{8}))"
)
_BULLET = r"\s*+(?:[-*+•◦▪‣·–—]|\(?\d{1,4}[.)])(?:\s++\[[ x]\])?\s*+"

# The first that matches names the format. Anything else is a bare grid.
_SIGNS = {
    "pzprv3": r"\A(?:v:[^\n/]*[\n/])?pzprv3",
    "opensudoku": r"\A(?:<[?!][^>]*+>\s*+)*+<opensudoku",
    "shortcut": r"\A\[(?:InternetShortcut|DEFAULT|\{[0-9A-F-]{36}\})\]\s*$",
    "link": rf"\A(?:> )?{OPENING}(?:{HOST}|{QUERY})",
    "toml": r"""^[^\S\n]*+["']?(?!sep=)[a-z_][\w-]*+["']?[^\S\n]*+=""",
    "tatham": rf"\A(?:{_GAME_ID}|SAVEFILE:)",
    "janko": r"^[^\S\n]*+\[?(?:begin|problem|areas)\]?[^\S\n]*+$|application/x-janko",
    "json": r"""\A(?:\{|\[\s*+["“'[])""",
}


def format_of(text: str) -> str:
    text = unbulleted(text.lstrip())
    # The usual starts spare a short run the cost of compiling the patterns.
    if text.startswith("genre ="):
        return "toml"
    if text.startswith(_SCHEMES):
        return "link"
    flags = re.IGNORECASE | re.MULTILINE
    for name, sign in _SIGNS.items():
        if (re.match if sign.startswith(r"\A") else re.search)(sign, text, flags):
            return name
    return "grid"


def is_one_liner(line: str) -> bool:
    """Whether a line starts a whole puzzle, and does not merely continue a wrapped one."""
    if line.startswith(("genre =", *_SCHEMES)):
        return line.startswith(_SCHEMES)
    sign = rf"\s*+(?:{OPENING}{HOST}|{_GAME_ID}|pzprv3[.0-9]*/)"
    return is_whole_grid(line) or re.match(sign, unbulleted(line), re.IGNORECASE) is not None


def is_whole_grid(line: str) -> bool:
    return len(line) > 80 and re.match(WHOLE_GRID, line.strip()) is not None


def unbulleted(text: str) -> str:
    """A link or a game ID without the bullet or the number that it has in a list."""
    if text[:1].isalpha():
        return text
    sign = rf"{_BULLET}(?={OPENING}{HOST}|{_GAME_ID}|pzprv3)"
    bullet = re.match(sign, text, re.IGNORECASE)
    return text[bullet.end() :] if bullet else text

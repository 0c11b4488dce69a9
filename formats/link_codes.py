"""The alphabets of a puzz.link address: how single clues, gaps and bits are spelled."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..model.errors import PuzzleError, quoted

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
EMPTY = "."
LONGEST_CLUE = 6  # characters
ARROWS = ("", "^", "v", "<", ">")  # by the site's direction number


class Code(NamedTuple):
    """One way to spell a run of slots. A clue of unknown value is the token "?"."""

    clue: str  # the pattern of one clue's characters
    read: Callable[[str], Sequence[str]]  # those characters, as the slots that they fill
    write: Callable[[str], str]  # one token; ValueError or KeyError if the code lacks it
    gaps: str = DIGITS[16:]  # the letters for 1, 2, ... empty slots

    def spell(self, tokens: Iterable[str]) -> str:
        parts: list[str] = []
        for empty, run in groupby(tokens, EMPTY.__eq__):
            if empty:
                full, rest = divmod(len(list(run)), len(self.gaps))
                parts.append(self.gaps[-1] * full + (self.gaps[rest - 1] if rest else ""))
            else:
                parts += map(self._spell_clue, run)
        return "".join(parts)

    def _spell_clue(self, token: str) -> str:
        try:
            text = self.write(token)
        except (ValueError, LookupError):
            text = ""
        if not re.fullmatch(self.clue, text):
            raise PuzzleError(f"it has no way to write the clue {quoted(token)}")
        return text


def _read_four(text: str) -> list[str]:
    if text == ".":
        return ["?"]
    empties, number = divmod(int(text, 16), 5)
    return [str(number), *[EMPTY] * empties]


FOUR_CELL = Code(
    r"[0-9a-e.]", _read_four, lambda token: "." if token == "?" else "01234"[int(token)]
)


def spell_four_cell(tokens: Sequence[str]) -> str:
    """Each number takes up to two empty cells after it along, as the site writes them."""
    padded = [*tokens, EMPTY, EMPTY]
    parts, start = [], 0
    for at, token in enumerate(tokens):
        if token == EMPTY:
            continue
        text = FOUR_CELL.spell(tokens[start : at + 1])
        start = at + 1
        if token != "?":
            empties = 0 if padded[at + 1] != EMPTY else 1 if padded[at + 2] != EMPTY else 2
            text = text[:-1] + DIGITS[int(token) + 5 * empties]
            start += empties
        parts.append(text)
    return "".join(parts) + FOUR_CELL.spell(tokens[start:])


# Each prefix of a number: how many hexadecimal digits follow, and what is added to them.
_PREFIXES = {
    "": (1, 0),
    "-": (2, 0),
    "+": (3, 0),
    "=": (3, 4096),
    "@": (3, 8192),
    "%": (3, 8192),
    "*": (4, 12240),
    "$": (5, 77776),
}


def _read_number(text: str) -> list[str]:
    if text == ".":
        return ["?"]
    prefix = text[0] if len(text) > 1 else ""
    return [str(int(text.removeprefix(prefix), 16) + _PREFIXES[prefix][1])]


def _write_number(token: str) -> str:
    if token == "?":
        return "."
    for prefix, (length, base) in _PREFIXES.items():
        if 0 <= int(token) - base < 16**length:
            return f"{prefix}{int(token) - base:0{length}x}"
    raise ValueError(token)


NUMBER16 = Code(
    r"[0-9a-f.]|-[0-9a-f]{2}|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4}|\$[0-9a-f]{5}",
    _read_number,
    _write_number,
)


def _read_arrow(text: str) -> list[str]:
    if text == "+":
        return ["?"]
    direction, number = text.removeprefix("-")[0], text.removeprefix("-")[1:]
    return [("?" if number == "." else str(int(number, 16))) + ARROWS[int(direction) % 5]]


def _write_arrow(token: str) -> str:
    if token == "?":
        return "0."
    direction = ARROWS.index(token[-1])
    if token[:-1] == "?":
        return f"{direction}."
    number = int(token[:-1])
    if number < 256:
        return f"{direction + 5 * (number > 15)}{number:x}"
    return f"-{direction}{number:x}"


ARROW_NUMBER = Code(
    r"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}|\+", _read_arrow, _write_arrow, DIGITS[10:]
)


def in_base(base: int, number: int, length: int) -> str:
    return "".join(DIGITS[number // base**place % base] for place in reversed(range(length)))


def _write_hitori(token: str) -> str:
    if token == "?":
        return "@"
    high, low = divmod(int(token), 36)
    return f"-{DIGITS[high]}{DIGITS[low]}" if high else DIGITS[low]


HITORI = Code(
    r"[0-9a-z@%]|-[0-9a-z]{2}",
    lambda text: ["?" if text in "@%" else str(int(text.removeprefix("-"), 36))],
    _write_hitori,
    ".",
)

# By how many numbers a Tapa clue has: the first value of its range, and its parts' base.
_TAPA = {4: (460, 2), 3: (396, 4), 2: (360, 6)}


def _read_tapa(text: str) -> list[str]:
    if len(text) == 1:
        return [{".": "?", "9": "1111"}.get(text, text)]
    value = int(text, 36)
    length = next(length for length, (first, _) in _TAPA.items() if value >= first)
    first, base = _TAPA[length]
    return [in_base(base, value - first, length).replace("0", "?")]


def _write_tapa(token: str) -> str:
    if len(token) == 1 or token == "1111":
        return {"?": ".", "1111": "9", "9": ""}.get(token, token)
    if "0" in token:
        raise ValueError(token)
    first, base = _TAPA[len(token)]
    return in_base(36, first + int(token.replace("?", "0"), base), 2)


TAPA = Code(r"[0-9.]|[a-c][0-9a-z]|d[0-7]", _read_tapa, _write_tapa)

_SUMS = "-123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _read_sum(char: str) -> str:
    return "" if char in "-0" else str(_SUMS.index(char))


def kakuro_sum(number: str) -> str:
    """A sum as the site's files write it, -1 for none."""
    if number == "0":
        raise PuzzleError("it takes a sum of 0 for no sum")
    return number or "-1"


def _write_sum(number: str) -> str:
    return _SUMS[max(0, int(kakuro_sum(number)))]


KAKURO_SUM = Code("[-0-9a-jA-Z]", lambda char: [_read_sum(char)], _write_sum, "")
KAKURO_CELL = Code(
    r"\.|[-0-9a-jA-Z]{2}",
    lambda text: ["/" if text == "." else "/".join(map(_read_sum, text))],
    lambda token: "." if token == "/" else "".join(map(_write_sum, token.split("/"))),
    DIGITS[20:],
)

# Codes that pack several slots into each character, and have no gaps.
BITS = Code("[0-9a-v]", lambda char: f"{int(char, 32):05b}", str, "")
CIRCLES = Code("[0-9a-q]", lambda char: in_base(3, int(char, 27), 3), str, "")
LABELS = Code("[^/]", list, str, "")


def pack(digits: str, base: int, each: int) -> str:
    """Digits in a small base, `each` of them to a character, padded with zeros."""
    groups = (digits[at : at + each].ljust(each, "0") for at in range(0, len(digits), each))
    return "".join(DIGITS[int(group, base)] for group in groups)

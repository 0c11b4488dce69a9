"""How puzz.link spells the cells of those loop genres that have an alphabet of their own."""

from ..links import ARROW_NUMBER, NUMBER_LISTS, Code, Spelling
from ..links.codes import DIGITS, EMPTY, in_base

_COLOURS = ("", "w", "b")


def _tower(colour: int, sign: str) -> str:
    return _COLOURS[colour] + ("" if colour and sign == "?" else sign)


def _colour_and_sign(token: str) -> tuple[int, str]:
    return "wb".find(token[0]) + 1, token.lstrip("wb") or "?"


def _write_tower(token: str) -> str:
    colour, sign = _colour_and_sign(token)
    return f"{colour}{ARROW_NUMBER.write(sign)}"


def _load_tower(text: str) -> str:
    """An emptied cell may keep its arrow, and a player's tick adds 4 to the colour."""
    return EMPTY if "-1" in text else _tower(int(text[-1]) % 4, ARROW_NUMBER.file.read(text[:-2]))


def _save_tower(token: str) -> str:
    colour, sign = _colour_and_sign(token)
    return f"{'0,-' if sign == '?' else ARROW_NUMBER.file.write(sign)},{colour}"


CASTLE_WALL = Code(
    f"[012](?:{ARROW_NUMBER.clue})",
    lambda text: [_tower(int(text[0]), ARROW_NUMBER.read(text[1:])[0])],
    _write_tower,
    DIGITS[10:],
    Spelling(
        None,
        _load_tower,
        _save_tower,
        "[0-4],([0-9]{1,9}|-1?),[012456]",
    ),
)

# By how many numbers a clue has: its prefix, the first value of its range, and its parts' base.
_PASSES = {2: ("", 360, 8), 3: ("+", 36, 7), 4: ("-", 36, 6)}


def _read_passes(text: str) -> list[str]:
    if len(text) == 1:
        return [text.replace(".", "?")]
    length = {"+": 3, "-": 4}.get(text[0], 2)
    _, first, base = _PASSES[length]
    return [in_base(base, int(text[-2:], 36) - first, length).replace("0", "?")]


def _write_passes(token: str) -> str:
    if len(token) == 1:
        return token.replace("?", ".")
    prefix, first, base = _PASSES[len(token)]
    return prefix + in_base(36, first + int(token.replace("?", "0"), base), 2)


TAPA_LIKE_LOOP = Code(
    "[0-8.]|a[0-9a-z]|b[0-9a-r]|[+-][1-9a-z][0-9a-z]",
    _read_passes,
    _write_passes,
    file=NUMBER_LISTS,
)

_MIRRORS = ("", "ne", "nw", "sw", "se")


def _mirror(kind: int, number: int) -> str:
    return _MIRRORS[kind] + str(number or "")


def _write_mirror(token: str) -> str:
    if token == "+":
        return "5"
    kind, number = _MIRRORS.index(token[:2]), int(token[2:] or 0)
    return f"{kind + 5 * (number > 15)}{number:x}"


REFLECT_LINK = Code(
    "5|[1-4][0-9a-f]|[6-9][0-9a-f]{2}",
    lambda text: ["+" if text == "5" else _mirror(int(text[0]) % 5, int(text[1:], 16))],
    _write_mirror,
    DIGITS[10:],
    Spelling(
        {"+": "+"},
        lambda text: _mirror(int(text[0]), max(int(text[1:] or 0), 0)),
        lambda token: f"{_MIRRORS.index(token[:2])}{token[2:]}",
        "[1-4](-2|[0-9]{0,6})",
    ),
)

# A digit is a run of ice, which belongs to another genre: it is read so as to be refused by name.
_PIPES = dict(zip("abcdefg", ("+", "ns", "ew", "ne", "nw", "sw", "se"), strict=True))
_PIPE_LETTERS = Spelling(_PIPES | {".": "?"})
PIPELINK = Code(
    "[0-9a-g.]",
    lambda text: ["ice"] * (int(text) + 1) if text.isdecimal() else [_PIPE_LETTERS.read(text)],
    _PIPE_LETTERS.write,
    DIGITS[17:],
    Spelling(_PIPES | {"-": "?", "o": "ice"}, pattern=""),
)

"""The site's alphabets: how single values and gaps are spelled, in an address and in a file."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from ...model.errors import PuzzleError, quoted

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
EMPTY = "."
UNKNOWN = "?"
ARROWS = ("", "^", "v", "<", ">")  # by the site's direction number


def unwritable(token: str) -> PuzzleError:
    return PuzzleError(f"it has no way to write the clue {quoted(token)}")


class Spelling:
    """Between the site's texts and ours: by the table, else by the functions, else unchanged."""

    def __init__(
        self,
        table: Mapping[str, str] | None = None,
        read: Callable[[str], str] = str,
        write: Callable[[str], str] = str,
        pattern: str = ".*",
    ) -> None:
        self._table = table or {}
        self._inverse = {ours: theirs for theirs, ours in reversed([*self._table.items()])}
        self._read, self._write, self._pattern = read, write, pattern

    def holds(self, text: str) -> bool:
        return text in self._table or re.fullmatch(self._pattern, text) is not None

    def read(self, text: str) -> str:
        return self._table[text] if text in self._table else self._read(text)

    def write(self, token: str) -> str:
        try:
            return self._inverse[token] if token in self._inverse else self._write(token)
        except (ValueError, LookupError):
            raise unwritable(token) from None


NUMBERS = Spelling({"-": UNKNOWN}, pattern="[0-9]{1,9}")


class Code:
    """One way to spell a run of values, such as "3", "?" and "2>", with "." for an empty slot."""

    open_ended = False  # the gap after the last value may be left out

    def __init__(
        self,
        clue: str,  # the pattern of one clue's characters, with no capturing group
        read: Callable[[str], Sequence[str]],  # those characters, as the slots that they fill
        write: Callable[[str], str],  # one value; ValueError or LookupError if the code lacks it
        gaps: str = DIGITS[16:],  # the letters for 1, 2, ... empty slots
        file: Spelling = NUMBERS,  # the same values in a pzprv3 file
    ) -> None:
        self.clue, self.read, self.write, self.gaps, self.file = clue, read, write, gaps, file

    def spell(self, values: Iterable[str]) -> str:
        parts: list[str] = []
        for empty, run in groupby(values, EMPTY.__eq__):
            slots = list(run)
            parts += [self.gap(len(slots))] if empty else map(self.spell_clue, slots)
        return "".join(parts)

    def gap(self, length: int) -> str:
        full, rest = divmod(length, len(self.gaps))
        return self.gaps[-1] * full + (self.gaps[rest - 1] if rest else "")

    def spell_clue(self, value: str) -> str:
        try:
            text = self.write(value)
        except (ValueError, LookupError):
            text = ""
        if not re.fullmatch(self.clue, text):
            raise unwritable(value)
        return text

    def passes_over(self, value: str) -> bool:
        """Whether a value is left for another part of the address to hold."""
        return False


class Trailing(Code):
    """A value's character also counts the empty slots after it, up to `most` of them."""

    def __init__(self, clue: str, values: str, most: int, step: tuple[int, int], file: Spelling):
        self._most = most
        slots = {
            DIGITS[index * step[0] + empties * step[1]]: value + EMPTY * empties
            for index, value in enumerate(values)
            for empties in range(most + 1)
        } | {".": UNKNOWN}
        texts = {run: text for text, run in slots.items()}
        super().__init__(clue, slots.__getitem__, texts.__getitem__, file=file)

    def spell(self, values: Iterable[str]) -> str:
        slots = list(values)
        taken = [at for at, value in enumerate(slots) if value != EMPTY]
        parts, start = list[str](), 0
        for at, following in zip(taken, [*taken[1:], len(slots) + self._most], strict=False):
            self.spell_clue(slots[at])  # refuses a value that the code lacks
            empties = 0 if slots[at] == UNKNOWN else min(following - at - 1, self._most)
            parts += self.gap(at - start), self.write(slots[at] + EMPTY * empties)
            start = at + 1 + empties
        return "".join(parts) + self.gap(max(len(slots) - start, 0))


class Packed(Code):
    """Several slots to a character, each empty or one of the few `values`."""

    def __init__(self, values: str, each: int, file: Spelling) -> None:
        self._values, self._each = EMPTY + values, each
        characters = DIGITS[: len(self._values) ** each]
        super().__init__(f"[{characters}]", self._unpacked, str, "", file)

    def _unpacked(self, text: str) -> list[str]:
        digits = in_base(len(self._values), int(text, 36), self._each)
        return [self._values[int(digit)] for digit in digits]

    def passes_over(self, value: str) -> bool:
        return len(value) != 1 or value not in self._values

    def spell(self, values: Iterable[str]) -> str:
        digits, each = "".join([str(self._values.index(value)) for value in values]), self._each
        groups = (digits[at : at + each].ljust(each, "0") for at in range(0, len(digits), each))
        return "".join(DIGITS[int(group, len(self._values))] for group in groups)


class Distances(Code):
    """Slots that are "1" or empty, as the gap before each "1". `far` is a gap with none after."""

    open_ended = True

    def __init__(self, far: str, length: int) -> None:
        self._far, self._length = far, length
        super().__init__(f"[0-9a-z{far}]", self._slots, str, "", _ONE)

    def _slots(self, text: str) -> str:
        return EMPTY * self._length if text == self._far else EMPTY * int(text, 36) + "1"

    def passes_over(self, value: str) -> bool:
        return value != "1"

    def spell(self, values: Iterable[str]) -> str:
        gaps = [divmod(len(gap), self._length) for gap in "".join(values).split("1")]
        text = "".join(self._far * full + DIGITS[rest] for full, rest in gaps)
        return text if gaps[-1][1] else text[:-1]


def in_base(base: int, number: int, length: int) -> str:
    return "".join(DIGITS[number // base**place % base] for place in reversed(range(length)))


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


def _read_coloured(text: str) -> list[str]:
    number, black = divmod(int(_read_number(text)[0]), 2)
    return ["wb"[black] + str(number or "")]


_ONE = Spelling(pattern="1")
_COLOURS = Spelling({"1": "w", "2": "b"}, pattern="")
_HEX = r"[0-9a-f]|-[0-9a-f]{2}"

FOUR_CELL = Trailing("[0-9a-e.]", "01234", 2, (1, 5), NUMBERS)
DOTS = Trailing("[0-9a-f]", "wb", 7, (1, 2), _COLOURS)
BITS = Packed("1", 5, _ONE)
TRITS = Packed("12", 3, Spelling(pattern="[12]"))
CIRCLES = Packed("wb", 3, _COLOURS)
SPARSE = Distances(".", 36)
NUMBER10 = Code(
    "[0-9.]", lambda text: text.replace(".", "?"), lambda it: it.replace("?", "."), DIGITS[10:]
)
NUMBER16 = Code(
    _HEX + r"|\.|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4}|\$[0-9a-f]{5}", _read_number, _write_number
)
# A character a slot, as old addresses hold corner numbers.
SINGLES = Code("[^/]", lambda text: text if text in "01234" else EMPTY, str, "")
# "2>", "?>", and with no arrow "2" and "?".
ARROW_NUMBER = Code(
    r"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}|\+",
    _read_arrow,
    _write_arrow,
    DIGITS[10:],
    Spelling(
        {"0,-": UNKNOWN, "#": UNKNOWN},
        lambda text: text[2:].replace("-", "?") + ARROWS[int(text[0])],
        lambda it: f"{max('^v<>'.find(it[-1]) + 1, 0)},{it.rstrip('^v<>').replace('?', '-')}",
        "[0-4],([0-9]{1,9}|-)",
    ),
)
# "w3" and "b3", and with no number "w" and "b".
COLOURED_NUMBER = Code(
    _HEX + r"|\+[0-9a-f]{3}",
    _read_coloured,
    lambda value: _write_number(str(2 * int(value[1:] or 0) + "wb".index(value[0]))),
    file=Spelling(
        None,
        lambda text: "wb"[int(text[0])] + text[2:].replace("-2", ""),
        lambda value: f"{'wb'.index(value[0])},{value[1:] or -2}",
        "[01],(-2|[0-9]{1,9})",
    ),
)
# "3", "?", or an arrow by itself.
NUMBER_OR_ARROW = Code(
    _HEX + "|[.g-j]",
    lambda text: [ARROWS[int(text, 20) - 15]] if text in "ghij" else _read_number(text),
    lambda it: DIGITS[15 + ARROWS.index(it)] if it in ARROWS else _write_number(it),
    DIGITS[20:],
    Spelling(
        {"o": UNKNOWN, "o-2": UNKNOWN, "1": "^", "2": "v", "3": "<", "4": ">"},
        lambda text: text[1:],
        "o{}".format,
        "o[0-9]{1,9}",
    ),
)

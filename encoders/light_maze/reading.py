"""The keys of a Light Maze file, in the ways that people write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from ..kit import ARROWS, PuzzleError, lower_keys, plain_arrows, quoted, unknown
from .light import COLOURS, FILTERS, SIDES, SumClue

MOST_CLUES_A_LINE = 16
LONGEST_LABEL = 24

_COLOUR_OF = {word: key for key, name in COLOURS.items() for word in (key.lower(), name)}


class Given(NamedTuple):
    """What the setter wrote in one cell."""

    symbol: str = ""  # a digit or a filter
    arrows: str = ""

    def __str__(self) -> str:
        return self.symbol + self.arrows or "."


def read_given(text: str) -> Given:
    token = plain_arrows(text.lower())
    if token == ".":
        return Given()
    if _COLOUR_OF.get(token) in FILTERS:
        return Given(_COLOUR_OF[token])
    found = re.fullmatch(r"[<>^v]*([0-9rgb]?)[<>^v]*", token)
    arrows = "".join(arrow for arrow in ARROWS if arrow in token)
    # A repeated arrow is more likely two cells run together than one cell.
    if not found or not token or len(token) != len(found[1] + arrows):
        raise PuzzleError(
            f"{quoted(text)} is no cell of light-maze: write ., a digit, a filter R G B, "
            "or arrows ^ > v < with or without a digit"
        )
    if found[1].isalpha():
        raise PuzzleError(f"{quoted(text)} puts an arrow on a filter, but arrows stand on digits")
    return Given(found[1], arrows)


def read_label(text: str) -> str:
    if text != "." and not (text.isalnum() and len(text) <= LONGEST_LABEL):
        raise PuzzleError(f"{quoted(text)} is no region label: write a letter, or . if unknown")
    return text


def read_digits(value: object) -> range:
    text = unicodedata.normalize("NFKC", value).lower() if isinstance(value, str) else ""
    found = re.fullmatch(r"([0-9])(?:-|–|—|−|\.\.\.?|to)([0-9])", "".join(text.split()))
    if not found or found[1] > found[2]:
        raise PuzzleError(
            f'digits: write a range within 0-9 in quotes, such as "1-4", not {quoted(value)}'
        )
    return range(int(found[1]), int(found[2]) + 1)


def read_sums(table: object, size: int) -> list[SumClue]:
    sides = lower_keys(table, SIDES, "clues")
    sums = []
    for side in SIDES:
        lines = sides.get(side, [])
        if not isinstance(lines, list | tuple):
            raise PuzzleError(f'clues: {side}: write a list with one text a line: ["B7", "", ...]')
        if lines and len(lines) != size:
            raise PuzzleError(
                f"clues: {side}: write {size} entries, one a line, not {len(lines)}; "
                'a line without clues is ""'
            )
        for line, entry in enumerate(lines):
            try:
                sums += [SumClue(side, line, *clue) for clue in _read_line(entry)]
            except PuzzleError as error:
                raise PuzzleError(f"clues: {side} {line + 1}: {error}") from None
    return sums


def _read_line(entry: object) -> list[tuple[str, int]]:
    """Read "B12 K0", "blue 12, black 0" or "12B 0K"."""
    if isinstance(entry, list | tuple) and all(isinstance(part, str) for part in entry):
        entry = " ".join(entry)
    advice = f'{quoted(entry)} is no clue: write a colour and a sum, such as "B7" or "C5 K0"'
    if not isinstance(entry, str):
        raise PuzzleError(advice)
    if entry.strip() in (".", "-"):
        return []
    parts = re.findall(r"[a-z]+|[0-9]+|[^\s,;:=/]", entry.lower())
    if len(parts) > 2 * MOST_CLUES_A_LINE:
        raise PuzzleError(f"the limit is {MOST_CLUES_A_LINE} clues at one end of a line")
    words, numbers = parts[::2], parts[1::2]
    if parts and parts[0].isdigit():
        words, numbers = numbers, words
    if len(words) != len(numbers) or not all(re.fullmatch("[0-9]{1,6}", n) for n in numbers):
        raise PuzzleError(advice)
    for word in words:
        if word not in _COLOUR_OF:
            raise unknown("colour", word, (*COLOURS, *COLOURS.values()))
    clues = [(_COLOUR_OF[word], int(number)) for word, number in zip(words, numbers, strict=True)]
    return list(dict.fromkeys(clues))


def write_sums(sums: Iterable[SumClue], size: int) -> dict[str, list[str]]:
    """The `clues` table of a file, without the sides that have none."""
    table = {side: [""] * size for side in SIDES}
    for clue in sums:
        table[clue.side][clue.line] = f"{table[clue.side][clue.line]} {clue}".lstrip()
    return {side: lines for side, lines in table.items() if any(lines)}

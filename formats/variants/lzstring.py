"""The lz-string packing, with a limit on what it unpacks to. No library of it has one."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from ...model.errors import PuzzleError

MOST_UNPACKED = 1_000_000  # characters; a crowded 16x16 puzzle has a twentieth of that

_LETTERS = ascii_uppercase + ascii_lowercase + digits + "+/"
# The form for addresses writes - for /, and a + may have become a space on the way.
_BITS = {char: f"{at:06b}" for at, char in enumerate(_LETTERS)} | {"-": "111111", " ": "111110"}
_NARROW, _WIDE, _END = range(3)  # the codes that begin a new character, and end the text

_DAMAGED = "the link is damaged or cut short"


def unpack(packed: str) -> str:
    packed = packed.rstrip("=$")
    if len(packed) > MOST_UNPACKED:
        raise PuzzleError(f"the link is past the limit of {MOST_UNPACKED:,} characters")
    if not _BITS.keys() >= set(packed):
        raise PuzzleError(_DAMAGED)
    bits, at = "".join(map(_BITS.__getitem__, packed)), 0

    def take(width: int) -> int:
        nonlocal at
        if (at := at + width) > len(bits):
            raise PuzzleError(_DAMAGED)
        return int(bits[at - width : at][::-1], 2)

    words, parts, size = [""] * 3, list[str](), 0
    while (code := take(len(words).bit_length())) != _END:
        if code in (_NARROW, _WIDE):
            words.append(word := chr(take(8 << code)))
        elif code > len(words) or not parts:
            raise PuzzleError(_DAMAGED)
        else:
            word = words[code] if code < len(words) else parts[-1] + parts[-1][0]
        words += [parts[-1] + word[0]] if parts else []
        parts.append(word)
        if (size := size + len(word)) > MOST_UNPACKED:
            raise PuzzleError(f"the link unpacks past the limit of {MOST_UNPACKED:,} characters")
    return "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each number to be written, and its width in bits."""
    units = memoryview(text.encode("utf-16", "replace")).cast("H")[1:]
    text, at = "".join(map(chr, units)), 0
    codes, spelled = dict.fromkeys(text[:1], 3), set[str]()
    known = 3  # words in the reader's table, which is one behind
    while at < len(text):
        end = at + 1
        if text[at] in spelled:
            while end < len(text) and text[at : end + 1] in codes:
                end += 1
            yield codes[text[at:end]], known.bit_length()
        else:
            is_wide = ord(text[at]) > 255
            yield int(is_wide), known.bit_length()
            yield ord(text[at]), 8 << is_wide
            spelled.add(text[at])
            known += 1
        for word in text[end : end + 1], text[at : end + 1]:
            codes.setdefault(word, len(codes) + 3)
        known, at = known + (at > 0), end
    yield _END, known.bit_length()


def pack(text: str) -> str:
    """In the Base64 form."""
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in _codes(text)) + "0" * 6
    packed = "".join(_LETTERS[int(bits[at : at + 6], 2)] for at in range(0, len(bits) - 5, 6))
    return packed + "=" * (-len(packed) % 4)

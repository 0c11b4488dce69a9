"""Signs: a number and an arrow, in the ways that people write them."""

import re
from typing import NamedTuple

_SPELLINGS = {"^": "n↑⬆⇑▲", ">": "e→➡⇒▶", "v": "s↓⬇⇓▼", "<": "w←⬅⇐◀"}
_ARROW_OF = {char: arrow for arrow, others in _SPELLINGS.items() for char in arrow + others}
_NUMBER = re.compile(r"\?|[0-9]{1,6}")


class Sign(NamedTuple):
    number: int | None  # None where it is unknown
    arrow: str

    def __str__(self) -> str:
        return f"{'?' if self.number is None else self.number}{self.arrow}"


def read_sign(text: str) -> Sign | None:
    """Read 2>, >2, 2E or 2→. None if the text is no sign."""
    text = text.lower().replace("\N{VARIATION SELECTOR-16}", "")
    for number, arrow in (text[:-1], text[-1:]), (text[1:], text[:1]):
        if arrow in _ARROW_OF and _NUMBER.fullmatch(number):
            return Sign(None if number == "?" else int(number), _ARROW_OF[arrow])
    return None

"""Signs: a number and an arrow, in the ways that people write them."""

import re
from typing import NamedTuple

from ..kit import plain_arrows

_ARROW_OF = dict(zip("^>v<nesw", "^>v<^>v<", strict=True))
_NUMBER = re.compile(r"\?|[0-9]{1,6}")


class Sign(NamedTuple):
    number: int | None  # None where it is unknown
    arrow: str

    def __str__(self) -> str:
        return f"{'?' if self.number is None else self.number}{self.arrow}"


def read_sign(text: str) -> Sign | None:
    """Read 2>, >2, 2E or 2→. None if the text is no sign."""
    text = plain_arrows(text).lower()
    for number, arrow in (text[:-1], text[-1:]), (text[1:], text[:1]):
        if arrow in _ARROW_OF and _NUMBER.fullmatch(number):
            return Sign(None if number == "?" else int(number), _ARROW_OF[arrow])
    return None

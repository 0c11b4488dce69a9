"""Arrows, in the ways that people type them."""

_SPELLINGS = {"^": "↑⬆⇑▲", ">": "→➡⇒▶", "v": "V↓⬇⇓▼", "<": "←⬅⇐◀"}
_PLAIN = str.maketrans(
    {char: arrow for arrow, chars in _SPELLINGS.items() for char in chars}
    | {"↔": "<>", "↕": "^v", "\N{VARIATION SELECTOR-16}": ""}
)


def plain_arrows(text: str) -> str:
    """The text with every Unicode arrow written as ^ > v or <."""
    return text.translate(_PLAIN)

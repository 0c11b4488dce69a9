"""How a genre is written in a puzz.link address."""

from typing import NamedTuple


class Link(NamedTuple):
    """`names` are that site's names for the genre, the one to write first.

    `body` lists the site's encodings in the order in which the address holds them:

    | encoding | fills |
    |---|---|
    | four-cell, number16, arrow-number, circles, hitori, tapa, kakuro | `grid` |
    | stars | `stars` |
    | grid-borders | `grid`, with region labels |
    | borders, then room-numbers | `regions`, then `grid` |
    | walls | `walls`, if any are left in the address |
    | nonogram | `rows` and `columns` |
    """

    names: tuple[str, ...]
    body: tuple[str, ...]
    unknown: str = "?"  # the token for the site's clue of unknown value
    harmless_flags: str = ""  # flags that change the look and not the rules

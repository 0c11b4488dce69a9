"""How a genre is written on puzz.link, in an address and in a pzprv3 file."""

from collections.abc import Mapping
from typing import NamedTuple


class Link(NamedTuple):
    """`names` are that site's names for the genre, the one to write first.

    `body` lists codecs from `encoders.links`, in the order in which an address holds them. A pzprv3
    file holds the same ones, or else those of `file`, and then those of `answer`. With neither of
    these, the genre has addresses only. A string in `body` names a codec:

    | string | fills |
    |---|---|
    | four-cell, number16, arrow-number, circles, hitori, tapa, kakuro | `grid` |
    | stars | `stars` |
    | grid-borders | `grid`, with region labels |
    | borders, then room-numbers | `regions`, then `grid` |
    | walls | `walls`, if any are left in the address |
    | nonogram | `rows` and `columns` |
    """

    names: tuple[str, ...]
    body: tuple[object, ...]
    unknown: str = "?"  # the token for the site's clue of unknown value
    harmless_flags: str = ""  # flags that change the look and not the rules
    answer: tuple[object, ...] = ()
    file: tuple[object, ...] = ()
    flags: Mapping[str, str] | None = None  # the boolean key that each flag of a rule sets
    site_id: str = ""  # what the site's own files call the genre, if not the first name

    @property
    def site_names(self) -> list[str]:
        """Every name, the site's own id first."""
        return list(dict.fromkeys([self.site_id or self.names[0], *self.names]))

"""The kinds of token that a layer can print: how each is typed, named and drawn."""

import re
from collections.abc import Iterable
from typing import ClassVar

from ...model.grid import ARROWS
from ...model.picture import Arrow, Paint, Shape, Symbol, Text
from ...model.places import Place

BLANK, UNKNOWN = ".", "?"
BLOCKED = "#"  # the answer token of a cell that is in no region


class Sign:
    """One kind of token.

    `leaves` is what stays when such a clue is removed; None makes it a part of the layout, and no
    clue. Its cell is out of play if it `blocks`, or always has the answer token that it `fixes`.
    A new layout has it at `density` of the places, with `apart` never side by side. A generated
    puzzle leaves a ? in place of a needless clue only if that is `spare`.
    """

    pattern = r"\S+"
    help = "any text"
    label = "Clue"  # of its tool in set mode
    keys: ClassVar[str] = ""  # the characters from which a setter types it

    def __init__(
        self,
        *,
        leaves: str | None = BLANK,
        blocks: bool = False,
        fixes: str = "",
        fill: Paint | None = None,
        glyph: str = "",
        density: float = 0,
        apart: bool = False,
        spare: bool = False,
    ) -> None:
        # Without its cell's role a clue would be another puzzle, not the same with less told.
        self.leaves = UNKNOWN if leaves == BLANK and (blocks or fixes) else leaves
        self.blocks, self.fixes, self.fill, self.glyph = blocks, fixes, fill, glyph
        self.density, self.apart, self.spare = density, apart, spare

    def takes(self, token: str) -> bool:
        return re.fullmatch(self.pattern, token) is not None

    def tidied(self, token: str) -> str:
        return token

    def blanked(self, token: str) -> str:
        return token if self.leaves is None else self.leaves

    def seeds(self) -> list[str]:
        """What a new layout scatters, before any answer is known."""
        return [self.leaves or UNKNOWN]

    def noun(self, token: str) -> str:
        return token

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        if self.glyph:
            yield Symbol(place, self.glyph, "", given=True)
        if token != UNKNOWN or not (self.glyph or self.fill):
            yield Text(place, token)

    def typed(self, before: str, key: str, continues: bool) -> str:
        """The token after a key. It `continues` if the key before was typed in the same place."""
        longer = before + key
        return longer if continues and self.takes(longer) else key


class Number(Sign):
    """A whole number, or ? for one that is not told. Without `zero`, a typed 0 means no clue."""

    label, keys = "Number", "0123456789?"

    def __init__(self, most: int | None = None, zero: bool = True, **looks: object) -> None:
        super().__init__(**looks)  # type: ignore[arg-type]
        if most is not None and most < 10:
            self.pattern, self.help = f"[?{int(not zero)}-{most}]", f"{int(not zero)} to {most}, ?"
        elif zero:
            self.pattern, self.help = r"\?|[0-9]{1,6}", "a number, ?"
        else:
            self.pattern, self.help = r"\?|0*[1-9][0-9]{0,5}", "a number from 1, ?"

    def tidied(self, token: str) -> str:
        return token.lstrip("0") or "0"

    def typed(self, before: str, key: str, continues: bool) -> str:
        return super().typed(before, key, continues and len(before) < 3)


class Mark(Sign):
    """One fixed token with a name, drawn as a `glyph`, a `fill` or else as its `text`."""

    def __init__(self, token: str, name: str, text: str = "", **looks: object) -> None:
        is_layout = looks.get("blocks") or looks.get("fixes")
        super().__init__(**{"leaves": None if is_layout else BLANK, **looks})  # type: ignore[arg-type]
        self.token, self.name, self.text = token, name, text or token.upper()
        self.pattern, self.help = re.escape(token), f"{token} for a {name}"

    def seeds(self) -> list[str]:
        return [self.token]

    def noun(self, token: str) -> str:
        return self.name

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        if self.glyph:
            yield Symbol(place, self.glyph, self.text, given=True)
        elif not self.fill:
            yield Text(place, self.text)


class Wall(Mark):
    """A black cell that is out of play."""

    def __init__(self, density: float = 0, apart: bool = False) -> None:
        super().__init__("#", "black cell", blocks=True, fill="wall", density=density, apart=apart)


class Letter(Sign):
    keys = "abcdefghijklmnopqrstuvwxyz"

    def __init__(self, letters: str = keys, **looks: object) -> None:
        super().__init__(**looks)  # type: ignore[arg-type]
        self.pattern, self.help = f"[?{letters}]", f"one of the letters {letters}, ?"

    def noun(self, token: str) -> str:
        return token.upper()

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        return super().shapes(place, token.upper())


class ArrowNumber(Sign):
    """A number and the way that it looks: 2>."""

    pattern = r"\?|(\?|[0-9]{1,6})[<>^v]"
    help = "a number and an arrow such as 2>, ?"
    keys = "0123456789?^>v<"

    def tidied(self, token: str) -> str:
        return re.sub(r"^0+(?=[0-9])", "", token)

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        if token[-1] in ARROWS:
            yield from (Text(place, token[:-1]), Arrow(place, token[-1]))
        elif not self.fill:
            yield Text(place, token)

    def typed(self, before: str, key: str, continues: bool) -> str:
        number, way = (before[:-1], before[-1]) if before[-1] in ARROWS else ("", ">")
        if key in ARROWS:
            return (number or "0") + key
        return (number if continues and (number + key).isdecimal() else "") + key + way


class NumberList(Sign):
    """Up to `most` digits in no order, run together: 113. A ? stands for any one of them."""

    keys = "0123456789?"

    def __init__(self, most: int = 4, highest: int = 8, **looks: object) -> None:
        super().__init__(**looks)  # type: ignore[arg-type]
        self.pattern = rf"0|[1-{highest}?]{{1,{most}}}"
        self.help = f"up to {most} of 1 to {highest} and ? run together, such as 113 or 1?, or 0,"

    def shapes(self, place: Place, token: str) -> Iterable[Shape]:
        return [Text(place, part) for part in token]


class Numbered(Sign):
    """Some letters for a thing, and perhaps a number after them: w, w4. A ? types it bare."""

    keys = "0123456789?"

    def __init__(self, letters: str, name: str, **looks: object) -> None:
        super().__init__(**looks)  # type: ignore[arg-type]
        self.letters, self.name, self.label = letters, name, name.capitalize()
        self.pattern = f"{letters}([1-9][0-9]{{0,5}})?"
        self.help = f"{letters} or {letters}4 for a {name}"

    def number(self, token: str) -> str:
        return token.removeprefix(self.letters)

    def noun(self, token: str) -> str:
        return f"{self.name} {self.number(token)}".rstrip()

    def typed(self, before: str, key: str, continues: bool) -> str:
        if key == "?":
            return self.letters
        return (before if continues and self.takes(before) else self.letters) + key

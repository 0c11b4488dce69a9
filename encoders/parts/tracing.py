"""Reading tokens from a sketch: of the tokens that might be meant, the one that is drawn so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, permutations, product
from typing import Any

from ...companions.exchange import GREYS, Element, Sketch
from ...companions.sketching import sketch_of
from ...model.grid import Grid
from ...model.picture import Picture, Shape
from ...model.places import Place, cells_at
from .layers import Placed
from .signs import BLANK, UNKNOWN, Sign

Look = frozenset[Element]

_SIDES = ("top", "right", "bottom", "left")
_BACKINGS = ("shades", "symbols")  # what a text may be written on
_ALIKE = {"sun": "ring", "water": "cyan"} | dict.fromkeys(GREYS, "grey")
_FEW = 4  # letters, of which a token may hold any selection


def look_of(grid: Grid, shapes: Iterable[Shape], fills: Any = ()) -> Look:
    return frozenset(sketch_of(Picture(grid, fills=dict(fills), shapes=list(shapes))).elements())


class Tracer:
    """Finds the tokens of some layers, which may share places, and erases them from the sketch."""

    def __init__(self, sketch: Sketch, layers: Sequence[Placed]) -> None:
        self._sketch, self._layers = sketch, layers
        self._drop_ornament()
        self._free = sketch.elements()
        self._at: dict[Place, set[Element]] = defaultdict(set)
        for element in self._free:
            points = element.key.points if element.part == "figures" else [element.place]
            for place in {*points, *chain(*map(cells_at, points))}:
                self._at[place].add(element)

    def tokens(self) -> dict[str, dict[Place, str]]:
        """By layer. A token that is drawn exactly goes before any that is only drawn alike."""
        found: dict[str, dict[Place, str]] = {layer.key: {} for layer in self._layers}
        taken: dict[tuple[str, Place], Look] = {}
        for match, layer in product((self._exact, self._alike), self._layers):
            for place in layer.everywhere(self._sketch.grid):
                own = taken.get((layer.key, place), frozenset())
                if not self._free.isdisjoint(self._at.get(place, ())):
                    self._free |= own
                    token, look = match(layer, place)
                    if len(look) > len(own):
                        found[layer.key][place], own = token, look
                    taken[layer.key, place] = own
                    self._free -= own
        self._sketch.erase(chain(*taken.values()))
        return found

    def _looks(self, layer: Placed, place: Any) -> Iterator[tuple[str, Look]]:
        sketch = self._sketch
        small = (sketch.asides.get((place, spot), "") for spot in ("upper-right", "lower-left"))
        text = sketch.texts.get(place) or sketch.corners.get(place) or max(small)
        sides = tuple(sketch.asides.get((place, side), "") for side in _SIDES)
        for sign in layer.signs:
            for token in _guesses(sign, text.lower(), sketch.arrows.get(place, ""), sides):
                if layer.sign(token) is sign:
                    fills = dict.fromkeys(cells_at(place), sign.fill) if sign.fill else {}
                    yield token, look_of(sketch.grid, sign.shapes(place, token), fills)

    def _exact(self, layer: Placed, place: Place) -> tuple[str, Look]:
        fitting = [pair for pair in self._looks(layer, place) if pair[1] <= self._free]
        # Of a wall and a wall with an untold number, the first is meant.
        return max(
            fitting, key=lambda it: (len(it[1]), it[0] != UNKNOWN), default=(BLANK, frozenset())
        )

    def _alike(self, layer: Placed, place: Place) -> tuple[str, Look]:
        """In another grey or case, with an untold number shown, or with no ring round a number."""
        here = self._at[place] & self._free
        ranked: dict[tuple[int, int], dict[Look, tuple[str, Look]]] = defaultdict(dict)
        for token, look in self._looks(layer, place):
            wanted = {_blurred(element) for element in look}
            if token.startswith(UNKNOWN):
                wanted |= {Element("texts", place, UNKNOWN)} & here
            met = frozenset(it for it in here if any(_passes(it, other) for other in wanted))
            lacking = [other for other in wanted if not any(_passes(it, other) for it in met)]
            is_written = any(element.part not in _BACKINGS for element in met)
            if not lacking or (is_written and all(it.part in _BACKINGS for it in lacking)):
                rivals = ranked[len(met), -len(lacking)]
                if look not in rivals or rivals[look][0] == UNKNOWN:
                    rivals[look] = token, met
        best = list(ranked[max(ranked)].values()) if ranked else []
        return best[0] if len(best) == 1 else (BLANK, frozenset())

    def _drop_ornament(self) -> None:
        """A backing that every text has, and that no sign draws, is only the author's style."""
        sketch, grid = self._sketch, self._sketch.grid
        written = sketch.texts.keys() & grid.cells
        signs = [sign for layer in self._layers for sign in layer.signs]
        samples = (sign.shapes((0, 0), it) for sign in signs for it in _guesses(sign, "1", "", ()))
        backings = {sketch.symbols.get(cell) for cell in written}
        if backings in ({"ring"}, {"disc"}) and not any(
            element.part == "symbols" for element in look_of(grid, chain(*samples))
        ):
            for cell in grid.cells:
                if sketch.symbols.get(cell) in backings:
                    del sketch.symbols[cell]
                    sketch.texts.setdefault(cell, UNKNOWN)
        if sketch.shaded(GREYS) == written and not any(sign.fill for sign in signs):
            sketch.take_shaded(GREYS)


def _blurred(element: Element) -> Element:
    value = element.value
    return element._replace(
        value=(_ALIKE.get(value, value) if element.part in _BACKINGS else value)
    )


def _passes(drawn: Element, wanted: Element) -> bool:
    """A list may be run together, but a number may not be spread out."""
    spellings = wanted.value.lower(), wanted.value.replace(" ", "")
    return drawn[:2] == wanted[:2] and _blurred(drawn).value.lower() in spellings


@lru_cache(4096)
def _guesses(sign: Sign, text: str, ways: str, sides: tuple[str, ...]) -> list[str]:
    """Tokens of the sign that are made of what is written, and of the letters in its pattern."""
    source = re.sub(r"\\[a-zA-Z]|\[0-9\]|\{[0-9,]*\}", "", sign.pattern)
    letters = list(dict.fromkeys(re.findall(r"[^\\0-9]", source)))
    alphabet = list(filter(str.isalpha, letters))
    bodies = [text.replace(" ", joint) for joint in (" ", "", ",")] + ["", UNKNOWN]
    if any(sides):
        bodies.append("".join(way + it for way, it in zip("nesw", sides, strict=True) if it))
        for order, joint, blank in product(permutations(sides), ",/:", ("", *".?-_")):
            bodies.append(joint.join(side or blank for side in order))
        bodies.append("".join(way + it for way, it in zip("nesw", sides, strict=True) if it))
    arrows = ["".join(order) for order in permutations(ways)]
    affixes = ["", *letters, *re.findall(r"[^\W\d]{2,}", source)] if not any(sides) else [""]
    tokens = [*sign.seeds(), *re.findall(r"\w+", source), *sign.keys * (not text)]
    tokens += map("".join, product(re.findall("[a-z]{2,}", source), sides))  # a word, then a number
    for body, arrow, affix in product(dict.fromkeys(bodies), arrows, affixes):
        tokens += [affix + body + arrow, body + arrow + affix, affix + arrow + body]
    tokens += [one + other + text for one, other in permutations(alphabet[:_FEW], 2)]
    for size in range(2, len(alphabet) + 1) if len(alphabet) <= _FEW else ():
        tokens += map("".join, combinations(alphabet, size))
    taken = (
        sign.tidied(token) for token in tokens if token not in ("", BLANK) and sign.takes(token)
    )
    return list(dict.fromkeys(taken))

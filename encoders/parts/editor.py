"""Setting a declared genre: each printed layer has a pen, and the editor holds them all."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

from ...companions.controls import (
    ERASE,
    ERASER,
    ORIGIN,
    Editor,
    Key,
    Palette,
    Setting,
    Tool,
    icon,
    symbol_icon,
)
from ...companions.gesture import Gesture, Point
from ...model.grid import ARROWS, Cell, Edge
from ...model.picture import Picture, Symbol, Text
from ...model.places import Place, between, cells_at
from .genre import Genre
from .layers import Keys
from .signs import BLANK, Mark, Sign

NEAR_AN_EDGE = 0.25


class Pen:
    """Edits one layer. Its tools' names begin with the layer's key and a colon."""

    guide = ""

    def __init__(self, layer: Any, puzzle: Genre) -> None:
        self.layer, self.puzzle, self.grid = layer, puzzle, puzzle.grid

    def tools(self) -> Sequence[Tool]:
        return ()

    def characters(self) -> str:
        return ""

    def settings(self) -> Sequence[Setting]:
        return ()

    def configured(self, value: str) -> Keys:
        return {self.layer.key: value}

    def chosen(self, name: str, value: str) -> Keys:
        """A pen with several settings names them as it does its tools."""
        return self.configured(value)

    def margin(self) -> Collection[Cell]:
        return ()

    def edit(self, tool: str, gesture: Gesture) -> Keys:
        """The keys after a click or drag with one of its tools, named without the layer's key."""
        return {}

    def typed(self, tool: str, gesture: Gesture) -> Keys:
        """The keys after a key press. None of them if it means nothing to this layer."""
        return {}

    def erased(self, gesture: Gesture) -> Keys:
        return {}


class SignPen(Pen):
    """Marks are clicked in. Other signs are typed in cells and margins, and cycled elsewhere."""

    def __init__(self, layer: Any, puzzle: Genre) -> None:
        super().__init__(layer, puzzle)
        self.written = puzzle.given[layer.key]
        self.places = set(layer.everywhere(self.grid))
        self.in_cells = all(len(cells_at(place)) == 1 for place in self.places)

    @property
    def guide(self) -> str:  # type: ignore[override]
        if self.characters():
            return f"Choose a place {'in the margin ' * bool(self.margin())}and type its clue."
        return "Click to place a clue, and again to change it." * bool(self.layer.signs)

    def tools(self) -> Sequence[Tool]:
        return [
            Tool(
                str(index), _label(sign), icon(*sign.shapes(ORIGIN, _sample(sign)), fill=sign.fill)
            )
            for index, sign in enumerate(self.layer.signs)
        ]

    def characters(self) -> str:
        return "".join(map(_useful_keys, self.layer.signs)) * self.in_cells

    def margin(self) -> Collection[Cell]:
        outside = [
            cell for place in self.places for cell in cells_at(place) if cell not in self.grid
        ]
        return sorted(outside) if self.in_cells else ()

    def _at(self, gesture: Gesture) -> list[Place]:
        if self.in_cells:
            return [cell for cell in gesture.cells if cell in self.places]
        return (
            [min(self.places, key=lambda place: _gap(place, gesture.path[0]))]
            if self.places
            else []
        )

    def edit(self, tool: str, gesture: Gesture) -> Keys:
        sign, places = self.layer.signs[int(tool)], self._at(gesture)
        before = self.written.get(places[0], BLANK) if places else BLANK
        if isinstance(sign, Mark):
            token = BLANK if before == sign.token else sign.token
        elif self.in_cells:  # a drag aims an arrow; a click only chooses where to type
            return self.typed(tool, gesture._replace(key=gesture.way)) if gesture.way else {}
        else:
            cycle = [key for key in sign.keys if sign.takes(key)] + [BLANK]
            token = cycle[(cycle.index(before) + 1) % len(cycle) if before in cycle else 0]
        return self._put(places, token)

    def typed(self, tool: str, gesture: Gesture) -> Keys:
        signs = self.layer.signs
        before = self.written.get(gesture.cell, BLANK)
        for sign in [*([signs[int(tool)]] if tool else []), self.layer.sign(before), *signs]:
            if gesture.key in sign.keys and gesture.cell in self.places:
                old = before if sign.takes(before) else BLANK
                if gesture.follows_comma and "," in sign.keys:
                    old = sign.typed(old, ",", False)
                if sign.takes(token := sign.typed(old, gesture.key, gesture.follows_digit)):
                    return self._put([gesture.cell], token)
        return {}

    def erased(self, gesture: Gesture) -> Keys:
        near = [at for at in self._at(gesture) if self.in_cells or _gap(at, gesture.path[0]) < 0.3]
        return self._put([place for place in near if place in self.written], BLANK)

    def _put(self, places: Sequence[Place], token: str) -> Keys:
        return self.layer.rewritten(self.puzzle, dict.fromkeys(places, token)) if places else {}


def _gap(place: Place, point: Point) -> float:
    return max(abs(place[0] + 0.5 - point[0]), abs(place[1] + 0.5 - point[1]))


def _sample(sign: Sign) -> str:
    typed = (sign.typed(BLANK, key, False) for key in "2" + sign.keys)
    return sign.token if isinstance(sign, Mark) else next(filter(sign.takes, typed), "?")


def _useful_keys(sign: Sign) -> str:
    """Those that begin a token of the sign, or go on with one."""
    return "".join(
        key
        for key in sign.keys
        if sign.takes(sign.typed(BLANK, key, False))
        or sign.takes(sign.typed(_sample(sign), key, True))
    )


def _label(sign: Sign) -> str:
    return sign.name.capitalize() if isinstance(sign, Mark) else sign.label


class WallPen(Pen):
    guide = "Click a grid line, or drag along the lines, to draw a wall or to take it away."

    def tools(self) -> Sequence[Tool]:
        return [Tool("wall", "Wall", symbol_icon("border"), strikes=False)]

    def _edges(self, gesture: Gesture) -> tuple[list[Edge], bool]:
        """The edges to change, and whether they are to have a wall."""
        along = gesture.followed or gesture.nearest_edge(NEAR_AN_EDGE)
        edges = [pair for pair in along if all(cell in self.grid for cell in pair)]
        return edges, not self.puzzle.borders.issuperset(edges)

    def edit(self, tool: str, gesture: Gesture) -> Keys:
        edges, drawn = self._edges(gesture)
        writing = {between(*pair): "|" if drawn else BLANK for pair in edges}
        keys: Keys = self.layer.rewritten(self.puzzle, writing)
        return keys


class RoomPen(WallPen):
    def edit(self, tool: str, gesture: Gesture) -> Keys:
        edges, drawn = self._edges(gesture)
        old = set(self.puzzle.borders)
        keys: Keys = self.layer.divided(self.grid, old.union(edges) if drawn else old - set(edges))
        return keys


class OptionPen(Pen):
    def settings(self) -> Sequence[Setting]:
        option, value = self.layer, str(self.puzzle.options[self.layer.key]).lower()
        choices = {str(it): str(it) for it in option.choices} or {"false": "No", "true": "Yes"}
        return [Setting(option.key, option.label.capitalize(), value, choices)]


class BankPen(Pen):
    def settings(self) -> Sequence[Setting]:
        written, choices = self.puzzle.data[self.layer.key], {it: it for it in self.layer.sets}
        value = written if isinstance(written, str) else ""
        return [
            Setting(self.layer.key, "Shapes", value, choices if value else choices | {"": "own"})
        ]

    def configured(self, value: str) -> Keys:
        return super().configured(value) if value else {}


class FigurePen(Pen):
    @property
    def guide(self) -> str:  # type: ignore[override]
        return f"Drag through cells to draw a {self.layer.noun}."

    def tools(self) -> Sequence[Tool]:
        return [Tool("figure", self.layer.noun.capitalize(), symbol_icon("thread"), strikes=False)]

    def _clear_of(self, cells: Collection[Cell]) -> list[Sequence[Cell]]:
        return [it for it in self.puzzle.figures[self.layer.key] if set(it).isdisjoint(cells)]

    def edit(self, tool: str, gesture: Gesture) -> Keys:
        cells = [cell for cell in gesture.cells if cell in self.grid]
        keys: Keys = self.layer.spelled([*self._clear_of(cells), cells]) if cells else {}
        return keys

    def erased(self, gesture: Gesture) -> Keys:
        kept = self._clear_of(gesture.cells)
        return self.layer.spelled(kept) if kept != self.puzzle.figures[self.layer.key] else {}


class LayerEditor(Editor[Genre]):
    @classmethod
    @cache
    def of(cls, genre: type[Genre]) -> type["LayerEditor"]:
        sides = range(2, min(genre.max_side, cls.sides[-1]) + 1)
        return type(cls.__name__, (cls,), {"square": genre.square, "sides": sides})

    def __init__(self, puzzle: Genre) -> None:
        super().__init__(puzzle)
        self._pens: dict[str, Pen] = {
            layer.key: layer.pen(layer, puzzle) for layer in puzzle.gives if layer.pen
        }

    def palette(self) -> Palette:
        pens, tools = self._pens.items(), list[Tool]()
        for key, pen in pens:
            taken = {tool.label for tool in tools}
            for tool in pen.tools():
                if tool.label in taken and pen.margin() and pen.characters():
                    continue  # its keys work in the margin whichever tool is in hand
                label = f"{tool.label} ({key})" if tool.label in taken else tool.label
                tools.append(tool._replace(name=f"{key}:{tool.name}", label=label))
        keys = [
            Key(
                key,
                key,
                symbol_icon(key) if key in ARROWS else icon(Text(ORIGIN, key.upper())),
                zone,
            )
            for zone, key in dict.fromkeys(self._keys())
        ]
        guide = " ".join(dict.fromkeys(pen.guide for _, pen in pens if pen.guide))
        return Palette([*tools, ERASER], guide, keys)

    def _keys(self) -> Iterator[tuple[Any, str]]:
        for pen in self._pens.values():
            zones = ["margin"] * bool(pen.margin()) + ["grid"] * (pen.layer.key != "margins")
            yield from ((zone, key) for zone in zones for key in pen.characters())

    def edit(self, gesture: Gesture) -> Genre:
        key, _, tool = gesture.tool.partition(":")
        pens = sorted(self._pens.items(), key=lambda item: item[0] != key)
        if gesture.key:
            edits = (pen.typed(tool if it == key else "", gesture) for it, pen in pens)
        elif gesture.tool == ERASE or gesture.button == "right":
            edits = (pen.erased(gesture) for _, pen in pens)
        else:
            edits = (pen.edit(tool, gesture) for it, pen in pens if it == key)
        return self.puzzle.edited(**next(filter(None, edits), {}))

    def settings(self) -> Sequence[Setting]:
        return [setting for pen in self._pens.values() for setting in pen.settings()]

    def configured(self, name: str, value: str) -> Genre:
        key, _, own = name.partition(":")
        return self.puzzle.edited(**self._pens[key].chosen(own, value))

    def margin(self) -> Collection[Cell]:
        return [cell for pen in self._pens.values() for cell in pen.margin()]

    def annotate(self, picture: Picture) -> None:
        """An empty margin is shown too, or there would be nowhere to click."""
        used = {getattr(shape, "cell", None) for shape in picture.shapes} | picture.fills.keys()
        picture.add(*(Symbol(cell, "slot", "") for cell in self.margin() if cell not in used))

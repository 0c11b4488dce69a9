"""A declared genre in a general puzzle editor: its layers are read from how they are drawn."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Self

from ...companions.exchange import DARK, Sketch
from ...companions.sketching import PictureExchange
from ...companions.walled import is_coloured, keep_labels, take_regions
from ...model.errors import quoted
from ...model.grid import Cell, areas, edge, edge_name
from ...model.places import between
from .genre import Genre
from .layers import Keys, Layer, Placed
from .options import Bank, Figures, Option
from .outskirts import Walls
from .rooms import RoomNumbers, Rooms
from .signs import BLOCKED, UNKNOWN
from .tracing import Tracer, look_of

_STRETCHES = ("line", "band")


class LayerExchange(PictureExchange[Genre]):
    @classmethod
    def of(cls, genre: type[Genre]) -> type[Self]:
        return cls

    def sketch(self, puzzle: Genre) -> Sketch:
        sketch = super().sketch(puzzle)
        if any(isinstance(layer, Rooms) for layer in puzzle.gives):
            labels = dict.fromkeys(puzzle.labels.values())
            keep_labels(sketch, [label for label in labels if label != BLOCKED])
        return sketch

    def traced_keys(self, genre: type[Genre]) -> list[str]:
        known = Placed | Option | Figures
        layers = [layer for layer in genre.gives if not isinstance(layer, known)]
        return [key for key in genre.keys if not any(key in layer.keys for layer in layers)]

    def read(self, genre: type[Genre], sketch: Sketch) -> Keys:
        if "grid" in sketch.settings:
            sketch.settings.pop("labels", None)
            return {}
        sketch.shades |= dict.fromkeys(sketch.missing, "black")
        if genre.finds_regions:
            sketch.drop_outlines(sketch.shaded(DARK))
        keys, placed = genre.traced(sketch), []
        for layer in genre.gives:
            if sketch.settings.keys().isdisjoint(layer.keys):
                own = layer.traced(sketch)
                own = _traced(layer, genre, sketch) if own is None else own
                keys |= own or {}
                placed += [layer] if own is None and isinstance(layer, Placed) else []
        for layer in placed:
            if isinstance(layer, RoomNumbers):
                _seat_numbers(layer, sketch)
        tokens = Tracer(sketch, placed).tokens()
        for layer in placed:
            keys |= layer.spelled(sketch.grid, tokens[layer.key])
            is_blocked = {at for at, it in tokens[layer.key].items() if layer.sign(it).blocks}
            sketch.missing -= is_blocked
            sketch.drop_outlines(is_blocked)  # type: ignore[arg-type]
        sketch.settings.pop("labels", None)
        return {
            key: it for key, it in keys.items() if it is not None and key not in sketch.settings
        }


def _traced(layer: Layer, genre: type[Genre], sketch: Sketch) -> Keys | None:
    """The keys of a layer that is not made of signs."""
    if isinstance(layer, Rooms):
        return _rooms(layer, genre, sketch)
    if isinstance(layer, Walls):
        walls, sketch.walls = sorted(sketch.walls), set()
        return layer.spelled(sketch.grid, {between(*pair): "|" for pair in walls})
    if isinstance(layer, Option):
        return _option(layer, sketch)
    if isinstance(layer, Figures):
        return layer.spelled(list(_figures(layer, sketch)))
    if isinstance(layer, Bank):
        usual = layer.blank(sketch.grid)
        sketch.warnings.append(f"no shapes are read: {quoted(usual[layer.key])} is used")
        return usual
    return None


def _rooms(layer: Rooms, genre: type[Genre], sketch: Sketch) -> Keys:
    holes = sketch.shaded(DARK) if layer.key == "grid" and not is_coloured(sketch) else set()
    sketch.missing -= holes
    sketch.shades |= dict.fromkeys(holes, "charcoal")  # to be refused if the genre draws no hole
    is_numbered = any(isinstance(other, RoomNumbers) for other in genre.gives)
    joins = not is_numbered and all(map(str.isalpha, sketch.corners.values()))
    labels: Any = take_regions(sketch, holes, joins)
    inner, sketch.walls = list(map(edge_name, sorted(sketch.walls))), set()
    keys = layer.spelled(sketch.grid, dict.fromkeys(holes, BLOCKED) | labels)
    return keys | dict.fromkeys(layer.keys[1:], inner or None)


def _seat_numbers(layer: RoomNumbers, sketch: Sketch) -> None:
    """Authors write a room's number in a corner or in a cell: move it to where the sign has it."""
    look = look_of(sketch.grid, layer.sign("1").shapes((0, 0), "1"))
    source, target = sketch.corners, sketch.texts
    if any(element.part == "corners" for element in look):
        source, target = target, source
    for cell in (source.keys() & sketch.grid.cells) - target.keys():
        if source[cell].isdecimal() or source[cell] == UNKNOWN:
            target[cell] = source.pop(cell)


def _option(layer: Option, sketch: Sketch) -> Keys:
    """From the caption that it draws."""
    for caption in sketch.captions:
        label, _, value = caption.rpartition(": ") if layer.choices else (caption, "", "true")
        if label == layer.label:
            sketch.captions.remove(caption)
            return {layer.key: value}
    if layer.choices:
        sketch.warnings.append(f'there is no caption "{layer.label}: N": {layer.default} is used')
    return {}


def _figures(layer: Figures, sketch: Sketch) -> Iterator[Sequence[Cell]]:
    whole: list[Any] = [it.points for it in sorted(sketch.figures) if it.kind not in _STRETCHES]
    elements, inside = sketch.elements(), set(sketch.grid.cells)
    for points in filter(inside.issuperset, [*whole, *_chains(sketch)]):
        for cells in points, points[::-1]:
            if (look := look_of(sketch.grid, layer.shapes(cells))) <= elements:
                sketch.erase(look)
                elements -= look
                yield cells
                break


def _chains(sketch: Sketch) -> Iterator[tuple[Cell, ...]]:
    """The lines that run from cell to cell and do not branch, each from one of its ends."""
    pairs: set[Any] = {figure.points for figure in sketch.figures if figure.kind in _STRETCHES}
    grid = sketch.grid
    for area in areas(set(chain(*pairs)).intersection(grid.cells), pairs.__contains__):
        near = {a: [b for b in grid.neighbours(a) if edge(a, b) in pairs] for a in area}
        path = [cell for cell in sorted(area) if len(near[cell]) == 1][:1]
        while path and len(onward := [it for it in near[path[-1]] if it not in path[-2:]]) == 1:
            path += onward
        if len(path) == len(area):
            yield tuple(path)

"""A sketch as a Penpa+ puzzle layer."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, floor

from ..companions.exchange import DARK, Figure, Sketch
from ..model.places import Place
from . import penpa_board as penpa
from .penpa_board import Board, Layer

_CAPTION_LETTERS_A_CELL = 3.5
_SIZES = {"L": 0.85, "M": 0.6, "S": 0.4, "SS": 0}  # the least size of each
_UNDER_LINES, _OVER_LINES = 1, 2
_CAGE_STYLE = 10


def draw_layer(sketch: Sketch) -> tuple[Board, Layer]:
    board, captions = _board(sketch)
    layer, point = penpa.empty_layer(), board.point
    layer["surface"] = {point(at): penpa.SHADES[name] for at, name in sorted(sketch.shades.items())}
    _draw_symbols(sketch, board, layer)
    _draw_writing(sketch, board, layer)
    for cell, text in captions.items():
        layer["number"][point(cell)] = [text, penpa.BLACK_INK, penpa.LONG]
    for pair in sorted(sketch.walls | sketch.rim):
        layer["lineE"][board.wall(pair)] = penpa.WALL_STYLES[0]
    for figure in sorted(sketch.figures):
        _draw_figure(figure, board, layer)
    return board, layer


def custom_colours(sketch: Sketch, board: Board) -> Layer:
    """The tables of a layer that have any."""
    colours: Layer = {}
    for figure in sorted(sketch.figures):
        if colour := penpa.COLOURS.get(figure.style):
            colours.setdefault(_table(figure), {})[board.stretch(*figure.points)] = colour
    for place, paint in sorted(sketch.paints.items()):
        if colour := penpa.COLOURS.get(paint):
            colours.setdefault("symbol", {})[str(board.point(place))] = colour
    return colours


def _board(sketch: Sketch) -> tuple[Board, dict[Place, str]]:
    """With room for the margins and the captions, and where each caption begins."""
    used = [element.place for element in sketch.elements()] + [(0, 0), sketch.grid.cells[-1]]
    used += [point for figure in sketch.figures for point in figure.points]
    rows, columns = zip(*used, strict=True)
    top, left = -floor(min(rows) + 0.5), -floor(min(columns) + 0.5)
    below, beside = ceil(max(rows) + 0.5), ceil(max(columns) + 0.5)
    longest = max(map(len, sketch.captions), default=0) / _CAPTION_LETTERS_A_CELL
    board = Board(left + max(beside, ceil(longest)), top + below + len(sketch.captions), top, left)
    return board, {(row, 0): text for row, text in enumerate(sketch.captions, below)}


def _draw_symbols(sketch: Sketch, board: Board, layer: Layer) -> None:
    for place, name in sorted(sketch.symbols.items()):
        if name == "diagonal":
            look = sketch.shades.get(place), True  # type: ignore[arg-type]
            style = next((style for style, it in penpa.BLOCKS.items() if it == look), 5)
            layer["symbol"][board.point(place)] = [style, "kakuro", _UNDER_LINES]
            continue
        family, style, *_ = penpa.SYMBOLS[name]
        if family.endswith("_"):
            size = sketch.sizes.get(place, 1)
            family += next(suffix for suffix, least in _SIZES.items() if size >= least)
        is_bare = place not in sketch.texts and not (place[0] % 1 or place[1] % 1)
        level = _UNDER_LINES if is_bare and sketch.lattice != "none" else _OVER_LINES
        layer["symbol"][board.point(place)] = [style, family, level]
    for cell in sorted(sketch.stars):
        layer["symbol"][board.point(cell)] = [2, "star", _OVER_LINES]


def _draw_writing(sketch: Sketch, board: Board, layer: Layer) -> None:
    solid = {place for place, name in sketch.symbols.items() if name in ("disc", "block")}
    dark = sketch.shaded(DARK) | {place for place in solid if sketch.sizes.get(place, 1) > 0.5}
    suffixes = {way: suffix for suffix, way in penpa.TEXT_ARROWS.items()}
    for place in sorted(sketch.texts.keys() | sketch.arrows.keys()):
        text, ways = sketch.texts.get(place, ""), sketch.arrows.get(place, "")
        point, is_centred = board.point(place), not (place[0] % 1 or place[1] % 1)
        ink = penpa.WHITE_INK if place in dark else penpa.BLACK_INK
        kind = penpa.NORMAL if is_centred else penpa.MEDIUM
        if ways in suffixes and (text or point in layer["symbol"]):
            text, kind = text + suffixes[ways], penpa.WITH_ARROW
        elif ways:
            is_large = place in sketch.sizes or not is_centred
            layer["symbol"][point] = [*_arrows(ways, is_large, place in dark), _OVER_LINES]
        if re.fullmatch(r"[^\s_]( [^\s_]){1,3}", text):
            text, kind = text[::2], penpa.LISTED
        if not is_centred and place not in sketch.symbols:
            ink = penpa.ON_WHITE
        if text:
            layer["number"][point] = [text, ink, kind]
    small = {(cell, "corner"): text for cell, text in sketch.corners.items()} | sketch.asides
    for (cell, spot), text in sorted(small.items()):
        ink = penpa.WHITE_INK if cell in dark else penpa.BLACK_INK
        layer["numberS"][board.spot_point(cell, spot)] = [text, ink]


def _arrows(ways: str, is_large: bool, on_dark: bool) -> tuple[object, str]:
    if is_large and len(ways) == 1:
        style = next(style for style, way in penpa.SINGLE_ARROWS.items() if way == ways)
        return style, "arrow_N_W" if on_dark else "arrow_N_B"
    family = "arrow_cross" if is_large else "arrow_fouredge"
    flags = [int(way in ways) for way in penpa.FLAGS[family][:4]] + [0] * 4
    return flags, family if is_large else f"{family}_B"


def _table(stretch: Figure) -> str:
    return "lineE" if all(map(penpa.is_corner, stretch.points)) else "line"


def _draw_figure(figure: Figure, board: Board, layer: Layer) -> None:
    kind, points, style = figure
    if kind in ("line", "band"):
        thin = penpa.LINES.get(style, penpa.LINES["grey"])
        layer[_table(figure)][board.stretch(*points)] = penpa.BAND if kind == "band" else thin
        return
    layer[penpa.FIGURES[kind]].append(list(map(board.point, points)))
    if kind == "cage":
        layer["cage"] |= {board.stretch(*ends): _CAGE_STYLE for ends in _outline(points)}


def _outline(cells: Sequence[Place]) -> Iterator[tuple[Place, Place]]:
    """The stretches between the quarters of some cells that have the outside on one hand."""
    offsets = list(product((-0.25, 0.25), repeat=2))
    inside = {(row + down, col + right) for row, col in cells for down, right in offsets}
    for (row, col), (down, right) in product(sorted(inside), ((0, 0.5), (0.5, 0))):
        ends = (row, col), (row + down, col + right)
        beside = {(r + side * right, c + side * down) for r, c in ends for side in (-1, 1)}
        if ends[1] in inside and not beside <= inside:
            yield ends

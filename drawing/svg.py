"""Pictures as SVG, for a file or for a page.

Cell (row, column) is the square of side `data-cell` at x = column * side, y = row * side, in the
coordinates of the viewBox. Each colour is given both as an attribute and as a class, `f-NAME` for a
fill and `s-NAME` for a stroke, so a file needs no style sheet and a page can override it.
"""

from functools import lru_cache
from html import escape
from zlib import crc32

from ..model.picture import Picture
from .scene import compose, shortened
from .tiles import MOST_UNTILED, SIDE, Tile, surroundings, tiles
from .vector import CELL, PALETTE, Contour, Glyph, Item, Label, Scene, Stamp, box, number

__all__ = ["dark_css", "to_svg"]


Glyphs = dict[str, str]  # the definition of each, by its id

OVERLAP = 4  # of two tiles, so that no seam shows


def to_svg(picture: Picture, title: str = "", caption: str = "") -> str:
    scene = compose(picture, title, caption)
    glyphs, body = _elements([_paper(scene), *scene.items])
    return _document(_opening(picture, scene, title), glyphs, body)


def to_board(picture: Picture) -> str:
    """For a page that is sent only what changes: one element to a line.

    A large picture is made of tiles, and only those that differ from the last time are drawn.
    """
    is_tiled = len(picture.grid.cells) > MOST_UNTILED
    scene = compose(surroundings(picture) if is_tiled else picture)
    glyphs, body = _elements(scene.items)
    drawn = [_tile(tile) for tile in tiles(picture)] if is_tiled else []
    for own, _ in drawn:
        glyphs |= own
    body = [_path(_paper(scene)), *(element for _, element in drawn), *body]
    return _document(_opening(picture, scene), dict(sorted(glyphs.items())), body, "\n")


@lru_cache(maxsize=512)
def _tile(tile: Tile) -> tuple[Glyphs, str]:
    """Its picture, on paper of its own, cut down to the cells that it stands for."""
    (top, left), (down, across) = tile.corner, tile.origin
    x, y, side = left * CELL - OVERLAP, top * CELL - OVERLAP, SIDE * CELL + 2 * OVERLAP
    window = x - across * CELL, y - down * CELL, side, side
    glyphs, body = _elements([Contour(box(*window), "paper"), *compose(tile.picture()).items])
    size = f'width="{side}" height="{side}" viewBox="{" ".join(map(number, window))}"'
    return glyphs, f'<svg x="{x}" y="{y}" {size}>{"".join(body)}</svg>'


def _paper(scene: Scene) -> Contour:
    return Contour(box(scene.left, scene.top, scene.width, scene.height), "paper")


def _opening(picture: Picture, scene: Scene, title: str = "") -> str:
    grid = picture.grid
    name = shortened(title) or f"A {grid.height} by {grid.width} puzzle"
    about = (
        f'data-cell="{CELL}" data-rows="{grid.height}" data-columns="{grid.width}"'
        f' role="img" aria-label="{escape(name)}"'
    )
    return _tag((scene.left, scene.top, scene.width, scene.height), about)


def to_icon(picture: Picture) -> str:
    """The grid alone, with no paper behind it."""
    tag = _tag((0, 0, picture.grid.width * CELL, picture.grid.height * CELL), 'aria-hidden="true"')
    return _document(tag, *_elements(compose(picture).items))


def _elements(items: list[Item]) -> tuple[Glyphs, list[str]]:
    names: dict[Glyph, str] = {}
    glyphs, body = {}, []
    for item in items:
        if isinstance(item, Stamp):
            if item.glyph not in names:
                # Named by content, so that pictures in one page agree about every id.
                paths = "".join(map(_path, item.glyph))
                names[item.glyph] = f"g{crc32(paths.encode()):x}"
                glyphs[names[item.glyph]] = f'<g id="{names[item.glyph]}">{paths}</g>'
            body.append(f'<use xlink:href="#{names[item.glyph]}" {_position(item)}/>')
        else:
            body.append(_path(item) if isinstance(item, Contour) else _label(item))
    return glyphs, body


def _document(tag: str, glyphs: Glyphs, body: list[str], gap: str = "") -> str:
    return gap.join([tag, f"<defs>{''.join(glyphs.values())}</defs>", *body, "</svg>\n"])


def _tag(bounds: tuple[float, ...], about: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' viewBox="{" ".join(map(number, bounds))}"'
        f' width="{number(bounds[2])}" height="{number(bounds[3])}" {about}'
        ' fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle"'
        ' font-family="Roboto,Helvetica,Arial,sans-serif">'
    )


def dark_css(selector: str = ":root") -> str:
    """A style sheet that suits the pictures inside `selector` to a dark page."""
    # Variables reach inside a <use>, where a descendant selector does not.
    variables = "".join(f"--puzzle-{name}:{dark};" for name, (_, dark) in PALETTE.items())
    return f"{selector}{{{variables}}}\n" + "".join(
        f".{part[0]}-{name}{{{part}:var(--puzzle-{name},{light})}}\n"
        for name, (light, _) in PALETTE.items()
        for part in ("fill", "stroke")
    )


def _position(item: Label | Stamp) -> str:
    return f'x="{number(item.x)}" y="{number(item.y)}"'


def _colours(**colours: str | None) -> str:
    used = {part: name for part, name in colours.items() if name}
    classes = " ".join(f"{part[0]}-{name}" for part, name in used.items())
    values = " ".join(f'{part}="{PALETTE[name][0]}"' for part, name in used.items())
    return f'class="{classes}" {values}'


def _path(path: Contour) -> str:
    style = _colours(fill=path.fill, stroke=path.stroke)
    if path.stroke:
        style += f' stroke-width="{number(path.width)}"'
    if path.ends == "square":
        style += ' stroke-linecap="square" stroke-linejoin="miter"'
    if path.dash:
        style += f' stroke-dasharray="{number(path.dash)}"'
    return f'<path {style} d="{path.steps}"/>'


def _label(label: Label) -> str:
    style = f'{_colours(fill=label.colour)} font-size="{number(label.size)}"'
    if label.bold:
        style += ' font-weight="600"'
    if label.anchor != "middle":
        style += f' text-anchor="{label.anchor}"'
    return f"<text {_position(label)} {style}>{escape(label.text)}</text>"

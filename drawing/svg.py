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
from .vector import CELL, PALETTE, Contour, Glyph, Item, Label, Stamp, box, number

__all__ = ["dark_css", "to_svg"]


def to_svg(picture: Picture, title: str = "", caption: str = "") -> str:
    scene = compose(picture, title, caption)
    bounds = scene.left, scene.top, scene.width, scene.height
    grid = picture.grid
    name = shortened(title) or f"A {grid.height} by {grid.width} puzzle"
    about = (
        f'data-cell="{CELL}" data-rows="{grid.height}" data-columns="{grid.width}"'
        f' role="img" aria-label="{escape(name)}"'
    )
    return _document([Contour(box(*bounds), "paper"), *scene.items], bounds, about)


def to_icon(picture: Picture) -> str:
    """The first cell alone, with no paper behind it."""
    return _document(compose(picture).items, (0, 0, CELL, CELL), 'aria-hidden="true"')


def _document(items: list[Item], bounds: tuple[float, ...], about: str) -> str:
    names: dict[Glyph, str] = {}
    definitions, body = [], []
    for item in items:
        if isinstance(item, Stamp):
            if item.glyph not in names:
                # Named by content, so that pictures in one page agree about every id.
                paths = "".join(map(_path, item.glyph))
                names[item.glyph] = f"g{crc32(paths.encode()):x}"
                definitions.append(f'<g id="{names[item.glyph]}">{paths}</g>')
            body.append(f'<use xlink:href="#{names[item.glyph]}" {_position(item)}/>')
        else:
            body.append(_path(item) if isinstance(item, Contour) else _label(item))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' viewBox="{" ".join(map(number, bounds))}"'
        f' width="{number(bounds[2])}" height="{number(bounds[3])}" {about}'
        ' fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle"'
        ' font-family="Roboto,Helvetica,Arial,sans-serif">'
        f"<defs>{''.join(definitions)}</defs>{''.join(body)}</svg>\n"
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


@lru_cache(maxsize=1 << 14)  # a large board is drawn again at every move
def _label(label: Label) -> str:
    style = f'{_colours(fill=label.colour)} font-size="{number(label.size)}"'
    if label.bold:
        style += ' font-weight="600"'
    if label.anchor != "middle":
        style += f' text-anchor="{label.anchor}"'
    return f"<text {_position(label)} {style}>{escape(label.text)}</text>"

"""Remake the pictures in this folder: python docs/images/make.py"""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

import puzzlesat
from puzzlesat.drawing.glyphs import glyph
from puzzlesat.drawing.pdf import Typesetter
from puzzlesat.drawing.scene import compose
from puzzlesat.drawing.vector import Label, Scene, Stamp, transformed
from puzzlesat.encoders.registry import FAMILIES, shipped_genres
from puzzlesat.encoders.rooked.pieces import PIECES

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples"
SHOWN = (
    HERE / "rooked.toml",
    HERE / "ariadne.toml",
    EXAMPLES / "targets/nine.toml",
    EXAMPLES / "light-maze/medium.toml",
)
PANEL = 700, 800
GAP = 40


def solved(path: Path) -> Image.Image:
    puzzle = puzzlesat.load(path)
    picture = puzzle.picture(puzzle.marks(puzzlesat.solve(puzzle).solutions[0]))
    image = Image.open(BytesIO(Typesetter().png(compose(picture, puzzle.display_name))))
    return ImageOps.contain(image, PANEL, Image.Resampling.LANCZOS)


def genres() -> None:
    width, height = (side + GAP for side in PANEL)
    sheet = Image.new("RGB", (2 * width + GAP, 2 * height), "white")
    for index, path in enumerate(SHOWN):
        sheet.paste(solved(path), (GAP + index % 2 * width, GAP // 2 + index // 2 * height))
    sheet.quantize(dither=Image.Dither.NONE).save(HERE / "genres.png", optimize=True)


def gallery(columns: int = 17, side: int = 110) -> None:
    """Every other genre's example, solved."""
    names = [it.genre for it in shipped_genres() if it.__module__.split(".")[2] in FAMILIES]
    sheet = Image.new("RGB", (columns * side, -(-len(names) // columns) * side), "white")
    for index, name in enumerate(names):
        tile = ImageOps.contain(solved(EXAMPLES / name / "small.toml"), (side - 4, side - 4))
        sheet.paste(tile, (index % columns * side, index // columns * side))
    sheet.quantize(64, dither=Image.Dither.NONE).save(HERE / "gallery.png", optimize=True)


def pieces() -> None:
    scene = Scene([], -40, -35, 7 * 80, 2 * 80 + 5)
    for index, name in enumerate(PIECES):
        x, y = index % 7 * 80, index // 7 * 80
        scene.items.append(Stamp(x, y, transformed(glyph(name, "ink") or (), 1.3)))
        scene.items.append(Label(x, y + 37, name, 11))
    (HERE / "pieces.png").write_bytes(Typesetter().png(scene))


if __name__ == "__main__":
    genres()
    gallery()
    pieces()

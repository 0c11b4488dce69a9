"""Scenes on a PDF page, and that page as PNG."""

import re
import threading
import unicodedata
from functools import cache
from io import BytesIO
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from .fonts import Face, face_for, house_face
from .vector import PALETTE, Contour, Label, Scene, Stamp

POINTS_PER_UNIT = 0.7  # makes a cell about 10 mm wide
PIXELS_PER_UNIT = 2
MOST_PIXELS = 4096  # along either side
MISSING = "\ufffd"
COMMON = "".join(map(chr, range(32, 127))) + "×·•…" + MISSING

# Neither ReportLab's fonts nor PDFium may be used by two threads at once.
ONE_AT_A_TIME = threading.RLock()


class Run(NamedTuple):
    font: str
    text: str


@cache
def _registered(face: Face, chars: str) -> str:
    outlines = face.truetype(chars, "Lettering")
    name = f"Lettering{crc32(outlines):x}"  # ReportLab takes fonts of one name for the same
    loaded = TTFont(name, BytesIO(outlines))
    loaded.face.name = name.encode()
    pdfmetrics.registerFont(loaded)
    return name


def font(bold: bool = False) -> str:
    """The font of the commonest characters."""
    return _registered(house_face(bold), COMMON)


def ink(name: str) -> HexColor:
    return HexColor(PALETTE[name][0])


class Typesetter:
    """Draws scenes, and keeps count of the characters that no font has."""

    def __init__(self) -> None:
        self._lacking: dict[str, None] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self._lacking:
            return ()
        some = " ".join(list(self._lacking)[:20])
        return (f"no font here can set {some}: each is drawn as {MISSING} (SVG keeps any text)",)

    def runs(self, text: str, bold: bool = False) -> list[Run]:
        """A text in pieces, each with a font that has its characters."""
        text = unicodedata.normalize("NFC", text)
        lacking = [char for char in text if not face_for(char, bold)]
        self._lacking |= dict.fromkeys(lacking)
        text = "".join(MISSING if char in lacking else char for char in text)
        rare: dict[Face, str] = {}
        for char in sorted(set(text).difference(COMMON)):
            if face := face_for(char, bold):
                rare[face] = rare.get(face, "") + char
        names = {char: _registered(face, chars) for face, chars in rare.items() for char in chars}
        pieces = groupby(text, lambda char: names.get(char) or font(bold))
        return [Run(name, "".join(chars)) for name, chars in pieces]

    def write(
        self, canvas: Canvas, text: str, size: float, bold: bool = False, centred: bool = False
    ) -> None:
        """One line at the canvas's origin."""
        runs = self.runs(text, bold)
        widths = [pdfmetrics.stringWidth(run.text, run.font, size) for run in runs]
        line = canvas.beginText(-sum(widths) / 2 if centred else 0, 0)
        for run in runs:
            line.setFont(run.font, size)
            line.textOut(run.text)
        canvas.drawText(line)

    def draw(self, canvas: Canvas, scene: Scene, x: float, y: float, scale: float) -> None:
        """Draw a scene with its upper left corner at (x, y)."""
        canvas.saveState()
        canvas.transform(scale, 0, 0, -scale, x - scene.left * scale, y + scene.top * scale)
        for item in scene.items:
            canvas.saveState()
            if isinstance(item, Stamp):
                canvas.translate(item.x, item.y)
                for path in item.glyph:
                    _trace(canvas, path)
            elif isinstance(item, Label):
                self._write(canvas, item)
            else:
                _trace(canvas, item)
            canvas.restoreState()
        canvas.restoreState()

    def _write(self, canvas: Canvas, label: Label) -> None:
        canvas.transform(1, 0, 0, -1, label.x, label.y)
        canvas.setFillColor(ink(label.colour))
        self.write(canvas, label.text, label.size, label.bold, label.anchor == "middle")

    def pdf(self, scene: Scene, title: str = "") -> bytes:
        """One page, cut to the size of the scene."""
        size = scene.width * POINTS_PER_UNIT, scene.height * POINTS_PER_UNIT
        with ONE_AT_A_TIME:
            canvas = Canvas(BytesIO(), pagesize=size, invariant=True, initialFontName=font())
            canvas.setTitle(title)
            canvas.setAuthor("")
            canvas.setCreator("puzzlesat")
            self.draw(canvas, scene, 0, size[1], POINTS_PER_UNIT)
            return bytes(canvas.getpdfdata())

    def png(self, scene: Scene) -> bytes:
        import pypdfium2

        pixels = min(PIXELS_PER_UNIT, (MOST_PIXELS - 1) / max(scene.width, scene.height))
        image = BytesIO()
        with ONE_AT_A_TIME:
            document = pypdfium2.PdfDocument(self.pdf(scene))
            try:
                document[0].render(scale=pixels / POINTS_PER_UNIT).to_pil().save(image, "png")
            finally:
                document.close()
        return image.getvalue()


def _trace(canvas: Canvas, path: Contour) -> None:
    if path.fill:
        canvas.setFillColor(ink(path.fill))
    if path.stroke:
        canvas.setStrokeColor(ink(path.stroke))
        canvas.setLineWidth(path.width)
        canvas.setLineCap(1 if path.ends == "round" else 2)
        canvas.setLineJoin(1 if path.ends == "round" else 0)
        canvas.setDash([path.dash] if path.dash else [])
    # PDF has the same steps as SVG, written after their numbers.
    canvas.addLiteral(_postfix(path.steps))
    canvas.addLiteral("B" if path.fill and path.stroke else "f" if path.fill else "S")


def _postfix(steps: str) -> str:
    operators = {"M": "m", "L": "l", "C": "c", "Z": "h"}
    found = re.findall(r"([MLCZ])([^MLCZ]*)", steps)
    return " ".join(f"{numbers} {operators[step]}" for step, numbers in found)

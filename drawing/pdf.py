"""Scenes on a PDF page, and that page as PNG."""

import re
import threading
import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO

from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from .vector import PALETTE, Contour, Label, Scene, Stamp

POINTS_PER_UNIT = 0.7  # makes a cell about 10 mm wide
PIXELS_PER_UNIT = 2
MOST_PIXELS = 4096  # along either side

# Neither ReportLab's fonts nor PDFium may be used by two threads at once.
ONE_AT_A_TIME = threading.RLock()


@cache
def font(bold: bool = False) -> str:
    name = "Roboto-Medium" if bold else "Roboto-Regular"
    outlines = (files("font_roboto") / "files" / f"{name}.ttf").read_bytes()
    pdfmetrics.registerFont(TTFont(name, BytesIO(outlines)))
    return name


def ink(name: str) -> HexColor:
    return HexColor(PALETTE[name][0])


class Typesetter:
    """Draws scenes, and keeps count of the characters that the font lacks."""

    def __init__(self) -> None:
        self._lacking: dict[str, None] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self._lacking:
            return ()
        some = " ".join(list(self._lacking)[:20])
        return (f"the font lacks {some}: each is drawn as \ufffd (SVG keeps any text)",)

    def settable(self, text: str) -> str:
        known = pdfmetrics.getFont(font()).face.charToGlyph
        text = unicodedata.normalize("NFC", text)
        self._lacking |= dict.fromkeys(char for char in text if ord(char) not in known)
        return "".join(char if ord(char) in known else "\ufffd" for char in text)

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
        text = self.settable(label.text)
        canvas.transform(1, 0, 0, -1, label.x, label.y)
        canvas.setFont(font(label.bold), label.size)
        canvas.setFillColor(ink(label.colour))
        (canvas.drawString if label.anchor == "start" else canvas.drawCentredString)(0, 0, text)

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

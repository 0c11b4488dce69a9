"""The typefaces for PDF and PNG: Roboto, and the system's own for whatever it lacks.

ReportLab embeds only plain TrueType, but Roboto comes as a variable font and most Japanese fonts
have PostScript outlines. So the glyphs that a text needs are copied into a small TrueType font.
"""

import os
import re
import unicodedata
from contextlib import suppress
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any

WEIGHTS = {False: 400, True: 500}
FONT_FOLDERS = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts",
    "${WINDIR}/Fonts", "${LOCALAPPDATA}/Microsoft/Windows/Fonts",
)  # fmt: skip
# File names of sans-serif faces that suit Roboto, Japanese first. Others are tried after them.
PREFERRED = re.compile(
    "notosans(cjk|jp)|sourcehansans|hiragino sans|ヒラギノ角|yugoth|meiryo|ipaex?g"
    "|notosans-|dejavusans"
)
# Scripts whose letters must be joined or reordered, which is not done here.
SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufeff]")
NO_EMBEDDING = 2  # the licence flag of a font that may not be put in a document


def roboto() -> bytes:
    """The variable font, which holds every weight."""
    return (files("fontpkg_roboto") / "files" / "Roboto[wdth,wght].ttf").read_bytes()


class Face:
    def __init__(self, content: bytes, bold: bool) -> None:
        from fontTools.ttLib import TTFont

        self._font = TTFont(BytesIO(content), fontNumber=0, lazy=True)
        self._names: dict[int, str] = self._font.getBestCmap() or {}
        self._location = {"wght": WEIGHTS[bold]} if "fvar" in self._font else None

    def __contains__(self, char: str) -> bool:
        return ord(char) in self._names

    def truetype(self, chars: str, name: str) -> bytes:
        """A font of these characters alone."""
        from fontTools.fontBuilder import FontBuilder

        source = self._font.getGlyphSet(location=self._location)
        copied = {f"u{ord(char):X}": source[self._names[ord(char)]] for char in chars}
        glyphs = {".notdef": source[self._font.getGlyphName(0)], **copied}
        outlines = {key: _outline(glyph, source) for key, glyph in glyphs.items()}
        em = self._font["head"].unitsPerEm
        builder = FontBuilder(em, isTTF=True)
        builder.updateHead(created=0, modified=0)  # so that a file is the same every time
        builder.font.recalcTimestamp = False
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap(dict(zip(map(ord, chars), copied, strict=True)))
        builder.setupGlyf(outlines)
        builder.setupHorizontalMetrics(
            {key: (round(glyphs[key].width), outline.xMin) for key, outline in outlines.items()}
        )
        builder.setupHorizontalHeader(ascent=em * 3 // 4, descent=-em // 4)
        builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
        builder.setupPost()
        file = BytesIO()
        builder.save(file)
        return file.getvalue()


def _outline(glyph: Any, glyphs: Any) -> Any:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    strokes, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
    glyph.draw(strokes)
    strokes.replay(Cu2QuPen(pen, max_err=1))
    return pen.glyph()


@cache
def house_face(bold: bool) -> Face:
    return Face(roboto(), bold)


@cache
def face_for(char: str, bold: bool) -> Face | None:
    """The first face that has a character."""
    if char in house_face(bold):
        return house_face(bold)
    if SHAPED.match(char) or unicodedata.category(char).startswith("C"):
        return None
    path = next((path for path in _font_files(bold) if ord(char) in _coverage(path)), None)
    return _opened(path, bold) if path else None


@cache
def _opened(path: Path, bold: bool) -> Face:
    return Face(path.read_bytes(), bold)


@cache
def _coverage(path: Path) -> frozenset[int]:
    """The characters that a font file has and may lend to a document."""
    from fontTools.ttLib import TTFont

    # A damaged font can fail in any way, and is only passed over.
    with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:
        outlined = any(table in font for table in ("glyf", "CFF ", "CFF2"))
        coloured = any(table in font for table in ("COLR", "sbix", "CBDT"))
        if outlined and not coloured and font["OS/2"].fsType != NO_EMBEDDING:
            return frozenset(font.getBestCmap())
    return frozenset()


@cache
def _font_files(bold: bool) -> list[Path]:
    def unsuitability(path: Path) -> tuple[bool, bool, str]:
        name = unicodedata.normalize("NFC", path.stem.lower())
        wanted = "bold|medium|w6|gothb" if bold else "regular|w3|gothr"
        return not PREFERRED.match(name), not re.search(wanted, name), name

    folders = (Path(os.path.expanduser(os.path.expandvars(name))) for name in FONT_FOLDERS)
    found = (path for folder in folders if folder.is_absolute() for path in folder.rglob("*"))
    fonts = (path for path in found if path.suffix.lower() in (".ttf", ".otf", ".ttc"))
    # LastResort has a placeholder for every character.
    return sorted((path for path in fonts if path.stem != "LastResort"), key=unsuitability)

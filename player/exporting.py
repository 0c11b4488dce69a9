"""Saving a draft as a file, a picture or a link."""

import base64
import re
from functools import cache
from importlib.util import find_spec

from ..drawing.images import MEDIA_TYPES
from ..formats.writing import FORMATS
from ..model.puzzle import Puzzle
from .jobs import Export
from .wording import Message, View

SUFFIXES = {"toml": "toml", "pzprv3": "txt"} | {kind: kind for kind in MEDIA_TYPES}


@cache
def exports() -> dict[str, dict[str, str]]:
    """The label of each kind, under its heading. A browser has no typesetter for PNG and PDF."""
    titles = {kind: it.title for kind, it in FORMATS.items()}
    return {
        "As a file": {kind: title for kind, title in titles.items() if kind in SUFFIXES},
        "As a picture": {
            kind: kind.upper() for kind in MEDIA_TYPES if kind == "svg" or find_spec("reportlab")
        },
        "As a link": {kind: title for kind, title in titles.items() if kind not in SUFFIXES},
    }


def handed_over(puzzle: Puzzle, kind: str, export: Export) -> tuple[Message, View | None]:
    """What to say, and the file to download if there is one."""
    if kind not in SUFFIXES:
        return Message("good", FORMATS[kind].title, link=export.content.decode()), None
    stem = "-".join(re.findall(r"\w+", puzzle.title.lower()))[:60] or puzzle.genre
    name = f"{stem}.{SUFFIXES[kind]}"
    download = {"name": name, "content": base64.b64encode(export.content).decode()}
    return Message("good", f"Saved as {name}", "; ".join(export.warnings)), download

"""What a static site was built with, as its web workers find it beside the package."""

import json
from pathlib import Path

from ..encoders.plugins import load_genre_file
from .collection import Collection

FOLDER = "puzzlesat-site"
COLLECTION = "collection.json"

_UNPACKED = Path(__file__).parents[2] / FOLDER


def load_own_genres() -> None:
    for path in sorted(_UNPACKED.glob("*.py")):
        load_genre_file(path)


def own_collection() -> Collection | None:
    path = _UNPACKED / COLLECTION
    return Collection.from_json(json.loads(path.read_bytes())) if path.exists() else None

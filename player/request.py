"""One message from a page, read with suspicion."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from ..companions.controls import ERASE, Palette
from ..companions.gesture import Gesture, Point
from ..encoders.registry import find_genre
from ..model.errors import PuzzleError, unknown
from ..model.puzzle import Puzzle
from .catalogue import LARGEST_SIDE

Value = TypeVar("Value", str, int, bool)

LONGEST_PATH = 2000
MARGIN = 20  # cells beyond the largest grid, within which a point must lie


class Request:
    def __init__(self, text: str) -> None:
        try:
            self._fields = json.loads(text)
        except (ValueError, RecursionError):
            self._fields = None
        if not isinstance(self._fields, dict):
            raise PuzzleError("a message is a JSON object")

    def get(self, key: str, default: Value) -> Value:
        """A field of the same type as its default."""
        value = self._fields.get(key, default)
        if not isinstance(value, type(default)):
            raise PuzzleError(f"{key}: it must be of type {type(default).__name__}")
        return value

    def choice(self, key: str, choices: Collection[str], default: str = "") -> Any:
        if (value := self.get(key, default)) not in choices:
            raise unknown(key, value, choices)
        return value

    def genre(self) -> type[Puzzle]:
        return find_genre(self.get("genre", ""))

    def points(self, key: str) -> list[Point]:
        points = self._fields.get(key, [])
        if (
            not isinstance(points, list)
            or len(points) > LONGEST_PATH
            or not all(map(_is_point, points))
        ):
            raise PuzzleError(
                f"{key}: it must be a list of up to {LONGEST_PATH} points on the board"
            )
        return [(down, across) for down, across in points]

    def gesture(self, palette: Palette) -> Gesture:
        tool = self.choice("tool", [ERASE, *(tool.name for tool in palette.tools)])
        key = self.choice("key", ["", *(key.name for key in palette.keys)])
        button = self.choice("button", ("left", "right", "middle"), "left")
        device = self.choice("device", ("mouse", "touch", "keyboard"), "mouse")
        if not (path := self.points("path")):
            raise PuzzleError("path: a gesture needs a point")
        if button == "middle":
            tool = ERASE
        elif key and tool == ERASE:
            tool = palette.tools[0].name
        follows = self.get("followsDigit", False), self.get("followsComma", False)
        return Gesture(tool, path, button, device, key, *follows)


def _is_point(point: object) -> bool:
    return (
        isinstance(point, list)
        and len(point) == 2
        and all(type(n) in (int, float) and -MARGIN <= n <= LARGEST_SIDE + MARGIN for n in point)
    )
